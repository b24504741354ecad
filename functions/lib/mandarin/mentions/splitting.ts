import {
  type Block,
  type Boundary,
  CLOSING_BRACKETS,
  firstEndingAfter,
  isPunctuation,
  lookUpBoundary,
  type Sentence,
  type Span,
  type Voice,
  type Word,
} from '../doc/index.ts';

/** The words of one clause, before anything is known of their structure. */
export interface ClauseWords {
  readonly tree: Sentence;
  readonly block: Block;
  /** Indexes in the tree's words. */
  readonly indexes: number[];
  readonly sentence: number;
  readonly boundary: Boundary;
  readonly quote: number;
  readonly voice: Voice;
  question: boolean;
}

interface OpenQuote {
  readonly number: number;
  readonly voice: { readonly opening: Span; closing?: Span };
}

/** Longer runs without punctuation are cut, so that work on one clause is bounded. */
const MAX_CLAUSE_WORDS = 80;
const MAX_BRACKETED_WORDS = 30;
const MAX_QUOTE_DEPTH = 3;
/** A quotation goes on into the next block only if it closes within this many sentences. */
const MAX_SENTENCES_TO_CLOSE = 8;
const STRENGTH: readonly Boundary[] = ['comma', 'semicolon', 'colon', 'sentence', 'start'];
const NARRATION: Voice = {};

/** Cuts a text at its punctuation and pauses, and follows quoted speech in and out. */
export function splitClauses(sentences: readonly Sentence[], blocks: readonly Block[]): ClauseWords[] {
  const splitter = new Splitter();
  for (const [index, sentence] of sentences.entries()) {
    const block = blocks[firstEndingAfter(blocks, sentence.start)];
    if (!sentences[index - 1] || sentences[index - 1].start < block.start)
      splitter.enter(block, sentences.slice(index, index + MAX_SENTENCES_TO_CLOSE));
    splitter.read(sentence, block);
  }
  return splitter.clauses;
}

class Splitter {
  readonly clauses: ClauseWords[] = [];
  /** The strongest boundary met since the last word, if any. */
  #pending: Boundary | null = 'start';
  #sentence = -1;
  #voice = NARRATION;
  readonly #openQuotes: OpenQuote[] = [];
  #quoteCount = 0;

  enter(block: Block, ahead: readonly Sentence[]): void {
    const isMark = ({ form }: Word): boolean => form === '“' || form === '”';
    if (this.#openQuotes.length > 0 && ahead.flatMap(({ words }) => words).find(isMark)?.form !== '”')
      this.#openQuotes.length = 0;
    const { turn } = this.#voice;
    // A cue that names nobody goes on with the one before if that stopped at a comma.
    const isSameVoice = block.speaker !== undefined || (block.kind === 'turn' && this.#pending === 'comma');
    const goesOn = turn && isSameVoice && block.speaker === turn.speaker;
    if (!goesOn) this.#voice = block.kind === 'turn' ? { turn: block } : NARRATION;
  }

  read(tree: Sentence, block: Block): void {
    // A block may end in a comma, and then its sentence goes on.
    if (!this.#pending) this.#cut('sentence');
    let asideEnd = -1;
    for (const [index, word] of tree.words.entries()) {
      if (word.start === word.end) continue;
      if (index > asideEnd && word.followsPause) this.#cut('comma');
      if (index > asideEnd && isPunctuation(word)) {
        asideEnd = endOfAside(tree.words, index, this.#pending !== null);
        if (asideEnd < 0) this.#readMark(word);
        if (asideEnd < 0 && this.#pending) continue;
      }
      this.#add(tree, block, index);
    }
  }

  #readMark(mark: Word): void {
    const last = this.clauses.at(-1);
    if (last && mark.form === '？') last.question = true;
    if (mark.form === '“') {
      if (this.#pending === 'sentence' || this.#openQuotes.length === MAX_QUOTE_DEPTH) this.#openQuotes.pop();
      this.#openQuotes.push({ number: ++this.#quoteCount, voice: { opening: mark } });
      this.#cut(this.#pending ?? 'colon');
    }
    const closed = mark.form === '”' ? this.#openQuotes.pop() : undefined;
    if (closed) closed.voice.closing = mark;
    const boundary = closed ? 'comma' : lookUpBoundary(mark.form);
    if (boundary) this.#cut(boundary);
  }

  #cut(boundary: Boundary): void {
    if (!this.#pending || STRENGTH.indexOf(boundary) > STRENGTH.indexOf(this.#pending)) this.#pending = boundary;
  }

  #add(tree: Sentence, block: Block, index: number): void {
    if (this.clauses.at(-1)?.indexes.length === MAX_CLAUSE_WORDS) this.#cut('comma');
    const boundary = this.#pending;
    if (boundary) {
      if (boundary === 'start' || boundary === 'sentence') this.#sentence++;
      const { number: quote = 0, voice = this.#voice } = this.#openQuotes.at(-1) ?? {};
      this.clauses.push({
        tree,
        block,
        indexes: [],
        sentence: this.#sentence,
        boundary,
        quote,
        voice,
        question: false,
      });
    }
    this.#pending = null;
    this.clauses.at(-1)?.indexes.push(index);
  }
}

/** Where a title, a parenthesis or a quoted term that opens here ends; -1 for speech and for other marks. */
function endOfAside(words: readonly Word[], opening: number, startsClause: boolean): number {
  const bracket = CLOSING_BRACKETS.get(words[opening].form);
  const closer = bracket ?? (words[opening].form === '“' ? '”' : undefined);
  if (!closer) return -1;
  const isBoundary = (index: number): boolean => !words[index] || !!lookUpBoundary(words[index].form.charAt(0));
  for (let index = opening + 1; index < Math.min(words.length, opening + MAX_BRACKETED_WORDS); index++) {
    if (words[index].form === closer) return !bracket && startsClause && isBoundary(index + 1) ? -1 : index;
    if (!bracket && isBoundary(index)) return -1;
  }
  return -1;
}
