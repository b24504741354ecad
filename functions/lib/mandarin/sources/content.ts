import { decodeHTML } from 'entities/decode';
import type { ErrorCode, GunimemError } from '../../core/index.ts';
import type { Place, Span } from '../doc/index.ts';
import { fault } from './faults.ts';

/** Part of a file's text. `offset` counts UTF-16 units, as parsers and regular expressions do. */
export interface Slice {
  readonly text: string;
  readonly offset: number;
}

/** One character as a reader of the file sees it, with the code points that write it. */
export interface Glyph extends Place {
  readonly point: string;
  before?: number;
  after?: number;
}

const CHARACTER_REFERENCE = /&(?:#\d{1,7}|#x[\da-f]{1,6}|[a-z][a-z\d]{1,31});?/gi;
const HAN = /\p{Script=Han}/u;
const KANA = /[\p{Script=Hiragana}\p{Script=Katakana}]/gu;

/** A file's text, which turns the offsets of parsers into code points and lines. */
export class Content {
  readonly text: string;
  readonly points: readonly string[];
  readonly #positions: Uint32Array | undefined;

  constructor(text: string) {
    this.text = text;
    this.points = [...text];
    if (this.points.length === text.length) return;
    const positions = new Uint32Array(text.length + 1).fill(this.points.length);
    let offset = 0;
    for (const [position, { length }] of this.points.entries()) {
      positions.fill(position, offset, offset + length);
      offset += length;
    }
    this.#positions = positions;
  }

  /** All but a byte-order mark. */
  get body(): Slice {
    return sliceFrom({ text: this.text, offset: 0 }, this.text.startsWith('\ufeff') ? 1 : 0);
  }

  position(offset: number): number {
    return this.#positions?.[offset] ?? offset;
  }

  span({ text, offset }: Slice): Span {
    return { start: this.position(offset), end: this.position(offset + text.length) };
  }

  lines(): Slice[] {
    const { text, offset } = this.body;
    return Array.from(text.matchAll(/([^\r\n]*)(?:\r{0,2}\n|\r|$)/g), (match) => ({
      text: match[1],
      offset: offset + match.index,
    }));
  }

  glyphs({ text, offset }: Slice): Glyph[] {
    const first = this.position(offset);
    return Array.from(text, (point, index) => ({ point, start: first + index, end: first + index + 1 }));
  }

  /** With HTML's character references read. */
  decodedGlyphs(slice: Slice): Glyph[] {
    return splitAround(slice, CHARACTER_REFERENCE).flatMap((part, index) => {
      const [point] = index % 2 === 1 ? decodeHTML(part.text) : '';
      return point && decodeHTML(part.text) !== part.text ? [{ point, ...this.span(part) }] : this.glyphs(part);
    });
  }

  /** An error that names the line of an offset. */
  fault(offset: number, message: string, code?: ErrorCode): GunimemError {
    const line = this.text.slice(0, offset).split(/\r?\n|\r(?!\r?\n)/).length;
    return fault(line, message, 'content', code);
  }
}

export function sliceFrom({ text, offset }: Slice, start: number, end?: number): Slice {
  return { text: text.slice(start, end), offset: offset + start };
}

/** The matches of a global pattern at the odd indexes, and what lies around them at the even ones. */
export function splitAround(slice: Slice, pattern: RegExp): Slice[] {
  const parts: Slice[] = [];
  let from = 0;
  for (const { 0: match, index } of slice.text.matchAll(pattern)) {
    parts.push(sliceFrom(slice, from, index), sliceFrom(slice, index, index + match.length));
    from = index + match.length;
  }
  parts.push(sliceFrom(slice, from));
  return parts;
}

export function spell(glyphs: readonly Glyph[]): string {
  return glyphs.map(({ point }) => point).join('');
}

export function trimGlyphs(glyphs: readonly Glyph[]): Glyph[] {
  const isInk = ({ point }: Glyph): boolean => /[^\s\p{Cf}]/u.test(point);
  return glyphs.slice(Math.max(0, glyphs.findIndex(isInk)), glyphs.findLastIndex(isInk) + 1);
}

/** False for the English or Japanese line of a bilingual file. */
export function isChinese(words: string): boolean {
  return HAN.test(words) && (words.match(KANA)?.length ?? 0) * 4 < words.length;
}
