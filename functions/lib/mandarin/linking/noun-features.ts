import { contains, isAnimate, isDemonstrative, type Phrase } from '../doc/index.ts';
import { argumentFunction } from '../mentions/index.ts';
import { findCandidates } from './candidates.ts';
import { tellKind } from './cues.ts';
import type { Discourse, Occurrence, Referent } from './discourse.ts';
import { binned, joined, upTo } from './features.ts';
import { type Described, joinedPair, type Pair, toPairs } from './link-features.ts';
import { areAliases, areUnrelatedNames, haveOtherLabels, personName } from './names.ts';

/** A noun that repeats no earlier words is looked into from this probability of being in a chain. */
const MIN_CHAINED = 0.1;
const MIN_POINTED = 0.03;
/** How many of a referent's latest mentions a noun is compared with. */
const COMPARED = 8;
/** The pointer seldom knows 老何 for 何桂兰, so the one bearer of a name has at least this weight. */
const SOLE_BEARER_WEIGHT = 2;

/** Whether the noun has 这, 那 or 该, and so may rename what it refers to (小明 ... 这孩子). */
function isPointing({ words }: Phrase): boolean {
  return isDemonstrative(words);
}

/** The phrase before 的 that says whose a thing is. */
function findOwner(noun: Phrase): Phrase | undefined {
  return noun.clause.mentions.findLast(
    (other) =>
      other.start === noun.start &&
      other.end < noun.end &&
      (other.form === 'PRONOUN' || noun.words[other.words.length] === '的'),
  );
}

/** Whether their own words show two phrases to be two things: other labels, other owners, other full names. */
export function areDistinct(noun: Phrase, earlier: Phrase, discourse: Discourse): boolean {
  if (noun.cast && earlier.cast) return noun.cast !== earlier.cast;
  if (haveOtherLabels(noun, earlier)) return true;
  const [owner, earlierOwner] = [findOwner(noun), findOwner(earlier)];
  if (owner && earlierOwner && noun.head.form === earlier.head.form)
    return (
      discourse.occurrenceOf(owner).referent !== discourse.occurrenceOf(earlierOwner).referent &&
      (owner.form === 'PRONOUN' || owner.words !== earlierOwner.words)
    );
  const [name, earlierName] = [personName(noun), personName(earlier)];
  if (name && earlierName) return name.isFull === earlierName.isFull && !areAliases(name, earlierName);
  if (noun.words[0] === '《' && earlier.words[0] === '《') return noun.words !== earlier.words;
  const namesThing = ({ shape, profile }: Phrase): boolean => shape === 'name' && profile.animacy !== 'human';
  return namesThing(noun) && namesThing(earlier) && areUnrelatedNames(noun.words, earlier.words);
}

function compareWording(noun: Phrase, earlier: Phrase): string {
  const [now, then] = [noun.words, earlier.words];
  const bare = (words: string): string => words.replace(/[《》“”]/gu, '');
  if (bare(now) === bare(then)) return noun.shape === 'name' || isAnimate(noun.profile) ? 'same-individual' : 'same';
  const [name, earlierName] = [personName(noun), personName(earlier)];
  if (name && earlierName && areAliases(name, earlierName))
    return name.words === earlierName.words ? 'same-individual' : 'alias';
  if (then.endsWith(now)) return 'shortened';
  if (noun.shape === 'name' && earlier.shape === 'name' && (then.includes(now) || now.includes(then)))
    return 'part-of-name';
  const head = noun.head.form.replace(/^[这那该本此]/, '');
  if (!head || !then.endsWith(head)) return isPointing(noun) ? 'pointed-at-otherwise' : 'other-noun';
  return isPointing(noun) ? 'pointed-at' : 'other-modifier';
}

const CLOSEST_FIRST = [
  'same-individual',
  'same',
  'alias',
  'pointed-at',
  'shortened',
  'part-of-name',
  'other-modifier',
  'pointed-at-otherwise',
  'other-noun',
];

