import { describe, expect, it } from 'vitest';
import { Input } from '../../cli/input.ts';
import { readLessonFile } from '../../cli/lesson-files.ts';
import { gunimem, useFolder } from './support.ts';

const folder = useFolder();
const [FIRST, SECOND] = ['老王见到了[小李#1]，[#1]笑了起来。', '[妈妈#1]来了，[她#1]很累。'];
const lessonsIn = (name: string, content: string | Uint8Array, options = {}) =>
  readLessonFile(Input.named(folder.write(name, content), process), options, process);

describe('a file of lessons', () => {
  it.each([
    ['CRLF and a byte-order mark', `\ufeff${FIRST}\r\n\r\n${SECOND}\r\n`],
    ['comments', `# ours\n${FIRST}\n${SECOND}`],
    ['UTF-16', Buffer.from(`\ufeff${FIRST}\n${SECOND}\n`, 'utf16le')],
  ])('has one a line, with %s', async (_, content) =>
    expect((await lessonsIn('a.txt', content)).map(({ markup }) => markup)).toEqual([FIRST, SECOND]),
  );

  it('has one a paragraph when asked', async () => {
    const lessons = await lessonsIn('a.txt', `[小李#1]来了。\n[#1]坐下。\n\n\n${SECOND}\n`, { paragraphs: true });
    expect(lessons).toMatchObject([
      { markup: '[小李#1]来了。\n[#1]坐下。' },
      { markup: SECOND, place: expect.stringMatching(/Line 5$/) },
    ]);
  });

  it('may be CorefUD', async () => {
    const rows = [
      ['1', '小李', 'Entity=(e1)|SpaceAfter=No'],
      ['2', '来', 'SpaceAfter=No'],
      ['3', '，', 'SpaceAfter=No'],
      ['3.1', '_', 'Entity=(e1)', '4:nsubj'],
      ['4', '坐下', 'SpaceAfter=No'],
    ].map(([id, form, misc, deps = '_']) => [id, form, '_', '_', '_', '_', '_', '_', deps, misc].join('\t'));
    expect(await lessonsIn('a.conllu', `${rows.join('\n')}\n`)).toMatchObject([
      { markup: '[小李#1]来，[#1:subject]坐下', complete: true },
    ]);
  });

  it('may be brat, which denies no zero if it marks none', async () => {
    folder.write('b.txt', '妈妈来了[1]，她很累。');
    const annotations = 'T1\tMention 0 2\t妈妈\nT2\tMention 8 9\t她\nR1\tCoreference Arg1:T2 Arg2:T1\n';
    expect(await lessonsIn('b.ann', annotations)).toMatchObject([
      { markup: '[妈妈#1]来了\\[1\\]，[她#1]很累。', complete: false },
    ]);
  });

  it('is cut between sentences when long, and counts the zeros that lose their referent', async () => {
    const lessons = await lessonsIn(
      'a.txt',
      `[小李#1]来了。${'[#1]坐下了。'.repeat(600)}[他#1]走了，[#1]没说话。${SECOND.replaceAll('1', '2')}`,
    );
    expect(lessons.map(({ markup }) => markup.match(/#/g)?.length)).toEqual([499, 106]);
    expect(lessons.every(({ markup }) => markup.endsWith('。'))).toBe(true);
    const far = await lessonsIn('a.txt', `[小李#1]来了。${'天很冷。'.repeat(600)}[#1]走了。[妈妈#2]来了。`);
    expect(far.map(({ dropped, complete }) => [dropped, complete])).toEqual([
      [0, true],
      [1, false],
    ]);
  });

  it('is refused whole for one bad line, with no server', async () => {
    const { code, stderr } = await gunimem(['teach', '-m', 'mine'], { stdin: `${FIRST}\n\n[小李来了。\n` });
    expect([code, stderr]).toEqual([
      3,
      expect.stringMatching(/standard input: Line 3\b.*character 1: This "\[" is never closed/),
    ]);
  });
});
