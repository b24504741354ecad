// Finds a window's running text as the server does. It brings in the formats' parsers, so it is loaded when needed.
import { diffArrays } from 'diff';
import type { DocumentPart } from '../../../lib/documents/index.ts';
import type { DocumentFormat, RestoreStyle } from '../../../lib/mandarin/index.ts';
import { inText, readDocument } from '../../../lib/mandarin/sources/index.ts';
import { type AnsweredWindow, type Line, type Mark, markKey, type Page, type Range } from './marks.ts';

export { DocumentReader, joinParts } from '../../../lib/documents/index.ts';

type Source = ReturnType<typeof readDocument>;

const TIMED: readonly DocumentFormat[] = ['SRT', 'VTT', 'ASS'];
/** The first of a cue's two times, without its fraction. */
const CUE_START = /((?:\d+:)?\d+:\d\d)[.,]\d+(?:\s*-->|,\d+:)/g;
const CUE_HEADER_LENGTH = 200;

/** `part` is the window's answer in the terms of the whole document, which `shift` leads to. */
export function layOut(index: number, window: AnsweredWindow, part: DocumentPart, shift: number): Page {
  const { request, answer } = window;
  const format = request.format ?? 'PLAIN';
  const source = readDocument(request.content, format);
  const points = [...source.text];
  const place = (span: Range): Range => {
    const range = inText(source, span);
    const endsLine = span.start === span.end && points[range.start - 1] === '\n';
    const before = { start: range.start - 1, end: range.start - 1 };
    return endsLine && source.places[before.start].start >= span.start ? before : range;
  };

  const marks = new Map<string, Mark>();
  for (const { id, mentions } of part.entities) {
    for (const { span } of mentions) {
      const range = place({ start: span.start - shift, end: span.end - shift });
      if (range.start < range.end) marks.set(markKey(range), { ...range, key: markKey(range), entity: id });
    }
  }
  for (const [at, anaphor] of answer.anaphors.entries()) {
    const { span, predicate, antecedent, rivals } = anaphor;
    const site = { ...place(span), function: anaphor.function, predicate: predicate ? place(predicate) : undefined };
    const key = markKey(site);
    marks.set(key, {
      ...site,
      key,
      entity: part.anaphors[at].entity?.id ?? marks.get(key)?.entity,
      answer: {
        ...anaphor,
        antecedent: antecedent ? place(antecedent.span) : undefined,
        rivals: rivals.map(({ mention, ...rival }) => ({
          ...rival,
          antecedent: mention ? place(mention.span) : undefined,
        })),
        sent: [span.start, at - answer.anaphors.findIndex((other) => other.span.start === span.start)],
      },
    });
  }
  const length = ({ start, end }: Range): number => end - start || points.length;
  return {
    ...window,
    index,
    text: source.text,
    points,
    from: inText(source, { start: request.from ?? 0, end: request.from ?? 0 }).start,
    lines: findLines(source, format),
    marks: [...marks.values()].sort((a, b) => a.start - b.start || length(b) - length(a)),
  };
}

function findLines({ blocks, content, places }: Source, format: DocumentFormat): Line[] {
  return blocks.map(({ start, end, speaker, passage }, index) => {
    const opens = TIMED.includes(format) && passage?.start !== blocks[index - 1]?.passage?.start;
    const at = passage?.start ?? places[start].start;
    const header = opens ? content.slice(Math.max(0, at - CUE_HEADER_LENGTH), at).join('') : '';
    const time = [...header.matchAll(CUE_START)].at(-1)?.[1].replace(/^0+:(?=\d+:)/, '');
    return { start, end, label: [time, speaker].filter(Boolean).join(' ') };
  });
}

interface RestoredLine extends Line {
  readonly changes: readonly { readonly text: string; readonly added: boolean; readonly removed: boolean }[];
}

/** A page's own lines as the restored file has them. */
export function restoreLines(page: Page, style: RestoreStyle): RestoredLine[] {
  const format = page.request.format ?? 'PLAIN';
  const restored = [...readDocument(page.answer[style], format).text];
  const lines: RestoredLine['changes'][number][][] = [[]];
  for (const { value, added, removed } of diffArrays([...page.points], restored)) {
    for (const [index, text] of value.join('').split('\n').entries()) {
      if (index > 0 && !added) lines.push([]);
      if (text) lines[lines.length - 1].push({ text, added, removed });
    }
  }
  return page.lines.map((line, index) => ({ ...line, changes: lines[index] })).filter(({ end }) => end > page.from);
}
