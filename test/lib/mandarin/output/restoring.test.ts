import { describe, expect, it } from 'vitest';
import { readDocument, resolve, resolveSource } from '../../../../functions/lib/mandarin/index.ts';
import { linksOf } from '../../../support/anaphora.ts';
import { encoder } from '../../../support/encoder.ts';

const restored = async (text) => (await resolve(encoder, text)).restoredText;
const read = (content, format = 'PLAIN', options = {}) =>
  resolveSource(encoder, readDocument(content, format), options);

describe('what is written in', () => {
  it.each([
    ['其他产品已经下架，不再销售。', '其他产品已经下架，其他产品不再销售。'],
    ['Mate 60 Pro是华为的新手机，支持卫星通话。', 'Mate 60 Pro是华为的新手机，Mate 60 Pro支持卫星通话。'],
    ['王明生于上海，他的父亲是教师。1990年考入北京大学。', '王明生于上海，他的父亲是教师。1990年王明考入北京大学。'],
    ['刘芳（丈夫是一名军人）住在西安，开了一家书店。', '刘芳（丈夫是一名军人）住在西安，刘芳开了一家书店。'],
    ['老陈今天起得很早 吃了两个包子 就去上班了', '老陈今天起得很早 老陈吃了两个包子 老陈就去上班了'],
    ['船⻓回到船上，睡着了。', '船⻓回到船上，船⻓睡着了。'],
    ['王芳正在做饭，听见门响，就走了出来。', '王芳正在做饭，王芳听见门响，王芳就走了出来。'],
    ['风停了。立秋爬上屋顶，朝远处张望。', '风停了。立秋爬上屋顶，立秋朝远处张望。'],
    ['妈妈问：“吃饭了吗？”小明说：“吃过了。”', '妈妈问：“你吃饭了吗？”小明说：“我吃过了。”'],
  ])('reads as Chinese in %s', async (text, expected) => expect(await restored(text)).toBe(expected));

  it.each([
    '小米公司发布了新手机，并宣布降价。',
    '杭州地铁1号线途经东站，并在此换乘。',
    '每个学生都交了作业，然后回家了。',
    '没有人承认，也不道歉。',
    '星河广场很大，广场面积约五万平方米。',
    '联合利华收购了这家公司。',
    '小王和小李是同学，前者学医，后者学法律。',
    '关于退货，请联系客服。',
  ])('is nothing in %s', async (text) => expect(await restored(text)).toBe(text));

  it('is never 我 in instructions, and never before 然后', async () => {
    expect(await restored('打开设置，点击账户，然后输入密码。')).toMatch(
      /^你?打开设置，你?点击账户，然后你?输入密码。$/,
    );
  });

  it('is nothing at a discourse marker', async () => {
    expect(await restored('小李很累。比如说，早上六点就起床了。')).toContain('。比如说，');
  });
});

describe('the pronoun for English', () => {
  it.each([
    ['护士怀孕了，请了产假。', ['she']],
    ['李文是我的妻子，在银行工作。', ['she']],
    ['船⻓回到船上，睡着了。', ['he']],
    ['刘敏放下包，坐了下来。她很累。', ['she', 'she']],
    ['你好，昨天订了一束花，一直没拿到。', ['I', 'I', 'it']],
    ['这本书你看过吗？看过了。', ['I', 'it']],
  ])('in %s is %j', async (text, expected) => {
    expect((await resolve(encoder, text)).anaphors.map(({ englishPronoun }) => englishPronoun)).toEqual(expected);
  });

  it('is not needed for a second verb, and is in a new sentence', async () => {
    const { anaphors } = await resolve(encoder, '他关上门，坐下了。1990年考入北京大学。');
    expect(anaphors.filter(({ form }) => form === 'ZERO').map(({ neededInEnglish }) => neededInEnglish)).toEqual([
      false,
      true,
    ]);
  });

  it('is reported for a possessor only on request', async () => {
    const text = '王先生摇了摇头。';
    expect((await resolve(encoder, text)).anaphors).toEqual([]);
    const resolution = await resolve(encoder, text, { functions: ['POSSESSOR'] });
    expect(resolution.anaphors).toMatchObject([{ function: 'POSSESSOR', englishPronoun: 'his' }]);
    expect([linksOf(resolution), resolution.restoredText]).toEqual([['∅=王先生'], '王先生摇了摇王先生的头。']);
  });
});

