// Whether a reading of a text says what a mark says. Marks count in the running text.
import type { Doc, Gap, LessonMark, Phrase } from '../doc/index.ts';
import { isDenied, isParticipant, locateMark, type Reading } from '../linking/index.ts';
import { isSameSite, markedPhrase } from '../mentions/index.ts';
import { type Answer, isRightTarget } from './answer-key.ts';

export function listZeros({ links }: Reading): Gap[] {
  return links.flatMap(({ anaphor }) => (anaphor.form === 'ZERO' ? anaphor : []));
}

/** Undefined where an antecedent is no phrase of the text. */
export function markedAnswer(doc: Doc, { reference, antecedents }: LessonMark): Answer | undefined {
  if (reference !== 'IN_TEXT') return reference ?? 'UNDECIDED';
  const phrases = antecedents.flatMap((span) => markedPhrase(doc, span) ?? []);
  if (phrases.length < antecedents.length) return undefined;
  return phrases.length > 1 ? { members: phrases.map((phrase) => [phrase]) } : phrases;
}

/** `marks` are all those of its lesson. */
export function agreesWith(reading: Reading, mark: LessonMark, marks: readonly LessonMark[]): boolean {
  const { doc, discourse, links } = reading;
  if (mark.kind === 'NO_ZERO') return !listZeros(reading).some((gap) => isDenied(doc, gap, mark));
  const site = locateMark(doc, mark);
  if (!site) return false;
  if (mark.kind === 'MENTION') return site.form !== 'ZERO' && agreesOnMention(reading, site, mark, marks);
  const link = links.find(({ anaphor }) => isSameSite(anaphor, site));
  const answer = markedAnswer(doc, mark);
  if (link || site.form === 'ZERO') return !!link && !!answer && isRightTarget(link.target, answer, discourse);
  // 我, 自己 and a noun that is new are read without a link.
  const occurrence = discourse.occurrenceOf(site);
  if (answer === 'UNDECIDED') return occurrence.referent.occurrences[0] === occurrence;
  return !!answer && isRightTarget(occurrence, answer, discourse);
}

function agreesOnMention(
  { doc, discourse }: Reading,
  phrase: Phrase,
  mark: LessonMark,
  marks: readonly LessonMark[],
): boolean {
  if (!mark.opensChain) {
    const replaced = mark.replaces && markedPhrase(doc, mark.replaces);
    const remains =
      replaced !== phrase && replaced?.start === mark.replaces?.start && replaced?.end === mark.replaces?.end;
    return phrase.start === mark.span.start && phrase.end === mark.span.end && !(replaced && remains);
  }
  const { referent } = discourse.occurrenceOf(phrase);
  return marks.slice(0, marks.indexOf(mark)).every(({ opensChain, span }) => {
    const other = opensChain ? markedPhrase(doc, span) : undefined;
    return !other || discourse.occurrenceOf(other).referent !== referent;
  });
}

/** Why a mark does not hold in a text that was read with it. */
export function explainRefusal(doc: Doc, mark: LessonMark): string {
  const site = mark.kind === 'NO_ZERO' || mark.kind === 'FORM' ? undefined : locateMark(doc, mark);
  if (!site && (mark.kind === 'LINK' || mark.kind === 'MENTION')) return 'It is in no Chinese clause.';
  if (mark.antecedents.some((span) => !markedPhrase(doc, span))) return 'What it refers to is in no Chinese clause.';
  if (site && isParticipant(site)) return '我 and 你 always mean whoever speaks and is spoken to there.';
  if (mark.kind === 'FORM')
    return 'That form cannot be written there: its predicate is in no clause, no noun names its referent, or a mark says otherwise.';
  return 'An earlier mark of this lesson says otherwise of the same place.';
}
