import { describe, expect, it } from 'vitest';
import { readDocument, resolve, resolveMany, resolveSource } from '../../../../functions/lib/mandarin/index.ts';
import { areUnrelatedNames } from '../../../../functions/lib/mandarin/linking/names.ts';
import { linksOf, textAt } from '../../../support/anaphora.ts';
import { encoder } from '../../../support/encoder.ts';

/** Each anaphor with the name of its entity. */
async function named(text, options?) {
  const { anaphors } = await resolve(encoder, text, options);
  return anaphors.map(({ span, entity }) => `${textAt(text, span) || '∅'}=${entity?.name}`);
}

describe('names', () => {
  it('gathers the short forms of a name under the fullest', async () => {
    const { entities } = await resolve(encoder, '桂兰每天早起。何桂兰是一名教师。老何喜欢喝茶。何老师的学生都喜欢她。');
    expect(entities[0]).toMatchObject({
      name: '何桂兰',
      aliases: ['桂兰', '老何', '何老师'],
      gender: 'FEMALE',
      named: true,
    });
  });

  it('keeps two people of one surname apart', async () => {
    expect(await named('何桂兰是教师，何建国是司机。何建国住在城东，何桂兰住在城西。')).toEqual([
      '何建国=何建国',
      '何桂兰=何桂兰',
    ]);
  });

  it('takes a title for someone else where a pronoun beside it is for the bearer of the full name', async () =>
    expect(await named('陈建国是学生。陈老师批评了他。')).toEqual(['他=陈建国']));

  it.each([
    '患者A服了药，患者B出现了皮疹。',
    '1号选手赢了比赛，2号选手受了伤。',
    '小王的妈妈是医生，小李的妈妈是老师。',
  ])('keeps apart those whose labels or owners differ: %s', async (text) => expect(await named(text)).toEqual([]));

  it.each([
    ['北大', '北京大学', false],
    ['故宫', '北京故宫', false],
    ['著名的复旦大学', '复旦', false],
    ['BYD', '比亚迪', false],
    ['长江大桥', '黄河大桥', true],
    ['松下公司', '湖人队', true],
  ])('takes %s and %s for the names of two things: %s', (a, b, expected) =>
    expect(areUnrelatedNames(a, b)).toBe(expected),
  );
});

describe('descriptions', () => {
  it.each([
    ['比亚迪昨天发布了财报。该公司利润大增。', ['该公司=比亚迪']],
    ['华腾公司昨天发布了财报。该公司利润大增。', ['该公司=华腾公司']],
    ['清华大学位于北京。该校建于1911年。', ['该校=清华大学']],
    ['王强出生于北京，其父是医生。', ['其=王强']],
    ['李白和杜甫都是诗人。前者很豪放，后者很深沉。', ['前者=李白', '后者=杜甫']],
    ['张伟遇见了李娜。他们一起去了公园。', ['他们=张伟和李娜']],
    ['张伟来了。他是队长。', ['他=张伟']],
  ])('reads %s', async (text, expected) => expect(await named(text)).toEqual(expected));
});

describe('gender', () => {
  it.each([
    ['刘敏走进办公室，打开了电脑。', 'UNKNOWN'],
    ['刘敏走进办公室。她打开了电脑。', 'FEMALE'],
    ['李文是我的妻子，在银行工作。', 'FEMALE'],
    ['女医生走进病房，打开了灯。', 'FEMALE'],
    ['清华大学位于北京，建于1911年。', 'NEUTER'],
  ])('in %s is %s', async (text, gender) => expect((await resolve(encoder, text)).entities[0].gender).toBe(gender));
});

describe('speakers', () => {
  it('gives 你 in a question and 我 in its answer to one person', async () => {
    const { anaphors } = await resolve(encoder, '妈妈问：“吃饭了吗？”小明说：“吃过了。”', { functions: ['SUBJECT'] });
    expect(anaphors.map(({ reference, entity }) => [reference, entity.name])).toEqual([
      ['ADDRESSEE', '小明'],
      ['SPEAKER', '小明'],
    ]);
  });

  it("keeps the narrator's pronoun out of a quotation", async () => {
    const text = '校长说：“今年的考试很难。有个男生考了满分。老师们都很高兴。”\n他放下了话筒。';
    expect(linksOf(await resolve(encoder, text))).toEqual(['他=校长']);
  });

  it('joins the written 我 and 你 of turns to their speakers', async () => {
    const { entities, passages } = await resolveSource(
      encoder,
      readDocument('阿杰：我想见你。\n小雨：我也想见你。', 'CHAT'),
    );
    expect(passages.map(({ speaker }) => speaker.name)).toEqual(['阿杰', '小雨']);
    expect(entities.map(({ name, mentions }) => [name, mentions.map(({ span }) => span.start)])).toEqual([
      ['阿杰', [3, 16]],
      ['小雨', [6, 12]],
    ]);
  });

  it('keeps a turn with no Chinese as a passage', async () => {
    const { passages } = await resolveSource(encoder, readDocument('阿杰：我到了。\n小雨：OK', 'CHAT'));
    expect(passages.map((passage) => passage.restored())).toEqual(['我到了。', 'OK']);
  });

  it('refuses speakers that do not match the segments', async () => {
    await expect(resolveMany(encoder, ['你好'], { speakers: ['甲', '乙'] })).rejects.toThrow(
      'There are 1 segments and 2 speakers.',
    );
  });
});

describe('a cast', () => {
  const cast = [{ name: '何桂兰', aliases: ['母亲', '大树'], gender: 'FEMALE' }];

  it('joins names that nothing else would, and gives the gender', async () => {
    const { entities, anaphors } = await resolve(encoder, '母亲推开门。大树放下篮子，坐了下来。', { cast });
    expect(entities[0]).toMatchObject({ name: '何桂兰', gender: 'FEMALE' });
    expect(anaphors.map(({ entity, englishPronoun }) => entity.name + englishPronoun)).toEqual([
      '何桂兰she',
      '何桂兰she',
    ]);
  });

  it('finds no name inside a Latin word', async () => {
    const { entities } = await resolve(encoder, 'Anna打开了门。', { cast: [{ name: 'Ann' }] });
    expect(entities.map(({ name }) => name)).not.toContain('Ann');
  });

  it('refuses an empty name', async () => {
    await expect(resolve(encoder, '他来了。', { cast: [{ name: ' ' }] })).rejects.toMatchObject({
      field: ['cast', '0'],
    });
  });
});
