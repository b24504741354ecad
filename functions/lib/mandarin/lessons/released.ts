// The first release stored no marks: only instances that quote their lesson. Their features name the verb, the pronoun
// and the antecedent's place, from which the marks are recovered.
import { memoize } from '../../core/index.ts';
import type { Feature, Memory, StoredInstance } from '../../gunimem/index.ts';
import {
  type AnaphorForm,
  type Doc,
  type Gap,
  inContent,
  type LessonMark,
  moveMark,
  normalForm,
  type Phrase,
  type Site,
  toSpan,
  UNTAUGHT,
} from '../doc/index.ts';
import {
  createLinker,
  type Discourse,
  describeCandidates,
  findCandidates,
  GOALS,
  hasReleasedFeatures,
  readUpTo,
  tellKind,
  tokenAfter,
  upTo,
  wordOrTag,
} from '../linking/index.ts';
import { isSameGap, isSameSite, objectGap, subjectGap } from '../mentions/index.ts';
import { type CitedLesson, matchLessons } from './matching.ts';

/** Each is a feature of one kind of that release's instances, and of no instance since. */
const RETIRED = ['clauseLength', 'innerPosition', 'wordFor', 'rivals', 'pronounFor', 'nounRank', 'wordsAfter'];
/** How much of a longer lesson it quoted: the code points up to the end of the anaphor's clause. */
const QUOTED_LENGTH = 200;
const OUTSIDE_TEXT = { speaker: 'SPEAKER', addressee: 'ADDRESSEE', generic: 'GENERIC' } as const;

export type ReadText = (text: string) => Promise<Doc>;

interface ReleasedLesson {
  /** Empty where it quoted nothing. */
  readonly text: string;
  /** The text in normal form, without its full stop. */
  readonly form: string;
  readonly instances: readonly StoredInstance[];
}

interface RecoveredLesson extends CitedLesson {
  /** How many of its links and forms could not be placed. */
  readonly lost: number;
}

/** A lesson's instances follow one another, and unlike the built-in model's they have no group. */
export const findReleasedLessons = memoize((memory: Memory): ReleasedLesson[] => {
  const goals: readonly string[] = [GOALS.zero, GOALS.form, ...Object.values(GOALS.link), 'ante'];
  const runs: StoredInstance[][] = [];
  for (const instance of hasReleasedFeatures(memory) ? memory.instances() : []) {
    if (instance.group !== undefined || !goals.includes(instance.goals[0].name)) continue;
    const last = runs.at(-1)?.at(-1);
    if (last?.id === instance.id - 1 && last.text === instance.text) runs[runs.length - 1].push(instance);
    else runs.push([instance]);
  }
  return runs
    .filter((run) => run.some(({ causes }) => causes.some(({ name }) => RETIRED.includes(name))))
    .map((instances) => {
      const { text = '' } = instances[0];
      return { text, form: normalForm(text).replace(/。$/u, '') || '\n', instances };
    });
});

const recovered = new WeakMap<ReleasedLesson, RecoveredLesson>();

export async function recoverLesson(lesson: ReleasedLesson, read: ReadText): Promise<RecoveredLesson> {
  const known = recovered.get(lesson) ?? recoverMarks(lesson, await read(lesson.text));
  recovered.set(lesson, known);
  return known;
}

/** An instance's features by name, each split at its `+`. */
type Cues = Readonly<Partial<Record<string, readonly string[]>>>;

function toCues(features: readonly Feature[]): Cues {
  return Object.fromEntries(features.map(({ name, value }) => [name, value.split('+')]));
}

