import { checkLimit, LIMITS, quote } from '../../../core/index.ts';
import type { Constituent, ParsedText, Sentence, Word } from '../../doc/index.ts';
import { checkTextLength, countPoints, lookUpIn, normalForm } from '../../doc/index.ts';
import { fault } from '../faults.ts';

interface Bracket {
  label: string;
  readonly children: Bracket[];
  word?: string;
}

/** A bracket whose words have their places, and whose head is known. */
interface Placed extends Constituent {
  readonly category: string;
  readonly label: string;
  /** The index of its head among the sentence's words. */
  readonly headIndex: number;
}

const MAX_DEPTH = 200;
/** A word has a bracket of its own and a few above it. */
const MAX_BRACKETS = 10 * LIMITS.textLength;
const FIELD = ['trees'];
const DROPPED_ARGUMENT = /^(?:\*pro\*|\*|∅)$/;

const universalTag = lookUpIn([
  ['VERB', 'VV VC VE V VB VBD VBZ VBP VERB'],
  ['ADJ', 'VA JJ A ADJ'],
  ['NOUN', 'NN NT M N NP NNS NOUN'],
  ['PROPN', 'NR NNP PROPN'],
  ['PRON', 'PN PRP PRO PRON -NONE-'],
  ['ADV', 'AD RB ADV'],
  ['ADP', 'P LC BA LB SB IN ADP'],
  ['AUX', 'AS MD AUX'],
  ['NUM', 'CD OD NUM'],
  ['DET', 'DT DET'],
  ['CCONJ', 'CC CCONJ'],
  ['SCONJ', 'CS SCONJ'],
  ['PUNCT', 'PU PUNCT'],
]);
const tellKind = lookUpIn<Constituent['kind']>([
  ['S', 'S IP'],
  ['NP', 'NP'],
]);
/** The relation of a dependent by its category, where its position does not matter. */
const relationOf = lookUpIn([
  ['punct', 'PU'],
  ['advmod', 'ADVP AD DVP'],
  ['obl', 'PP LCP'],
  ['nmod', 'DNP'],
  ['det', 'DP DT'],
  ['nummod', 'QP CD OD'],
  ['clf', 'CLP M'],
  ['amod', 'ADJP JJ'],
  ['case', 'P LC DEG BA LB'],
  ['aux', 'AS SB'],
  ['mark', 'DEC CS DER DEV MSP'],
  ['cc', 'CC'],
  ['discourse', 'SP IJ'],
]);

/** Reads trees in the notation of the Penn Chinese Treebank, as constituents and as dependencies over one text. */
export function readBracketedTrees(source: string): { parsed: ParsedText; trees: Constituent[] } {
  let [text, length] = ['', 0];
  const trees: Constituent[] = [];
  const sentences: Sentence[] = [];
  for (const root of readBrackets(source)) {
    const words: { -readonly [Key in keyof Word]: Word[Key] }[] = [];
    const place = ({ label, children, word }: Bracket): Placed[] => {
      const category = label.startsWith('-') ? label : label.split(/[-=]/)[0];
      const kind = tellKind(category) ?? 'other';
      if (word !== undefined) {
        const isZero = DROPPED_ARGUMENT.test(word);
        if (category === '-NONE-' && !isZero) return [];
        const [start, written] = [length, isZero ? '' : word];
        [text, length] = [text + written, length + countPoints(written)];
        checkTextLength(length, FIELD[0]);
        const span = { start, end: length };
        words.push({
          ...span,
          form: normalForm(written),
          tag: universalTag(category) ?? 'PART',
          head: -1,
          relation: 'root',
        });
        return [{ ...span, kind, category, label, head: span, headIndex: words.length - 1, children: [] }];
      }
      const parts = children.flatMap(place);
      if (parts.length === 0) return [];
      const head = headOf(category, parts, (part) => words[part.headIndex].tag);
      const coordinated = isCoordination(parts);
      for (const part of parts.filter((other) => other !== head)) {
        words[part.headIndex].head = head.headIndex;
        words[part.headIndex].relation = toDependency(part, head, category, coordinated);
      }
      const span = { start: parts[0].start, end: parts[parts.length - 1].end };
      return [{ ...span, kind, category, label, head: head.head, headIndex: head.headIndex, children: parts }];
    };
    for (const tree of place(root)) {
      trees.push(tree);
      sentences.push({ start: tree.start, end: tree.end, words });
    }
  }
  return { parsed: { text, sentences }, trees };
}

function isCoordination(parts: readonly Placed[]): boolean {
  return parts.some(({ category }) => category === 'CC');
}

/** Content words head their phrases, as in Universal Dependencies: the last noun of an NP, and otherwise the first verb. */
function headOf(category: string, parts: readonly Placed[], tagOf: (part: Placed) => string): Placed {
  const isNoun = (part: Placed): boolean => ['NOUN', 'PROPN', 'PRON'].includes(tagOf(part));
  const isPredicate = (part: Placed): boolean => ['VERB', 'ADJ'].includes(tagOf(part)) && !relationOf(part.category);
  if (category === 'NP')
    return (isCoordination(parts) ? parts.find(isNoun) : parts.findLast(isNoun)) ?? parts[parts.length - 1];
  const verbPhrase = tellKind(category) === 'S' ? parts.find((part) => part.category === 'VP') : undefined;
  return (
    verbPhrase ??
    parts.find(isPredicate) ??
    parts.find(isNoun) ??
    parts.find((part) => tagOf(part) !== 'PUNCT') ??
    parts[0]
  );
}

function toDependency(part: Placed, head: Placed, parent: string, coordinated: boolean): string {
  const isBefore = part.headIndex < head.headIndex;
  const isClause = part.kind === 'S' || part.category === 'CP' || part.category === 'SBAR';
  if (part.label.includes('-TMP')) return 'obl:tmod';
  if (part.label.includes('-TPC')) return 'dislocated';
  const fixed = relationOf(part.category);
  if (fixed) return fixed;
  if (parent === 'NP') return isClause ? 'acl' : coordinated && !isBefore ? 'conj' : 'nmod';
  if (part.kind === 'NP') return isBefore ? 'nsubj' : 'obj';
  if (isBefore) return 'advcl';
  if (parent !== 'VP' || head.category === 'VP') return 'conj';
  return isClause ? 'ccomp' : 'xcomp';
}

function readBrackets(source: string): Bracket[] {
  const top: Bracket = { label: '', children: [] };
  const open = [top];
  let [line, count] = [1, 0];
  const malformed = (message: string): Error => fault(line, message, FIELD[0]);
  for (const [token] of source.matchAll(/[()\n]|[^\s()]+/g)) {
    const current = open[open.length - 1];
    if (token === '\n') line++;
    else if (token === '(') {
      if (current.word !== undefined)
        throw malformed(`A bracket follows the word ${quote(current.word)} inside its own.`);
      checkLimit('nested brackets', open.length, MAX_DEPTH, { field: FIELD, line });
      checkLimit('brackets', ++count, MAX_BRACKETS, { field: FIELD, line });
      open.push({ label: '', children: [] });
      current.children.push(open[open.length - 1]);
    } else if (current === top)
      throw malformed(`${quote(token)} is outside every bracket. A tree looks like (IP (NP (NR 老张)) (VP (VV 来))).`);
    else if (token === ')') open.pop();
    else if (current.children.length > 0 || current.word !== undefined)
      throw malformed(`${quote(token)} needs a bracket and a tag of its own.`);
    else if (current.label === '') current.label = token;
    else current.word = token;
  }
  if (open.length > 1) throw malformed(`The trees end with ${open.length - 1} of their brackets still open.`);
  return top.children;
}
