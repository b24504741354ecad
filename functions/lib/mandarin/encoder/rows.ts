import type { Character } from '../doc/index.ts';
import type { Encoder, Head, Layout, PointerKind } from './session.ts';
import { LINE_END, PAUSE, tokenize } from './tokens.ts';

/** How many tokens before a window's own are read again, as its context. */
const CONTEXT = 48;
/** Where a window may end, best first. */
const STOPS = [LINE_END, '。！？', `，；${PAUSE}`];

/** The encoder's outputs for each token of a text. */
export class Rows {
  readonly tokens: readonly Character[];
  readonly #layout: Layout;
  readonly #width: number;
  readonly #values: Float32Array;
  readonly #tokenAt: Int32Array;

  private constructor(layout: Layout, text: string) {
    this.tokens = tokenize(text);
    this.#layout = layout;
    this.#width = Object.values(layout.columns).reduce((sum, [, width]) => sum + width, 0);
    this.#values = new Float32Array(this.tokens.length * this.#width);
    this.#tokenAt = new Int32Array(text.length + 1).fill(this.tokens.length - 1);
    let offset = 0;
    for (const [index, { start, end }] of this.tokens.entries())
      while (offset < Math.max(end, start + 1)) this.#tokenAt[offset++] = index;
  }

  /** Runs the encoder over the text once, in overlapping windows. */
  static async read(encoder: Encoder, text: string, drafted: boolean): Promise<Rows> {
    const rows = new Rows(encoder.layout, text);
    const forms = rows.tokens.map(({ form }) => form);
    for (let start = 0; start < forms.length; ) {
      const from = contextStart(forms, start);
      const end = windowEnd(forms, from, encoder.layout.window);
      const values = await encoder.run(forms.slice(from, end), drafted);
      rows.#values.set(values.subarray((start - from) * rows.#width), start * rows.#width);
      start = end;
    }
    return rows;
  }

  /** The token that follows an offset: the one that a gap there stands before. */
  tokenAfter(offset: number): number {
    return this.#tokenAt[offset];
  }

  /** The last character's token of a span that ends here. */
  tokenBefore(end: number): number {
    return this.#tokenAt[end - 1];
  }

  scores(head: Head, token: number): Float32Array {
    const [start, width] = this.#layout.columns[head];
    return this.#values.subarray(token * this.#width + start, token * this.#width + start + width);
  }

  score(head: Head, token: number, index = 0): number {
    return this.#values[token * this.#width + this.#layout.columns[head][0] + index];
  }

  /** How well a query suits the key of a token that lies `offset` away. */
  match(kind: PointerKind, query: Float32Array, key: Head, token: number, offset: number): number {
    const values = this.#values;
    const start = token * this.#width + this.#layout.columns[key][0];
    let product = 0;
    for (let index = 0; index < query.length; index++) product += query[index] * values[start + index];
    const biases = this.#layout.distances[kind];
    const buckets = biases.length / 2;
    const bucket = Math.min(buckets - 1, Math.floor(2 * Math.log2(Math.abs(offset) + 1) + 1e-4));
    return product / Math.sqrt(query.length) + biases[offset > 0 ? buckets + bucket : bucket];
  }
}

/** The context starts with a clause where it can. */
function contextStart(forms: readonly string[], start: number): number {
  if (start === 0) return 0;
  for (let from = start - CONTEXT; from < start - CONTEXT / 2; from++)
    if (STOPS.some((marks) => marks.includes(forms[from - 1]))) return from;
  return start - CONTEXT / 2;
}

function windowEnd(forms: readonly string[], from: number, window: number): number {
  if (forms.length - from <= window) return forms.length;
  for (const marks of STOPS)
    for (let end = from + window; end > from + window * 0.7; end--)
      if (marks.includes(forms[end - 1]) && forms[end] !== '”' && forms[end] !== LINE_END) return end;
  return from + window;
}

export function sigmoid(score: number): number {
  return 1 / (1 + Math.exp(-score));
}

export function softmax(scores: ArrayLike<number>): number[] {
  const best = scores[argmax(scores)];
  const shares: number[] = [];
  let total = 0;
  for (let index = 0; index < scores.length; index++) {
    shares.push(Math.exp(scores[index] - best));
    total += shares[index];
  }
  for (let index = 0; index < shares.length; index++) shares[index] /= total;
  return shares;
}

export function argmax(scores: ArrayLike<number>): number {
  let best = 0;
  for (let index = 1; index < scores.length; index++) if (scores[index] > scores[best]) best = index;
  return best;
}
