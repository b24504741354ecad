// What the workbench shows of a document. Every range counts in the code points of its page's running text.
import type {
  AnaphorForm,
  DocumentInput,
  GrammaticalFunction,
  GroundsFragment,
  Reference,
  WindowFragment,
} from '../../generated/api.ts';

/** An answer that is less likely than this to be there and right is put up for checking. */
const DOUBTFUL = 0.7;
const CLAUSE_END = /[，。！？；：,.!?;…\n]/u;

export interface Range {
  readonly start: number;
  readonly end: number;
}

/** What an anaphor refers to, or might. */
export interface Referent {
  readonly reference: Reference;
  readonly antecedent?: Range;
  readonly probability?: number | null;
}

/** A zero or a phrase, whether the model found it or the user points it out. */
export interface Site extends Range {
  readonly function?: GrammaticalFunction | null;
  readonly predicate?: Range;
}

export interface Answer extends Referent {
  readonly form: AnaphorForm;
  readonly presence: number;
  readonly englishPronoun: string | null;
  /** The likeliest candidates, in the order of `grounds`. */
  readonly rivals: readonly Referent[];
  readonly grounds?: readonly GroundsFragment[];
  /** Its start in the request's content, and its place among the anaphors that start there. */
  readonly sent: readonly [start: number, rank: number];
}

/** An anaphor, which has an `answer`, or another mention of an entity. */
export interface Mark extends Site {
  readonly key: string;
  readonly entity?: string;
  readonly answer?: Answer;
}

export interface Line extends Range {
  /** A cue's time, and the speaker. */
  readonly label: string;
}

export interface AnsweredWindow {
  /** With the model and version that answered, so that it can be asked again. */
  readonly request: DocumentInput;
  readonly answer: WindowFragment;
  /** The state of the model and the cast that it was read with. */
  readonly basis: string;
}

/** One window of a document. */
export interface Page extends AnsweredWindow {
  readonly index: number;
  readonly text: string;
  readonly points: readonly string[];
  /** What comes before this repeats the page before. */
  readonly from: number;
  readonly lines: readonly Line[];
  /** By start. A zero comes before a phrase, and a phrase before those inside it. */
  readonly marks: readonly Mark[];
}

export const REFERENCES: Record<Reference, string> = {
  IN_TEXT: 'what the text is about',
  SPEAKER: 'the speaker',
  ADDRESSEE: 'the addressee',
  GENERIC: 'no one in particular',
  UNDECIDED: 'nothing that the text names',
};

/** Names a mark in a link. Zeros of different functions can share a place. */
export function markKey({ start, end, function: role }: Site): string {
  return start === end ? `${start}-${role?.toLowerCase()}` : `${start}-${end}`;
}

export function wordsAt({ points }: Pick<Page, 'points'>, { start, end }: Range): string {
  return points.slice(start, end).join('');
}

export function nameReferent(page: Page, { reference, antecedent }: Referent): string {
  return antecedent ? wordsAt(page, antecedent) : REFERENCES[reference];
}

export function isSameRange(a: Range | undefined, b: Range | undefined): boolean {
  return a?.start === b?.start && a?.end === b?.end;
}

/** How likely it is that the anaphor is there and that its referent is right. */
export function certainty({ presence, probability, reference }: Answer): number {
  return presence * (probability ?? (reference === 'UNDECIDED' ? 0 : 1));
}

export function isDoubtful({ answer }: Mark): boolean {
  return !!answer && certainty(answer) < DOUBTFUL;
}

/** The nearest start of a clause before or after a position, or else an end of the text. */
export function nextClause({ points }: Pick<Page, 'points'>, position: number, step: 1 | -1): number {
  let at = position + step;
  while (at > 0 && at < points.length && !(CLAUSE_END.test(points[at - 1]) && !CLAUSE_END.test(points[at]))) at += step;
  return Math.max(0, Math.min(points.length, at));
}

export interface Nest {
  readonly mark: Mark;
  /** The mark's end, unless it runs out of its line or of the mark around it. */
  readonly end: number;
  readonly inner: Nest[];
}

/** The marks of a line, each inside the one that it starts in. */
export function nestMarks(marks: readonly Mark[], line: Range): Nest[] {
  const outermost: Nest[] = [];
  const open: Nest[] = [];
  for (const mark of marks) {
    if (mark.start < line.start || mark.start > line.end) continue;
    while (open.length > 0 && open[open.length - 1].end <= mark.start) open.pop();
    const around = open.at(-1);
    const nest = { mark, end: Math.min(mark.end, (around ?? line).end), inner: [] };
    (around?.inner ?? outermost).push(nest);
    open.push(nest);
  }
  return outermost;
}
