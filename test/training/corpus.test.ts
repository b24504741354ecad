import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../functions/lib/core/index.ts';
import { builtInMemory } from '../../functions/lib/mandarin/index.ts';
import { createLinker } from '../../functions/lib/mandarin/linking/index.ts';
import { assignSplit, loadCorpus } from '../../training/corpus.ts';
import { documentExample, drafted } from '../../training/encoder/from-documents.ts';
import { KINDS } from '../../training/formats.ts';
import { readMarks, splitMarks } from '../../training/markup.ts';
import { readLabelled } from '../../training/rules/marks.ts';
import { emptyScore, scoreDocument } from '../../training/rules/score.ts';
import { encoder } from '../support/encoder.ts';

const corpus = loadCorpus();
const isWritten = ({ id }) => !/^(?:wikipedia|chat|service|lu-xun|storybooks)-\d+$/.test(id);

function read(marked) {
  const { text, marks } = splitMarks(marked);
  return readMarks('test', 'fiction', text, marks);
}

describe('the notation', () => {
  it('reads mentions, zeros and speakers by code point', () => {
    expect(read('😀[[她#1]妈#2f]说：“<2,1>{你-}洗{你p}手。”')).toMatchObject({
      text: '😀她妈说：“洗手。”',
      mentions: [
        { start: 1, end: 2, entities: [1] },
        { start: 1, end: 3, entities: [2], class: 'f' },
      ],
      zeros: [
        { at: 6, function: 'SUBJECT', pronoun: '你', needed: false },
        { at: 7, function: 'POSSESSOR', needed: true },
      ],
      quotations: [{ at: 5, speaker: 2, addressee: 1 }],
    });
  });

  it.each([
    ['[老王来了', 'a phrase is never closed'],
    ['老王#1]来了', 'closes no phrase'],
    ['{他2}来了', 'entity 2 has a zero'],
    ['{他1x}来了', 'a malformed mark'],
  ])('refuses %s', (marked, message) => expect(() => read(marked)).toThrow(message));
});

describe('an example for the encoder', () => {
  const example = documentExample(read('[老王#1h]买了[书#2t] {他1}没看{它2o}\n[老王#1]很忙'));

  it('puts a gap before its token, and before the mark that ends a line', () => {
    expect(example.tokens.join('')).toBe('老王买了书 没看\n老王很忙\n');
    expect(example.gaps.map(({ at }) => example.tokens[at])).toEqual(['没', '\n']);
  });

  it('leaves a gap that knows its form where a draft loses a mention', () => {
    const draft = drafted(example, () => 0);
    expect(draft.tokens.join('')).toBe('老王买了书 没看\n很忙\n');
    expect(draft.gaps.map(({ at, form }) => draft.tokens[at] + form)).toEqual(['没ZERO', '\nZERO', '很NOUN']);
    expect(drafted(example, seededRandom(1))).toEqual(drafted(example, seededRandom(1)));
  });
});

describe('the corpus', () => {
  it('has each id once, and no text in two splits', () => {
    expect(new Set(corpus.map(({ id }) => id)).size).toBe(corpus.length);
    const trained = new Set(corpus.filter((document) => assignSplit(document) !== 'held-out').map(({ text }) => text));
    expect(loadCorpus('held-out').filter(({ text }) => trained.has(text))).toEqual([]);
  });

  it('gave the built-in model nothing that is held out, and no shared text', () => {
    const memory = builtInMemory();
    const instances = memory.instanceIds().map((id) => memory.instance(id));
    const splits = new Set(
      [...new Set(instances.map(({ group }) => group))].map((id) => assignSplit({ id, complete: !id.includes('/') })),
    );
    expect([...splits]).toEqual(['rules']);
    expect(instances.filter(({ group, text }) => text && !isWritten({ id: group }))).toEqual([]);
  });
});

describe('the shipped weights, on held-out documents', () => {
  it.each([
    ['subtitles', 55],
    ['chat', 69],
    ['pages', 73],
    ['fiction', 72],
  ])('find and resolve the anaphors of %s at least %d% of the time', async (kind, floor) => {
    const { genres, format } = KINDS[kind];
    const score = emptyScore();
    const documents = loadCorpus('held-out').filter((each) => genres.includes(each.genre) && isWritten(each));
    // A spread of them keeps the test quick. The benchmark scores all.
    for (const document of documents.filter((_, index) => index % Math.ceil(documents.length / 10) === 0)) {
      const { doc, marks } = await readLabelled(encoder, document, { format });
      scoreDocument(score, doc, marks, createLinker({}));
    }
    expect((100 * score.right) / score.anaphors).toBeGreaterThanOrEqual(floor);
  });
});