function recoverMarks({ text, instances }: ReleasedLesson, doc: Doc): RecoveredLesson {
  const all = instances.map(({ goals, causes }) => toCues([...goals, ...causes]));
  const objectVerbs = all.flatMap(({ zero, gap, governor }) =>
    zero?.[0] === 'yes' && gap?.[0] === 'object' && governor ? governor[1] : [],
  );
  const linked = new Map<Site, LessonMark>();
  const others: LessonMark[] = [];
  const inSent = (marks: readonly LessonMark[]): LessonMark[] =>
    marks.map((mark) => moveMark(mark, (span) => inContent(doc.source, span, mark.function === 'OBJECT')));
  const soFar = (): Doc => {
    const marks = matchLessons([{ text, marks: inSent([...linked.values()]), complete: [] }], doc.source.text);
    return { ...doc, taught: { ...UNTAUGHT, marks } };
  };
  let [lost, previous] = [0, -1];

  for (const cues of all) {
    const form = (['ZERO', 'PRONOUN', 'NOUN'] as const).find((each) => cues[GOALS.link[each]]?.[0] === 'yes');
    if (!form || cues.candidate?.[0] === 'unnamed') continue;
    const isObject = cues.anaphorPart?.[1] === 'dropped-object';
    const sites = findAnaphors(doc, form, cues, isObject ? (objectVerbs.shift() ?? '') : undefined).filter(
      ({ clause }) => doc.source.content.length !== QUOTED_LENGTH || clause === doc.clauses.at(-1),
    );
    const best = bestReading(soFar(), sites, cues, (site) => (site.start > previous ? 2 : 0));
    if (!best) {
      lost++;
      continue;
    }
    const { site, antecedent } = best;
    for (const other of linked.keys()) if (isSameSite(other, site)) linked.delete(other);
    const reference = OUTSIDE_TEXT[cues.candidate?.[0] as keyof typeof OUTSIDE_TEXT] ?? 'IN_TEXT';
    const antecedents = antecedent ? [toSpan(antecedent)] : [];
    linked.set(site, { kind: 'LINK', span: toSpan(site), antecedents, reference, function: functionAt(site) });
    previous = site.start;
  }

  for (const cues of all) {
    const part = (cues.gap ?? cues.function)?.[0];
    const verb = (cues.verbWord ?? cues.subjectOf ?? cues.objectOf)?.[0] ?? cues.governor?.[1];
    const gaps = verb && part !== 'embedded' ? gapsAtVerb(doc, verb, part === 'object') : [];
    const isLinked = (gap: Gap): boolean => [...linked.keys()].some((site) => isSameSite(site, gap));
    if (cues.zero?.[0] === 'no' && gaps.length === 1 && !isLinked(gaps[0]))
      others.push({ kind: 'NO_ZERO', span: toSpan(gaps[0]), antecedents: [], function: functionAt(gaps[0]) });
    if (!cues.form) continue;
    const form = cues.form[0].toUpperCase() as AnaphorForm;
    const written = [...linked].find(
      ([site, mark]) => site.form === form && !mark.form && gaps.some((gap) => gap.verb === site.verb),
    );
    const best = written ? undefined : bestReading(soFar(), gaps, { candidate: cues.referent }, () => 0);
    const predicate = (written?.[0] ?? best?.site)?.verb;
    const shared = { form, function: part === 'object' ? 'OBJECT' : 'SUBJECT' } as const;
    if (predicate && written) linked.set(written[0], { ...written[1], ...shared, predicate: toSpan(predicate) });
    else if (predicate && best?.antecedent)
      others.push({ kind: 'FORM', span: toSpan(predicate), antecedents: [toSpan(best.antecedent)], ...shared });
    else lost++;
  }
  return { text, marks: inSent([...linked.values(), ...others]), complete: [], lost };
}

function functionAt(site: Site): LessonMark['function'] {
  return site.form === 'ZERO' ? site.scores.function : undefined;
}

/** The two releases may cut a verb differently, so it is found by its characters. */
function gapsAtVerb(doc: Doc, verb: string, isObject: boolean): Gap[] {
  const gaps = doc.clauses.flatMap((clause) => {
    const from = (index: number): string => clause.tokens.slice(index).reduce((words, { form }) => words + form, '');
    const tokens = clause.tokens.filter(({ form, index }) => from(index).startsWith(verb) || form.includes(verb));
    return tokens.map((token) => ({ ...(isObject ? objectGap : subjectGap)(doc, clause, token), verb: token }));
  });
  return gaps.filter((gap, index) => !gaps.slice(0, index).some((earlier) => isSameGap(earlier, gap)));
}

