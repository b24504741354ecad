import { lookUpIn, membershipTest } from './word-table.ts';

export type Boundary = 'start' | 'comma' | 'semicolon' | 'colon' | 'sentence';

export const lookUpBoundary = lookUpIn<Boundary>([
  ['comma', '， — … ~'],
  ['semicolon', '；'],
  ['colon', '： ∶'],
  ['sentence', '。 ！ ？'],
]);

/** Nothing between these marks is a clause of the text. */
export const CLOSING_BRACKETS: ReadonlyMap<string, string> = new Map([
  ['《', '》'],
  ['〈', '〉'],
  ['（', '）'],
  ['【', '】'],
]);

export type Connection = 'condition' | 'cause' | 'concession' | 'time' | 'result' | 'contrast' | 'addition' | 'sequel';

/** Connectives that make their clause subordinate. */
export const lookUpSubordinator = lookUpIn<Connection>([
  ['condition', '如果 要是 假如 假若 假使 倘若 若 若是 如 万一 只要 只有 除非 一旦 无论 不管 不论 既然 与其'],
  ['cause', '因为 由于 因 为了 之所以'],
  ['concession', '虽然 虽 虽说 尽管 即使 即便 就算 哪怕 纵然 固然'],
  ['time', '当 每当 正当 等 等到 直到 自从 自 趁 待'],
]);

export const lookUpCoordinator = lookUpIn<Connection>([
  ['result', '所以 因此 因而 于是 从而 那么 结果 以致 以至于 以便 以免 免得 否则 不然 要不然 可见'],
  ['contrast', '但 但是 可 可是 不过 然而 却 而 只是 反而 而是 其实 倒 幸亏 幸好 可惜 反正'],
  ['addition', '并 并且 而且 且 也 还 又 甚至 同时 此外 另外 况且 何况 或者 或 不但 不仅 既'],
  ['sequel', '就 便 才 再 然后 接着 随后 后来 最后 随即 终于'],
]);

/** Connectives that a subject follows. It comes before the others (却, 就, 也), which are adverbs. */
export const precedesSubject = membershipTest(`
如果 要是 假如 假若 假使 倘若 若 若是 万一 只要 除非 一旦 无论 不管 不论 既然 因为 由于 虽然 虽说 尽管 即使 即便 就算
哪怕 当 每当 正当 等到 直到 自从 所以 因此 因而 于是 那么 结果 以致 以至于 以便 以免 免得 否则 不然 要不然 可见 但 但是
可是 不过 然而 而 其实 幸亏 幸好 可惜 反正 并且 而且 同时 此外 另外 况且 何况 或者 然后 接着 随后 后来 最后`);

/** Words that end a clause of time or condition. */
export const endsSubordinateClause = membershipTest('时 时候 后 以后 之后 前 以前 之前 以来 的话 期间 之际 之余');

/** Clauses that are complete as they stand, and take no subject. */
export const isFormula = membershipTest(`
再见 不客气 晚安 早安 拜拜 你好 您好 好 好的 对 是 是的 行 比如说 比如 例如 也就是说 换句话说 总之 总的来说 一般来说 据说 据悉`);

/** No subject can stand on either side of these words, most of which join a predicate to the one before. */
export const sharesSubject = membershipTest('请 并 且 及 以及 或 以 而 而非 从而 进而 继而 转而 以期 用以 借以');

/** A phrase that starts so stands for no one in particular, and cannot be repeated. */
export const isQuantified = (words: string): boolean =>
  /^(?:每|各[个位]|任何|所有|没有?人|无人|有人|有的|谁|人人|凡是?)/.test(words);

/** The few predicates that state their subject's gender. */
export const genderByPredicate = lookUpIn<'male' | 'female'>([
  ['female', '怀孕 有孕 分娩 临盆 流产 坐月子 哺乳 嫁 嫁给 出嫁 改嫁 守寡'],
  ['male', '娶 迎娶 娶妻 续弦 纳妾 入赘'],
]);

