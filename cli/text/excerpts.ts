// Deals the answers for a document out to the paragraphs or cues that the command prints.
import { IndexedText, type TextSpan } from '../../functions/lib/core/index.ts';
import {
  type DocumentAnaphor,
  type DocumentPart,
  type DocumentPassage,
  type EntityName,
  moveAnaphor,
} from '../../functions/lib/documents/index.ts';
import type { RestoreStyle } from '../../functions/lib/mandarin/index.ts';
import type { Resolution } from './engine.ts';
import { readPassages } from './passages.ts';

/** Its spans count from its own start, so an antecedent in an earlier excerpt has negative ones. */
interface Excerpt extends Resolution {
  /** In the content, from 1. */
  readonly line: number;
  readonly offset: number;
  readonly speaker?: EntityName | null;
}

/** The paragraphs of a text, or its parts' own passages, or all of it as one. */
export async function* readExcerpts(
  content: string,
  parts: AsyncIterable<DocumentPart>,
  unit: 'PARAGRAPH' | 'PASSAGE' | 'WHOLE',
  style: RestoreStyle,
): AsyncGenerator<Excerpt> {
  const text = new IndexedText(content);
  const pending = unit === 'PASSAGE' ? [] : await findSpans(content, text, unit);
  const [anaphors, passages]: [DocumentAnaphor[], DocumentPassage[]] = [[], []];
  let [line, counted] = [1, 0];
  for await (const part of parts) {
    for (const anaphor of part.anaphors) anaphors.push(anaphor);
    for (const passage of part.passages) passages.push(passage);
    if (unit === 'PASSAGE') for (const { span } of part.passages) pending.push(span);
    for (const span of takeWhile(pending, ({ end }) => end <= part.span.end)) {
      line += content.slice(counted, span.utf16Start).match(/\r\n?|\n/g)?.length ?? 0;
      counted = span.utf16Start;
      const own = takeWhile(passages, (passage) => passage.span.start < span.end);
      // Only a dropped object stands at the very end of its excerpt.
      const isOwn = ({ span: { start }, function: role }: DocumentAnaphor): boolean =>
        start < span.end || (start === span.end && role === 'OBJECT');
      yield {
        line,
        offset: span.start,
        text: span.text,
        restoredText: restore(text, span, own, style),
        ...(unit === 'PASSAGE' && { speaker: own[0]?.speaker ?? null }),
        anaphors: takeWhile(anaphors, isOwn).map((each) =>
          moveAnaphor(each, (inner) => moveSpan(inner, -span.start, -span.utf16Start)),
        ),
      };
    }
  }
}

export function moveSpan({ start, end, utf16Start, utf16End, text }: TextSpan, by: number, utf16By: number): TextSpan {
  return { start: start + by, end: end + by, utf16Start: utf16Start + utf16By, utf16End: utf16End + utf16By, text };
}

async function findSpans(content: string, text: IndexedText, unit: 'PARAGRAPH' | 'WHOLE'): Promise<TextSpan[]> {
  if (unit === 'WHOLE') return [text.describe({ start: 0, end: text.length })];
  const spans: TextSpan[] = [];
  for await (const { text: words, offset } of readPassages([content], unit, content.length))
    if (words) spans.push(text.describe({ start: offset, end: offset + [...words].length }));
  return spans;
}

function restore(
  text: IndexedText,
  whole: TextSpan,
  passages: readonly DocumentPassage[],
  style: RestoreStyle,
): string {
  let [restored, start] = ['', whole.start];
  for (const passage of passages) {
    restored += text.describe({ start, end: passage.span.start }).text + passage.restored[style];
    start = passage.span.end;
  }
  return restored + text.describe({ start: Math.min(start, whole.end), end: whole.end }).text;
}

function takeWhile<Item>(items: Item[], holds: (item: Item) => boolean): Item[] {
  const count = items.findIndex((item) => !holds(item));
  return items.splice(0, count < 0 ? items.length : count);
}
