import type { Encoding, GapScores, GrammaticalFunction, Pointed, Pointer } from '../doc/index.ts';
import { LABELS } from './labels.ts';
import { argmax, type Rows, sigmoid, softmax } from './rows.ts';

/** In tokens. A zero may point to a subject that follows it, and a quotation to a speaker named after it. */
const REACH = { back: 400, ahead: { gap: 48, mention: -1, quote: 128 } };
const NEGLIGIBLE = 0.001;
/** A token whose score for ending a mention is lower is not worth pointing at. */
const MIN_MENTION_SCORE = -9;

/** The heads for gaps, mentions and antecedents. */
export class Proposals implements Encoding {
  readonly #rows: Rows;
  /** For each token, whether it is worth pointing at. */
  readonly #mayEndMention: readonly boolean[];

  constructor(rows: Rows) {
    this.#rows = rows;
    this.#mayEndMention = rows.tokens.map((_, token) => rows.score('mentionEnd', token) > MIN_MENTION_SCORE);
  }

  missingAt(position: number, grammaticalFunction: GrammaticalFunction): number {
    return sigmoid(
      this.#rows.score('gap', this.#rows.tokenAfter(position), LABELS.functions.indexOf(grammaticalFunction)),
    );
  }

  gapAt(position: number, grammaticalFunction: GrammaticalFunction): GapScores {
    const token = this.#rows.tokenAfter(position);
    const index = LABELS.functions.indexOf(grammaticalFunction);
    const distribution = <Label extends string>(
      head: 'pronoun' | 'form',
      labels: readonly Label[],
    ): Record<Label, number> => {
      const scores = this.#rows.scores(head, token).subarray(index * labels.length, (index + 1) * labels.length);
      return Object.fromEntries(softmax(scores).map((share, at) => [labels[at], share])) as Record<Label, number>;
    };
    return {
      position,
      function: grammaticalFunction,
      missing: this.missingAt(position, grammaticalFunction),
      pronouns: distribution('pronoun', LABELS.pronouns),
      neededInEnglish: sigmoid(this.#rows.score('needed', token, index)),
      forms: distribution('form', LABELS.forms),
    };
  }

  mentionEndsAt(end: number): number {
    return sigmoid(this.#rows.score('mentionEnd', this.#rows.tokenBefore(end)));
  }

  mentionStart(end: number, starts: readonly number[]): { start: number; probability: number } {
    const last = this.#rows.tokenBefore(end);
    const query = this.#rows.scores('startQuery', last);
    const firsts = starts.map((start) => this.#rows.tokenBefore(start + 1));
    const shares = softmax(firsts.map((first) => this.#rows.match('start', query, 'startKey', first, first - last)));
    return { start: starts[argmax(shares)], probability: Math.max(...shares) };
  }

  point(from: Pointer): Pointed {
    const rows = this.#rows;
    const token = this.#tokenAt(from);
    const kind = 'position' in from ? 'gap' : 'mention' in from ? 'mention' : 'quote';
    const query = this.vector(from);
    const targets: number[] = [];
    const last = Math.min(rows.tokens.length - 1, token + REACH.ahead[kind]);
    for (let target = Math.max(0, token - REACH.back); target <= last; target++)
      if (this.#mayEndMention[target]) targets.push(target);
    const shares = softmax([
      'position' in from
        ? rows.score('gapNone', token, LABELS.functions.indexOf(from.function))
        : rows.score('mentionNone', token),
      ...targets.map((target) => rows.match(kind, query, 'mentionKey', target, target - token)),
    ]);
    const ends = new Map<number, number>();
    for (let index = 1; index < shares.length; index++) {
      if (shares[index] <= NEGLIGIBLE) continue;
      const { end } = rows.tokens[targets[index - 1]];
      ends.set(end, (ends.get(end) ?? 0) + shares[index]);
    }
    return { nothing: shares[0], ends };
  }

  vector(from: Pointer): Float32Array {
    return this.#rows.scores('position' in from ? 'gapQuery' : 'mentionQuery', this.#tokenAt(from));
  }

  #tokenAt(from: Pointer): number {
    if ('position' in from) return this.#rows.tokenAfter(from.position);
    return this.#rows.tokenBefore('mention' in from ? from.mention.end : from.quotationMark.end);
  }
}
