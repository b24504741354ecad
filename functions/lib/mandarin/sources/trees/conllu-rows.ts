import { checkLimit, quote } from '../../../core/index.ts';
import { fault } from '../faults.ts';

/** A word, or an empty node, whose form is then empty. */
export interface Row {
  readonly form: string;
  readonly tag: string;
  /** The head's index among the sentence's rows, or -1. */
  readonly head: number;
  readonly relation: string;
  readonly spaceAfter: boolean;
}

export interface Block {
  readonly id: string | undefined;
  readonly text: string | undefined;
  readonly rows: readonly Row[];
}

export interface Line {
  readonly number: number;
  readonly fields: readonly string[];
}

/** A sentence as the file has it. A comment without a value, such as `newpar`, has an empty one. */
export interface LineBlock {
  readonly comments: ReadonlyMap<string, string>;
  readonly lines: readonly Line[];
}

const COLUMNS = 10;
const MOST_WORDS = 1_000;
const UNIVERSAL_TAGS = new Set(
  'ADJ ADP ADV AUX CCONJ CONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X'.split(' '),
);
const WORD_ID = /^\d+$/;
const EMPTY_ID = /^\d+\.\d+$/;
const RANGE_ID = /^\d+-\d+$/;

function readLine(content: string, number: number): Line {
  // Pasting often turns tabs into spaces.
  const fields = content.split(content.includes('\t') ? '\t' : / +/).map((field) => field.trim());
  if (fields.length !== COLUMNS) {
    throw fault(number, `${quote(content)} has ${fields.length} of CoNLL-U's ${COLUMNS} tab-separated columns.`);
  }
  if (content.split('\t')[1] === '' && WORD_ID.test(fields[0])) throw fault(number, 'The word has no form.');
  if (![WORD_ID, EMPTY_ID, RANGE_ID].some((pattern) => pattern.test(fields[0]))) {
    throw fault(
      number,
      `${quote(fields[0])} is no id. Use a number such as 3, a range such as 1-2, or an empty node such as 3.1.`,
    );
  }
  return { number, fields };
}

function checkIds(lines: readonly Line[]): void {
  const seen = new Set<string>();
  let expected = 1;
  for (const { number, fields } of lines) {
    const [id] = fields;
    if (seen.has(id) && !WORD_ID.test(id)) throw fault(number, `The id ${id} is used twice.`);
    seen.add(id);
    if (WORD_ID.test(id) && id !== String(expected++)) {
      throw fault(
        number,
        `Expected the id ${expected - 1}, but found ${quote(id)}. Put a blank line between sentences.`,
      );
    }
  }
}

function readRow({ number, fields }: Line, places: ReadonlyMap<string, number>): Row {
  const [id, form, , givenTag, , , basicHead, basicRelation, enhanced, misc] = fields;
  const isEmpty = EMPTY_ID.test(id);
  // An empty node has its head in the DEPS column.
  const [headId, ...label] =
    isEmpty && basicHead === '_' ? enhanced.split('|')[0].split(':') : [basicHead, basicRelation];
  const head = places.get(headId);
  if (head === undefined)
    throw fault(number, `The head ${quote(headId)} is no word of this sentence. Use a word's id, or 0 for the root.`);
  const tag = isEmpty && givenTag === '_' ? 'PRON' : givenTag;
  if (!UNIVERSAL_TAGS.has(tag))
    throw fault(number, `${quote(tag)} is no universal part-of-speech tag, such as NOUN or VERB.`);
  const relation = label.join(':').toLowerCase();
  if (!/^[a-z]/.test(relation))
    throw fault(number, `${quote(relation)} is no dependency relation, such as nsubj or obj.`);
  return { form: isEmpty ? '' : form, tag, head, relation, spaceAfter: !misc.split('|').includes('SpaceAfter=No') };
}

function checkNoCycle(rows: readonly Row[], lines: readonly Line[]): void {
  const visitedFrom = new Array<number | undefined>(rows.length);
  for (const start of rows.keys()) {
    let at = start;
    for (; at >= 0 && visitedFrom[at] === undefined; at = rows[at].head) visitedFrom[at] = start;
    if (at >= 0 && visitedFrom[at] === start)
      throw fault(lines[at].number, 'This word is its own ancestor, so the heads form no tree.');
  }
}

/** Only an empty node that names a word as its head marks a zero; the others stand for elided verbs, or say nothing. */
function isUsable({ fields }: Line): boolean {
  if (!EMPTY_ID.test(fields[0])) return WORD_ID.test(fields[0]);
  return fields[3] !== 'VERB' && (/^[1-9]\d*$/.test(fields[6]) || /^[1-9]\d*:/.test(fields[8]));
}

function readRows(block: readonly Line[]): Row[] {
  const lines = block.filter(isUsable);
  const places = new Map([['0', -1], ...lines.map(({ fields }, at): [string, number] => [fields[0], at])]);
  const rows = lines.map((line) => readRow(line, places));
  checkNoCycle(rows, lines);
  // Some parsers give a root for each clause.
  const root = rows.findIndex(({ head }) => head < 0);
  return rows.map((row, at) => (row.head < 0 && at !== root ? { ...row, head: root, relation: 'parataxis' } : row));
}

/** The sentences of a CoNLL-U file, one at a time. */
export function* splitBlocks(content: string): Generator<LineBlock> {
  let [lines, comments]: [Line[], Map<string, string>] = [[], new Map()];
  for (const [at, raw] of [...content.split(/\r\n?|\n/), ''].entries()) {
    // Trimming takes a byte order mark too.
    const line = raw.trim();
    if (line.startsWith('#')) {
      const [, key, value = ''] = /^#\s*(sent_id|text|newdoc|newpar)(?:\s+id)?\s*(?:=(.*)|$)/s.exec(line) ?? [];
      if (key) comments.set(key, value.trim());
    } else if (line !== '') lines.push(readLine(line, at + 1));
    else if (lines.length > 0) {
      checkLimit('words in a sentence', lines.length, MOST_WORDS, { line: lines[0].number });
      checkIds(lines);
      yield { comments, lines: withoutSpaces(lines) };
      [lines, comments] = [[], new Map()];
    }
  }
}

/** spaCy makes a word of a run of white space. What depends on one goes to its head. */
function withoutSpaces(lines: readonly Line[]): Line[] {
  const isSpace = ({ fields }: Line): boolean => WORD_ID.test(fields[0]) && (fields[1] === '' || fields[3] === 'SPACE');
  const heads = new Map(lines.filter(isSpace).map(({ fields }) => [fields[0], fields[6]]));
  return lines.flatMap((line, at) => {
    if (isSpace(line)) return [];
    const fields = [...line.fields];
    for (let steps = heads.size; steps > 0 && heads.has(fields[6]); steps--) fields[6] = heads.get(fields[6]) ?? '0';
    if (lines[at + 1] && isSpace(lines[at + 1])) fields[9] = fields[9].replace('SpaceAfter=No', '');
    return { ...line, fields };
  });
}

/** Reads and checks the trees of a CoNLL-U file, one at a time. */
export function* readBlocks(content: string): Generator<Block> {
  for (const { comments, lines } of splitBlocks(content)) {
    const rows = readRows(lines);
    if (rows.length > 0) yield { id: comments.get('sent_id'), text: comments.get('text'), rows };
  }
}
