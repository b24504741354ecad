import { contains, type Phrase, spellWords, type Token } from '../doc/index.ts';

/** What makes a familiar name of a surname or a given name: 老何, 小兰, 阿兰. */
const FAMILIAR = /^[老小阿](.)$/u;
const TITLED = /^.(?:老师|先生|女士|小姐|太太|医生|教授|经理|师傅|老板|[总哥姐叔姨婶伯])$/u;
/** What stands before a title and is no surname: 女医生, 总经理. */
const DESCRIBES = /^[男女老小大好新副总名前原这那该本各我你他她]/u;
const HAN_NAME = /^\p{Script=Han}{2,4}$/u;
const LABELS = /[A-Za-z]+|\d+|第[一二三四五六七八九十]+|[一二三四五六七八九十]+号|^[甲乙丙丁]|[甲乙丙丁]$/gu;
/** How many bearers of one short name are remembered. */
const MAX_NAMESAKES = 6;

/** A person's name, without the titles before it. */
export interface PersonName {
  readonly words: string;
  /** A surname and a given name, with no title after them. */
  readonly isFull: boolean;
  /** The parts by which a full name is shortened, or the one part that a short name has. */
  readonly parts: readonly string[];
}

function isNameWord({ tag, noun }: Token): boolean {
  return noun
    ? noun.isName || (tag === 'PROPN' && ['person', 'male', 'female'].includes(noun.nounClass))
    : tag === 'PROPN';
}

export function personName(phrase: Phrase): PersonName | undefined {
  if (phrase.form !== 'NOUN' || phrase.profile.animacy !== 'human' || phrase.profile.number === 'plural')
    return undefined;
  const tokens = phrase.clause.tokens.filter((token) => contains(phrase, token));
  const own = tokens.slice(tokens.findLastIndex(({ form }) => form === '的') + 1);
  const spelled = spellWords(own);
  if (spelled.length === 3 && TITLED.test(spelled) && !DESCRIBES.test(spelled))
    return { words: spelled, isFull: false, parts: [spelled[0]] };
  const last = own.findLastIndex(isNameWord);
  // The A of 患者A is a label.
  if (last < 0 || /^[A-Za-z\d甲乙丙丁]$|^\d+$/u.test(own[last].form)) return undefined;
  let first = last;
  const joins = (token?: Token): boolean =>
    !!token &&
    (token.form === '·' ||
      (isNameWord(token) && (token.form.length === 1 || own[first].form.length === 1 || own[first].form === '·')));
  while (joins(own[first - 1])) first--;
  const [name, words] = [spellWords(own.slice(first, last + 1)), spellWords(own.slice(first))];
  const familiar = FAMILIAR.exec(name)?.[1];
  if (familiar) return { words, isFull: false, parts: [familiar] };
  if (name.includes('·')) return { words: name, isFull: true, parts: name.split('·').filter(Boolean) };
  // 何老师 may be one word, which then has the class of its title.
  const title = own[last].noun?.isName === false || TITLED.test(name);
  if (name.length === 1 || (title && HAN_NAME.test(name) && name.length < 4))
    return { words, isFull: false, parts: [name[0]] };
  if (!HAN_NAME.test(name)) return { words: name, isFull: true, parts: name.length > 4 ? [name] : [] };
  const given = name.slice(-2);
  return {
    words: name,
    isFull: true,
    parts: [name[0], name.slice(-1), ...(name.length > 2 ? [given] : [given[1].repeat(2)])],
  };
}

/** Whether one name may be a shorter form of the other. */
export function areAliases(a: PersonName, b: PersonName): boolean {
  const shortens = (short: PersonName, full: PersonName): boolean =>
    short.isFull ? full.isFull && full.parts.includes(short.words) : full.parts.includes(short.parts[0]);
  return a.words === b.words || shortens(a, b) || shortens(b, a);
}

/** A thing's short name starts as its full one does (北大, 北京大学), or with a later part of it (故宫, 北京故宫). */
export function areUnrelatedNames(a: string, b: string): boolean {
  const start = (name: string): string => [...name.replace(/^.*的|\p{P}/gu, '')][0] ?? '';
  const areInOneScript = /^[A-Za-z]/u.test(a) === /^[A-Za-z]/u.test(b);
  return areInOneScript && !a.includes(start(b)) && !b.includes(start(a));
}

/** Whether two phrases carry numbers or letters that differ: 患者A and 患者B, 1号线 and 2号线. */
export function haveOtherLabels(a: Phrase, b: Phrase): boolean {
  const [first, second] = [a, b].map(({ words }) => words.toLowerCase().match(LABELS) ?? ([] as string[]));
  return (
    first.length > 0 &&
    second.length > 0 &&
    !first.every((label) => second.includes(label)) &&
    !second.every((label) => first.includes(label))
  );
}

/** Finds those who may bear a name, however long ago they were named. */
export class NameIndex<Bearer> {
  readonly #byPart = new Map<string, { name: PersonName; bearer: Bearer }[]>();

  add(phrase: Phrase, bearer: Bearer): void {
    const name = personName(phrase);
    for (const part of name ? [name.words, ...name.parts] : []) {
      const others = (this.#byPart.get(part) ?? []).filter((entry) => entry.name.words !== name?.words);
      if (name) this.#byPart.set(part, [{ name, bearer }, ...others].slice(0, MAX_NAMESAKES));
    }
  }

  /** Latest first within each part of the name. */
  bearers(name: PersonName): Bearer[] {
    const entries = [name.words, ...name.parts].flatMap((part) => this.#byPart.get(part) ?? []);
    return [...new Set(entries.filter((entry) => areAliases(name, entry.name)).map(({ bearer }) => bearer))];
  }
}
