import type { Feature } from '../../gunimem/index.ts';
import {
  agrees,
  type Clause,
  checkAgreement,
  findChild,
  type Gap,
  type GapScores,
  isAnimate,
  overlap,
  type Phrase,
  type Profile,
  type Site,
} from '../doc/index.ts';
import { argumentFunction, classifyPredicate } from '../mentions/index.ts';
import type { Antecedent, Context } from './candidates.ts';
import {
  clauseManner,
  judgeFit,
  readMood,
  subjectDemand,
  subjectsTakenBy,
  tellKind,
  tokenAfter,
  wordOrTag,
} from './cues.ts';
import { type Discourse, type Occurrence, participantProfile, type Target } from './discourse.ts';
import { binned, joined, toFeatures, upTo, yesOrNo } from './features.ts';

export const DOMINANT_LINK_FEATURES = ['encoderLink', 'candidate', 'fit', 'agreement', 'wording'];

/** One thing that an anaphor might refer to, as the model is told of it. */
export interface Pair {
  readonly target: Target;
  /** The encoder's probability for it, among the anaphor's candidates. */
  readonly proposed: number;
  readonly features: Feature[];
}

/** A candidate's weight by the encoder, and its linguistic cues. */
export interface Described {
  readonly target: Target;
  readonly weight: number;
  readonly cues: Record<string, string | undefined>;
}

const FLOOR = 1e-4;
/** The pointer seldom looks ahead, so the subject after a text's opening …以后 or …的时候 has at least this weight. */
const MAIN_SUBJECT_WEIGHT = 0.7;

/** Shares out the encoder's weights, and makes features of them beside the cues. */
export function toPairs(described: readonly Described[]): Pair[] {
  const total = described.reduce((sum, { weight }) => sum + weight + FLOOR, 0);
  return described.map(({ target, weight, cues }) => {
    const proposed = (weight + FLOOR) / total;
    const encoderRank = upTo(2, described.filter((other) => other.weight > weight).length);
    return { target, proposed, features: toFeatures({ encoderLink: binned(proposed), encoderRank, ...cues }) };
  });
}

function sameSentence(site: Site, { occurrence }: Antecedent): string {
  return occurrence.site.clause.sentence === site.clause.sentence ? 'same' : 'earlier';
}

function compareVoices(site: Site, { occurrence }: Antecedent): string {
  const { quote } = occurrence.site.clause;
  if (quote === site.clause.quote) return 'same';
  return quote === 0 ? 'narration' : 'quoted';
}

/** The encoder's probability for the pronouns that could stand for a thing. */
function suitingPronouns(
  { pronouns: { 他, 她, 它, 他们, 它们 } }: GapScores,
  { animacy, gender, guessed, number }: Profile,
): number {
  if (animacy === 'organisation') return 它 + 它们 + 他们;
  if (animacy === 'inanimate') return 它 + 它们;
  if (animacy !== 'human') return 他 + 她 + 它 + 他们 + 它们;
  if (number === 'plural') return 他们;
  const one = !gender || guessed ? 他 + 她 : gender === 'male' ? 他 + 她 / 2 : 她 + 他 / 2;
  return number === 'singular' ? one : one + 他们;
}

