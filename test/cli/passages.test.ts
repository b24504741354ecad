import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { type PassageUnit, readPassages } from '../../cli/text/passages.ts';
import { readTreePassages } from '../../cli/text/tree-passages.ts';
import { collect } from '../../client/index.ts';

async function* inPieces(text: string, size = text.length) {
  const points = [...text];
  for (let at = 0; at < points.length; at += size) yield points.slice(at, at + size).join('');
}

const cut = async (text: string, unit: PassageUnit, maxLength = 100) =>
  (await collect(readPassages(inPieces(text), unit, maxLength))).map((passage) => passage.text).filter(Boolean);

describe('passages of text', () => {
  it('are lines, paragraphs or the whole', async () => {
    const text = '\n甲。\r\n乙。\r\n　\r\n\r\n丙。\r\n';
    expect(await cut(text, 'LINE')).toEqual(['甲。', '乙。', '丙。']);
    expect(await cut(text, 'PARAGRAPH')).toEqual(['甲。\r\n乙。', '丙。']);
    expect(await cut(text, 'FILE')).toEqual(['甲。\r\n乙。\r\n　\r\n\r\n丙。']);
  });

  it('are cut, when too long, after a sentence and its closing quote', async () => {
    expect(await cut('他说：“我不去了。”小王走了，没回来。', 'FILE', 16)).toEqual([
      '他说：“我不去了。”',
      '小王走了，没回来。',
    ]);
  });

  it('lose nothing, know their place, and do not depend on how the text arrives', async () => {
    const atom = fc.constantFrom('他', '😀', '。', '”', '，', ' ', '\n', '\r\n', '\r', '\n\n', '来了'.repeat(60));
    const texts = fc.array(atom, { maxLength: 60, size: 'max' }).map((atoms) => atoms.join(''));
    const units = fc.constantFrom<PassageUnit>('LINE', 'PARAGRAPH', 'FILE');
    const property = fc.asyncProperty(texts, units, fc.integer({ min: 1, max: 9 }), async (text, unit, size) => {
      const passages = await collect(readPassages(inPieces(text, size), unit, 25));
      expect(passages).toEqual(await collect(readPassages(inPieces(text), unit, 25)));
      let before = '';
      const expected = passages.map(({ text, after }) => {
        const place = { line: before.split(/\r\n?|\n/).length, offset: [...before].length };
        before += text + after;
        return { text, after, ...place };
      });
      expect(passages).toEqual(expected);
      expect(passages.filter(({ text }) => text.length > 25 || !text.isWellFormed())).toEqual([]);
      expect(before).toBe(text);
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('come out of an endless line as it goes in', async () => {
    let sent = 0;
    async function* endless() {
      for (; ; sent += 100) yield '字'.repeat(100);
    }
    let received = 0;
    for await (const { text } of readPassages(endless(), 'PARAGRAPH', 1_000)) {
      received += text.length;
      expect(sent - received).toBeLessThan(1_000);
      if (received > 50_000) break;
    }
  });
});

describe('passages of trees', () => {
  const sentence = '1\t他\t_\tPRON\t_\t_\t2\tnsubj\t_\t_\n2\t来\t_\tVERB\t_\t_\t0\troot\t_\t_\n\n';
  const startLines = async (text: string, format, maxLength: number) =>
    (await collect(readTreePassages(inPieces(text, 7), format, maxLength))).map(({ line }) => line);

  it('start at each new document, and before the text grows too long', async () => {
    expect(await startLines(`# newdoc\n${sentence}${sentence}# newdoc id = b\n${sentence}`, 'CONLLU', 100)).toEqual([
      1, 8,
    ]);
    expect(await startLines(sentence.repeat(5), 'CONLLU', 8)).toEqual([1, 7, 13]);
  });

  it('never cut a bracketed tree', async () => {
    expect(await startLines('(IP (NP (PN 他))\n  (VP (VV 来)))\n'.repeat(3), 'BRACKETED', 9)).toEqual([1, 5]);
  });
});
