import { badInput, checkLimit, countLeading, LIMITS } from '../../core/index.ts';
import type { Span } from './syntax.ts';

export interface Replacement {
  readonly span: Span;
  readonly replacement: string;
}

export function toSpan({ start, end }: Span): Span {
  return { start, end };
}

export function overlap(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}

export function contains(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

export function countPoints(text: string): number {
  let length = 0;
  for (const _ of text) length++;
  return length;
}

export function textAt(points: readonly string[], { start, end }: Span): string {
  return points.slice(start, end).join('');
}

/** The index of the first of some ordered spans that ends after the position, or their count if none does. */
export function firstEndingAfter(spans: readonly Span[], position: number): number {
  return countLeading(spans, ({ end }) => end <= position);
}

/** A stretch of text with ordered, disjoint replacements made in it, and every other character kept. */
export function replaceSpans(
  points: readonly string[],
  replacements: readonly Replacement[],
  within: Span = { start: 0, end: points.length },
): string {
  let [text, position] = ['', within.start];
  for (const { span, replacement } of replacements) {
    text += textAt(points, { start: position, end: span.start }) + replacement;
    position = span.end;
  }
  return text + textAt(points, { start: position, end: within.end });
}

export function checkTextLength(length: number, field: string): void {
  checkLimit('code points of text', length, LIMITS.textLength, { field: [field] });
}

export function describeSpan({ start, end }: Span, field: readonly string[]): string {
  return `The span ${field.join('.')} [${start}, ${end})`;
}

/** Refuses a span that is not a stretch of a text of this length. */
export function checkSpan(span: Span, length: number, field: readonly string[]): void {
  const fault = findFault(span, length);
  if (fault) throw badInput(`${describeSpan(span, field)} ${fault}`, { field });
}

function findFault({ start, end }: Span, length: number): string | undefined {
  if (!Number.isInteger(start) || !Number.isInteger(end) || start < 0) return 'needs whole numbers from 0.';
  if (end < start) return 'ends before it starts.';
  if (end > length) return `ends after the text, which has ${length} code points. Count code points, not UTF-16 units.`;
  return undefined;
}
