// The lighter ways to write a mention that grammar allows and that no rival contests.
import {
  type AnaphorForm,
  type Clause,
  classAnimacy,
  isAnimate,
  membershipTest,
  type Phrase,
  type Replacement,
} from '../doc/index.ts';
import { isParticipant } from '../linking/index.ts';
import { argumentFunction, classifyPredicate } from '../mentions/index.ts';
import { findOwned, needsWord } from './form-features.ts';
import { isTime, neighbours, takesName } from './positions.ts';
import { findPronoun, findShortNoun, isSpoken, isWritten, suitsQi } from './pro-forms.ts';
import {
  contestsPronoun,
  contestsZero,
  type Draft,
  findOthers,
  isBeing,
  isWithinReach,
  type Repeat,
  wouldPointAhead,
} from './rivals.ts';

export interface Wording extends Replacement {
  readonly form: AnaphorForm;
  /** The subject of its own clause is its referent, so grammar says whom it means and the noun cannot well stay. */
  readonly isBound?: boolean;
}

const HAN = /\p{Script=Han}/u;
const joinsNouns = membershipTest('、 及 以及 或 或者 等 等人 自己 本人 自身 本身 一家 一行 二人 两人');
const isTogether = membershipTest('一起 一同 一道 共同');
/** Under these, 自己 or a zero would speak of everyone: 只有小王以为自己会赢. */
const isFocusWord = membershipTest('只有 只 连 就连 唯有 唯独 除了');
/** A clause like this borrows the predicate before it, and a bound form would change owners with it. */
const ELLIPSIS = /也(?:是|一样|这样|这么|那么|如此|.{1,3}了$)/u;
const KIN = /[爸妈哥姐弟妹爷奶叔父母兄妻友]|^(?:儿子|女儿|丈夫|孩子|家人|老婆|老公)$/u;
/** People have these too, but a reader must notice that their owner is missing. */
const ATTRIBUTES = ['abstract', 'text', 'event'];
const FINAL_PARTICLES = /^[了吗吧呢啊]*$/u;
/** How many clauses back another thing of its kind rules out 该公司. */
const KIND_MEMORY = 8;

/** Whether a mention is a plain argument or possessor: not in a list, in brackets, or named as a word. */
function isPlainlyUsed({ phrase, gap }: Repeat, { doc }: Draft): boolean {
  const [before, after] = neighbours(phrase);
  const role = gap.scores.function;
  if (phrase.clause.block.kind === 'label' || joinsNouns(before?.form ?? '') || joinsNouns(after?.form ?? ''))
    return false;
  if (phrase.clause.question && [before?.form, after?.form].includes('还是')) return false;
  if (role === 'POSSESSOR') return !!findOwned(gap) && /[\p{Script=Han}《]/u.test(doc.points[gap.end] ?? '');
  if (!gap.verb || after?.form === '的') return false;
  if (gap.part === 'subject' && before?.form !== '和') return /[\p{Script=Han}\d]/u.test(doc.points[phrase.end] ?? '');
  if (after?.tag === 'CCONJ' || (before?.tag === 'CCONJ' && before.index > 0)) return false;
  if (role === 'SUBJECT') return HAN.test(doc.points[phrase.end] ?? '');
  const isModified =
    !!after && (after.form === '（' || (phrase.part === 'oblique' && phrase.profile.animacy !== 'human'));
  return (
    HAN.test(doc.points[phrase.start - 1] ?? '') &&
    !takesName(gap.verb.form) &&
    !takesName(before?.form ?? '') &&
    !isModified
  );
}

/** Whether the referent is the subject of the mention's own clause, and nobody stands between the two. */
function isBound(repeat: Repeat, draft: Draft): boolean {
  const { phrase, identity, gap } = repeat;
  const { subject, index } = phrase.clause;
  if (gap.part === 'subject' || gap.part === 'owner' || !isAnimate(phrase.profile)) return false;
  if (!subject || subject.end > phrase.start || draft.identities.get(subject) !== identity) return false;
  // An owner counts as the subject before an attribute (他的艺名), but binds nothing.
  if (draft.doc.points[subject.end] === '的') return false;
  const isSubjectLike = ({ part }: Phrase): boolean => part === 'subject' || part === 'embedded' || part === 'pivot';
  return !findOthers(repeat, index, draft).some(isSubjectLike);
}

function bindsSafely({ clause }: Phrase, clauses: readonly Clause[]): boolean {
  const next = clauses[clause.index + 1]?.tokens.map(({ form }) => form).join('') ?? '';
  return !clause.tokens.some(({ form }) => isFocusWord(form)) && !ELLIPSIS.test(next);
}

/** Parts, feelings, clothes and kin have an owner whether or not one is named. A car may be anyone's. */
function isInalienable({ phrase, gap }: Repeat, { doc }: Draft): boolean {
  const { form = '', noun } = findOwned(gap) ?? {};
  // A bare 妈妈 is the speaker's or the narrator's, unless the clause has named another or the style has no narrator.
  const isImpersonal = !isSpoken(phrase, doc) && (gap.part !== 'owner' || isWritten(phrase, doc));
  if (noun && classAnimacy(noun.nounClass) === 'human')
    return KIN.test(form) && (phrase.profile.person === 1 || isImpersonal);
  return ['body', 'trait', 'clothing'].includes(noun?.nounClass ?? '');
}