function findAnaphors(doc: Doc, form: AnaphorForm, cues: Cues, objectVerb: string | undefined): Site[] {
  if (objectVerb !== undefined) return gapsAtVerb(doc, objectVerb, true);
  if (form === 'ZERO')
    return cues.wordFor ? gapsAtVerb(doc, cues.wordFor[1], false) : doc.clauses.map((each) => subjectGap(doc, each));
  return doc.clauses
    .flatMap(({ mentions }) => mentions)
    .filter((phrase) => phrase.form === form && (form === 'NOUN' || phrase.words === cues.pronounFor?.[0]));
}

interface Guess {
  readonly site: Site;
  readonly antecedent?: Phrase;
  readonly score: number;
}

/** The anaphor and antecedent that agree with most of the cues. */
function bestReading(doc: Doc, sites: readonly Site[], cues: Cues, bonus: (site: Site) => number): Guess | undefined {
  let best: Guess | undefined;
  for (const [site, discourse] of sites.length > 0 ? readUpTo(doc, sites, createLinker({})) : []) {
    const own =
      bonus(site) +
      Number(cues.nextWord?.[1] === wordOrTag(tokenAfter(site))) +
      Number(cues.boundary?.[1] === site.clause.boundary) +
      Number((cues.anaphorPart ?? cues.nounPart)?.[1] === site.part);
    for (const { antecedent, score } of guessAntecedents(site, discourse, cues))
      if (own + score > (best?.score ?? 0)) best = { site, antecedent, score: own + score };
  }
  return best;
}

function guessAntecedents(site: Site, discourse: Discourse, cues: Cues): Omit<Guess, 'site'>[] {
  const [place] = cues.candidate ?? [];
  if (place && place in OUTSIDE_TEXT) return [{ score: 1 }];
  if (site.form === 'NOUN')
    return describeCandidates(site, discourse, true).flatMap(({ target, features }) => {
      const shared = features.filter(({ name, value }) => cues[name]?.join('+') === value);
      const isWorded = shared.some(({ name }) => name === 'wording');
      const antecedent = typeof target === 'object' ? target.phrase : null;
      return antecedent ? { antecedent, score: shared.length + (isWorded ? 5 : 0) } : [];
    });
  const [part, distance] = cues.distance ?? cues.clausesBack ?? [];
  const { antecedents } = findCandidates(site, discourse);
  const occurrences = new Set([...antecedents.map(({ occurrence }) => occurrence), ...discourse.recent()]);
  return [...occurrences].flatMap((occurrence) => {
    const { phrase, referent, site: earlier } = occurrence;
    const seen = antecedents.find((each) => each.occurrence === occurrence);
    const agreed = [
      [3, place !== undefined && (seen?.place === place || earlier.part === place)],
      [2, earlier.part === part],
      [2, upTo(4, seen?.distance ?? site.clause.index - earlier.clause.index) === distance],
      [1, tellKind(referent.profile) === (cues.kind ?? cues.pronounKind)?.[1]],
      [1, !!cues.nounClass && referent.profile.nounClass === cues.nounClass[1]],
      [1, phrase?.shape === (cues.shape ?? cues.itsShape)?.[1]],
      [1, earlier.form !== 'ZERO' && earlier.standing === (cues.standing?.[1] ?? cues.itsStanding?.[0])],
      [1, cues.itsPosition?.[1] === 'ends-clause' && earlier.end === earlier.clause.end],
    ] as const;
    const score = agreed.reduce((sum, [weight, agrees]) => sum + (agrees ? weight : 0), 0);
    // With less than a place, or a part and a distance, it would be a guess.
    return phrase && score >= 3 ? { antecedent: phrase, score } : [];
  });
}
