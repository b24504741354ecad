// Runs micromark so that its work stays in proportion to the file.
import { parse, postprocess, preprocess } from 'micromark';
import { frontmatter } from 'micromark-extension-frontmatter';
import { gfm } from 'micromark-extension-gfm';
import type { Construct, Event, Extension, ParseContext, Point, Token, TokenizeContext } from 'micromark-util-types';
import type { Content } from '../content.ts';

// micromark's work grows with the square of each of these.
const MAX_CONTAINERS = 20;
const MAX_INLINE_MARKS = 500;
const MAX_CONTAINED_LINES = 1000;
const MAX_UNDERLINES = 1000;
const UNDERLINE = /\S[ \t]*(?:\r\n?|\n)[ \t>]*(?:=+|-+)[ \t]*$/gm;
const CONTAINER = String.raw`[ \t]*(?:>|(?:[-+*]|\d{1,9}[.)])[ \t]|\[\^[^\]\s]+\]:)`;
const RULE = '(?:[- ]+|[* ]+)$';
const TOO_DEEP = new RegExp(
  `^(?!${RULE})(?:(?:${CONTAINER}){${MAX_CONTAINERS + 1}}|[ \t]{${8 * MAX_CONTAINERS},}[-+*>])`,
  'm',
);

/** It also grows with the square of a file's lists and quotes, so it starts afresh at the first after so many lines. */
const LINES_A_PIECE = 100;
const OPENS_CONTAINER = /^(?:blockQuote|listOrdered|listUnordered|listItemPrefix|gfmFootnoteDefinition)$/;

export function* tokenize(content: Content): Generator<Event> {
  const { text } = content.body;
  const deep = TOO_DEEP.exec(text);
  if (deep) refuse(content, deep.index, `Lists and quotes are nested more than ${MAX_CONTAINERS} deep.`);
  const excess = [...text.matchAll(UNDERLINE)].at(MAX_UNDERLINES);
  if (excess)
    refuse(content, excess.index, `More than ${MAX_UNDERLINES} headings are underlined. Start them with "#".`);
  // A bare address would take the Chinese after it, up to the next space.
  const disable = { null: ['wwwAutolink', 'protocolAutolink', 'emailAutolink'] };
  const parser = parse({ extensions: [github(), frontmatter(['yaml', 'toml']), { disable }, limitMarks(content)] });
  // Any `[words]` is a link, since its definition may be in another window.
  parser.defined.includes = () => true;
  const lines = text.replace(/\r(?!\n)/g, '\n').split(/(?<=\n)/);
  for (let from = { line: 1, column: 1, offset: 0 }; from.line <= lines.length; ) {
    const { events, next } = tokenizePiece(content, parser, lines, from);
    for (const event of events) if (event[1].start.line < next.line) yield event;
    from = next;
  }
}

function refuse(content: Content, bodyOffset: number, message: string): never {
  throw content.fault(content.body.offset + bodyOffset, message, 'LIMIT_EXCEEDED');
}

type LineStart = Pick<Point, 'line' | 'column' | 'offset'>;

/** Reads on until a line opens an outermost list item or quote, on which nothing before it bears. */
function tokenizePiece(
  content: Content,
  parser: ParseContext,
  lines: readonly string[],
  from: LineStart,
): { events: Event[]; next: LineStart } {
  const [tokenizer, toChunks] = [parser.document(from), preprocess()];
  let { line, offset } = from;
  for (let contained = 0; line <= lines.length; offset += lines[line++ - 1].length) {
    tokenizer.write(toChunks(lines[line - 1]));
    const first = firstTokenOn(line, tokenizer.events);
    if (OPENS_CONTAINER.test(first)) {
      if (line - from.line >= LINES_A_PIECE) break;
      contained = 1;
    } else if ((first !== 'chunkFlow' || parser.lazy[line]) && ++contained > MAX_CONTAINED_LINES)
      refuse(content, offset, `A quote or a list item has more than ${MAX_CONTAINED_LINES} lines. Divide it.`);
  }
  return { events: postprocess(tokenizer.write(toChunks('', undefined, true))), next: { line, column: 1, offset } };
}

/** Of the last line read: the mark or indent of a container, or else `chunkFlow`. */
function firstTokenOn(line: number, events: readonly Event[]): string {
  const before = events.findLastIndex(([, { type, start }]) => type === 'chunkFlow' && start.line < line);
  const entered = events.slice(before + 1).find(([step, { type }]) => step === 'enter' && type !== 'linePrefix');
  return entered?.[1].type ?? 'chunkFlow';
}

/** A construct that matches nothing, and counts the marks of each paragraph before the real ones see them. */
function limitMarks(content: Content): Extension {
  const counts = new WeakMap<TokenizeContext, number>();
  const counter: Construct = {
    tokenize(_effects, _ok, nok) {
      const count = (counts.get(this) ?? 0) + 1;
      counts.set(this, count);
      if (count <= MAX_INLINE_MARKS) return nok;
      const message = `This paragraph has more than ${MAX_INLINE_MARKS} marks of links, emphasis and code. Divide it.`;
      return refuse(content, this.now().offset, message);
    },
  };
  return { text: Object.fromEntries(Array.from('*_~[]<`\\&!', (mark) => [mark.charCodeAt(0), counter])) };
}

/** GitHub's extensions, but for their way of finding cells, which compares each with all before it. */
function github(): Extension {
  const extension = gfm();
  const constructs = [extension.flow?.null ?? []].flat();
  const replaced = constructs.map((each) => (each.name === 'table' ? { ...each, resolveAll: findCells } : each));
  return { ...extension, flow: { ...extension.flow, null: replaced } };
}

/** Makes a `tableData` of what stands between the dividers of each row. */
function findCells(events: Event[], context: TokenizeContext): Event[] {
  const resolved: Event[] = [];
  let isInRow = false;
  let cell: Pick<Token, 'start' | 'end'> | undefined;
  for (const event of events) {
    const [step, { start, end }] = event;
    const type: string = event[1].type;
    if (cell && (type === 'tableCellDivider' || type === 'tableRow')) {
      const data: Token = { ...cell, type: 'tableData' as Token['type'] };
      const text: Token = { ...cell, type: 'chunkText', contentType: 'text' };
      resolved.push(
        ['enter', data, context],
        ['enter', text, context],
        ['exit', text, context],
        ['exit', data, context],
      );
      cell = undefined;
    }
    if (type === 'tableRow') isInRow = step === 'enter';
    if (!isInRow || type === 'tableRow') resolved.push(event);
    else if (type === 'data') cell = { start: cell?.start ?? start, end };
  }
  // The tokenizer's list is shared, so it changes in place.
  events.length = 0;
  for (const event of resolved) events.push(event);
  return events;
}
