import { firstEndingAfter, type Span } from '../../doc/index.ts';
import type { FileSource } from '../builder.ts';
import { Content, type Slice, sliceFrom, splitAround } from '../content.ts';
import { escapeHtml, HtmlReader, keepsMarkup } from './html.ts';
import { tokenize } from './markdown-tokens.ts';
import { Page } from './page.ts';

/** The HTML element that each of micromark's tokens stands for. */
const ELEMENTS = new Map(
  Object.entries({
    p: 'paragraph',
    h1: 'atxHeadingText setextHeadingText',
    li: 'listOrdered listUnordered',
    td: 'tableData',
    br: 'hardBreakEscape hardBreakTrailing',
    a: 'link',
    code: 'codeText autolink',
    pre: 'codeFenced codeIndented definition yaml toml',
    hidden: 'image resource reference gfmFootnoteCall gfmFootnoteDefinitionLabel',
  }).flatMap(([element, tokens]) => tokens.split(' ').map((token) => [token, element] as const)),
);
const TEXT = new Set(['data', 'lineEnding', 'characterEscape', 'characterReference']);
const LEAVES = /^(?:paragraph|atxHeading|setextHeading|tableRow|codeFenced|htmlFlow|definition)$/;
/** A tag that is left open in one of these ends with it. */
const CLOSES_TAGS = /^(?:p|h1|li|td|a|hidden)$/;
/** Emphasis that CommonMark does not take beside Chinese punctuation, as in `**注意：**小心`, is markup all the same. */
const STRAY_MARKS = /\*{2,}|~~/g;
const MARKS = /[\\`*_[\]<>&|~!(#$]|^[-+=:]|(?<=^\d+)[.)]/g;
/** `[1]` and `[^note]` cite, and `[!NOTE]` names a kind of block. */
const CITATION = /^\[(?:\d+|[\^!][^\]]*)\]/;

export function readMarkdown(text: string): FileSource {
  const content = new Content(text);
  const page = new Page(content);
  const html = new HtmlReader(content, page);
  const containers = new Containers(content);
  const { body } = content;
  const htmlBlocks: Span[] = [];
  const htmlDepths: number[] = [];
  let inlineDepth = 0;
  for (const [step, { type, start, end }] of tokenize(content)) {
    const slice = sliceFrom(body, start.offset, end.offset);
    const element = type === 'link' && CITATION.test(slice.text) ? 'hidden' : ELEMENTS.get(type);
    const isEntering = step === 'enter';
    containers.follow(type, isEntering, slice);
    if (element && /^(?:p|h1|td)$/.test(element)) inlineDepth += isEntering ? 1 : -1;
    if (element && CLOSES_TAGS.test(element)) {
      if (isEntering) htmlDepths.push(html.depth);
      else html.closeTo(htmlDepths.pop() ?? html.depth, slice.offset + slice.text.length);
    }
    if (isEntering && LEAVES.test(type)) containers.resume(page, type, slice, html.innermost.opening);
    if (element && isEntering) page.enter(element, slice.offset);
    else if (element) page.leave(element, slice.offset + slice.text.length);
    else if (!isEntering) continue;
    else if (type === 'htmlText') html.read(containers.withoutMarks(slice));
    else if (type === 'htmlFlow') {
      htmlBlocks.push(content.span(slice));
      readHtmlBlock(page, content, html, containers, slice);
    } else if (inlineDepth > 0 && TEXT.has(type)) write(page, content, type, slice);
  }
  html.closeTo(1, text.length);
  page.endBlock();
  const keepsTags = keepsMarkup(content);
  const isInHtml = ({ start }: Span): boolean => htmlBlocks[firstEndingAfter(htmlBlocks, start - 1)]?.start < start;
  return page.builder.finish({
    escape: (words, span) => (isInHtml(span) ? escapeHtml(words) : words.replace(MARKS, '\\$&')),
    accepts: (span, words) =>
      keepsTags(span, words) && (isInHtml(span) || keepsDelimiters(content.points, span, words)),
  });
}

function readHtmlBlock(page: Page, content: Content, html: HtmlReader, containers: Containers, block: Slice): void {
  // A word before its first tag would make a paragraph of it.
  page.bar(content.position(block.offset + block.text.indexOf('<')));
  const opening = `${containers.openingOf(block)}<div>`;
  const { text, offset } = containers.withoutMarks(block);
  // The line end makes the parser give up any text that it holds.
  html.read({ text: `${text}\n`, offset }, (at, tags, midway) =>
    page.builder.resumeAt(content.position(at), opening + tags, opening + midway),
  );
  page.endBlock();
}

function write(page: Page, content: Content, type: string, slice: Slice): void {
  if (type === 'characterEscape') page.write([{ point: slice.text[1], ...content.span(slice) }]);
  else if (type === 'characterReference') page.write(content.decodedGlyphs(slice));
  else page.write(splitAround(slice, STRAY_MARKS).flatMap((part, index) => (index % 2 ? [] : content.glyphs(part))));
}

/** Whether `*` opens or closes depends on the kind of character beside it, so that kind must stay. */
function keepsDelimiters(points: readonly string[], { start, end }: Span, words: string): boolean {
  const kind = (point = ' '): number => [/\s/u, /[\p{P}\p{S}]/u].findIndex((pattern) => pattern.test(point));
  const isDelimiter = (point = ' '): boolean => '*_~'.includes(point);
  const written = [...words];
  const [next, previous] = [written[0] ?? points[end], written.at(-1) ?? points[start - 1]];
  return (
    points[start - 1] !== '\\' &&
    (!isDelimiter(points[start - 1]) || kind(next) === kind(points[start])) &&
    (!isDelimiter(points[end]) || kind(previous) === kind(points[end - 1]))
  );
}

/** The list items and footnotes that are open, to open them again in a window. */
class Containers {
  readonly #content: Content;
  /** For each, lines that open it and those around it, with an empty heading for content. */
  readonly #openings: string[] = [];
  #tableHead = '';
  #quotes = 0;

  constructor(content: Content) {
    this.#content = content;
  }

  follow(type: string, isEntering: boolean, { text, offset }: Slice): void {
    if (/^(?:listOrdered|listUnordered|gfmFootnoteDefinition)$/.test(type)) {
      if (isEntering) this.#openings.push('');
      else this.#openings.pop();
    } else if (isEntering && (type === 'listItemPrefix' || type === 'gfmFootnoteDefinitionLabel')) {
      const marker = type === 'listItemPrefix' ? text.replace(/\S$/, '$& ') : '[^x]: ';
      this.#openings[this.#openings.length - 1] = `${this.#openings.at(-2) ?? ''}${this.#indent(offset)}${marker}#\n`;
    } else if (type === 'blockQuote') this.#quotes += isEntering ? 1 : -1;
    else if (type === 'tableHead') {
      const indent = this.#indent(offset);
      this.#tableHead = isEntering ? '' : `${indent}|x|\n${indent.replace(/[^>\s]/g, ' ')}|-|\n`;
    }
  }

  /** `tags` open the HTML elements around the block. */
  resume({ builder }: Page, type: string, { offset }: Slice, tags: string): void {
    const indent = this.#indent(offset);
    const opening =
      (tags && `<div>${tags}\n\n`) + (this.#openings.at(-1) ?? '') + (type === 'tableRow' ? this.#tableHead : '');
    const midway = opening + indent + (type.endsWith('Heading') ? '# ' : '');
    builder.resumeAt(this.#content.position(offset - indent.length), opening, midway);
  }

  /** What puts another block in the place of this one. */
  openingOf({ offset }: Slice): string {
    return (this.#openings.at(-1) ?? '') + this.#indent(offset);
  }

  /** With spaces for the `>` of each quote that its later lines are in. */
  withoutMarks({ text, offset }: Slice): Slice {
    const marks = new RegExp(String.raw`(?<=[\r\n])(?:[ \t]*>){0,${this.#quotes}}`, 'g');
    return { text: text.replace(marks, ({ length }) => ' '.repeat(length)), offset };
  }

  /** What its line has before an offset. */
  #indent(offset: number): string {
    const { text, body } = this.#content;
    let start = offset;
    while (start > body.offset && text[start - 1] !== '\n' && text[start - 1] !== '\r') start--;
    return text.slice(start, offset);
  }
}
