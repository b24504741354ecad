import type { Block, Place, Source, Span } from '../doc/index.ts';
import type { Glyph } from './content.ts';

/** A point of the content from which the rest reads the same without what came before. */
export interface Resumption {
  readonly at: number;
  /** The markup that must then stand first: a header, or the elements that are open. */
  readonly opening: string;
  /** The same for a start in the middle of the text that follows. */
  readonly midway: string;
}

/** A source that knows where it can be cut. */
export interface FileSource extends Source {
  readonly resumptions: readonly Resumption[];
  /** Whether a position of the content is inside a link. */
  readonly isSealed: (position: number) => boolean;
}

/** How words are written into a format. */
export type Writing = Partial<Pick<Source, 'escape' | 'accepts'>>;

/** Gathers a source's running text, block by block. */
export class SourceBuilder {
  readonly #content: readonly string[];
  readonly #points: string[] = [];
  readonly #places: Place[] = [];
  readonly #blocks: Block[] = [];
  readonly #resumptions: Resumption[] = [];
  /** 1 at each position of the content, from 0 to its length, at which nothing may be written. */
  readonly #sealed: Uint8Array;
  #blockStart = 0;

  constructor(content: readonly string[]) {
    this.#content = content;
    this.#sealed = new Uint8Array(content.length + 1);
  }

  get isInBlock(): boolean {
    return this.#points.length > this.#blockStart;
  }

  /** Adds the content's own characters to the open block. */
  copy({ start, end }: Span): void {
    for (let at = start; at < end; at++) this.#addPoint(this.#content[at], { start: at, end: at + 1 });
  }

  /** Adds characters that the content may write otherwise, as it does a character reference. */
  add(glyphs: readonly Glyph[]): void {
    for (const { point, ...place } of glyphs) this.#addPoint(point, place);
  }

  #addPoint(point: string, place: Place): void {
    if (!this.isInBlock && this.#blocks.length > 0) {
      const { end, after = end } = this.#places[this.#places.length - 1];
      this.#points.push('\n');
      this.#places.push({ start: after, end: after });
      this.#blockStart++;
    }
    this.#points.push(LINE_BREAK.test(point) ? ' ' : point);
    this.#places.push(place);
  }

  /** Closes the open block, unless it is empty. */
  endBlock(block: Omit<Block, keyof Span>): void {
    if (this.isInBlock) this.#blocks.push({ ...block, start: this.#blockStart, end: this.#points.length });
    this.#blockStart = this.#points.length;
  }

  /** Nothing may be written between the ends of this span. */
  seal({ start, end }: Span): void {
    this.#sealed.fill(1, start + 1, end);
  }

  resumeAt(at: number, opening = '', midway = opening): void {
    this.#resumptions.push({ at, opening, midway });
  }

  finish({ escape: escapeWords = (words) => words, accepts }: Writing = {}): FileSource {
    // Joined, two halves of a surrogate pair would become one code point and shift every later span.
    const text = this.#points.map((point) => (LONE_SURROGATE.test(point) ? '\ufffd' : point)).join('');
    this.#sealAddresses(text);
    const sealed = this.#sealed;
    return {
      content: this.#content,
      text,
      places: this.#places,
      blocks: this.#blocks,
      resumptions: this.#resumptions,
      escape: escapeWords,
      accepts: (span, words) =>
        !sealed.subarray(span.start, span.end + 1).includes(1) && accepts?.(span, words) !== false,
      isSealed: (position) => sealed[position] === 1,
    };
  }

  #sealAddresses(text: string): void {
    const oneUnitEach = text.replace(/[^\0-\uffff]/gu, '\ufffd');
    for (const { 0: address, index } of oneUnitEach.matchAll(WEB_ADDRESS))
      this.seal({ start: this.#places[index].start, end: this.#places[index + address.length - 1].end });
  }
}

export const LINE_BREAK = /[\n\r\v\f\u0085\u2028\u2029]/;
const LONE_SURROGATE = /\p{Cs}/u;
/** Chinese belongs to an address only as a segment of its path or a value of its query. */
const WEB_ADDRESS = /(?:https?:\/\/|www\.)(?:[!#-+\--~]|(?<=[/=#])\p{Script=Han}+)+/gu;
