import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { firstEndingAfter } from '../../../../functions/lib/mandarin/doc/index.ts';
import { readAnyLength } from '../../../../functions/lib/mandarin/sources/documents.ts';
import {
  cutWindows,
  DOCUMENT_FORMATS,
  type DocumentFormat,
  joinRestored,
  readDocument,
  type WindowOptions,
} from '../../../../functions/lib/mandarin/sources/index.ts';
import { filesOf } from './files.ts';

/** Each Chinese character of the running text from some point, with its place, its block and whether it is in a link. */
function characters(source, from = 0, shift = 0): string[] {
  return [...source.text].flatMap((point, at) => {
    const { start } = source.places[at];
    const { kind, speaker } = source.blocks[firstEndingAfter(source.blocks, at)] ?? {};
    const isOpen = source.accepts({ start: start + 1, end: start + 1 }, '他');
    return start >= from && /\p{Script=Han}/u.test(point)
      ? `${point} ${start + shift} ${kind} ${speaker} ${isOpen}`
      : [];
  });
}

function expectSameReading(file: string, format: DocumentFormat, options: WindowOptions) {
  const windows = cutWindows(file, format, options);
  const sources = windows.map(({ content }) => readDocument(content, format));
  expect(Math.max(...sources.map(({ places }) => places.length))).toBeLessThanOrEqual(options.size);
  expect(windows.flatMap(({ from, shift }, index) => characters(sources[index], from, shift))).toEqual(
    characters(readAnyLength(file, format)),
  );
  expect(
    joinRestored(
      file,
      windows,
      windows.map(({ content }) => content),
    ) === file,
  ).toBe(true);
  return windows;
}

describe('cutWindows', () => {
  it.each(DOCUMENT_FORMATS)('cuts %s into windows that read as the whole does', (format) => {
    let cut = 0;
    const property = fc.property(filesOf(format, 40), (file) => {
      cut += expectSameReading(file, format, { size: 150, context: 40 }).length - 1;
    });
    fc.assert(property, { seed: 1992, numRuns: 8, unbiased: true });
    expect(cut).toBeGreaterThan(2);
  });

  const LONG = '老周买了票，上了车。他说：“走吧。快点。”'.repeat(20);
  it.each<[DocumentFormat, string]>([
    ['PLAIN', LONG],
    ['PLAIN', '走'.repeat(400)],
    ['CHAT', `小芳：${LONG}`],
    ['VTT', `WEBVTT\n\n00:01.000 --> 00:02.000\n<v 小芳>${LONG}`],
    ['ASS', `[Events]\nFormat: Name, Text\nDialogue: 小芳,${LONG}`],
    ['HTML', `<table><td><b>${LONG}</b></table>`],
    ['MARKDOWN', `1. 好\n\n    > ${LONG}`],
    ['MARKDOWN', `- > <table><td>${LONG}\n  > <p>${LONG}</table>`],
    ['MARKDOWN', `<table><td>\n\n${'买了票\n\n'.repeat(150)}</table>`],
  ])('cuts inside a block of %s that no window holds (%#)', (format, file) => {
    expect(expectSameReading(file, format, { size: 100, context: 25 }).length).toBeGreaterThan(4);
  });

  it('ends a window after a sentence, outside quotations, and repeats some as context', () => {
    const [first, second] = cutWindows(LONG, 'PLAIN', { size: 100, context: 25 });
    expect(first.content).toMatch(/(?:车。|”)$/);
    expect(second.from).toBeGreaterThan(0);
    expect(first.content.endsWith(second.content.slice(0, second.from))).toBe(true);
  });

  const DATA = 'A'.repeat(210_000);
  it.each<[DocumentFormat, string]>([
    ['HTML', `<script>${DATA}</script><p>买了票。<img src="${DATA}">上了车。`],
    ['MARKDOWN', `**买了票**。\n\n![](${DATA})\n\n上了车。`],
    ['ASS', `[Events]\nFormat: Text\nDialogue: 买了票。\n[Fonts]\n${DATA}`],
  ])('leaves markup of %s that is too long for a request out of every window', (format, file) => {
    const windows = expectSameReading(file, format, { size: 100 });
    expect(windows.reduce((sum, { content }) => sum + content.length, 0)).toBeLessThan(100);
  });

  it('leaves a short file whole', () => {
    expect(cutWindows('😀好', 'PLAIN')).toEqual([{ content: '😀好', from: 0, span: { start: 0, end: 2 }, shift: 0 }]);
  });

  it('puts what each window restored in its place', () => {
    const windows = cutWindows(LONG, 'PLAIN', { size: 100 });
    const restored = windows.map(
      ({ content, from }) => content.slice(0, from) + content.slice(from).replaceAll('上了', '他上了'),
    );
    expect(joinRestored(LONG, windows, restored)).toBe(LONG.replaceAll('上了', '他上了'));
  });

  it('refuses a size that no request takes', () => {
    expect(() => cutWindows('好', 'PLAIN', { size: 20_001 })).toThrow('Too many code points in a window');
    expect(() => cutWindows('好', 'PLAIN', { size: 100, context: 60 })).toThrow('at most half of them are context');
  });
});
