// Finds the places where a text repeats a lesson. Both are compared in normal form, so that script, width and spacing
// make no difference, and within this file spans count in normal characters.
import { append, memoize } from '../../core/index.ts';
import {
  type Character,
  contains,
  firstEndingAfter,
  type HeldMark,
  inText,
  isPunctuation,
  type LessonCitation,
  type LessonMark,
  moveMark,
  normalize,
  type Span,
  spellWords,
} from '../doc/index.ts';
import { readPlain } from '../sources/index.ts';
import type { MarkedText } from './notes.ts';

/** A shorter sentence (好。) turns up anywhere, so its neighbours in the lesson must turn up with it. */
const MIN_CORE = 8;
const KEY_LENGTH = 4;
/** How much of a lesson around its sentences tells one taught form from another. */
const DRAFT_CONTEXT = 100;
const SENTENCE_END = /[。！？…]/u;
/** What a sentence may lose or gain at its end when it is set among others. */
const TRAILING = /[。”]/u;

/** A mark, and the core of its lesson that must be repeated for it to hold: the sentences that it touches. */
interface Pattern {
  readonly characters: readonly Character[];
  readonly mark: LessonMark;
  readonly core: Span;
  readonly key: string;
  /** A zero that goes with the character before it. */
  readonly trails: boolean;
}

export type CitedLesson = LessonCitation & MarkedText;

const compile = memoize(({ text, marks }: MarkedText): Pattern[] => {
  const source = readPlain(text);
  const characters = normalize(source.text);
  const breaks = findSentenceBreaks(characters);
  const toCharacters = (span: Span): Span => {
    const { start, end } = inText(source, span);
    const first = firstEndingAfter(characters, start);
    return { start: first, end: start === end ? first : firstEndingAfter(characters, end) };
  };
  return marks.flatMap((sent) => {
    const mark = moveMark(sent, toCharacters);
    const { span, antecedents, predicate, form } = mark;
    const next = characters[span.start];
    const trails =
      span.start === span.end &&
      span.start > 0 &&
      (!next ||
        mark.function === 'OBJECT' ||
        (next.gap !== 'none' && /\s/u.test(source.content[sent.span.start] ?? '')));
    const touched = [trails ? { start: span.start - 1, end: span.end } : span, ...antecedents];
    const core = findCore(characters, breaks, touched);
    const patterns = [toPattern(characters, mark, core, trails)];
    if (mark.kind !== 'LINK' || !form || !predicate || !contains(core, predicate)) return patterns;
    // The same sentences with the anaphor left out are what `choose` would be sent.
    const from = Math.max(0, core.start - DRAFT_CONTEXT);
    const draft = characters.slice(from, span.start).concat(characters.slice(span.end, core.end + DRAFT_CONTEXT));
    const inDraft = ({ start, end }: Span): Span => {
      const shift = from + (start >= span.end ? span.end - span.start : 0);
      return { start: start - shift, end: end - shift };
    };
    const formMark = moveMark({ ...mark, kind: 'FORM', span: predicate }, inDraft);
    return [
      ...patterns,
      toPattern(draft, formMark, { start: core.start - from, end: core.end - from - (span.end - span.start) }, false),
    ];
  });
});

function toPattern(characters: readonly Character[], mark: LessonMark, core: Span, trails: boolean): Pattern {
  const key = spellWords(characters.slice(core.start, Math.min(core.end, core.start + KEY_LENGTH)));
  return { characters, mark, core, key, trails };
}

/** Where each sentence starts, and where the last ends. */
function findSentenceBreaks(characters: readonly Character[]): number[] {
  const breaks = [0];
  let ended = false;
  for (const [at, { form, gap }] of characters.entries()) {
    const closes = form === '”' || SENTENCE_END.test(form);
    if (at > 0 && (gap === 'line' || gap === 'paragraph' || (ended && !closes))) breaks.push(at);
    ended = SENTENCE_END.test(form) || (ended && closes);
  }
  return [...breaks, characters.length];
}

function findCore(characters: readonly Character[], breaks: readonly number[], spans: readonly Span[]): Span {
  const [from, to] = [Math.min(...spans.map(({ start }) => start)), Math.max(...spans.map(({ end }) => end))];
  let first = breaks.findLastIndex((at) => at <= from && at < characters.length);
  let last = breaks.findIndex((at, index) => index > first && at >= to);
  while (breaks[last] - breaks[first] < MIN_CORE && first > 0) first--;
  while (breaks[last] - breaks[first] < MIN_CORE && last < breaks.length - 1) last++;
  let end = breaks[last];
  while (end > to && TRAILING.test(characters[end - 1].form)) end--;
  return { start: breaks[first] ?? 0, end };
}

