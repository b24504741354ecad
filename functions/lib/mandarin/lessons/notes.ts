// The stored form of a lesson's marks. The learner keeps it as a string, and an archive can bring any string.
import { createHash } from 'node:crypto';
import { badInput, memoize } from '../../core/index.ts';
import type { Memory, StoredLesson } from '../../gunimem/index.ts';
import { countPoints, type GrammaticalFunction, type LessonMark, type Likeness, type Span } from '../doc/index.ts';

const FORMAT = 1;
/** How many words of a clause are kept, since a text without punctuation is one clause. */
const OUTLINED = 40;
/** Of a digest, and of an offset in what an instance quotes, in base 36. */
const DIGITS = 2;
/** A digest and two spans. */
const SITE_LENGTH = 5 * DIGITS;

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
  readonly sites: readonly (InstanceSite & { readonly digest: string })[];
}

/** Tells whether an instance still quotes the text that its site counts in, since a correction can replace it. */
export function digestText(text = ''): string {
  return writeNumber(createHash('sha256').update(text).digest().readUInt32BE() % 36 ** DIGITS);
}

function writeNumber(value: number): string {
  return value.toString(36).padStart(DIGITS, '0');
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
export function writeSites(instances: readonly { readonly text?: string; readonly site?: InstanceSite }[]): string {
  const writeSpan = (span?: Span): string =>
    span && span.end < 36 ** DIGITS ? writeNumber(span.start) + writeNumber(span.end) : ' '.repeat(2 * DIGITS);
  return instances
    .map(({ text, site }) => (site ? digestText(text) + writeSpan(site.anaphor) + writeSpan(site.antecedent) : ''))
    .map((written) => written.padEnd(SITE_LENGTH))
    .join('');
}

/** What an instance is about, if it comes from a lesson or from the built-in model, and still has its text. */
export function findSite(memory: Memory, instanceId: number): Partial<InstanceSite> {
  const text = memory.instance(instanceId)?.text;
  const lesson = memory.lessonWith(instanceId);
  const site = lesson
    ? readNotes(lesson).sites[instanceId - lesson.firstInstanceId]
    : readInheritedSite(memory, instanceId);
  if (!text || site?.digest !== digestText(text)) return {};
  const length = countPoints(text);
  const [anaphor, antecedent] = [site.anaphor, site.antecedent].map((span) =>
    span && span.start >= 0 && span.start <= span.end && span.end <= length ? span : undefined,
  );
  return { anaphor, antecedent };
}

function readInheritedSite({ inherited }: Memory, instanceId: number): InstanceSite & { digest: string } {
  const [first = 0, , notes = ''] = inherited ?? [];
  const at = SITE_LENGTH * (instanceId - first);
  const field = (index: number): string => notes.substring(at + index * DIGITS, at + (index + 1) * DIGITS);
  const [anaphor, antecedent] = [1, 3].map((index) => ({
    start: Number.parseInt(field(index), 36),
    end: Number.parseInt(field(index + 1), 36),
  }));
  return { digest: field(0), anaphor, antecedent };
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
