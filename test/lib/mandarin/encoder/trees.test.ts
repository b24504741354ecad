import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { bestTree } from '../../../../functions/lib/mandarin/encoder/eisner.ts';
import { readDoc, textSource } from '../../../../functions/lib/mandarin/index.ts';
import { encoder } from '../../../support/encoder.ts';
import { argumentsOf, expectTree } from '../sources/trees.ts';

const parseText = (text) => readDoc(encoder, textSource(text));
const shapeOf = async (text) =>
  (await parseText(text)).sentences.map(({ words }) =>
    words.map(({ form, tag, head, relation }) => [form, tag, head, relation]),
  );

describe('the trees of a text', () => {
  it.each([
    ['约翰生病，已经回家了。', 'nsubj(生病,约翰)'],
    ['老张到了美国以后，交了很多朋友。', 'nsubj(到,老张) obj(到,美国) obj(交,朋友)'],
    ['老张娶了个女人，很会做菜。', 'nsubj(娶,老张) obj(娶,女人)'],
    ['小芳买了一本书，它很厚。', 'nsubj(买,小芳) obj(买,书) nsubj(厚,它)'],
    ['林涛关上门，想了想，又坐下了。', 'nsubj(关上,林涛) obj(关上,门)'],
    ['“我不去了。”小王说。他累了。', 'nsubj(去,我) nsubj(说,小王) nsubj(累,他)'],
    ['姐姐把面包吃了。', 'nsubj(吃,姐姐) obl:patient(吃,面包)'],
    ['小狗被邻居带走了。', 'nsubj:pass(带走,小狗) obl:agent(带走,邻居)'],
    ['我舅舅是律师，有两个孩子。', 'nsubj(是,舅舅) obj(是,律师) obj(有,孩子)'],
    ['经理让他去机场接朋友。', 'nsubj(让,经理) obj(让,他) obj(去,机场) obj(接,朋友)'],
    ['昨天在公园里，哥哥和妹妹看见了一只松鼠。', 'nsubj(看见,哥哥) obj(看见,松鼠)'],
    ['下雨了，快走吧。', ''],
    ['Alice买了一台MacBook，她很高兴。', 'nsubj(买,Alice) obj(买,MacBook) nsubj(高兴,她)'],
  ])('finds the arguments in %s', async (text, expected) => {
    expect(argumentsOf(await parseText(text)).join(' ')).toBe(expected);
  });

  it.each([
    ['traditional script', '小李買了一輛車，開著它回家。媽媽說：「真漂亮！」'],
    ['mixed script', '小李買了一辆车，开著它回家。媽媽说：“真漂亮！”'],
    ['ASCII punctuation', '小李买了一辆车, 开着它回家. 妈妈说: "真漂亮!"'],
    ['spaces between words', ' 小李 买 了 一 辆 车 ， 开 着 它 回家 。 妈妈 说 ： “ 真 漂亮 ！ ” '],
    ['emoji', '😀小李买了一辆车🚗，开着它回家。👩🏽‍🦱妈妈说：“真漂亮❤️！”'],
  ])('gives the same trees for %s', async (_, text) => {
    expect(await shapeOf(text)).toEqual(await shapeOf('小李买了一辆车，开着它回家。妈妈说：“真漂亮！”'));
  });

  it.each([
    ['标题\r\n\r\n他昨天在街角那家新开的书店里买了\r\n一本书。', ['标题', '他昨天在街角那家新开的书店里买了一本书。']],
    ['我回来了\n你吃了吗', ['我回来了', '你吃了吗']],
  ])('reads through a wrapped line, and stops at any other: %j', async (text, expected) => {
    const { sentences } = await parseText(text);
    expect(sentences.map(({ words }) => words.map(({ form }) => form).join(''))).toEqual(expected);
  });

  it('counts offsets in code points of the text as sent', async () => {
    const [{ words }] = (await parseText('😀小李來了，他很高興。')).sentences;
    expect(words.find(({ form }) => form === '他')).toMatchObject({ start: 6, end: 7 });
    expect(words.find(({ form }) => form === '高兴')).toMatchObject({ start: 8, end: 10 });
  });

  it('keeps numbers, addresses and foreign words whole', async () => {
    const [{ words }] = (await parseText('他在New York用Node.js赚了3.5%，见https://example.com/a')).sentences;
    expect(words.map(({ form }) => form)).toEqual(
      expect.arrayContaining(['New', 'York', 'Node.js', '3.5%', 'https://example.com/a']),
    );
  });

  it.each(['', ' \n', '😀', '。。。', 'Hello, world.', '\ud800'])('finds no sentence in %j', async (text) => {
    expect((await parseText(text)).sentences).toEqual([]);
  });

  it.each(['他买了一本书', '“', '(他', '𠮷', '他a1'])(
    'covers a text of many windows, made of %s alone',
    async (piece) => {
      const text = `${piece.repeat(Math.floor(900 / [...piece].length))}书`;
      expect((await parseText(text)).sentences.at(-1).end).toBe([...text].length);
    },
  );

  it('gives any text well-formed trees that hold every Chinese character once', async () => {
    const unit = fc.oneof(
      fc.constantFrom(...'他的了是把被说小王书頭𠮷，。“”"（）·%./ \nA3'),
      fc.string({ unit: 'binary', maxLength: 1 }),
    );
    const han = (text) => text.match(/[\u4e00-\u9fff𠮷]/gu) ?? [];
    await fc.assert(
      fc.asyncProperty(fc.string({ unit, maxLength: 60, size: 'max' }), async (text) => {
        const { sentences, points } = await parseText(text);
        for (const { words } of sentences) expectTree(words);
        const covered = sentences.flatMap(({ words }) => words.flatMap(({ start, end }) => points.slice(start, end)));
        expect(han(covered.join(''))).toEqual(han(text));
      }),
      { seed: 1992, numRuns: 80 },
    );
  });
});

describe('bestTree', () => {
  const isProjectiveTree = (heads) => {
    const reaches = (word, above, steps = heads.length) =>
      word === above || (word >= 0 && steps > 0 && reaches(heads[word], above, steps - 1));
    const spansItsOwn = (head, word) =>
      head < 0 || heads.every((_, at) => (at - word) * (at - head) >= 0 || reaches(at, head));
    return (
      heads.filter((head) => head < 0).length === 1 &&
      heads.every((head, word) => reaches(word, -1) && spansItsOwn(head, word))
    );
  };

  it('scores as high as the best of all projective trees', () => {
    const size = 4;
    const all = Array.from({ length: (size + 1) ** size }, (_, code) =>
      [...code.toString(size + 1).padStart(size, '0')].map((digit) => digit - 1),
    ).filter(isProjectiveTree);
    const row = fc.array(fc.integer({ min: -9, max: 9 }), { minLength: size + 1, maxLength: size + 1 });
    fc.assert(
      fc.property(fc.array(row, { minLength: size, maxLength: size }), (arcs) => {
        const score = (heads) => heads.reduce((sum, head, word) => sum + arcs[word].at(head), 0);
        expect(isProjectiveTree(bestTree(arcs))).toBe(true);
        expect(score(bestTree(arcs))).toBe(Math.max(...all.map(score)));
      }),
      { seed: 1996 },
    );
  });
});
