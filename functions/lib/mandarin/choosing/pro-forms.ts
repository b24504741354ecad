// The words that can stand for a name: a pronoun, 其, or 该 with the kind of thing.
import {
  type Doc,
  type Gender,
  isReflexive,
  lookUpIn,
  membershipTest,
  type Phrase,
  type Profile,
  pronounProfile,
  textAt,
} from '../doc/index.ts';
import { isParticipant } from '../linking/index.ts';
import { predicateNoun } from '../mentions/index.ts';
import { chinesePronoun } from '../output/index.ts';
import type { Identity } from './identity.ts';

/** The encoder's class is believed only where one of these bears it out, since a name alone tells no gender. */
const GENDERED: Readonly<Record<Gender, RegExp>> = {
  male: /[父爸爹哥弟兄叔伯舅爷男]|[儿孙侄王太小]子$|先生|丈夫|老公|少年|国王|皇帝|新郎|小伙|老头|外公|[姐妹]夫|和尚/u,
  female: /[母妈娘姐妹姊姨婶姑奶婆嫂女妇妻媳]|太太|夫人|公主|[王皇太]后|姥姥/u,
};

/** What 该 takes for a name with one of these endings: so many of its last characters, or another word. */
const kindByEnding = lookUpIn<number | string>([
  ['校', '大学 中学 小学 学校'],
  [
    1,
    '银行 医院 学院 研究院 法院 研究所 博物馆 图书馆 协会 委员会 基金会 出版社 厂 队 局 站 省 市 县 镇 村 区 州 岛 寺 桥 线 党',
  ],
  [2, '公司 集团 企业 组织 机构 酒店 机场 公园 乐团 剧团 平台 系统 项目'],
  [3, '俱乐部'],
]);

const isWrittenStyle = membershipTest('其 该 于 之 亦 及 以及 位于 因而 此后 曾 均');

export interface ProForm {
  readonly words: string;
  /** What a reader can tell of the referent from those words. */
  readonly profile: Profile;
}

function statedGender({ form, words, profile, head, cast }: Phrase): Gender | undefined {
  const { gender, guessed } = profile;
  if (!gender || guessed) return undefined;
  const own = words.slice(words.lastIndexOf('的') + 1) + (predicateNoun(head)?.form ?? '');
  return form === 'PRONOUN' || cast?.gender === gender.toUpperCase() || GENDERED[gender].test(own) ? gender : undefined;
}

/** The kind of thing that a name's ending tells, as the text spells it. */
function findKind({ words, end, profile }: Phrase, { points }: Doc): { ending: string; kind: string } | undefined {
  if (profile.animacy === 'human' || profile.animacy === 'animal') return undefined;
  for (const length of [3, 2, 1]) {
    const ending = words.slice(-length);
    const kind = words.length - length >= 2 ? kindByEnding(ending) : undefined;
    if (kind) return { ending, kind: typeof kind === 'string' ? kind : textAt(points, { start: end - kind, end }) };
  }
  return undefined;
}

/** The pronoun for an entity, if the draft or the cast leaves no doubt of it. */
export function findPronoun({ phrases }: Identity, doc: Doc): ProForm | undefined {
  const spell = (profile: Profile): ProForm => {
    const words = chinesePronoun(profile, doc.traditional);
    return { words, profile: pronounProfile(chinesePronoun(profile, false)) ?? profile };
  };
  const pronouns = phrases.filter(
    ({ form, profile, words }) => form === 'PRONOUN' && profile.number && !isReflexive(words),
  );
  const genders = new Set(phrases.flatMap((phrase) => statedGender(phrase) ?? []));
  if (genders.size > 1 || pronouns.some(({ words }) => words !== pronouns[0].words)) return undefined;
  if (pronouns.length > 0) return { words: textAt(doc.points, pronouns[0]), profile: pronouns[0].profile };

  const [first] = phrases;
  const { animacy, number } = first.profile;
  const [gender] = genders;
  if (first.profile.person < 3 || !animacy) return undefined;
  if (animacy === 'human')
    return number === 'plural' || gender
      ? spell({ person: 3, animacy, number: number ?? 'singular', gender })
      : undefined;
  // A name that is taken for a thing's may well be a person's.
  const isThing =
    first.shape !== 'name' || first.cast?.gender === 'NEUTER' || first.words[0] === '《' || findKind(first, doc);
  return isThing && phrases.every(({ profile }) => profile.animacy !== 'human')
    ? spell(first.shape === 'name' ? { ...first.profile, number: 'singular' } : first.profile)
    : undefined;
}

/** 该公司 for 华星公司, with the ending that any rival would share. */
export function findShortNoun(phrase: Phrase, doc: Doc): { words: string; endings: string[] } | undefined {
  const found =
    phrase.shape !== 'indefinite' &&
    !phrase.words.includes('的') &&
    !/^[这那该本]/u.test(phrase.words) &&
    findKind(phrase, doc);
  if (!found || isSpoken(phrase, doc)) return undefined;
  const isNamed =
    phrase.shape === 'name' || phrase.clause.tokens.some(({ tag, start }) => tag === 'PROPN' && start === phrase.start);
  return isNamed
    ? { words: (doc.traditional ? '該' : '该') + found.kind, endings: [found.ending, found.kind] }
    : undefined;
}

/** Whether a writer would put 其 for this possessor: in written style, which a named institution also signals. */
export function suitsQi(phrase: Phrase, doc: Doc): boolean {
  return !isSpoken(phrase, doc) && (isWritten(phrase, doc) || !!findKind(phrase, doc));
}

/** Near a date or a word of written style. */
export function isWritten(phrase: Phrase, doc: Doc): boolean {
  return nearClauses(phrase, doc).some(({ tokens }) =>
    tokens.some(({ form }) => isWrittenStyle(form) || /^\d{4}/u.test(form)),
  );
}

function nearClauses({ clause }: Phrase, { clauses }: Doc): Doc['clauses'] {
  return clauses.slice(Math.max(0, clause.index - 4), clause.index + 2);
}

/** In speech, or near an 我 or 你 of the same voice. */
export function isSpoken(phrase: Phrase, doc: Doc): boolean {
  const { voice, quote } = phrase.clause;
  const isPersonal = nearClauses(phrase, doc).some((near) => near.voice === voice && near.mentions.some(isParticipant));
  return quote > 0 || !!voice.turn || isPersonal;
}