/** The candidates of a zero. Most features pair a cue with the candidate's place, on which its worth depends. */
export function zeroPairs(gap: Gap, context: Context, discourse: Discourse): Pair[] {
  const { antecedents, topic, nothing } = context;
  const { clause, verb, scores } = gap;
  const { 我, 我们, 你, 你们, 人 } = scores.pronouns;
  const isSubject = scores.function === 'SUBJECT';
  const dropped = isSubject ? undefined : scores.function.toLowerCase();
  const [first, verbClass, mood] = [wordOrTag(tokenAfter(gap)), classifyPredicate(verb) ?? 'unknown', readMood(clause)];
  // The pronoun head and the pointer each say how likely 我 and 你 are, and the pointer alone who else is meant.
  const participants = 我 + 我们 + 你 + 你们;
  const trust = Math.sqrt(Math.min(1, (nothing + FLOOR) / (participants + FLOOR)));
  const third = Math.sqrt(Math.min(1, (1 - participants + FLOOR) / (1 - nothing + FLOOR)));

  const challenger = describeChallenger(gap, antecedents);
  const isChained = isSubject && topic?.site.clause.sentence === clause.sentence;
  const followsParticipant = isChained && topic.referent.profile.person < 3;
  const tellTopic = (isTopic: boolean): string | undefined =>
    isChained ? joined(yesOrNo(isTopic), tellKind(topic.referent.profile)) : undefined;

  const inText = antecedents.map((antecedent): Described => {
    const { place, distance, occurrence, phrase, pointed } = antecedent;
    const { site, referent } = occurrence;
    const suits = suitingPronouns(scores, referent.profile);
    const namedAgain = isSubject && isNamedAgain(gap, antecedent, antecedents);
    const fit = !isSubject
      ? undefined
      : namedAgain && site.part !== 'subject'
        ? 'bad'
        : judgeFit(gap, referent.profile);
    const animacy = referent.profile.animacy ?? 'unknown';
    const cues = {
      candidate: place,
      encoderPronoun: binned(suits),
      fit,
      sentence: sameSentence(gap, antecedent),
      distance: joined(site.part, upTo(4, distance)),
      kind: joined(place, tellKind(referent.profile)),
      shape: joined(place, site.form === 'ZERO' ? 'zero' : phrase.shape),
      voice: compareVoices(gap, antecedent),
      droppedAs: dropped && joined(dropped, place),
      ...(isSubject && {
        boundary: joined(place, clause.boundary),
        itsVerb: joined(
          place,
          classifyPredicate(site.part === 'embedded' ? (site.verb?.head ?? null) : site.verb) ?? 'unknown',
        ),
        nextWord: joined(place, first),
        takes: joined(animacy, subjectsTakenBy(verb)),
        introduced:
          place === 'last-object' && phrase.shape === 'indefinite'
            ? joined(animacy, fit, clauseManner(gap))
            : undefined,
        handover: place === 'topic' && challenger ? joined(challenger, clauseManner(gap)) : undefined,
        demand: joined(animacy, subjectDemand(gap)),
        passesOver:
          followsParticipant && topic.site.clause.index > site.clause.index - Number(site.part !== 'subject')
            ? joined(isAnimate(referent.profile) ? 'animate' : 'thing', 'animate')
            : passedOver(antecedent, antecedents),
        sentenceTopic: tellTopic(referent === topic?.referent),
        repeated: namedAgain ? 'yes' : undefined,
        complementOf:
          gap.part === 'embedded' ? joined(place, classifyPredicate(verb?.head ?? null) ?? 'unknown') : undefined,
      }),
    };
    const weight = third * pointed * (0.3 + 0.7 * Math.min(1, suits / (1 - participants + FLOOR)));
    const isMainSubject =
      place === 'next-subject' &&
      fit === 'good' &&
      !topic &&
      clause.subordination === 'time' &&
      phrase.clause.mentions.every(({ profile }) => profile.person === 3);
    return { target: occurrence, weight: Math.max(weight, isMainSubject ? MAIN_SUBJECT_WEIGHT : 0), cues };
  });

  const weights = {
    SPEAKER: trust * (我 + 我们),
    ADDRESSEE: trust * (你 + 你们),
    GENERIC: Math.max(人, nothing - participants, nothing * (1 - participants) * 0.5),
  };
  const outside = (['SPEAKER', 'ADDRESSEE', 'GENERIC'] as const).map((reference): Described => {
    const place = reference.toLowerCase();
    const continued =
      topic &&
      (topic.referent.profile.person < 3 ? tellKind(topic.referent.profile) : topic.referent.reference.toLowerCase());
    const cues = {
      candidate: place,
      continues: joined(place, !continued ? 'nothing' : continued === place ? 'itself' : continued),
      sentenceTopic: tellTopic(continued === place),
      chain: isChained ? joined(place, continued === place ? 'itself' : 'other') : undefined,
      boundary: joined(place, clause.boundary),
      nextWord: isSubject ? joined(place, first) : undefined,
      predicate: joined(place, verbClass),
      mood: joined(place, isSubject && isBareInstruction(clause, discourse) ? 'command' : mood),
      names: joined(place, participantIn(gap)),
      droppedAs: dropped && joined(dropped, place),
    };
    const written = reference === 'GENERIC' ? undefined : writtenParticipant(gap, reference, discourse);
    return { target: written ?? reference, weight: weights[reference], cues };
  });
  return toPairs([...inText, ...outside]);
}

