// The rivals that keep a noun whatever a model says, judged by the structure of the draft. Lesser ones are left to
// the last reading, whose trees are those of natural text.
import {
  type Clause,
  checkAgreement,
  contains,
  findChild,
  type Gap,
  isInComplement,
  isReflexive,
  membershipTest,
  type Phrase,
  type Profile,
} from '../doc/index.ts';
import { clauseManner, isParticipant, judgeFit, type Reading, readConnection } from '../linking/index.ts';
import { argumentFunction, classifyPredicate, isPassive } from '../mentions/index.ts';
import type { Identity } from './identity.ts';
import { isPredicative, isSetting, leads, readPart } from './positions.ts';

/** A draft that has been read, with its sure identities. */
export interface Draft extends Reading {
  readonly identities: ReadonlyMap<Phrase, Identity>;
}

/** A mention that surely repeats an earlier one. */
export interface Repeat {
  readonly phrase: Phrase;
  readonly identity: Identity;
  /** The last written mention before it. */
  readonly previous: Phrase;
  /** Its place, were it left out. A possessor's covers its 的. */
  readonly gap: Gap;
}

/** In clauses: how far back a lighter form may reach, and how long a subject and one who was acted on stay in mind. */
const MAX_DISTANCE = 8;
const SUBJECT_MEMORY = 3;
const PATIENT_MEMORY = 2;
/** After these the object is not the one that something has happened to: 看见了李四 against 打了李四. */
const LEAVES_OBJECT_ALONE = ['perception', 'cognition', 'copular', 'motion', 'posture'];
/** With an object, these tell what someone did, and not what became of them. */
const DEEDS = ['action', 'speech', 'giving', 'acquiring', 'causative'];
const OF_THINGS = ['copular', 'state', 'existential'];
const addsToSubject = membershipTest('并 并且 又 还 也');

export function isBeing({ animacy }: Profile): boolean {
  return animacy === 'human' || animacy === 'animal';
}

/** The phrases from the start of a clause up to the mention. */
function findEarlier({ phrase }: Repeat, firstClause: number, { doc }: Draft): Phrase[] {
  return doc.clauses
    .slice(Math.max(0, firstClause), phrase.clause.index + 1)
    .flatMap(({ mentions }) => mentions)
    .filter((other) => other.end <= phrase.start);
}

/** Those of them that bring in other things. */
export function findOthers(repeat: Repeat, firstClause: number, draft: Draft): Phrase[] {
  const isOwn = (other: Phrase): boolean => draft.identities.get(other) === repeat.identity;
  return findEarlier(repeat, firstClause, draft)
    .filter((other) => !isReflexive(other.words) && !isPredicative(other))
    .filter((other) => !other.clause.mentions.some((own) => isOwn(own) && contains(own, other)));
}

/** One voice goes on, or a conversation does: its speakers share what they talk of. */
function sharesThread({ voice, quote }: Clause, { clause, profile }: Phrase): boolean {
  const isTalk = !!voice.turn && !!clause.voice.turn && quote === 0 && clause.quote === 0;
  return voice === clause.voice || (isTalk && profile.person === 3);
}

export function isWithinReach({ phrase, previous }: Repeat): boolean {
  return sharesThread(previous.clause, phrase) && phrase.clause.index - previous.clause.index <= MAX_DISTANCE;
}

/** Two people, two named things, or two things of one class. */
function isPeer({ shape, profile, chained, words }: Phrase, { profile: own }: Phrase): boolean {
  if (isBeing(own) || isBeing(profile)) return isBeing(own) === isBeing(profile);
  if (shape === 'pronoun' || (shape === 'name' && !/的[^》]*$/u.test(words))) return true;
  return profile.nounClass === own.nounClass && (shape === 'indefinite' || chained > 0.5);
}

/** Whether another phrase could be the missing word. */
function couldFill(other: Phrase, { gap, phrase }: Repeat): boolean {
  const { profile } = other;
  if (isPeer(other, phrase)) return true;
  if (gap.scores.function !== 'SUBJECT') return false;
  const fit = judgeFit(gap, profile);
  // What 我 or 你 says that a thing is or has is not taken to be about them.
  const isOfThing = profile.person < 3 && OF_THINGS.includes(classifyPredicate(gap.verb) ?? '');
  if (!isBeing(phrase.profile)) return isBeing(profile) && fit !== 'bad' && !isOfThing;
  // A team or a country does most of what a person does.
  const isActor = other.part === 'subject' && (other.shape === 'name' || profile.animacy === 'organisation');
  return isActor || (fit === 'good' && clauseManner(gap) === 'describes');
}

