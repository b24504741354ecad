import { Locale } from 'opencc-js/t2cn';
import { append } from '../../core/index.ts';

/** Regional spellings that OpenCC's main table leaves alone. */
const VARIANTS = '妳 你|牠 它|祂 他|著 着|衞 卫|綫 线|枱 台|粧 妆|裡 里|麽 么|簷 檐|痺 痹';

/** Words in which 著 is not the aspect marker 着, in either script. */
const WORDS_WITH_ZHU =
  '著名 著作 著称 著者 著述 著有 显著 名著 土著 原著 巨著 专著 编著 论著 卓著 昭著 所著 合著 译著 遗著';

/** Characters that the tables convert, but that simplified text uses too. */
const IN_BOTH_SCRIPTS = new Set('著乾夥瞭藉徵麽於');

/** Characters that others are simplified to, but that traditional text uses too. */
const ALSO_TRADITIONAL = new Set(
  '后里面干只台几才云系制表出家回同合向了千注志布周板松谷范准别卷征托游借困致余冲折克秋伙占划丑斗岳朴采咸郁御愿症吃群床峰秘它你他着',
);

interface Phrase {
  readonly from: readonly string[];
  readonly to: readonly string[];
}

interface Tables {
  readonly characters: ReadonlyMap<string, string>;
  /** Exceptions to `characters`, by first character, longest first. */
  readonly phrases: ReadonlyMap<string, readonly Phrase[]>;
  readonly simplifiedOnly: ReadonlySet<string>;
}

/** Built on first use, so that a request without text never pays for them. */
let tables: Tables | undefined;

function buildTables(): Tables {
  const characters = new Map<string, string>();
  const exceptions = WORDS_WITH_ZHU.split(' ').map((word) => [word, word]);
  for (const table of [...Locale.to.cn.flat(), VARIANTS]) {
    const entries = typeof table === 'string' ? table.split('|').map((entry) => entry.split(' ')) : table;
    for (const [from, to] of entries) {
      if ([...from].length === 1) characters.set(from, to);
      else if (!from.includes('著')) exceptions.push([from, to]);
    }
  }

  const phrases = new Map<string, Phrase[]>();
  for (const [source, target] of exceptions.sort((a, b) => b[0].length - a[0].length)) {
    const to = [...target];
    const original = [...source];
    const plain = original.map((character) => characters.get(character) ?? character);
    if (plain.length !== to.length || plain.join('') === target) continue;
    // A character that the phrase protects must be there as written; the others match in either script.
    const from = plain.map((character, at) => (character === to[at] ? character : original[at]));
    append(phrases, plain[0], { from, to });
  }
  const simplified = [...characters.values()].filter((point) => !ALSO_TRADITIONAL.has(point) && !characters.has(point));
  return { characters, phrases, simplifiedOnly: new Set(simplified) };
}

/** Converts code points to simplified script one for one, so that offsets survive. */
export function simplify(points: readonly string[]): string[] {
  tables ??= buildTables();
  const { characters, phrases } = tables;
  const result = points.map((point) => characters.get(point) ?? point);
  for (let at = 0; at < result.length; at++) {
    const phrase = phrases
      .get(result[at])
      ?.find(({ from }) =>
        from.every((point, offset) => point === result[at + offset] || point === points[at + offset]),
      );
    if (!phrase) continue;
    for (const [offset, point] of phrase.to.entries()) result[at + offset] = point;
    at += phrase.to.length - 1;
  }
  return result;
}

/** Whether more of the text's characters belong to traditional script alone than to simplified script alone. */
export function isTraditional(text: string): boolean {
  tables ??= buildTables();
  const { characters, simplifiedOnly } = tables;
  let balance = 0;
  for (const point of text) {
    if (simplifiedOnly.has(point)) balance--;
    else if (!IN_BOTH_SCRIPTS.has(point) && (characters.get(point) ?? point) !== point) balance++;
  }
  return balance > 0;
}