/**
 * The marks that hold in a running text. The lesson that agrees with more of the text around a place comes first, so
 * that each holds on its own text, and of two that agree equally the later. `lessons` are oldest first.
 */
export function matchLessons(lessons: readonly CitedLesson[], text: string): HeldMark[] {
  if (lessons.length === 0) return [];
  const characters = normalize(text);
  const isBreak = (at: number): boolean =>
    at === 0 ||
    at === characters.length ||
    characters[at].gap !== 'none' ||
    isPunctuation(characters[at - 1]) ||
    (isPunctuation(characters[at]) && characters[at].form !== '？');
  const starts = new Map<string, number[]>();
  for (let at = 0; at < characters.length; at++) {
    for (let length = isBreak(at) ? Math.min(KEY_LENGTH, characters.length - at) : 0; length > 0; length--)
      append(starts, spellWords(characters.slice(at, at + length)), at);
  }
  const toText = ({ start, end }: Span, trails = false): Span => {
    if (start < end) return { start: characters[start].start, end: characters[end - 1].end };
    const position = trails || start === characters.length ? characters[start - 1].end : characters[start].start;
    return { start: position, end: position };
  };

  const held = new Map<string, { readonly mark: HeldMark; readonly rank: number }>();
  for (const [order, lesson] of lessons.entries()) {
    const matches = new Map<readonly Character[], Map<number, { agreed: Span; match: Span }>>();
    const hold = (mark: LessonMark, agreed: Span, match: Span, isMarked: boolean): void => {
      const length = agreed.end - agreed.start - Number(TRAILING.test(characters[agreed.end - 1].form));
      const rank = 2 * (length * lessons.length + order) + Number(isMarked);
      const key = `${mark.kind} ${mark.span.start} ${mark.span.end} ${mark.function} ${mark.form && mark.antecedents[0]?.end}`;
      if (rank > (held.get(key)?.rank ?? -1)) held.set(key, { mark: { ...mark, lesson, match }, rank });
    };
    for (const pattern of compile(lesson)) {
      const byShift = matches.get(pattern.characters) ?? new Map();
      matches.set(pattern.characters, byShift);
      for (const start of starts.get(pattern.key) ?? []) {
        const shift = start - pattern.core.start;
        const shifted = ({ start, end }: Span): Span => ({ start: start + shift, end: end + shift });
        const core = shifted(pattern.core);
        let known = byShift.get(shift);
        if (!known || start < known.agreed.start || start >= known.agreed.end) {
          const agreed = extendAgreement(characters, pattern.characters, start, shift);
          known = { agreed, match: toText(agreed) };
          byShift.set(shift, known);
        }
        const { agreed, match } = known;
        if (!contains(agreed, core) || !isBreak(core.end)) continue;
        const { predicate, replaces, ...placed } = pattern.mark;
        const inCore = (span?: Span): Span | undefined => (span && contains(pattern.core, span) ? span : undefined);
        const mark = { ...placed, predicate: inCore(predicate), replaces: inCore(replaces) };
        hold(
          moveMark(mark, (span) => toText(shifted(span), pattern.trails)),
          agreed,
          match,
          true,
        );
        const isWhole = agreed.end - agreed.start >= pattern.characters.length - 1;
        if (mark.kind === 'FORM') continue;
        for (const each of lesson.complete)
          hold(
            { kind: 'NO_ZERO', span: isWhole ? match : toText(core), antecedents: [], function: each },
            agreed,
            match,
            false,
          );
      }
    }
  }
  return [...held.values()].sort((a, b) => b.rank - a.rank).map(({ mark }) => mark);
}

/** The stretch of a text around `at` that agrees with a lesson which is laid over it, `shift` characters in. */
function extendAgreement(text: readonly Character[], lesson: readonly Character[], at: number, shift: number): Span {
  const agrees = (index: number): boolean => !!text[index] && text[index].form === lesson[index - shift]?.form;
  let [start, end] = [at, at];
  while (agrees(start - 1)) start--;
  while (agrees(end)) end++;
  return { start, end };
}
