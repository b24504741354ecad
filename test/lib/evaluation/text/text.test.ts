import { beforeAll, describe, expect, it } from 'vitest';
import { scoreCoreference } from '../../../../functions/lib/evaluation/text/coreference.ts';
import { evaluateText } from '../../../../functions/lib/evaluation/text/evaluate-text.ts';
import { taiExperiment } from '../../../../functions/lib/evaluation/text/tai-experiment.ts';
import { Memory } from '../../../../functions/lib/gunimem/index.ts';
import { type Encoder, loadEncoder, parseMarkup, scorePassage } from '../../../../functions/lib/mandarin/index.ts';

const ILL = '[约翰#1]生病了，[#1]已经回家了。';
const WIFE = '[老张#1]娶了[一个女人#2]，[#2]很会做菜。';

let encoder: Encoder;
beforeAll(async () => {
  encoder = await loadEncoder();
});
const evaluate = (passages: string[], options = {}) => evaluateText(encoder, passages.map(parseMarkup), options);

describe('evaluateText', () => {
  it('scores every method on the same anaphors', async () => {
    const { methods, alwaysZero, detection } = await evaluate([ILL, WIFE]);
    expect(methods.map(({ method, resolving, choosing }) => [method, resolving.tested, choosing?.tested])).toEqual([
      ['GUNIMEM', 2, 2],
      ['HOBBS', 2, undefined],
      ['HISTORY_FIRST', 2, undefined],
      ['HISTORY_LAST', 2, undefined],
      ['TAI', 2, 2],
    ]);
    expect(methods.slice(1).map(({ resolving }) => resolving.correct)).toEqual([1, 2, 1, 1]);
    expect(alwaysZero).toMatchObject({ correct: 2, tested: 2 });
    expect(detection[0]).toMatchObject({ form: 'ZERO', recall: { correct: 2, tested: 2 } });
  });

  it('gives full marks, and no miss, to a reading that is right', async () => {
    const { methods, misses } = await evaluate([`\r\n${ILL}`]);
    expect([methods[0].coreference.average, misses]).toEqual([1, []]);
  });

  it('counts an abstention as wrong', async () => {
    const { methods, misses } = await evaluate([ILL], { memory: new Memory() });
    expect([methods[0].resolving.correct, methods[0].coreference.average]).toEqual([0, 0]);
    expect(misses).toMatchObject([
      { kind: 'UNDECIDED', span: { start: 6, end: 6 }, expected: '约翰', predicted: null },
    ]);
  });

  it.each([
    ['约翰生病了，已经回家了。', { kind: 'NOT_MARKED', form: 'ZERO', expected: null, predicted: '约翰' }],
    ['约翰生病了，[#speaker]已经回家了。', { kind: 'WRONG_REFERENT', expected: 'SPEAKER', predicted: '约翰' }],
    ['[约翰#1]生病了。[天气#1]很冷。', { kind: 'NOT_FOUND', form: 'NOUN', expected: '约翰', predicted: null }],
  ])('says how it differs from %s', async (markup, miss) => {
    expect((await evaluate([markup])).misses).toMatchObject([miss]);
  });
});

describe('taiExperiment', () => {
  it('learns each feature set from some cases, and tests on others', async () => {
    const cases = async (markup: string) => (await scorePassage(encoder, parseMarkup(markup))).paperCases;
    const [ill, wife] = [await cases(ILL), await cases(WIFE)];
    const [tai, mixed] = taiExperiment([...ill, ...ill], [...ill, ...wife]);
    // To Tai's features the wife is only an object, and a zero goes to the subject.
    expect(tai).toMatchObject({ features: 'TAI', resolving: [true, false] });
    expect([mixed.features, mixed.resolving[0]]).toEqual(['MIXED', true]);
  });
});

describe('scoreCoreference', () => {
  const chains = (text: string) => text.split(' ').map((chain) => [...chain].map((letter) => letter.charCodeAt(0)));
  const near = (recall: number, precision: number) => ({
    recall: expect.closeTo(recall),
    precision: expect.closeTo(precision),
  });

  it('scores chains with missing and spurious mentions', () => {
    expect(scoreCoreference([{ key: chains('abc defg'), response: chains('ab cd fghi') }])).toMatchObject({
      muc: near(2 / 5, 2 / 5),
      bCubed: near(5 / 12, 1 / 2),
      ceafE: near(0.65, 1.3 / 3),
      average: expect.closeTo((0.4 + 5 / 11 + 0.52) / 3),
    });
  });

  it('adds counts over documents, and takes one with no chains', () => {
    const documents = [
      { key: chains('abcd'), response: chains('abcd') },
      { key: chains('ab'), response: [] },
      { key: [], response: [] },
    ];
    expect(scoreCoreference(documents)).toMatchObject({
      muc: near(3 / 4, 1),
      bCubed: near(4 / 6, 1),
      ceafE: near(1 / 2, 1),
    });
    expect(scoreCoreference([]).average).toBe(0);
  });
});
