// The stored form of a lesson's marks. The learner keeps it as a string, and an archive can bring any string.
import { badInput, memoize } from '../../core/index.ts';
import type { Memory, StoredLesson } from '../../gunimem/index.ts';
import { countPoints, type GrammaticalFunction, type LessonMark, type Likeness, type Span } from '../doc/index.ts';

const FORMAT = 1;
/** How many words of a clause are kept, since a text without punctuation is one clause. */
const OUTLINED = 40;
/** Of an offset in what an instance quotes, in base 36. */
const DIGITS = 2;

/** A text as it was sent, with marks that count in it. */
export interface MarkedText {
  readonly text: string;
  readonly marks: readonly LessonMark[];
  /** The functions of which every zero is marked. */
  readonly complete: readonly GrammaticalFunction[];
}

export interface CheckedMark extends LessonMark {
  readonly outcome: 'LEARNED' | 'ALREADY_RIGHT' | 'NOT_TAKEN';
  /** Why it was not taken. */
  readonly reason?: string;
}

/** What an instance is about, in its own text. */
export interface InstanceSite {
  readonly anaphor: Span;
  readonly antecedent?: Span;
  /** Of an instance that is a precedent. */
  readonly likeness?: PackedLikeness;
}

type PackedLikeness = readonly [vector: string, ...outlines: string[]];

interface LessonNotes extends MarkedText {
  readonly marks: readonly CheckedMark[];
  /** The version of the built-in model whose encoder and features gave the instances. */
  readonly extractorVersion: number;
  /** One for each instance. */
  readonly sites: readonly InstanceSite[];
}

export function writeNotes({ text: _, ...notes }: LessonNotes): string {
  return JSON.stringify({ format: FORMAT, ...notes });
}

export const readNotes = memoize(({ id, text, notes }: StoredLesson): LessonNotes => {
  const length = countPoints(text);
  const isSpan = ({ start, end }: Span, limit = length): boolean =>
    Number.isInteger(start) && Number.isInteger(end) && start >= 0 && start <= end && end <= limit;
  let cause: unknown;
  try {
    const stored: LessonNotes & { readonly format: number } = { ...JSON.parse(notes), text };
    const spans = stored.marks.flatMap(({ span, antecedents, predicate = span, replaces = span }) => [
      span,
      ...antecedents,
      predicate,
      replaces,
    ]);
    const hasSites = stored.sites.every(
      ({ anaphor, likeness = [''] }) =>
        isSpan(anaphor) && likeness.length > 0 && likeness.every((each) => typeof each === 'string'),
    );
    if (stored.format === FORMAT && Array.isArray(stored.complete) && hasSites && spans.every((span) => isSpan(span)))
      return stored;
  } catch (error) {
    cause = error;
  }
  throw badInput(`Lesson ${id} of this model is damaged, or from a later release. Forget it, or upgrade.`, { cause });
});

/** The built-in model's notes: the same number of characters for each instance, so that one is read without the rest. */
export function writeSites(sites: readonly (InstanceSite | undefined)[]): string {
  const writeSpan = (span?: Span): string =>
    span && span.end < 36 ** DIGITS
      ? [span.start, span.end].map((offset) => offset.toString(36).padStart(DIGITS, '0')).join('')
      : ' '.repeat(2 * DIGITS);
  return sites.map((site) => writeSpan(site?.anaphor) + writeSpan(site?.antecedent)).join('');
}

/** What an instance is about, if it comes from a lesson or from the built-in model. */
export function findSite(memory: Memory, instanceId: number): Partial<InstanceSite> {
  const lesson = memory.lessonWith(instanceId);
  if (lesson) return readNotes(lesson).sites[instanceId - lesson.firstInstanceId] ?? {};
  const [first = 0, , notes = ''] = memory.inherited ?? [];
  const [anaphor, antecedent] = [0, 2].map((field) => {
    const at = (4 * (instanceId - first) + field) * DIGITS;
    const [start, end] = [at, at + DIGITS].map((from) => Number.parseInt(notes.substring(from, from + DIGITS), 36));
    return start >= 0 && start <= end ? { start, end } : undefined;
  });
  return { anaphor, antecedent };
}

/** Only the vector's direction matters, and a byte a number keeps that. */
export function packLikeness({ vector, outlines }: Likeness): PackedLikeness {
  const largest = Math.max(...vector.map(Math.abs)) || 1;
  const bytes = Int8Array.from(vector, (value) => Math.round((127 * value) / largest));
  return [Buffer.from(bytes.buffer).toString('base64'), ...outlines.map((words) => words.slice(0, OUTLINED).join(' '))];
}

export const unpackLikeness = memoize(([vector, ...outlines]: PackedLikeness): Likeness => {
  const values = Float32Array.from(new Int8Array(Buffer.from(vector, 'base64')));
  const length = Math.sqrt(values.reduce((sum, value) => sum + value * value, 0)) || 1;
  return { vector: values.map((value) => value / length), outlines: outlines.map((each) => each.split(' ')) };
});