/** The phrase of the last clause that is best placed to take over from its subject. */
function describeChallenger(gap: Gap, antecedents: readonly Antecedent[]): string | undefined {
  const found = antecedents.find(
    ({ place, phrase }) => /^last-(?:object|pivot|embedded)$/.test(place) && judgeFit(gap, phrase.profile) !== 'bad',
  );
  return (
    found &&
    joined(
      found.occurrence.site.part,
      found.phrase.shape === 'indefinite' ? 'new' : 'known',
      isAnimate(found.phrase.profile) ? 'animate' : 'thing',
    )
  );
}

/** A sentence of bare verbs with objects, and with no subject, person or aspect, tells someone what to do. */
function isBareInstruction({ index, sentence }: Clause, { doc }: Discourse): boolean {
  const clauses = doc.clauses.slice(Math.max(0, index - 4), index + 4).filter((each) => each.sentence === sentence);
  const isBare = ({ subject, predicate, question, tokens }: Clause): boolean =>
    !subject &&
    !question &&
    predicate?.tag === 'VERB' &&
    !!findChild(predicate, 'obj') &&
    !['copular', 'existential', 'emotion', 'cognition'].includes(classifyPredicate(predicate) ?? '') &&
    tokens.every(
      ({ tag, form }) =>
        tag !== 'AUX' && tag !== 'PRON' && !/^(?:[了着过没不刚]|已经?|曾)$/u.test(form) && !/\d年/u.test(form),
    );
  return clauses.length > 1 && clauses.every(isBare);
}

/** The 我 or 你 that this voice has written. The one that leads the sentence, or the last clause, settles the number. */
function writtenParticipant(
  gap: Gap,
  reference: 'SPEAKER' | 'ADDRESSEE',
  discourse: Discourse,
): Occurrence | undefined {
  const profile = participantProfile(gap, reference);
  const written = [profile.number, profile.number === 'plural' ? 'singular' : 'plural'].map((number) =>
    discourse.participant({ ...profile, number: number as Profile['number'] }, gap.clause),
  );
  const leading = written.filter(
    (each) => each?.site.clause.sentence === gap.clause.sentence && each.site.part === 'subject',
  );
  if (leading.length === 1) return leading[0];
  const lastSubject = discourse.recent().find(({ site }) => site.part === 'subject' && site.clause !== gap.clause);
  const goesOn = lastSubject?.site.clause.block === gap.clause.block;
  return written.find((each) => goesOn && each?.referent === lastSubject.referent) ?? written[0];
}

/** The later subjects that a link to this one would have to reach across. */
function passedOver(antecedent: Antecedent, antecedents: readonly Antecedent[]): string {
  const later = antecedents.filter(
    ({ occurrence: { site }, place }) =>
      place.endsWith('topic') && site.clause.index > antecedent.occurrence.site.clause.index,
  );
  const animate = later.filter(({ occurrence }) => isAnimate(occurrence.referent.profile)).length;
  const own = isAnimate(antecedent.occurrence.referent.profile) ? 'animate' : 'thing';
  return joined(own, animate > 0 ? 'animate' : later.length > 0 ? 'things' : 'none');
}

/** A thing that the zero's own clause names is seldom its subject too. */
function isNamedAgain(gap: Gap, antecedent: Antecedent, antecedents: readonly Antecedent[]): boolean {
  const repeats = (other: Phrase): boolean => {
    if (!argumentFunction(other) || overlap(other, gap)) return false;
    if (other.head.form === antecedent.phrase.head.form) return true;
    if (other.form !== 'PRONOUN' || argumentFunction(other) !== 'OBJECT') return false;
    const meant = antecedents.filter(({ occurrence }) => agrees(other.profile, occurrence.referent.profile));
    return meant.length === 1 && meant[0] === antecedent;
  };
  return !antecedent.place.startsWith('own') && gap.clause.mentions.some(repeats);
}

