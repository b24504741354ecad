// Where a phrase stands, by the words beside it. A spelled-out draft is odd Chinese, and its trees are often wrong.
import {
  endsSubordinateClause,
  isNominal,
  isPersonalPlace,
  lookUpCoordinator,
  lookUpSubordinator,
  membershipTest,
  type Part,
  type Phrase,
  type Token,
} from '../doc/index.ts';
import { classifyPredicate } from '../mentions/index.ts';

const LABEL_BEFORE = /[\p{Script=Latin}\p{N}号號·]$/u;
const LABEL_AFTER = /^(?:[\p{Script=Latin}\p{N}甲乙丙丁们們俩倆·]|[一二三四五六七八九十]+[号號])/u;
const AMOUNT = /^\p{N}+[年月日点點时時岁歲多个個]/u;
const TAKE_CLAUSES = ['speech', 'cognition', 'perception', 'emotion', 'causative'];
const isWith = membershipTest('和 与 跟 同');
/** These follow their owner with no 的. */
const isPlaceNear = membershipTest('家 家里 家中 身边 周边 周围 附近 旁边 边上');
const givesRole = membershipTest('是 还是 就是 为 作为 成为 成 当 做 任 担任 出任 升任 当选 获 获得 像 即');
const givesName = membershipTest('叫 名叫 叫做 叫作 称 称为 简称 俗称 通称 又称 名为 原名 又名 改名 更名 命名 取名 姓');

/** Whether what follows a word is a name as such, or what the subject is said to be. */
export function takesName(word: string): boolean {
  return givesRole(word) || givesName(word);
}

export function isTime({ relation, noun, form }: Token): boolean {
  return relation === 'obl:tmod' || noun?.nounClass === 'time' || /^\d.*[年月日岁]$|^[年月日岁]$/u.test(form);
}

export function neighbours({ clause, start, end }: Phrase): [before: Token | undefined, after: Token | undefined] {
  return [clause.tokens.findLast((token) => token.end <= start), clause.tokens.find((token) => token.start >= end)];
}

function endsOpener(token: Token): boolean {
  const { form, tag } = token;
  const isConnective = !!(lookUpSubordinator(form) ?? lookUpCoordinator(form)) && tag !== 'VERB' && form !== '或';
  return isConnective || tag === 'ADV' || isTime(token) || endsSubordinateClause(form) || form === '起';
}

/** Whether a predication starts with the phrase: nothing governs it, and it is in no one's words or thoughts. */
function opens(phrase: Phrase): boolean {
  const [before] = neighbours(phrase);
  const reports = phrase.clause.tokens.some(
    (token) =>
      token.end <= phrase.start && token.tag === 'VERB' && TAKE_CLAUSES.includes(classifyPredicate(token) ?? ''),
  );
  return !before || (endsOpener(before) && !reports && phrase.part !== 'object');
}

/** The first verb after a phrase, in its clause. */
export function verbAfter({ clause, end, verb }: Phrase): Token | undefined {
  if (verb && verb.start >= end) return verb;
  return clause.tokens.find(({ start, tag }) => start >= end && (tag === 'VERB' || tag === 'ADJ'));
}

export function readPart(phrase: Phrase): Part {
  const { part, standing } = phrase;
  const [, after] = neighbours(phrase);
  if (!after) return part === 'bare' && standing === 'governed' ? 'object' : part;
  const isOpening = opens(phrase);
  const owns = after.form === '的' || isPlaceNear(after.form) || (part === 'modifier' && isPersonalPlace(after.form));
  if (owns) return isOpening ? 'owner' : part === 'modifier' && after.form === '的' ? part : 'possessor';
  const precedesVerb =
    (standing !== 'modifies' && standing !== 'alone' && standing !== 'governed') || isWith(after.form);
  return isOpening && precedesVerb && verbAfter(phrase) && part !== 'attribute' ? 'subject' : part;
}

/** Whether a clause is about the phrase. */
export function leads(phrase: Phrase): boolean {
  return ['subject', 'owner', 'bare'].includes(readPart(phrase));
}

/** Where something is, which nobody goes on about: 位于北京. */
export function isSetting({ clause: { tokens }, start, profile, part }: Phrase): boolean {
  const governor = tokens.findLast(({ form, tag, end }) => end <= start && (tag === 'VERB' || /[于在]$/u.test(form)));
  const isArgument = profile.animacy === 'human' || part === 'subject' || part === 'embedded';
  return !isArgument && /[于在]$/u.test(governor?.form ?? '');
}

/** Whether a phrase only says what something is, or asks, and so brings nothing in: 是一名演员, 有什么酒店. */
export function isPredicative(phrase: Phrase): boolean {
  const { part, verb, shape, form, words } = phrase;
  const governor = part === 'object' && verb && verb.end <= phrase.start ? verb.form : '';
  const isRole = givesRole(governor) && shape !== 'name';
  return form === 'NOUN' && (isRole || givesName(governor) || /^(?:什么|啥|哪|谁)/u.test(words));
}

export function hasLabel({ clause, start, end }: Phrase, points: readonly string[]): boolean {
  const after = points.slice(end, Math.min(clause.end, end + 6)).join('');
  return (
    (start > clause.start && LABEL_BEFORE.test(points[start - 1])) || (LABEL_AFTER.test(after) && !AMOUNT.test(after))
  );
}

/** Whether nothing beside a phrase, such as a label or a modifier that the tree missed, narrows what it means. */
export function isWhole(phrase: Phrase, points: readonly string[]): boolean {
  const { clause, start, end } = phrase;
  if (hasLabel(phrase, points) || clause.mentions.some((other) => other.end === end && other.start < start))
    return false;
  const [before] = neighbours(phrase);
  if (!before || endsOpener(before)) return true;
  const modifies = isNominal(before) || ['DET', 'NUM'].includes(before.tag) || before.relation === 'amod';
  return !/[的之、暨]$/u.test(before.form) && (!modifies || phrase.form === 'PRONOUN');
}
