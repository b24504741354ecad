import { type Character, isPunctuation, type Sentence, type Span, spellWords, type Word } from '../doc/index.ts';
import { bestTree } from './eisner.ts';
import { LABELS } from './labels.ts';
import { argmax, type Rows, sigmoid, softmax } from './rows.ts';
import { splitSentences } from './sentences.ts';
import { LINE_END, PAUSE } from './tokens.ts';

const HAN = /\p{Script=Han}/u;
const ALPHANUMERIC = /^[^\P{L}\p{Script=Han}]|^[\p{Nd}.,:'%/@_]/u;
/** What the end of a mention adds to the score for a word's start after it. */
const MENTION_END_BONUS = 3;
const FLOOR = 1e-12;

/** Cuts, tags and parses every sentence that has a Chinese character. Each of `names` is one word. */
export function readTrees(rows: Rows, names: readonly Span[], cuts: readonly number[] = []): Sentence[] {
  const forced = new Map<number, boolean>();
  for (const { start, end } of names)
    for (let offset = start; offset <= end; offset++) forced.set(offset, offset === start || offset === end);
  for (const offset of cuts) forced.set(offset, true);
  const lines: Character[][] = [[]];
  for (const token of rows.tokens) {
    if (token.form === LINE_END) lines.push([]);
    else if (token.form !== PAUSE) lines[lines.length - 1].push(token);
  }
  return lines
    .flatMap(splitSentences)
    .filter((characters) => characters.some(({ form }) => HAN.test(form)))
    .map((characters) => parse(rows, cutWords(rows, characters, forced)));
}

function cutWords(rows: Rows, characters: readonly Character[], forced: ReadonlyMap<number, boolean>): Character[][] {
  const startsWord = (character: Character, before: Character): boolean => {
    if (character.gap !== 'none') return true;
    if (ALPHANUMERIC.test(before.form) && ALPHANUMERIC.test(character.form)) return false;
    const isMark = (each: Character): boolean =>
      isPunctuation(each) && each.form !== '·' && !ALPHANUMERIC.test(each.form);
    if (isMark(before) || isMark(character)) return true;
    const token = rows.tokenBefore(character.end);
    return rows.score('wordStart', token) + MENTION_END_BONUS * sigmoid(rows.score('mentionEnd', token - 1)) > 0;
  };
  const words: Character[][] = [];
  for (const [at, character] of characters.entries()) {
    if (at === 0 || (forced.get(character.start) ?? startsWord(character, characters[at - 1]))) words.push([]);
    words[words.length - 1].push(character);
  }
  return words;
}

function parse(rows: Rows, cut: readonly (readonly Character[])[]): Sentence {
  const lasts = cut.map((characters) => rows.tokenBefore(characters[characters.length - 1].end));
  const arcs = lasts.map((last, dependent) => {
    const query = rows.scores('arcQuery', last);
    const scores = lasts.map((other, head) =>
      head === dependent ? -Infinity : rows.match('arc', query, 'arcKey', other, head - dependent),
    );
    return softmax([...scores, rows.score('root', last)]).map((share) => Math.log(share + FLOOR));
  });
  const heads = bestTree(arcs);
  const words = cut.map((characters, at): Word => {
    const [form, head, first] = [spellWords(characters), heads[at], lasts[at] - characters.length + 1];
    return {
      form,
      start: characters[0].start,
      end: characters[characters.length - 1].end,
      tag: isPunctuation({ form }) ? 'PUNCT' : chooseTag(rows, first, lasts[at]),
      head,
      relation: head < 0 ? 'root' : chooseRelation(rows, lasts[at], lasts[head]),
      followsPause: rows.tokens[first - 1]?.form === PAUSE,
    };
  });
  return { start: words[0].start, end: words[words.length - 1].end, words };
}

function chooseTag(rows: Rows, first: number, last: number): string {
  const totals = LABELS.tags.map((tag, index) => {
    let total = tag === 'PUNCT' ? -Infinity : 0;
    for (let token = first; token <= last; token++) total += rows.score('tag', token, index);
    return total;
  });
  return LABELS.tags[argmax(totals)];
}

function chooseRelation(rows: Rows, dependent: number, head: number): string {
  const side = head > dependent ? LABELS.relations.length : 0;
  const [below, above] = [rows.scores('relationAsDependent', dependent), rows.scores('relationAsHead', head)];
  const scores = LABELS.relations.map((_, index) => below[side + index] + above[side + index]);
  return LABELS.relations[argmax(scores)];
}
