import { Parser } from 'htmlparser2';
import type { Span } from '../../doc/index.ts';
import type { FileSource } from '../builder.ts';
import { Content, type Slice, sliceFrom } from '../content.ts';
import { isBlock, Page } from './page.ts';

const ESCAPES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };
const LONGEST_REFERENCE = 33;

interface OpenElement {
  readonly tag: string;
  /** As `Page` knows it. */
  readonly name: string;
  /** The tags that open it and the blocks and links around it. */
  readonly opening: string;
  /** The same up to the nearest block. */
  readonly midway: string;
}

/** Is told each offset from which the rest reads the same, given the tags of a `Resumption`. */
type Resume = (offset: number, opening: string, midway: string) => void;

export function readHtml(text: string): FileSource {
  const content = new Content(text);
  const page = new Page(content);
  const html = new HtmlReader(content, page);
  html.read({ text, offset: 0 }, (offset, ...tags) => page.builder.resumeAt(content.position(offset), ...tags));
  html.end();
  return page.builder.finish({ escape: escapeHtml, accepts: keepsMarkup(content) });
}

/** Tells a page of a file's HTML, which in Markdown comes in slices. */
export class HtmlReader {
  readonly #content: Content;
  readonly #page: Page;
  readonly #open: OpenElement[] = [{ tag: '', name: '', opening: '', midway: '' }];
  readonly #parser = new Parser(
    {
      onopentag: (tag, attributes, isImplied) => this.#enter(tag, nameElement(tag, attributes), isImplied),
      onclosetag: (_, isImplied) => this.#leave(isImplied),
      ontext: ({ length }) => this.#write(length),
    },
    { decodeEntities: false },
  );
  #slice: Slice = { text: '', offset: 0 };
  /** How much the parser had been given before the slice, and with it. */
  #given = { before: 0, after: 0 };
  #resume: Resume | undefined;
  #followsBoundary = true;

  constructor(content: Content, page: Page) {
    this.#content = content;
    this.#page = page;
  }

  get depth(): number {
    return this.#open.length;
  }

  get innermost(): OpenElement {
    return this.#open[this.#open.length - 1];
  }

  read(slice: Slice, resume?: Resume): void {
    [this.#resume, this.#followsBoundary] = [resume, true];
    this.#parse(slice, slice.text);
  }

  /** Closes what was left open since the reader was at some depth. */
  closeTo(depth: number, offset: number): void {
    for (const { tag } of this.#open.slice(depth).reverse()) this.#parse({ text: '', offset }, `</${tag}>`);
  }

  end(): void {
    this.#parser.end();
    this.#page.endBlock();
  }

  #parse(slice: Slice, markup: string): void {
    this.#slice = slice;
    this.#given = { before: this.#given.after, after: this.#given.after + markup.length };
    this.#parser.write(markup);
  }

  /** Where an index of the parser's lies in the slice. */
  #locate(index: number): number {
    return Math.max(0, Math.min(this.#slice.text.length, index - this.#given.before));
  }

  #enter(tag: string, name: string, isImplied: boolean): void {
    // The parser's index may be early, by the rest of an end tag with a space in it.
    const offset = this.#slice.offset + this.#slice.text.indexOf('<', this.#locate(this.#parser.startIndex));
    const opening = this.innermost.opening + reopen(tag, name);
    const midway = isBlock(name) && name !== 'br' && name !== 'hr' ? opening : this.innermost.midway;
    if (!isImplied && (this.#followsBoundary || isBlock(name))) this.#resumeAt(offset, midway);
    this.#page.enter(name, offset);
    this.#open.push({ tag, name, opening, midway });
  }

  #leave(isImplied: boolean): void {
    if (this.depth === 1) return;
    const [{ name }] = this.#open.splice(-1);
    const { text, offset } = this.#slice;
    const { endIndex } = this.#parser;
    const end = isImplied ? this.#locate(endIndex + 1) : text.indexOf('>', this.#locate(endIndex)) + 1;
    this.#page.leave(name, offset + end, isImplied || text === '');
    this.#followsBoundary ||= isBlock(name);
  }

  #write(length: number): void {
    const end = this.#parser.endIndex + 1;
    const words = sliceFrom(this.#slice, this.#locate(end - length), this.#locate(end));
    if (this.#followsBoundary && words.text.trim()) this.#resumeAt(words.offset, this.innermost.midway);
    this.#page.write(this.#content.decodedGlyphs(words));
  }

  #resumeAt(offset: number, midway: string): void {
    this.#resume?.(offset, this.innermost.opening, midway);
    this.#followsBoundary = false;
  }
}

function nameElement(tag: string, attributes: Readonly<Record<string, string>>): string {
  if ('hidden' in attributes) return 'hidden';
  return tag === 'a' && !('href' in attributes) ? 'span' : tag;
}

function reopen(tag: string, name: string): string {
  if (name === 'a') return '<a href>';
  if (name === 'hidden') return `<${tag} hidden>`;
  return tag.length <= 'blockquote'.length ? `<${tag}>` : '';
}

export function escapeHtml(words: string): string {
  return words.replace(/[&<>]/g, (mark) => ESCAPES[mark]);
}

/** After a bare `<` or `&`, Latin letters would make a tag or a character reference. */
export function keepsMarkup({ points }: Content): (span: Span, words: string) => boolean {
  return ({ start }, words) =>
    !/^[ -~]/.test(words) ||
    !/<\/?$|&#?\w*$/.test(points.slice(Math.max(0, start - LONGEST_REFERENCE), start).join(''));
}