/** Whether something named since the referent last led a clause would be taken for a zero here. */
export function contestsZero(repeat: Repeat, draft: Draft): boolean {
  const { phrase, previous, identity, gap } = repeat;
  const { clause } = phrase;
  const topic = findEarlier(repeat, previous.clause.index - SUBJECT_MEMORY, draft).findLast(
    (each) => draft.identities.get(each) === identity && leads(each),
  );
  const rivals = findOthers(repeat, (topic ?? previous).clause.index, draft).filter(
    (other) =>
      other.end > (topic?.end ?? 0) &&
      sharesThread(other.clause, phrase) &&
      !isSetting(other) &&
      couldFill(other, repeat),
  );
  if (gap.part === 'object') return rivals.some(({ part }) => part !== 'modifier');
  const acts =
    !!gap.verb &&
    !!findChild(gap.verb, 'obj', 'ccomp') &&
    !isPassive(gap.verb) &&
    DEEDS.includes(classifyPredicate(gap.verb) ?? '');
  const goesOn = addsToSubject(clause.connective ?? '') || (acts && readConnection(clause) === 'sequel');
  const isNamedLater = (other: Phrase): boolean => {
    const own = draft.identities.get(other);
    return !!own && clause.mentions.some((each) => each.start >= phrase.end && draft.identities.get(each) === own);
  };
  return rivals.some((other) => {
    const part = readPart(other);
    // One who is named again in this clause is not its subject too: 张三打了李四，又骂了李四.
    const mayYield = part !== 'subject' || (isParticipant(other) && isParticipant(phrase));
    if (mayYield && gap.part === 'subject' && isNamedLater(other)) return false;
    if (part === 'pivot' || part === 'embedded') return isBeing(other.profile);
    const isActedOn = part === 'object' || (part === 'oblique' && isBeing(other.profile) && !acts);
    if (!isActedOn || other.clause.index < clause.index - PATIENT_MEMORY) return part === 'subject';
    // A description goes on about what has just been brought in: 娶了个女人，很会做菜.
    const isLast = other.clause.index === clause.index - 1 && other.end >= other.clause.end - 1;
    if (isLast && gap.part === 'subject' && clauseManner(gap) === 'describes') return true;
    return isPeer(other, phrase) && !goesOn && !LEAVES_OBJECT_ALONE.includes(classifyPredicate(other.verb) ?? 'action');
  });
}

/** A sentence that opens without a subject borrows the next one: 走的时候，小李哭了. */
export function wouldPointAhead({ phrase, previous, identity, gap }: Repeat, { doc, identities }: Draft): boolean {
  const { clause } = phrase;
  if (gap.part !== 'subject' || (previous.clause.sentence === clause.sentence && !clause.subordination)) return false;
  const next = doc.clauses
    .slice(clause.index + 1, clause.index + 1 + SUBJECT_MEMORY)
    .find(({ subject, sentence }) => subject && sentence === clause.sentence)?.subject;
  return !!next && identities.get(next) !== identity && isPeer(next, phrase);
}

function couldMean(pronoun: Profile, { profile, form }: Phrase): boolean {
  // A gender that a noun is only thought to have rules nobody out.
  const thing = form === 'NOUN' && profile.guessed ? { ...profile, gender: undefined } : profile;
  return ['full', 'possible'].includes(checkAgreement(pronoun, thing));
}

/**
 * Whether a pronoun here suits a later subject, or a peer that is as much in mind.
 * `strictly`: or anything else nearby.
 */
export function contestsPronoun(repeat: Repeat, pronoun: Profile, draft: Draft, strictly = false): boolean {
  const { phrase, previous, gap } = repeat;
  // 妈妈去看她 is never 妈妈, for whom Chinese says 自己.
  const { subject, predicate } = phrase.clause;
  const isCoargument =
    phrase.verb === predicate || phrase.part === 'oblique' || (!!gap.verb && !isInComplement(gap.verb));
  const excluded = subject && gap.part === 'object' && isCoargument ? draft.identities.get(subject) : undefined;
  const first = previous.clause.index - (leads(previous) && !strictly ? 0 : SUBJECT_MEMORY);
  return findOthers(repeat, first, draft).some((other) => {
    if (!couldMean(pronoun, other) || (excluded && draft.identities.get(other) === excluded)) return false;
    if (strictly || (other.part === 'subject' && other.start >= previous.end)) return true;
    if (!isPeer(other, phrase) || isSetting(other)) return false;
    if (other.end <= previous.start) return other.part === 'subject' && !leads(previous);
    return other.shape === 'name' || other.chained > 0.5 || !!argumentFunction(other);
  });
}
