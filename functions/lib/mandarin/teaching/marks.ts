// What a caller sends, as marks.
import { badInput, checkLimit } from '../../core/index.ts';
import {
  type AnaphorForm,
  checkSpan,
  checkTextLength,
  countPoints,
  describeSpan,
  type GrammaticalFunction,
  type LessonMark,
  type Span,
  toSpan,
} from '../doc/index.ts';
import type { MarkedText } from '../lessons/index.ts';
import type { Reference } from '../linking/index.ts';
import { MAX_MARKS, type Mark, type Passage, parseMarkup, RESERVED_LABELS } from './markup.ts';

export interface LinkLesson {
  /** An empty span is a zero. */
  readonly anaphor: Span;
  readonly predicate?: Span;
  readonly function?: GrammaticalFunction;
  readonly antecedent?: Span;
  /** IN_TEXT unless given. */
  readonly reference?: Reference;
}

export interface FormLesson {
  readonly referent: Span;
  readonly predicate: Span;
  /** SUBJECT unless given. */
  readonly function?: GrammaticalFunction;
  readonly form: AnaphorForm;
}

export interface SpanLesson {
  readonly text: string;
  readonly links?: readonly LinkLesson[];
  readonly noZeros?: readonly { readonly at: Span; readonly function?: GrammaticalFunction }[];
  readonly mentions?: readonly { readonly span: Span; readonly replaces?: Span }[];
  readonly forms?: readonly FormLesson[];
}

/** `complete`: every zero is marked, which is so unless it is false. */
export type LessonInput = { readonly markup: string; readonly complete?: boolean } | SpanLesson;

export function readLesson(input: LessonInput): MarkedText {
  return 'markup' in input ? fromPassage(parseMarkup(input.markup), input.complete ?? true) : fromSpans(input);
}

/** Each mark refers to the last phrase of its chain before it, or a zero to the first after it. */
function fromPassage({ text, marks }: Passage, isComplete: boolean): MarkedText {
  checkLimit('mentions in one lesson', marks.length, MAX_MARKS, { field: ['markup'] });
  const phrases = marks.filter(({ start, end }) => start < end);
  const findAntecedent = (mark: Mark, label: string): Mark | undefined => {
    const chain = phrases.filter((other) => other !== mark && other.label === label);
    const isZero = mark.start === mark.end;
    return chain.findLast(({ end }) => end <= (isZero ? mark.end : mark.end - 1)) ?? (isZero ? chain[0] : undefined);
  };
  const toMark = (mark: Mark): LessonMark => {
    const link = { kind: 'LINK', span: toSpan(mark), function: mark.function } as const;
    const outside = RESERVED_LABELS.get(mark.label);
    if (outside) return { ...link, antecedents: [], reference: outside };
    const whole = findAntecedent(mark, mark.label);
    const members = whole ? [whole] : mark.label.split('+').map((label) => findAntecedent(mark, label));
    if (members.every((member) => member !== undefined))
      return { ...link, antecedents: members.map(toSpan).sort((a, b) => a.end - b.end), reference: 'IN_TEXT' };
    return { kind: 'MENTION', span: toSpan(mark), antecedents: [], opensChain: true };
  };
  // Few who mark anaphors think of possessors, so a lesson speaks of them only if it names one.
  const possessors = marks.some((mark) => mark.function === 'POSSESSOR') ? (['POSSESSOR'] as const) : [];
  return { text, marks: marks.map(toMark), complete: isComplete ? ['SUBJECT', 'OBJECT', ...possessors] : [] };
}

function fromSpans({ text, links = [], noZeros = [], mentions = [], forms = [] }: SpanLesson): MarkedText {
  const length = countPoints(text);
  checkTextLength(length, 'text');
  checkLimit('marks in one lesson', links.length + noZeros.length + mentions.length + forms.length, MAX_MARKS);
  const checked = (span: Span, field: readonly string[], shape?: 'empty' | 'words'): Span => {
    checkSpan(span, length, field);
    if (shape && (shape === 'empty') !== (span.start === span.end))
      throw badInput(`${describeSpan(span, field)} must ${shape === 'empty' ? 'be empty' : 'cover words'}.`, { field });
    return toSpan(span);
  };
  const words = (span: Span, ...field: (string | number)[]): Span => checked(span, field.map(String), 'words');

  const linkMarks = links.map((link, index): LessonMark => {
    const { antecedent, predicate, reference = 'IN_TEXT' } = link;
    const span = checked(link.anaphor, ['links', String(index), 'anaphor']);
    const details = { field: ['links', String(index), 'antecedent'] };
    if (reference === 'IN_TEXT' && !antecedent)
      throw badInput('A link needs an antecedent, or else a reference such as SPEAKER.', details);
    if (reference !== 'IN_TEXT' && antecedent)
      throw badInput(`A link to ${reference} has no antecedent. Leave out one or the other.`, details);
    if (antecedent?.start === span.start && antecedent.end === span.end)
      throw badInput('An anaphor cannot be its own antecedent.', details);
    return {
      kind: 'LINK',
      span,
      antecedents: antecedent ? [words(antecedent, ...details.field)] : [],
      reference,
      function: span.start === span.end ? link.function : undefined,
      predicate: predicate && words(predicate, 'links', index, 'predicate'),
    };
  });
  const denials = noZeros.map(
    (denial, index): LessonMark => ({
      kind: 'NO_ZERO',
      span: checked(denial.at, ['noZeros', String(index), 'at'], 'empty'),
      antecedents: [],
      function: denial.function,
    }),
  );
  const bounds = mentions.map(
    ({ span, replaces }, index): LessonMark => ({
      kind: 'MENTION',
      span: words(span, 'mentions', index, 'span'),
      antecedents: [],
      replaces: replaces && words(replaces, 'mentions', index, 'replaces'),
    }),
  );
  const formMarks = forms.map((form, index): LessonMark => {
    const [span, referent] = (['predicate', 'referent'] as const).map((key) => words(form[key], 'forms', index, key));
    if (form.function === 'POSSESSOR')
      throw badInput('A form is taught for a subject or an object.', { field: ['forms', String(index), 'function'] });
    if (referent.end > span.start) {
      const field = ['forms', String(index), 'referent'];
      throw badInput('The referent is an earlier mention, so it must end before the predicate starts.', { field });
    }
    return { kind: 'FORM', span, antecedents: [referent], function: form.function ?? 'SUBJECT', form: form.form };
  });
  return { text, marks: [...linkMarks, ...denials, ...bounds, ...formMarks], complete: [] };
}
