import { classAnimacy, type Doc, isDemonstrative, isQuantified, type Phrase, textAt } from '../doc/index.ts';
import { type Chain, personName } from '../linking/index.ts';
import { ownWords, withoutArticle } from './wording.ts';

export interface Naming {
  /** Absent when the text has only pronouns for it. */
  readonly name: string | undefined;
  /** The name is a proper one, the cast's or a speaker's, and no mere description. */
  readonly isProper: boolean;
  readonly aliases: readonly string[];
  readonly properAliases: readonly string[];
}

const MAX_ALIASES = 20;
/** A description that gives the name: 名叫海月楼的餐馆. */
const CALLED = /(?:名[叫为為]|叫做|^叫)(.{2,})的\p{Script=Han}{1,4}$/u;

/** Words that mean nothing away from their context: 他, 这里, 该公司, 前者. */
export function needsContext(phrase: Phrase): boolean {
  if (phrase.cast || phrase.shape === 'name') return false;
  return (
    phrase.form === 'PRONOUN' ||
    phrase.head.tag === 'PRON' ||
    isDemonstrative(phrase.words) ||
    /^(?:[前后]者|对方|[两二]人)$/u.test(phrase.words)
  );
}

/** 每个学生, or the 人 of 没有人: repeating either would say something else. */
export function isBoundVariable({ words, clause, start }: Phrase): boolean {
  const before = clause.tokens.findLast(({ end }) => end <= start)?.form ?? '';
  return isQuantified(words) || isQuantified(before + words);
}

/** A person's name without the titles before it, as the text spells it. */
function spell(phrase: Phrase, doc: Doc): string {
  const name = personName(phrase);
  const at = name && phrase.end - phrase.start === phrase.words.length ? phrase.words.lastIndexOf(name.words) : -1;
  const title = phrase.clause.tokens.findLast(({ start, end }) => start >= phrase.start && end <= phrase.start + at);
  if (
    name &&
    at >= 0 &&
    (!title || title.form === '的' || (title.noun && classAnimacy(title.noun.nounClass) === 'human'))
  )
    return textAt(doc.points, { start: phrase.start + at, end: phrase.start + at + name.words.length });
  const words = withoutArticle(phrase, doc);
  // 活着这本书 is called 活着.
  return (
    CALLED.exec(words)?.[1] ?? words.replace(/(?<=.{2})(?<![的是在])这[个本部首款家位种座]\p{Script=Han}{1,3}$/u, '')
  );
}

function givesName({ shape, words }: Phrase): boolean {
  return shape === 'name' || CALLED.test(words);
}

/** The fullest name of a chain, and its others. */
export function nameChain(chain: Chain, doc: Doc): Naming {
  const nouns = chain.occurrences.flatMap(({ site }) => (site.form === 'NOUN' && site.head.tag !== 'PRON' ? site : []));
  const distinct = [...new Map(nouns.toReversed().map((noun) => [noun.words, noun])).values()].sort(
    (a, b) => a.start - b.start,
  );
  const rank = (noun: Phrase): number =>
    needsContext(noun) ? 0 : !givesName(noun) ? 1 : personName(noun)?.isFull ? 3 : 2;
  const names = new Set(distinct.flatMap(({ shape, words }) => (shape === 'name' ? words : [])));
  // 最长的黄河 is no fuller a name than 黄河.
  const onlyDescribes = ({ words }: Phrase): boolean => words.includes('的') && names.has(words.replace(/^.*的/u, ''));
  // Of descriptions the first is best, since it introduced the thing. Of names the longest is.
  const [fullest] = distinct
    .filter((noun) => !onlyDescribes(noun))
    .sort((a, b) => rank(b) - rank(a) || (rank(a) > 1 ? spell(b, doc).length - spell(a, doc).length : 0));
  const members = chain.members?.map((member) => nameChain(member, doc).name);
  const joinedName = members?.length && members.every(Boolean) ? members.join('和') : undefined;
  const given = chain.cast?.name ?? chain.speakerName ?? joinedName;
  const name = given ?? (fullest && spell(fullest, doc));
  const others = distinct
    .filter((noun) => !needsContext(noun))
    .map((noun) => (noun.shape === 'indefinite' ? spell(noun, doc) : ownWords(noun, doc)));
  const aliases = new Set([
    ...(chain.cast?.aliases ?? []),
    ...(chain.speakerName ? [chain.speakerName] : []),
    ...others.slice(0, MAX_ALIASES),
  ]);
  const descriptions = new Set(
    distinct.flatMap((noun) => (noun.shape === 'name' || noun.cast ? [] : [spell(noun, doc), ownWords(noun, doc)])),
  );
  return {
    name,
    isProper: !!given || (!!fullest && givesName(fullest)),
    aliases: [...aliases].filter((alias) => alias !== name),
    properAliases: [...aliases].filter((alias) => alias !== name && !descriptions.has(alias)),
  };
}
