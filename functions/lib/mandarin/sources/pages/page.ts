// What HTML and Markdown share: how elements, named as in HTML, shape the running text.
import type { Block } from '../../doc/index.ts';
import { SourceBuilder } from '../builder.ts';
import { type Content, type Glyph, isChinese, spell } from '../content.ts';

const names = (list: string): ReadonlySet<string> => new Set(list.split(' '));

const LABELS = names('h1 h2 h3 h4 h5 h6 title td th caption figcaption dt summary legend label button option nav');
const BLOCKS = new Set([
  ...LABELS,
  ...names('p li dd div br hr pre ul ol dl menu table tr blockquote figure details dialog form fieldset select'),
  ...names('html head body main article section aside header footer address center textarea'),
]);
/** Code and the like: a reader sees it in the sentence, though it is no Chinese. */
const OPAQUE = names('code kbd samp tt var math');
const UNREAD = new Set([
  ...OPAQUE,
  ...names('pre script style template textarea svg noscript iframe noembed noframes xmp object rt rp sup hidden'),
]);
/** Read, but never changed. */
const SEALED = names('a ruby');

/** As deep as browsers nest. */
const MAX_DEPTH = 512;
const WHITESPACE = /[ \t\r\n\f]/;
const WIDE = /[\p{Script=Han}\u3000-\u303f\uff00-\uffef“”‘’…—]/u;
const SENTENCE_END = /[。！？!?…]|\p{Script=Han}\.(?!\w)/u;

interface Element {
  readonly name: string;
  readonly start: number;
  /** The nearest block around it, itself included. */
  readonly block?: string;
  /** Whether it is in a list item, a table cell or a heading. */
  readonly isListed: boolean;
  readonly isUnread: boolean;
  readonly isSealed: boolean;
  /** The block's glyphs when it opened, and how many they were. */
  readonly glyphs: readonly Glyph[];
  readonly firstGlyph: number;
}

export function isBlock(name: string): boolean {
  return BLOCKS.has(name);
}

/** Takes a page's elements and text in order. Offsets count UTF-16 units. */
export class Page {
  readonly builder: SourceBuilder;
  readonly #content: Content;
  readonly #open: Element[] = [];
  #glyphs: Glyph[] = [];
  /** The white space since the last glyph, which shows as one space at most. */
  #space: Glyph | undefined;
  #followsCode = false;

  constructor(content: Content) {
    this.#content = content;
    this.builder = new SourceBuilder(content.points);
  }

  enter(name: string, offset: number): void {
    if (this.#open.length === MAX_DEPTH)
      throw this.#content.fault(offset, `Elements are nested more than ${MAX_DEPTH} deep.`, 'LIMIT_EXCEEDED');
    const parent = this.#open.at(-1);
    if (!parent?.isUnread && BLOCKS.has(name)) this.endBlock();
    if (!parent?.isUnread && OPAQUE.has(name)) this.#leaveOutCode();
    this.#open.push({
      name,
      start: this.#content.position(offset),
      block: BLOCKS.has(name) && !(name === 'p' && parent?.block?.match(/^h\d/)) ? name : parent?.block,
      isListed: !!parent?.isListed || name === 'li' || LABELS.has(name),
      isUnread: !!parent?.isUnread || UNREAD.has(name),
      isSealed: !!parent?.isSealed || SEALED.has(name),
      glyphs: this.#glyphs,
      firstGlyph: this.#glyphs.length,
    });
  }

  /** Closes the innermost element of this name, if one is open. `isImplied`: no tag closes it, so `offset` is inside. */
  leave(name: string, offset: number, isImplied = false): void {
    const depth = this.#open.findLastIndex((element) => element.name === name);
    while (depth >= 0 && this.#open.length > depth) {
      const element = this.#open[this.#open.length - 1];
      const parent = this.#open.at(-2);
      if (element.isSealed && !parent?.isSealed)
        this.#seal(element, this.#content.position(offset), isImplied || element.name !== name);
      if (BLOCKS.has(element.name) && !parent?.isUnread) this.endBlock();
      this.#open.pop();
    }
  }

  write(glyphs: readonly Glyph[]): void {
    if (this.#open.at(-1)?.isUnread) return;
    for (const glyph of glyphs) {
      const last = this.#glyphs.at(-1);
      if (WHITESPACE.test(glyph.point) || (!last && /\s/.test(glyph.point))) {
        if (!this.#space || /[\r\n]/.test(glyph.point)) this.#space = glyph;
        continue;
      }
      // As in CSS, a line break between two wide characters shows as nothing.
      const space = this.#space;
      const onlyWraps = space && /[\r\n]/.test(space.point) && WIDE.test(glyph.point) && WIDE.test(last?.point ?? '');
      if (last && space && !onlyWraps && !this.#followsCode) this.#glyphs.push({ ...space, point: ' ' });
      if (this.#followsCode) this.bar(glyph.start);
      this.#glyphs.push(glyph);
      [this.#space, this.#followsCode] = [undefined, false];
    }
  }

  endBlock(): void {
    const words = spell(this.#glyphs);
    if (isChinese(words)) {
      this.builder.add(this.#glyphs);
      this.builder.endBlock({ kind: this.#tellKind(words) });
    }
    [this.#glyphs, this.#space, this.#followsCode] = [[], undefined, false];
  }

  #tellKind(words: string): Block['kind'] {
    const { block = '', isListed = false } = this.#open.at(-1) ?? {};
    if (LABELS.has(block)) return 'label';
    if (SENTENCE_END.test(words)) return 'prose';
    return !isListed && (block === 'p' || /[，,]/.test(words)) ? 'prose' : 'label';
  }

  /** Code may well be the subject or object that seems to be missing beside it. */
  #leaveOutCode(): void {
    const last = this.#glyphs.at(-1);
    if (last) this.bar(last.end);
    this.#followsCode = true;
  }

  /** Nothing may be written at this position. */
  bar(position: number): void {
    this.builder.seal({ start: position - 1, end: position + 1 });
  }

  #seal({ start, glyphs, firstGlyph }: Element, end: number, isImplied: boolean): void {
    this.builder.seal({ start, end: isImplied ? end + 1 : end });
    // Outside a link that holds whole blocks, a word would be in none of them.
    if (glyphs !== this.#glyphs) return;
    const own = glyphs.slice(firstGlyph).filter((glyph) => glyph.start >= start);
    if (own.length === 0) return;
    own[0].before = start;
    if (!isImplied) own[own.length - 1].after = end;
  }
}