function participantIn({ clause }: Gap): string {
  const named = clause.mentions.find(({ profile }) => profile.person < 3);
  return named ? tellKind(named.profile) : 'none';
}

/** The candidates of a third-person pronoun. */
export function pronounPairs(anaphor: Phrase, { antecedents, nothing }: Context): Pair[] {
  const { part, words: word } = anaphor;
  const suits = antecedents.map(({ occurrence: { referent } }) => agrees(anaphor.profile, referent.profile));
  const inText = antecedents.map((antecedent, index): Described => {
    const { place, distance, occurrence, phrase, pointed } = antecedent;
    const { site, referent } = occurrence;
    const lastPronoun = referent.occurrences.slice(-5).findLast((earlier) => earlier.site.form === 'PRONOUN')?.site;
    const cues = {
      candidate: place,
      agreement: checkAgreement(anaphor.profile, referent.profile),
      anaphorPart: joined(place, part),
      inSentence: joined(site.part, sameSentence(anaphor, antecedent)),
      suitingRank: suits[index] ? upTo(3, suits.slice(0, index).filter(Boolean).length) : 'unsuited',
      otherSuiting: joined(yesOrNo(suits[index]), upTo(2, suits.filter((suit, at) => suit && at !== index).length)),
      clausesBack: joined(site.part, upTo(4, distance)),
      pronounKind: joined(word, tellKind(referent.profile), referent.profile.number ?? 'unmarked'),
      itsShape: joined(site.part, phrase.shape),
      itsMentions: upTo(3, referent.occurrences.length),
      calledSo: lastPronoun?.form === 'PRONOUN' ? yesOrNo(lastPronoun.words === word) : undefined,
      itsVoice: compareVoices(anaphor, antecedent),
      coargument: site.clause === anaphor.clause ? joined(part, site.part) : undefined,
      subjectFit: argumentFunction(anaphor) === 'SUBJECT' ? judgeFit(anaphor, referent.profile) : undefined,
    };
    return { target: occurrence, weight: pointed, cues };
  });
  const free = antecedents.filter(({ place }, index) => suits[index] && !place.startsWith('own'));
  const unnamed = { candidate: 'unnamed', suiting: upTo(2, free.length), unnamedAs: joined(word, part) };
  const isOnePerson = ({ phrase, occurrence: { referent } }: Antecedent): boolean =>
    phrase.shape === 'name' && referent.profile.animacy === 'human' && referent.profile.number === 'singular';
  const possible = inText.filter((_, index) => anaphor.profile.number !== 'plural' || !isOnePerson(antecedents[index]));
  const pair = joinedPair(anaphor, antecedents);
  // Straight after two people and no group, 他们 is no stranger.
  const isPlain =
    pair[0]?.cues.rivalGroup === 'no' &&
    antecedents.filter(({ distance, phrase }) => distance <= 2 && phrase.profile.animacy === 'human').length === 2;
  return toPairs([
    ...possible,
    ...pair,
    ...(isPlain ? [] : [{ target: 'UNDECIDED' as const, weight: nothing, cues: unnamed }]),
  ]);
}

/** For a plural: the two people named apart who are most in mind, as one referent. */
export function joinedPair(plural: Phrase, antecedents: readonly Antecedent[]): Described[] {
  if (plural.profile.number !== 'plural' || plural.profile.animacy !== 'human') return [];
  const people = antecedents
    .filter(
      ({ occurrence: { referent } }) => referent.profile.animacy === 'human' && referent.profile.number !== 'plural',
    )
    .sort((a, b) => b.pointed - a.pointed)
    .slice(0, 2)
    .sort((a, b) => a.phrase.start - b.phrase.start);
  if (people.length < 2) return [];
  const members = people.map(({ occurrence }) => occurrence.referent);
  const referent = { reference: 'IN_TEXT' as const, profile: plural.profile, occurrences: [], members };
  const hasGroup = antecedents.some(
    ({ occurrence }) => checkAgreement(plural.profile, occurrence.referent.profile) === 'full',
  );
  const cues = { candidate: 'two-people', agreement: 'full', rivalGroup: yesOrNo(hasGroup) };
  return [{ target: { ...people[1].occurrence, referent }, weight: 2 * (people[0].pointed + people[1].pointed), cues }];
}
