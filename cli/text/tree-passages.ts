import { LIMITS } from '../../functions/lib/core/index.ts';
import type { Line } from '../../functions/lib/formats/index.ts';
import { readLines } from './source.ts';

export type TreeFormat = 'CONLLU' | 'BRACKETED';

/** Whole sentences of one document, as they stand in the file. */
interface TreePassage {
  readonly trees: string;
  readonly line: number;
}

interface Sentence extends TreePassage {
  /** At least the length of the text that it stands for. */
  readonly length: number;
}

const NEW_DOCUMENT = /^\s*#\s*newdoc\b/m;
/** Leaves room in a request for escaping. A sentence that runs this far is cut, and the reader says what is wrong. */
const MAX_CHARACTERS = LIMITS.requestBytes / 16;

/** Cuts a treebank of any size at each `# newdoc`, and between sentences before its text passes `maxLength`. */
export async function* readTreePassages(
  pieces: AsyncIterable<string>,
  format: TreeFormat,
  maxLength: number,
): AsyncGenerator<TreePassage> {
  let held: Sentence | undefined;
  for await (const sentence of readSentences(pieces, format)) {
    const joined = held && { ...held, trees: held.trees + sentence.trees, length: held.length + sentence.length };
    const fits = joined && joined.length <= maxLength && joined.trees.length <= MAX_CHARACTERS;
    const startsAnew = !fits || NEW_DOCUMENT.test(sentence.trees);
    if (held?.length && startsAnew) yield held;
    held = startsAnew ? sentence : joined;
  }
  if (held?.length) yield held;
}

async function* readSentences(pieces: AsyncIterable<string>, format: TreeFormat): AsyncGenerator<Sentence> {
  let [trees, line, length, depth] = ['', 1, 0, 0];
  for await (const each of readLines(pieces)) {
    trees += `${each.text}\n`;
    length += format === 'CONLLU' ? conlluLength(each) : bracketedLength(each);
    depth += each.text.split('(').length - each.text.split(')').length;
    const isWhole = format === 'CONLLU' ? each.text.trim() === '' : depth <= 0;
    if (!isWhole && trees.length < MAX_CHARACTERS) continue;
    yield { trees, line, length };
    [trees, line, length, depth] = ['', each.number + 1, 0, 0];
  }
  yield { trees, line, length };
}

/** A word's form, and a space after it. */
function conlluLength({ text }: Line): number {
  const row = text.trim();
  if (row === '' || row.startsWith('#')) return 0;
  return (row.split(row.includes('\t') ? '\t' : / +/)[1]?.length ?? 0) + 1;
}

/** All but the brackets and their labels, and a space after each word. */
function bracketedLength({ text }: Line): number {
  const words = text.replace(/\(\s*[^\s()]*(?=\s|\()|[()]/g, ' ').match(/\S+/g) ?? [];
  return words.reduce((sum, word) => sum + word.length + 1, 0);
}
