import { append } from '../../core/index.ts';
import type { Doc, Phrase, Site } from '../doc/index.ts';
import {
  Discourse,
  describeCandidates,
  findZeros,
  inReadingOrder,
  type Linker,
  type Occurrence,
  type Pair,
  readSite,
  settledTarget,
  type Target,
} from '../linking/index.ts';
import { asProposed, phraseAt, zeroAt } from '../mentions/index.ts';
import { type Mark, RESERVED_LABELS } from './markup.ts';

/**
 * What an anaphor refers to: any of some phrases, several such together, or something outside the text.
 * UNDECIDED: something new.
 */
export type Answer = readonly Phrase[] | { readonly members: readonly (readonly Phrase[])[] } | Extract<Target, string>;

export interface AnswerKey {
  readonly answers: ReadonlyMap<Site, Answer>;
  /** Reads whatever the key leaves open. Without one, the key is complete: what it leaves out is no anaphor. */
  readonly linker?: Linker;
}

/** An anaphor with its right answer, and what is known when a reader reaches it. */
export interface Question {
  readonly anaphor: Site;
  readonly discourse: Discourse;
  readonly pairs: readonly Pair[];
  readonly isRight: (target: Target) => boolean;
}

/** The site of each mark that has one. Marks count in the running text. */
export function locateMarks(doc: Doc, marks: readonly Mark[]): Map<Mark, Site> {
  return new Map(
    marks.flatMap((mark): [Mark, Site][] => {
      const site = mark.start === mark.end ? zeroAt(doc, mark.start, undefined, mark.function) : phraseAt(doc, mark);
      return site ? [[mark, site.form === 'ZERO' ? asProposed(doc, site) : site]] : [];
    }),
  );
}

/** The answer for each marked site. A zero may point ahead; a phrase that starts its chain refers to something new. */
export function readAnswers(sites: ReadonlyMap<Mark, Site>): Map<Site, Answer> {
  const chains = new Map<string, Phrase[]>();
  for (const [{ label }, site] of sites) if (site.form !== 'ZERO') append(chains, label, site);
  return new Map(
    Array.from(sites, ([{ label }, site]): [Site, Answer] => {
      const others = (each: string): Phrase[] =>
        (chains.get(each) ?? []).filter(({ end }) => site.form === 'ZERO' || end < site.end);
      const members = label.split('+').map(others);
      const joined = members.length > 1 && members.every((phrases) => phrases.length > 0) ? { members } : 'UNDECIDED';
      return [site, RESERVED_LABELS.get(label) ?? (others(label).length > 0 ? others(label) : joined)];
    }),
  );
}

const PARTICIPANTS = { 1: 'SPEAKER', 2: 'ADDRESSEE', 3: undefined } as const;

/** `stands` says whether what was found counts for a phrase of the answer: unless given, any mention of its referent does. */
export function isRightTarget(
  target: Target,
  answer: Answer,
  discourse: Discourse,
  stands = (phrase: Phrase, found: Occurrence): boolean => discourse.occurrenceOf(phrase).referent === found.referent,
): boolean {
  const referent = typeof target === 'object' ? target.referent : undefined;
  const outside = referent ? PARTICIPANTS[referent.profile.person] : target;
  if (typeof answer === 'string') return outside === answer;
  if ('members' in answer)
    return answer.members.every((phrases) =>
      phrases.some((phrase) => referent?.members?.includes(discourse.occurrenceOf(phrase).referent)),
    );
  return answer.some(
    (phrase) =>
      (typeof target === 'object' && stands(phrase, target)) ||
      (!!outside && outside === PARTICIPANTS[phrase.profile.person]),
  );
}

/** Reads a text by its key, and stops at each anaphor that the key answers. Use each question before taking the next. */
export function* askQuestions(doc: Doc, { answers, linker }: AnswerKey): Generator<Question> {
  const discourse = new Discourse(doc);
  const marked = [...answers.keys()].filter((site) => site.form === 'ZERO');
  const phrases = [...answers].flatMap(([site, answer]) => [
    ...(site.form === 'ZERO' ? [] : [site]),
    ...(Array.isArray(answer) ? answer : []),
  ]);
  const zeros = findZeros(doc, marked, linker ?? { weighGap: () => 0 });
  for (const anaphor of inReadingOrder(doc, [...zeros.keys(), ...phrases])) {
    const settled = anaphor.form === 'ZERO' ? undefined : settledTarget(anaphor, discourse);
    const answer = answers.get(anaphor) ?? (!linker && anaphor.form === 'NOUN' ? 'UNDECIDED' : undefined);
    if (!answer || settled) {
      if (linker) readSite(anaphor, discourse, linker);
      else discourse.record(anaphor, settled);
      continue;
    }
    const isRight = (target: Target): boolean => isRightTarget(target, answer, discourse);
    const pairs = describeCandidates(anaphor, discourse, false);
    yield { anaphor, discourse, pairs, isRight };
    discourse.record(
      anaphor,
      pairs.find(({ target }) => isRight(target))?.target ?? outOfReach(anaphor, answer, discourse),
    );
  }
}

/** The right referent, where no candidate is. */
function outOfReach(anaphor: Site, answer: Answer, discourse: Discourse): Target | undefined {
  if (typeof answer === 'string') return answer;
  const earlier = 'members' in answer ? undefined : answer.findLast(({ end }) => end <= anaphor.start);
  return earlier && discourse.occurrenceOf(earlier);
}
