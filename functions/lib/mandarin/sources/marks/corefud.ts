import { quote } from '../../../core/index.ts';
import { countPoints, type GrammaticalFunction, type Span } from '../../doc/index.ts';
import { fault } from '../faults.ts';
import { type Line, type LineBlock, splitBlocks } from '../trees/conllu-rows.ts';
import { spellWords } from '../trees/conllu-words.ts';
import { type FileMention, labelChains, type MarkedText } from './chains.ts';

const BRACKET = /\(([^()]+)(\))?|([^()]+)\)|[^()]+|[()]/g;
const HOW_TO_BRACKET = 'One starts as in "(e1" and ends as in "e1)".';
const FUNCTIONS: readonly [RegExp, GrammaticalFunction][] = [
  [/^[nc]subj/, 'SUBJECT'],
  [/^i?obj/, 'OBJECT'],
  [/^nmod/, 'POSSESSOR'],
];
const PERSONS: Readonly<Record<string, string>> = { 'Person=1': 'SPEAKER', 'Person=2': 'ADDRESSEE' };

/** Reads the coreference of a CorefUD file: one text for each of its documents. */
export function readCorefud(content: string): MarkedText[] {
  const documents: LineBlock[][] = [];
  for (const block of splitBlocks(content)) {
    if (documents.length === 0 || block.comments.has('newdoc')) documents.push([]);
    documents[documents.length - 1].push(block);
  }
  const declared = /^\ufeff?#\s*global\.Entity\s*=(.*)/m.exec(content)?.[1].trim().split('-') ?? [];
  const idField = Math.max(0, declared.indexOf('eid'));
  return documents.map((blocks) => readOne(blocks, idField));
}

function readOne(blocks: readonly LineBlock[], idField: number): MarkedText {
  const mentions: FileMention[] = [];
  const members = new Map<string, string[]>();
  let [text, length, isOpenEnded] = ['', 0, false];
  for (const { comments, lines } of blocks) {
    const nodes = lines.filter(({ fields: [id] }) => !id.includes('-'));
    const rows = nodes.map(({ fields }) => ({
      form: fields[0].includes('.') ? '' : fields[1],
      spaceAfter: !fields[9].includes('SpaceAfter=No'),
    }));
    const sentence = spellWords(rows, comments.get('text'));
    const offset = length > 0 && (isOpenEnded || comments.has('newpar')) ? length + 1 : length;
    text += (offset > length ? '\n' : '') + sentence.text;
    [length, isOpenEnded] = [offset + countPoints(sentence.text), /\P{P}$/u.test(sentence.text)];
    const spans = sentence.spans.map(({ start, end }) => ({ start: start + offset, end: end + offset }));
    for (const mention of readMentions(nodes, spans, idField)) mentions.push(mention);
    for (const line of nodes)
      for (const [, part, whole] of attribute(line, 'SplitAnte').matchAll(/([^<,]+)<([^<,:]+)/g))
        members.set(whole, [...new Set(members.get(whole)).add(part)]);
  }
  return labelChains(text, mentions, members);
}

function readMentions(nodes: readonly Line[], spans: readonly Span[], idField: number): FileMention[] {
  const mentions: FileMention[] = [];
  const open: { id: string; start: number; line: Line }[] = [];
  for (const [index, line] of nodes.entries()) {
    const zero = spans[index].start === spans[index].end ? describeZero(line) : undefined;
    const add = (id: string, start: number): void => {
      // Of a mention in several parts, `e1[2/2]`, the last stands for it: in Chinese, it has the head.
      const [, chain, part, parts] = /^(.*?)(?:\[(\d+)\/(\d+)\])?$/.exec(id) ?? [];
      const { end } = spans[index];
      if (part === parts) mentions.push({ start, end, chain, ...(start === end && zero) });
    };
    const entity = attribute(line, 'Entity');
    if (zero && !entity) mentions.push({ ...spans[index], chain: undefined, ...zero });
    for (const [bracket, opening, isWhole, closing] of entity.matchAll(BRACKET)) {
      const id = opening?.split('-')[idField];
      const opened = open.findLastIndex((mention) => mention.id === closing);
      if (id && isWhole) add(id, spans[index].start);
      else if (id) open.push({ id, start: spans[index].start, line });
      else if (opened >= 0) add(closing, open.splice(opened, 1)[0].start);
      else throw fault(line.number, `${quote(bracket)} in Entity closes no mention. ${HOW_TO_BRACKET}`);
    }
  }
  if (open.length > 0)
    throw fault(open[0].line.number, `The mention of ${quote(open[0].id)} is not closed in its sentence.`);
  return mentions;
}

function describeZero(line: Line): Pick<FileMention, 'function' | 'reference'> {
  const [, , , , , features, , basic, enhanced] = line.fields;
  const relation = basic === '_' ? enhanced.slice(enhanced.indexOf(':') + 1) : basic;
  return {
    function: FUNCTIONS.find(([pattern]) => pattern.test(relation))?.[1],
    reference: attribute(line, 'Reference') || PERSONS[/Person=\d/.exec(features)?.[0] ?? ''],
  };
}

function attribute({ fields }: Line, name: string): string {
  const pair = fields[9].split('|').find((each) => each.startsWith(`${name}=`));
  return pair?.slice(name.length + 1) ?? '';
}