/** The earlier phrases that a noun may repeat, or none if it looks like no anaphor. `given` widens the search. */
export function nounPairs(noun: Phrase, discourse: Discourse, given: boolean): Pair[] {
  if (!given && noun.shape === 'indefinite' && noun.chained < 0.5) return [];
  const name = personName(noun);
  const namesakes = name ? discourse.names.bearers(name) : [];
  const repeated =
    noun.head.tag === 'PRON' ? [] : [discourse.lastNamed(noun.words), discourse.lastNamed(noun.head.form)];
  const worded = [...repeated, ...namesakes].filter((occurrence) => occurrence !== undefined);
  if (!given && worded.length === 0 && noun.chained < MIN_CHAINED) return [];

  const { antecedents, nothing } = findCandidates(noun, discourse);
  const nearby = antecedents.filter(({ pointed }) => given || isPointing(noun) || pointed >= MIN_POINTED);
  const byReferent = new Map<Referent, Occurrence>();
  for (const occurrence of [...worded, ...nearby.map((each) => each.occurrence)])
    if (!byReferent.has(occurrence.referent)) byReferent.set(occurrence.referent, occurrence);
  const bearers = new Set(namesakes.map(({ referent }) => referent)).size;
  const described = [...byReferent.values()].flatMap((occurrence) => {
    const pointed = antecedents.find((each) => each.occurrence.referent === occurrence.referent)?.pointed ?? 0;
    const weight = Math.max(pointed, bearers === 1 && mayShorten(noun, occurrence, namesakes) ? SOLE_BEARER_WEIGHT : 0);
    return describePair(noun, occurrence, weight, bearers, discourse) ?? [];
  });
  if (/^(?:[两二]人|俩人?|[他她]们?[两二俩]人?个?|双方)$/u.test(noun.words))
    described.push(...joinedPair(noun, antecedents));
  if (described.length === 0 && !given) return [];
  const closest = CLOSEST_FIRST.find((wording) => described.some(({ cues }) => cues.wording === wording));
  const cues = {
    candidate: 'unnamed',
    encoderMention: binned(noun.chained),
    newAs: joined(noun.shape, noun.part, isAnimate(noun.profile) ? 'animate' : 'thing'),
    newDespite: closest,
    newKind: joined(tellKind(noun.profile), worded.length > 0 ? 'repeated' : 'pointing'),
  };
  // The pointer learns only from phrases that are in a chain. One that points, as 那里 does, nearly always is.
  const unchained = isPointing(noun) && noun.chained > 0.5 ? 0 : (1 - noun.chained) / (noun.chained + 0.05);
  return toPairs([...described, { target: 'UNDECIDED', weight: nothing + unchained, cues }]);
}

/** In one sentence with the full name, or acting on a pronoun that may be for its bearer, a short name is likelier another's. */
function mayShorten(short: Phrase, { site, referent }: Occurrence, namesakes: readonly Occurrence[]): boolean {
  const { clause } = short;
  return (
    namesakes.some((each) => each.referent === referent && each.phrase && personName(each.phrase)?.isFull) &&
    site.clause.sentence !== clause.sentence &&
    !(
      argumentFunction(short) && clause.mentions.some(({ form, profile }) => form === 'PRONOUN' && profile.person === 3)
    )
  );
}

function describePair(
  noun: Phrase,
  target: Occurrence,
  weight: number,
  bearers: number,
  discourse: Discourse,
): Described | undefined {
  const { phrase, site, referent } = target;
  if (!phrase || contains(noun, phrase.head) || (referent.cast && noun.cast && referent.cast !== noun.cast))
    return undefined;
  const mentions = [referent.occurrences[0], ...referent.occurrences.slice(-COMPARED), target];
  const earlier = mentions.flatMap((each) => (each?.site.form === 'NOUN' ? each.site : []));
  const wordings = earlier.map((other) => compareWording(noun, other));
  const wording = CLOSEST_FIRST.find((each) => wordings.includes(each)) ?? 'other-noun';
  const { gender, guessed } = noun.profile;
  if (
    gender &&
    !guessed &&
    referent.profile.gender &&
    !referent.profile.guessed &&
    referent.profile.gender !== gender &&
    wording !== 'same-individual'
  )
    return undefined;
  const compared = wording === 'same-individual' && noun.shape === 'name' ? [] : earlier;
  if (compared.some((other) => areDistinct(noun, other, discourse))) return undefined;

  const likeness = (a: string | undefined, b: string | undefined): string =>
    !a || !b ? 'unknown' : a === b ? 'same' : 'other';
  const renames = wording === 'other-noun' || wording === 'pointed-at-otherwise' ? 'renamed' : 'repeated';
  // A name may be anyone's, but 该公司 is no 财报.
  if (
    renames === 'renamed' &&
    phrase.shape !== 'name' &&
    isAnimate(noun.profile) &&
    referent.profile.animacy === 'inanimate' &&
    referent.profile.nounClass !== 'place'
  )
    return undefined;
  const cues = {
    wording,
    encoderMention: binned(noun.chained),
    nounKind: joined(renames, tellKind(noun.profile)),
    nounClasses: joined(renames, likeness(noun.profile.nounClass, referent.profile.nounClass)),
    nounAnimacies: joined(renames, likeness(noun.profile.animacy, referent.profile.animacy)),
    nounNumbers: likeness(noun.profile.number, referent.profile.number),
    nounShapes: joined(wording, phrase.shape, noun.shape),
    nounDistance: joined(renames, upTo(5, Math.abs(noun.clause.index - site.clause.index))),
    namesakes: wording === 'alias' ? upTo(2, bearers) : undefined,
    sameClause: site.clause === noun.clause ? renames : undefined,
  };
  return { target, weight, cues };
}
