import { describe, expect, it } from 'vitest';
import { readDoc, textSource } from '../../../../functions/lib/mandarin/index.ts';
import { paperCauses } from '../../../../functions/lib/mandarin/linking/index.ts';
import { semanticRole, subjectGap } from '../../../../functions/lib/mandarin/mentions/index.ts';
import { textAt } from '../../../support/anaphora.ts';
import { encoder } from '../../../support/encoder.ts';

const clausesOf = async (text) => (await readDoc(encoder, textSource(text))).clauses;

describe('clauses', () => {
  it('cuts at punctuation, but not inside titles, parentheses or lists', async () => {
    const text = '他读了《你好，明天》（新版，两册），买了苹果、香蕉；走了。';
    expect((await clausesOf(text)).map((clause) => [textAt(text, clause), clause.boundary])).toEqual([
      ['他读了《你好，明天》（新版，两册）', 'start'],
      ['买了苹果、香蕉', 'comma'],
      ['走了', 'semicolon'],
    ]);
  });

  it.each([
    ['我到家了 饭还没做', ['我到家了', '饭还没做']],
    ['他买了一台 MacBook Air 电脑', ['他买了一台 MacBook Air 电脑']],
    ['我 昨天 买 了 一 本 书', ['我 昨天 买 了 一 本 书']],
  ])('takes a space for a comma only between Chinese clauses: %s', async (text, expected) => {
    expect((await clausesOf(text)).map((clause) => textAt(text, clause))).toEqual(expected);
  });

  it('ends a quotation that is never closed with its line', async () => {
    expect((await clausesOf('小王说：“我累了。\n他回家了。')).map(({ quote }) => quote)).toEqual([0, 1, 0]);
  });

  it('tells quoted speech from a quoted term', async () => {
    const clauses = await clausesOf('小王说：“我累了。你去吧。”他是个“好人”。');
    expect(clauses.map(({ quote }) => quote)).toEqual([0, 1, 1, 0]);
  });

  it.each([
    ['妈妈把碗洗了。', ['妈妈 subject agent', '碗 object theme']],
    ['杯子被弟弟打破了。', ['杯子 subject theme', '弟弟 oblique agent']],
    ['他肚子疼。', ['他 subject theme', '肚子 embedded theme']],
    ['他是老师。', ['他 subject arg', '老师 object pred']],
    ['我有一本书。', ['我 subject possessor', '一本书 object theme']],
    ['老师让他去。', ['老师 subject agent', '他 pivot theme']],
    ['昨天她在学校看见了校长。', ['她 subject experiencer', '学校 oblique location', '校长 object theme']],
    ['他的书很厚。', ['他 owner possessor', '他的书 subject theme']],
  ])('finds the arguments of %s', async (text, expected) => {
    expect(
      (await clausesOf(text))[0].mentions.map((each) => `${textAt(text, each)} ${each.part} ${semanticRole(each)}`),
    ).toEqual(expected);
  });

  it("gives the causes of the paper's worked example", async () => {
    const doc = await readDoc(encoder, textSource('老张娶了个女人，很会做菜。'));
    const [first, second] = doc.clauses;
    expect(paperCauses(subjectGap(doc, second), first.mentions).map(({ name, value }) => `${name}(${value})`)).toEqual([
      'f1(agent)',
      'f2(theme)',
      'anaphor(agent)',
      'h(hm)',
      'p(bv)',
      's2(sub)',
      'd(nondefinite)',
    ]);
  });
});
