import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Memory } from '../../../functions/lib/gunimem/index.ts';
import { builtInMemory, readConllu, resolve, resolveMany } from '../../../functions/lib/mandarin/index.ts';
import { before, linksOf, spanOf, textAt } from '../../support/anaphora.ts';
import { encoder } from '../../support/encoder.ts';

const links = async (text, options?) => linksOf(await resolve(encoder, text, options));
const WIFE = '老张娶了个女人，很会做菜。';

describe('resolve', () => {
  it.each([
    ['约翰生病，已经回家了', ['∅=约翰']],
    ['老张到了美国以后，交了很多朋友', ['∅=老张']],
    [WIFE, ['∅=个女人']],
  ])("reads the paper's %s", async (text, expected) => expect(await links(text)).toEqual(expected));

  it.each([
    ['小芳买了一本书，它很厚。', ['它=一本书']],
    ['林涛关上门，想了想，又坐下了。', ['∅=林涛', '∅=林涛']],
    ['我买了一件衣服，很漂亮。', ['∅=一件衣服']],
    ['我买了一件衣服，花了两百块。', ['∅=我']],
    ['玛丽见到了约翰，她很开心。', ['她=玛丽']],
    ['玛丽见到了约翰，他很开心。', ['他=约翰']],
    ['小王和小李是同学，他们经常一起打球。', ['他们=小王和小李']],
    ['妈妈在市场上买了一只鸡，回家炖了汤。', ['∅=妈妈']],
    ['小李头疼，不想吃饭。', ['∅=小李']],
    ['弟弟被老师批评了，很不高兴。', ['∅=弟弟']],
    ['李明去了上海。他在那里找到了工作。', ['他=李明', '那里=上海']],
    ['回到家以后，妈妈开始做饭。', ['∅=妈妈']],
    ['小狗跑进了院子。奶奶给小狗喂了点水。', ['小狗=小狗']],
    ['吃饭了吗？', ['∅=ADDRESSEE']],
    ['他来了。', ['他=UNDECIDED']],
    ['下雨了。', []],
    ['今天天气很好，我们去公园吧。', []],
  ])('reads %s', async (text, expected) => expect(await links(text)).toEqual(expected));

  it('looks past a quote, which it keeps whole', async () => {
    expect(await links('“我不去了。”小王说。他累了。')).toEqual(['他=小王']);
  });

  it('counts code points', async () => {
    const [{ span, antecedent }] = (await resolve(encoder, '😀小李来了，他很高兴。')).anaphors;
    expect([span, antecedent.head]).toEqual([
      { start: 6, end: 7 },
      { start: 1, end: 3 },
    ]);
  });

  it.each([
    '老張娶了個女人，很會做菜。',
    '老张娶了個女人,很会做菜.',
    ' 老张 娶了 个女人，\r\n很会做菜 😀。',
    '𠮷！老张娶了个女人，很会做菜！！',
  ])('finds the same link in %j', async (text) => {
    const zeros = (await resolve(encoder, text)).anaphors.filter(({ clause }) => textAt(text, clause).includes('做菜'));
    expect(zeros.map(({ antecedent }) => textAt(text, antecedent.head))).toEqual(['女人']);
  });

  it.each(['', ' \n', 'He came home, and slept.', '😀😀', '。，！'])('finds nothing in %j', async (text) => {
    expect(await resolve(encoder, text)).toEqual({ text, anaphors: [], entities: [], restoredText: text });
    expect((await resolve(encoder, text, { at: { start: 0, end: 0 } })).anaphors).toEqual([]);
  });

  it('explains itself with ranked candidates, features and rules', async () => {
    const [zero] = (await resolve(encoder, WIFE)).anaphors;
    const probabilities = zero.candidates.map(({ probability }) => probability);
    expect(probabilities).toEqual(probabilities.toSorted((a, b) => b - a));
    expect(probabilities.reduce((sum, each) => sum + each)).toBeCloseTo(1);
    expect(zero).toMatchObject({ function: 'SUBJECT', englishPronoun: 'she', probability: probabilities[0] });
    expect(zero.features).toContainEqual({ name: 'candidate', value: 'last-object' });
    expect(zero.prediction.rules().length).toBeGreaterThan(0);
    expect(builtInMemory().predict({ ask: ['zeroLink'], given: zero.features }).probability).toBe(
      zero.prediction.probability,
    );
  });

  it('gives the case of the English pronoun', async () => {
    const { anaphors } = await resolve(encoder, '小芳来了。她的书丢了，老师安慰她。');
    expect(anaphors.map(({ englishPronoun }) => englishPronoun)).toEqual(['her', 'her']);
    expect(
      (await resolve(encoder, '约翰来了。他的书丢了，妈妈安慰他。')).anaphors.map((each) => each.englishPronoun),
    ).toEqual(['his', 'him']);
  });

  it('abstains below a threshold, and still lists the candidates', async () => {
    const { anaphors, restoredText } = await resolve(encoder, WIFE, { minProbability: 1 });
    expect(anaphors).toMatchObject([
      { reference: 'UNDECIDED', antecedent: null, probability: null, englishPronoun: null },
    ]);
    expect(anaphors[0].candidates.length).toBeGreaterThan(1);
    expect(restoredText).toBe(WIFE);
  });

  it.each(['FIRST', 'SPECIFIC', 'NONE'])('decides by a rule under %s', async (strategy) => {
    const resolution = await resolve(encoder, '约翰生病，已经回家了', { strategy });
    expect(linksOf(resolution)).toEqual(['∅=约翰']);
    expect(resolution.anaphors[0].prediction.rules()).toHaveLength(1);
  });

  it("resolves with a model that knows only the paper's features", async () => {
    const memory = new Memory();
    expect(await links(WIFE, { memory })).toEqual(['∅=UNDECIDED']);
    const causes = [
      { name: 'f1', value: 'agent' },
      { name: 'f2', value: 'theme' },
      { name: 'anaphor', value: 'agent' },
    ];
    for (let i = 0; i < 3; i++) memory.learn({ goals: [{ name: 'ante', value: 'agent' }], causes });
    expect(await links(WIFE, { memory })).toEqual(['∅=老张']);
  });

  it("answers a query in the paper's features from the built-in model", async () => {
    const given = [
      { name: 'f1', value: 'agent' },
      { name: 'f2', value: 'theme' },
      { name: 'anaphor', value: 'agent' },
    ];
    expect(
      builtInMemory()
        .predict({ ask: ['ante', 'type'], given })
        .answer.map(({ value }) => value),
    ).toEqual(['agent', 'nil']);
  });
});

