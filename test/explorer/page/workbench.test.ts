import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readFile } from '../../../functions/explorer/page/documents/files.ts';
import { layOut, restoreLines } from '../../../functions/explorer/page/workbench/layout.ts';
import { placeLessons, writeLesson } from '../../../functions/explorer/page/workbench/lessons.ts';
import { nestMarks, wordsAt } from '../../../functions/explorer/page/workbench/marks.ts';
import { point, seekAntecedent, steer } from '../../../functions/explorer/page/workbench/tools.ts';

const range = (start, end = start) => ({ start, end });
const makePage = (text, more = {}) => ({ index: 0, text, points: [...text], from: 0, marks: [], ...more });

/** A page of a file, with zeros at the given code points of its content. */
function laidOut(content, format, zeros = [], NATURAL = content) {
  const anaphors = zeros.map(([at, role]) => ({ span: range(at), function: role, rivals: [], entity: null }));
  const window = { request: { content, format, from: 0 }, answer: { anaphors, NATURAL } };
  return layOut(0, window, { anaphors, entities: [] }, 0);
}

describe('a page', () => {
  it('shows only running text, with a cue’s time and speaker beside it', () => {
    const page = laidOut('WEBVTT\n\n00:01:02.000 --> 00:01:04.000\n<v 小雨>😀<i>来了</i>吗？\n', 'VTT');
    expect(page.lines.map((line) => [line.label, wordsAt(page, line)])).toEqual([['01:02 小雨', '😀来了吗？']]);
  });

  it.each([
    ['PLAIN', '他看了\r\n走了', 3, 5],
    ['HTML', '<p>他看了</p><p>走了</p>', 6, 13],
  ])('keeps a zero that ends a line of %s apart from one that starts the next', (format, content, object, subject) => {
    const zeros = [
      [object, 'OBJECT'],
      [subject, 'SUBJECT'],
    ];
    expect(laidOut(content, format, zeros).marks.map(({ key }) => key)).toEqual(['3-object', '4-subject']);
  });

  it('previews what restoring adds to each line', () => {
    const page = laidOut('<p>她来了。</p><p>坐下了。</p>', 'HTML', [], '<p>她来了。</p><p>她坐下了。</p>');
    const lines = restoreLines(page, 'NATURAL').map(({ changes }) =>
      changes.map(({ text, added }) => (added ? `+${text}` : text)),
    );
    expect(lines).toEqual([['她来了。'], ['+她', '坐下了。']]);
  });

  it('draws every mark once and inside the one around it, however they cross', () => {
    const spans = fc.array(fc.tuple(fc.nat(9), fc.nat(9)), { maxLength: 8 });
    const count = (nests, { start, end }) =>
      nests.reduce((sum, nest, index) => {
        expect(nest.mark.start).toBeGreaterThanOrEqual(nests[index - 1]?.end ?? start);
        expect(nest.end).toBeLessThanOrEqual(end);
        return sum + 1 + count(nest.inner, range(nest.mark.start, nest.end));
      }, 0);
    fc.assert(
      fc.property(spans, (pairs) => {
        const marks = pairs.map(([a, b]) => range(Math.min(a, b), Math.max(a, b))).sort((a, b) => a.start - b.start);
        expect(count(nestMarks(marks, range(0, 9)), range(0, 9))).toBe(marks.length);
      }),
      { seed: 1 },
    );
  });
});

describe('a correction', () => {
  const page = makePage('天还没有亮，外面下着雨。😀林涛说：“走吧。”妹妹端来一杯刚刚泡好的热茶，放在桌子上。雨停了。');
  const zero = { ...range(36), function: 'SUBJECT' };
  const link = (antecedent) => ({ kind: 'LINK', site: zero, referent: { reference: 'IN_TEXT', antecedent } });
  const stored = ({ text, links: [{ anaphor }] }) => ({
    text,
    marks: [{ kind: 'LINK', span: anaphor, function: 'SUBJECT', reference: 'SPEAKER' }],
  });

  it('quotes whole sentences, and is found again at its place', () => {
    const lesson = writeLesson(page, { kind: 'LINK', site: zero, referent: { reference: 'SPEAKER' } }, []);
    expect(lesson.text).toBe('妹妹端来一杯刚刚泡好的热茶，放在桌子上。');
    expect(placeLessons(page, [stored(lesson)])).toMatchObject([{ key: '36-subject', says: '→ the speaker' }]);
  });

  it('quotes all that an earlier one of the same place does, so that it wins', () => {
    const first = writeLesson(page, link(range(13, 15)), []);
    expect(wordsAt(makePage(first.text), first.links[0].antecedent)).toBe('林涛');
    const second = writeLesson(page, { kind: 'NO_ZERO', site: zero }, placeLessons(page, [stored(first)]));
    expect(second.text).toBe(first.text);
  });
});

describe('a tool', () => {
  const page = makePage('林涛来了。他妈妈笑了，走了。', { from: 5, marks: [range(5, 8), range(5, 6)] });

  it('stays in the text whatever keys are pressed, and only an antecedent enters the page before', () => {
    const tools = [
      { kind: 'zero', range: range(11) },
      { kind: 'bounds', range: range(5, 8) },
      seekAntecedent(page, range(11)),
    ];
    const keys = fc.array(fc.tuple(fc.constantFrom('ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown'), fc.boolean()));
    fc.assert(
      fc.property(fc.constantFrom(...tools), keys, (first, pressed) => {
        const { kind, range: moved } = pressed.reduce((tool, [key, shift]) => steer(page, tool, key, shift), first);
        expect(moved.start).toBeGreaterThanOrEqual(kind === 'antecedent' ? 0 : 5);
        expect(moved.end).toBeLessThanOrEqual(14);
        expect(Math.sign(moved.end - moved.start)).toBe(kind === 'zero' ? 0 : 1);
      }),
      { seed: 1 },
    );
  });

  it('takes a drag to mend the mention that it fits best', () => {
    expect(point(page, undefined, range(6, 8), undefined)).toEqual({
      kind: 'bounds',
      range: range(6, 8),
      replaces: range(5, 8),
    });
  });
});

describe('a file', () => {
  const cue = '1\r\n00:00:01,000 --> 00:00:02,000\r\n他回家了，没有吃饭。\r\n';

  it.each([
    ['a.srt', Buffer.from(cue), 'SRT', false],
    ['a.txt', Buffer.from(`\uFEFF${cue}`, 'utf16le'), 'SRT', true],
    ['a.md', Buffer.from(`\uFEFF${cue}`), 'MARKDOWN', true],
  ])('%s is read by its extension, or else by its content', async (name, bytes, format, needsByteOrderMark) => {
    expect(await readFile(new File([bytes], name))).toMatchObject({ content: cue, format, needsByteOrderMark });
  });

  it.each([
    ['甲：到了吗？\n乙：到了。\n甲：好。', 'CHAT'],
    ['他说：“到了吗？”\n她说：“到了。”\n他说：“好。”', 'PLAIN'],
    ['时间：明天\n地点：礼堂\n人物：全体', 'PLAIN'],
  ])('%j is taken for %s', async (text, format) => {
    expect((await readFile(new File([text], 'a.txt'))).format).toBe(format);
  });

  it.each([
    ['PK\x03\x04', 'It is not a text file. Save it as plain text or HTML first.'],
    [' \n', 'It is empty.'],
  ])('%j is refused', async (content, message) => {
    await expect(readFile(new File([content], 'a.docx'))).rejects.toThrow(message);
  });
});