export const isPassiveMarker = membershipTest('被 遭 受');
export const isDisposalMarker = membershipTest('把 将');
export const isDemonstrative = (word: string): boolean => /^(?:[这那该此]|本$|上述$)/.test(word);

const CLASSIFIERS =
  '个位名只条张本件把辆台座间家所棵朵颗粒块片根支枝双对副套份封篇首部幅场顿杯碗瓶盘盒袋包箱桶群批种类项门节段句层头匹架艘栋盏顶束串堆笔道款枚股阵扇壶锅排则起处尊面柄';
const ARTICLE = new RegExp(
  `^(?:(?:有?(?<count>[一两二三四五六七八九十几多数]+|[0-9]+)|有(?=个|位)|(?=个))(?<classifier>[${CLASSIFIERS}])|一些|有些|很多|许多|不少|好多|好些|大量|某些)(?=.)`,
  'u',
);

/** The words that make a phrase indefinite, such as 一本 and 许多, if it starts with some. */
export function readArticle(words: string): { length: number; classifier?: string; plural: boolean } | undefined {
  const match = ARTICLE.exec(words);
  const { count = '一', classifier } = match?.groups ?? {};
  return match ? { length: match[0].length, classifier, plural: !classifier || !/^[一1]$/u.test(count) } : undefined;
}

export const isPluralWord = (word: string): boolean =>
  /[些多几群批们俩各众两二三四五六七八九十百千万2-9]|1\d|^[一这那]?对$|所有|不少|大量/.test(word);
export const isReflexive = membershipTest('自己 自身 本身 本人 彼此 互相');
export const isQuestionWord = membershipTest('吗 呢 什么 怎么 怎么样 哪 哪儿 哪里 为什么 是不是 要不要 有没有 能不能');
export const isCommandWord = membershipTest('请 别 不要 快 赶紧 记得 记住 麻烦 不用 不许 千万 务必 勿 吧');

/** Words that show the subject to have a will. */
export const showsVolition = membershipTest(`
想 敢 愿 愿意 肯 打算 决定 希望 只好 连忙 急忙 赶紧 赶忙 故意 特意 亲自 悄悄 偷偷 忍不住 不禁 仔细 认真 努力 拼命 顺便`);

/** Words of ability, degree and habit. */
export const showsQuality = membershipTest('会 能 很 非常 特别 十分 挺 真 可 都 得 整天 总是 今年');

export type Role = 'agent' | 'theme' | 'experiencer' | 'goal' | 'location' | 'possessor' | 'arg' | 'pred';

/** The role that a preposition gives its object. */
export const roleAfter = lookUpIn<Role>([
  ['theme', '把 将 连 用 以 关于 对于'],
  ['agent', '被 由'],
  ['location', '在 从 于 自 沿 沿着 顺着 离'],
  ['goal', '给 向 对 到 往 朝 为 替 跟 和 同 与 比 帮'],
]);

/** Verbs whose object is the subject of the next verb (让他去). */
export const isPivotVerb = membershipTest('让 叫 使 令 请 派 劝 逼 催 要求 命令 鼓励 允许 邀请 使得 帮 帮助');

/** Words after a verb that its object follows (递给他, 看了看它). */
export const precedesObject = membershipTest('了 着 过 给 到 在 向 成 住 完 见 上 好 掉 开');

export const isLocalizer = membershipTest(
  '上 下 里 中 内 外 前 后 旁 边 间 时 来 上面 下面 里面 外面 前面 后面 旁边 之间 之中 之下 之后 之前 以后 以前 以来 时候 方面 期间',
);

/** Places on or near a person, whose owner goes unsaid: 心里, 脸上, 浑身. */
export const isPersonalPlace = (word: string): boolean =>
  /^(?:[心手脸眼身嘴头脚背肩怀脑耳口腰面][里中上下前边头底间旁后]|[浑全满双两][身脸头手眼脚腿]|脑子里|眼睛里)$/.test(
    word,
  );