describe('restoredText', () => {
  it.each([
    [WIFE, '老张娶了个女人，那个女人很会做菜。'],
    ['她的頭髮乾了，就出門了！', '她的頭髮乾了，她就出門了！'],
    ['小张很累，但是没有休息。', '小张很累，但是小张没有休息。'],
    ['吃饭了吗？', '你吃饭了吗？'],
  ])('writes out the zeros of %s', async (text, expected) =>
    expect((await resolve(encoder, text)).restoredText).toBe(expected),
  );

  it('keeps every character of any text, and every span inside it', async () => {
    const pieces = fc.constantFrom(
      ...'他 她们 我 小王 一本书 买了 说 把 很好 的 和 被 让 在 時 ， 。 ： “ ” 《 》 （ 、 😀 𠮷 A1 \n \ud800 …'.split(
        ' ',
      ),
    );
    await fc.assert(
      fc.asyncProperty(
        fc.array(pieces, { maxLength: 30, size: 'max' }),
        fc.constantFrom('GUNIMEM', 'HOBBS', 'HISTORY_LAST', 'TAI'),
        async (parts, method) => {
          const text = parts.join('');
          const { anaphors, restoredText } = await resolve(encoder, text, { method });
          const rest = [...restoredText][Symbol.iterator]();
          const isKept = (point) => {
            for (let next = rest.next(); !next.done; next = rest.next()) if (next.value === point) return true;
            return false;
          };
          expect([...text].every(isKept)).toBe(true);
          for (const { span, clause } of anaphors)
            expect(clause.start <= span.start && span.end <= clause.end).toBe(true);
        },
      ),
      { seed: 4, numRuns: 120 },
    );
  });
});

