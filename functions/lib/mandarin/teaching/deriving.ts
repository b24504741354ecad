// The instances that a lesson's marks give.
import { exerciseInstances, type FormExercise, formExercises } from '../choosing/index.ts';
import { countPoints, type Doc, type Gap, type GrammaticalFunction, type LessonMark, type Site } from '../doc/index.ts';
import type { Encoder } from '../encoder/index.ts';
import { packLikeness } from '../lessons/index.ts';
import { describeLikeness, type Linker, locateMark } from '../linking/index.ts';
import { isSameGap, markedPhrase, proposeGaps } from '../mentions/index.ts';
import { type Answer, askQuestions } from './answer-key.ts';
import { markedAnswer } from './checking.ts';
import { linkInstances, paperInstances, quoteSites, type SitedInstance, zeroInstance } from './instances.ts';

/** Each form takes a reading of its own, with the mention left out. Those past this many code points give no instance. */
const MAX_REREAD = 5000;

/** Marks count in the running text. `linker` reads what they leave open; without one, that is no anaphor. */
export function deriveLinks(
  doc: Doc,
  marks: readonly LessonMark[],
  complete: readonly GrammaticalFunction[],
  denied: readonly Gap[],
  linker?: Linker,
): SitedInstance[] {
  const asPrecedent = ({ instance, site }: SitedInstance, anaphor: Site): SitedInstance => ({
    instance,
    site: { ...site, likeness: packLikeness(describeLikeness(anaphor, doc)) },
  });
  const answers = new Map<Site, Answer>();
  for (const mark of marks) {
    const site = mark.kind === 'LINK' || (mark.opensChain && complete.length > 0) ? locateMark(doc, mark) : undefined;
    const answer = site && markedAnswer(doc, mark);
    if (site && answer) answers.set(site, answer);
  }
  const zeros = [...answers.keys()].filter((site) => site.form === 'ZERO');
  const isMarked = (gap: Gap): boolean => zeros.some((zero) => isSameGap(zero, gap));
  const empty = [...doc.clauses.flatMap((clause) => proposeGaps(doc, clause, complete)), ...denied].filter(
    (gap, index, all) => !isMarked(gap) && all.findIndex((other) => isSameGap(other, gap)) === index,
  );
  const derived = [...zeros, ...empty].map((gap) => asPrecedent(zeroInstance(doc, gap, zeros), gap));

  for (const question of askQuestions(doc, { answers, linker })) {
    const { anaphor, pairs, isRight } = question;
    // Which noun repeats which is told by their words, and that does not carry over to other words.
    const precedent = pairs.findIndex(
      ({ target }) => anaphor.form !== 'NOUN' && target !== 'UNDECIDED' && isRight(target),
    );
    const links = linkInstances(question).map((link, index) =>
      index === precedent ? asPrecedent(link, anaphor) : link,
    );
    derived.push(...links, ...paperInstances(question));
  }
  return derived;
}

/** The text without the anaphor of a link, if that is a subject or an object whose form could be chosen. */
export function findExercise(doc: Doc, mark: LessonMark): [Site, FormExercise] | undefined {
  const site = mark.kind === 'LINK' && mark.antecedents.length === 1 ? locateMark(doc, mark) : undefined;
  const antecedent = site && markedPhrase(doc, mark.antecedents[0]);
  if (!site || !antecedent) return undefined;
  const sites = new Map([antecedent, site].map((each) => [{ start: each.start, end: each.end, label: '' }, each]));
  const [exercise] = formExercises(doc, sites);
  return exercise && [site, exercise];
}

export async function deriveForms(
  encoder: Encoder,
  doc: Doc,
  marks: readonly LessonMark[],
  linker: Linker,
): Promise<SitedInstance[]> {
  const derived: SitedInstance[] = [];
  let reread = 0;
  for (const mark of marks) {
    const [site, exercise] = findExercise(doc, mark) ?? [];
    reread += countPoints(exercise?.text ?? '');
    if (reread > MAX_REREAD) break;
    for (const instance of exercise ? await exerciseInstances(encoder, exercise, linker) : [])
      derived.push(quoteSites(doc, instance, site ?? mark.span, mark.antecedents[0]));
  }
  return derived;
}
