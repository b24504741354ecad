import { countLeading } from '../../core/index.ts';
import { firstEndingAfter } from './spans.ts';
import type { Sentence, Span } from './syntax.ts';

/** One line of running text. */
export interface Block extends Span {
  /** A `turn` is one voice speaking: a chat message, or one speaker's part of a cue. A `label` gets no subject. */
  readonly kind: 'prose' | 'turn' | 'label';
  readonly speaker?: string;
  /** What the caller sees as one passage, in `content`. Without it, each sentence is a passage. */
  readonly passage?: Span;
}

/** Where a code point of the running text lies in the content. */
export interface Place extends Span {
  /** Where a word goes that is written before or after it, if further off: outside the link that it begins or ends. */
  readonly before?: number;
  readonly after?: number;
}

/**
 * What a caller sent, and the running text in it. Every span of a `Doc` counts in `text`, and only `inContent` and
 * `inText` cross between the two.
 */
export interface Source {
  /** Markup included, one code point an element. */
  readonly content: readonly string[];
  /** The blocks, with a line feed between them and none inside. */
  readonly text: string;
  /** Where each code point of `text` lies in `content`, in order. One that the content lacks has an empty span. */
  readonly places: readonly Place[];
  readonly blocks: readonly Block[];
  /** Makes words safe to write over a span of the content. */
  readonly escape: (words: string, span: Span) => string;
  /** False where writing these escaped words over this span of the content would change a link or break markup. */
  readonly accepts?: (span: Span, words: string) => boolean;
  /** The caller's own trees, which the encoder's do not replace. */
  readonly sentences?: readonly Sentence[];
}

/** An empty span goes with the character after it, or with the one before where it `trails` or ends a block. */
export function inContent({ places, content }: Source, { start, end }: Span, trails = false): Span {
  if (start < end) return { start: places[start].start, end: places[end - 1].end };
  const [before, after]: (Place | undefined)[] = [places[start - 1], places[start]];
  const leads = after && after.start < after.end && !(trails && before);
  const position = leads
    ? (after.before ?? after.start)
    : (before?.after ?? before?.end ?? after?.start ?? content.length);
  return { start: position, end: position };
}

/** The running text that a span of the content covers. */
export function inText({ places }: Source, { start, end }: Span): Span {
  const first = firstEndingAfter(places, start);
  const last = start === end ? first : countLeading(places, (place) => place.start < end);
  return { start: first, end: Math.max(first, last) };
}