describe('NATURAL', () => {
  it('writes a pronoun only where English needs one', async () => {
    const document = await read('李太太出生于上海，擅长绘画。1990年考入北京大学。');
    expect(document.restored('NATURAL')).toBe('李太太出生于上海，擅长绘画。1990年她考入北京大学。');
  });

  it('writes no particle with a name, and no 它 before a complement', async () => {
    const cast = [{ name: '周海生', aliases: ['老周'], gender: 'MALE' }];
    const restored = (
      await read('见到老周了吗？\n见到了。\n他在修那条旧船。\n修了一上午。', 'PLAIN', { cast })
    ).restored();
    expect(restored).not.toMatch(/了了|它/u);
  });

  it('writes the name where nothing tells the gender, unless the cast does', async () => {
    const text = '刘敏出生于上海。1990年考入北京大学。';
    expect((await read(text)).restored()).toBe('刘敏出生于上海。1990年刘敏考入北京大学。');
    const cast = [{ name: '刘敏', gender: 'FEMALE' }];
    expect((await read(text, 'PLAIN', { cast })).restored()).toBe('刘敏出生于上海。1990年她考入北京大学。');
  });
});

describe('STANDALONE', () => {
  it('names the topic in each turn that leaves it out', async () => {
    const turns = [
      '顾客：我想买华为Mate 60。',
      '客服：好的，有现货。',
      '顾客：支持5G吗？',
      '顾客：多少钱？',
      '顾客：谢谢',
    ];
    const lines = (await read(turns.join('\n'), 'CHAT')).restored('STANDALONE').split('\n');
    expect(lines.slice(2)).toEqual(['顾客：华为Mate 60支持5G吗？', '顾客：华为Mate 60多少钱？', '顾客：谢谢']);
  });

  it('replaces a pronoun or a short noun once in a passage', async () => {
    const { passages } = await read('清华大学位于北京。该校建于1911年，它很有名。');
    expect(passages.map((passage) => passage.restored('STANDALONE'))).toEqual([
      '清华大学位于北京。',
      '清华大学建于1911年，它很有名。',
    ]);
  });

  const lastTurn = async (...turns) =>
    (await read(turns.map((turn, at) => `${'甲乙'[at % 2]}：${turn}`).join('\n'), 'CHAT')).passages
      .at(-1)
      .restored('STANDALONE');

  it('takes the name out of a description that gives it', async () => {
    expect(await lastTurn('我想去一家名叫海月楼的餐馆。', '好的。', '它的电话是多少？')).toBe('海月楼的电话是多少？');
  });

  it('gives no known owner to what describes something new', async () => {
    const turn = '再帮我找一家餐馆，评分要在4分以上。';
    expect(await lastTurn('海月楼的评分是多少？', '评分是4分。', turn)).toBe(turn);
  });

  it('writes no name that itself needs context', async () => {
    expect(await lastTurn('它家的烤鸭怎么样？', '很好吃。')).toBe('很好吃。');
  });

  it('writes at a later mention when the first cannot be changed', async () => {
    const document = await read('清华大学位于北京。[该校](/)建于1911年，它很有名。', 'MARKDOWN');
    expect(document.passages[1].restored('STANDALONE')).toContain('建于1911年，清华大学很有名。');
  });

  it('writes nothing below the probability that the caller asks for', async () => {
    const text = '清华大学位于北京。建于1911年。';
    expect((await read(text)).restored('STANDALONE')).toBe('清华大学位于北京。清华大学建于1911年。');
    expect((await read(text, 'PLAIN', { minProbability: 1 })).restored('STANDALONE')).toBe(text);
  });

  it('gives each passage the words that the whole has', async () => {
    const document = await read('王明生于上海。1990年考入北京大学。他喜欢画画。'.repeat(5));
    const parts = document.passages.map((passage) => passage.restored('STANDALONE'));
    expect(parts.join('')).toBe(document.restored('STANDALONE'));
    expect(parts.filter((part) => part.includes('王明'))).toHaveLength(15);
  });

  it('takes a name from the title, which has no place in the content', async () => {
    const document = await read('他出生于上海。', 'PLAIN', { title: '周树声' });
    expect(document.restored('STANDALONE')).toBe('周树声出生于上海。');
    expect(document.anaphors).toMatchObject([{ antecedent: null, entity: { name: '周树声' } }]);
  });
});