function boundWordings(repeat: Repeat, draft: Draft): Wording[] {
  const { phrase, gap } = repeat;
  const role = gap.scores.function;
  // 人帮人 and 他打了他 are about two people.
  const isOne = phrase.shape === 'name' || isParticipant(phrase) || role !== 'OBJECT';
  if (!isOne) return [];
  const isAlone = !findOthers(repeat, phrase.clause.index, draft).some(({ profile }) => profile.animacy === 'human');
  const isReported =
    role === 'SUBJECT' && ['speech', 'cognition'].includes(classifyPredicate(phrase.clause.predicate) ?? '');
  const drops =
    isAlone &&
    (role === 'POSSESSOR'
      ? gap.end > phrase.end && isInalienable(repeat, draft)
      : isReported && opensPredicate(phrase));
  const wordings: Wording[] = [];
  if (drops) wordings.push({ form: 'ZERO', span: gap, replacement: '', isBound: role === 'POSSESSOR' });
  if (phrase.form === 'NOUN') wordings.push({ form: 'PRONOUN', span: phrase, replacement: '自己', isBound: true });
  return wordings;
}

/** Whether what follows a subject can open a clause without it. */
function opensPredicate(phrase: Phrase): boolean {
  const [before, after] = neighbours(phrase);
  if (!after || before?.tag === 'ADP' || isFocusWord(before?.form ?? '') || before?.form === '是') return false;
  if (isTime(after)) return true;
  if (after.tag === 'NUM') return phrase.profile.number !== 'plural';
  // 和 joins two subjects, unless one does something with the other.
  if (after.tag === 'CCONJ') return phrase.clause.tokens.some(({ form }) => isTogether(form));
  return phrase.standing !== 'modifies' && after.tag !== 'PRON' && after.tag !== 'DET';
}

/** Whether grammar and usage allow a zero here, whoever else is about. */
function admitsZero(repeat: Repeat, draft: Draft): boolean {
  const { phrase, previous, gap } = repeat;
  const { clause, profile } = phrase;
  const { doc } = draft;
  if (gap.part === 'object') {
    const isLast = FINAL_PARTICLES.test(doc.points.slice(phrase.end, clause.end).join(''));
    const isGoal = /[到在于往向给]/u.test(neighbours(phrase)[0]?.form.at(-1) ?? '');
    return profile.animacy === 'inanimate' && isLast && !isGoal && !needsWord(gap) && clause !== previous.clause;
  }
  if (clause.block !== previous.clause.block && !clause.voice.turn) return false;
  // A story gives each sentence about a person its subject. Reference works and talk do without.
  const isStory = isBeing(profile) && !isWritten(phrase, doc) && !isSpoken(phrase, doc);
  if (isStory && previous.clause.sentence !== clause.sentence) return false;
  if (gap.scores.function === 'POSSESSOR') {
    const isAttribute = profile.animacy !== 'human' || ATTRIBUTES.includes(findOwned(gap)?.noun?.nounClass ?? '');
    return gap.end > phrase.end && (isAttribute || isInalienable(repeat, draft));
  }
  // Without its subject, a question is put to the listener, and words after a quotation have no speaker.
  const isAddressed = clause.question && isBeing(profile) && profile.person !== 2;
  const followsQuote = clause.quote === 0 && doc.clauses[clause.index - 1]?.quote > 0;
  return opensPredicate(phrase) && !isAddressed && !(followsQuote && classifyPredicate(gap.verb) === 'speech');
}

/** Best first within each form. */
export function findWordings(repeat: Repeat, draft: Draft): Wording[] {
  const { phrase, previous, identity, gap } = repeat;
  const { doc } = draft;
  if (!isPlainlyUsed(repeat, draft) || !isWithinReach(repeat)) return [];
  // Dropping a pronoun settles whom it meant, so there must have been no doubt.
  const isThirdPerson = phrase.form === 'PRONOUN' && !isParticipant(phrase);
  const isRepeated = previous.words === phrase.words;
  if (isThirdPerson && contestsPronoun(repeat, phrase.profile, draft, !isRepeated)) return [];
  const bound = isBound(repeat, draft);
  if ((bound || previous.clause === phrase.clause) && !bindsSafely(phrase, doc.clauses)) return [];
  if (bound) return boundWordings(repeat, draft);

  const canDrop = admitsZero(repeat, draft) && !contestsZero(repeat, draft) && !wouldPointAhead(repeat, draft);
  const wordings: Wording[] = canDrop ? [{ form: 'ZERO', span: gap, replacement: '' }] : [];
  if (
    phrase.form === 'PRONOUN' ||
    (previous.clause === phrase.clause && gap.part === 'object' && argumentFunction(previous))
  )
    return wordings;
  const pronoun = findPronoun(identity, doc);
  const isPersonal = pronoun?.profile.animacy === 'human';
  const kind = pronoun?.profile ?? {
    person: 3,
    animacy: phrase.profile.animacy === 'human' ? 'human' : 'inanimate',
    number: 'singular',
  };
  const isClear = !contestsPronoun(repeat, kind, draft);
  if (isClear && !isPersonal && gap.end > phrase.end && suitsQi(phrase, doc))
    wordings.push({ form: 'PRONOUN', span: gap, replacement: '其' });

  const short = findShortNoun(phrase, doc);
  const isLike = ({ words }: Phrase): boolean => !!short?.endings.some((ending) => words.endsWith(ending));
  if (short && !findOthers(repeat, phrase.clause.index - KIND_MEMORY, draft).some(isLike))
    wordings.push({ form: 'NOUN', span: phrase, replacement: short.words });
  const isPlace = phrase.profile.nounClass === 'place' && gap.part === 'object';
  if (isClear && pronoun && !isPlace) wordings.push({ form: 'PRONOUN', span: phrase, replacement: pronoun.words });
  return wordings;
}