describe('resolve at a place', () => {
  it('answers for that anaphor alone', async () => {
    const text = '小芳买了一本书，看了两页，就把它放下了。';
    expect(await links(text, { at: before(text, '就') })).toEqual(['∅=小芳']);
    expect(await links(text, { at: spanOf(text, '它') })).toEqual(['它=一本书']);
  });

  it('takes a gap after a verb for its object', async () => {
    const text = '这本书很有意思，我已经看完了。';
    const resolution = await resolve(encoder, text, { at: before(text, '。') });
    expect(linksOf(resolution)).toEqual(['∅=这本书']);
    expect(resolution.anaphors[0].function).toBe('OBJECT');
  });

  it('follows 我 back', async () => {
    const text = '我饿了，我想吃饭。';
    expect(await links(text, { at: spanOf(text, '我', 1) })).toEqual(['我=我']);
    expect(await links(text, { at: spanOf(text, '我') })).toEqual(['我=SPEAKER']);
  });

  it.each([
    [
      { at: { start: 3, end: 14 } },
      'The span at [3, 14) ends after the text, which has 13 code points. Count code points, not UTF-16 units.',
    ],
    [{ at: { start: 3, end: 2 } }, 'The span at [3, 2) ends before it starts.'],
    [{ at: { start: -1, end: 2 } }, 'The span at [-1, 2) needs whole numbers from 0.'],
    [{ at: { start: 7, end: 8 } }, 'The span at [7, 8) covers no word of a Chinese clause.'],
    [
      { at: { start: 8, end: 8 }, predicate: { start: 12, end: 13 } },
      'The span predicate [12, 13) covers no word of a Chinese clause.',
    ],
    [{ predicate: { start: 10, end: 12 } }, '`predicate` is the verb of the anaphor at `at`. Give both.'],
    [{ minProbability: 2 }, 'minProbability is 2. It must be from 0 to 1.'],
  ])('refuses %j', async (options, message) => {
    await expect(resolve(encoder, WIFE, options)).rejects.toThrow(
      expect.objectContaining({ code: 'BAD_USER_INPUT', message }),
    );
  });

  it('refuses a text past the limit', async () => {
    await expect(resolve(encoder, '好'.repeat(20_001))).rejects.toThrow(
      expect.objectContaining({ code: 'LIMIT_EXCEEDED' }),
    );
    await expect(resolveMany(encoder, ['好'.repeat(20_000), '好'])).rejects.toThrow(
      expect.objectContaining({ code: 'LIMIT_EXCEEDED' }),
    );
  });
});

describe('resolveMany', () => {
  it('answers each segment in its own offsets, with the earlier ones as context', async () => {
    const results = await resolveMany(encoder, ['😀小芳回到家，', '', '打开了电视。', '她很累。']);
    expect(results.map(({ restoredText }) => restoredText)).toEqual([
      '😀小芳回到家，',
      '',
      '小芳打开了电视。',
      '她很累。',
    ]);
    const xiaofang = { span: { start: 1, end: 3 }, segment: 0 };
    expect(results[2].anaphors).toMatchObject([{ span: { start: 0, end: 0 }, antecedent: xiaofang }]);
    expect(results[3].anaphors).toMatchObject([{ span: { start: 0, end: 1 }, antecedent: xiaofang }]);
    expect(await resolveMany(encoder, [])).toEqual([]);
  });
});

describe("a caller's own trees", () => {
  it('takes an empty node of CoNLL-U for a zero', async () => {
    const rows = [
      '1 小芳 _ PROPN _ _ 2 nsubj _ _',
      '2 买 _ VERB _ _ 0 root _ _',
      '3 书 _ NOUN _ _ 2 obj _ _',
      '4 ， _ PUNCT _ _ 6 punct _ _',
      '5 我 _ PRON _ _ 6 nsubj _ _',
      '6 看 _ VERB _ _ 2 conj _ _',
      '6.1 _ _ PRON _ _ _ _ 6:obj _',
    ];
    const resolution = await resolve(encoder, readConllu(rows.join('\n').replaceAll(' ', '\t')));
    expect(linksOf(resolution)).toEqual(['∅=书']);
    expect(resolution.restoredText).toBe('小芳买书，我看书');
  });
});
