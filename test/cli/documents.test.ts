import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { AnswerLog } from '../../cli/text/answer-log.ts';
import { GunimemClient } from '../../client/index.ts';
import { naturalize, resolveDocument } from '../../functions/lib/index.ts';
import { useServer } from './server.ts';
import { gunimem, jsonLines } from './support.ts';

const server = useServer();
const { folder } = server;
const cue = (text: string, at: number) => `${at + 1}\r\n00:00:0${at},000 --> 00:00:0${at},900\r\n${text}\r\n\r\n`;
const SRT = ['😀老何关上门，想了想，', '她又坐下了。'].map(cue).join('');
const STORY = '小芳买了一本书，她很高兴。';
const connect = () => new GunimemClient({ url: server.gateway.url, key: server.key, retries: 0 });
const billed = async () => (await connect().read<{ usage }>('{ usage { predictions } }')).usage.predictions;

describe('resolve on a file', () => {
  const film = folder.write('film.srt', `\ufeff${SRT}`);
  const castFile = folder.write(
    'cast.csv',
    '\ufeffThe cast\r\nnotes,aliases,name,gender\r\n,,,\r\n母亲,"老何,桂兰",何桂兰,女\r\n',
  );
  const cast = [{ name: '何桂兰', gender: 'FEMALE', aliases: ['老何', '桂兰'] }] as const;
  const out = join(folder.path, 'out.srt');

  it.each([
    [[], 'EXPLICIT'],
    [['--style', 'standalone'], 'STANDALONE'],
  ])('writes it back in its format, with its byte-order mark: %j', async (args, style) => {
    const run = await gunimem(['resolve', film, '--restore', '--cast', castFile, '-o', out, '--force', ...args]);
    expect(run).toMatchObject({ code: 0, stdout: '' });
    expect(readFileSync(out, 'utf8')).toBe(
      `\ufeff${(await resolveDocument(SRT, { format: 'SRT', cast })).restored[style]}`,
    );
  });

  it('leaves the output as it was when the input is malformed, and names the line', async () => {
    const bad = folder.write('bad.srt', SRT.replace('00:00:01,000', '00:0x:01,000'));
    writeFileSync(out, 'kept');
    const { code, stderr } = await gunimem(['resolve', bad, '--restore', '-o', out, '--force']);
    expect([code, readFileSync(out, 'utf8')]).toEqual([3, 'kept']);
    expect(stderr).toMatch(/^error: .*bad\.srt: Line 6: /);
  });

  it('prints a line of JSON for each cue, from a pipe too', async () => {
    const cues = jsonLines(await gunimem(['resolve', '--json'], { stdin: SRT }));
    expect(cues).toMatchObject([
      { line: 3, text: '😀老何关上门，想了想，' },
      { line: 7, text: '她又坐下了。' },
    ]);
    expect(cues[1].anaphors.find(({ span }) => span.text === '她').span).toMatchObject({ start: 0, utf16Start: 0 });
  });

  it('lists entities, which serve as a cast', async () => {
    const listed = join(folder.path, 'cast.json');
    await gunimem(['resolve', film, '--entities', '--cast', castFile, '--json', '-o', listed]);
    const again = await gunimem(['resolve', film, '--entities', '--cast', listed]);
    expect(again.stdout).toMatch(/^e\d +何桂兰 +female +\d +老何, 桂兰$/m);
  });

  it('exports chains', async () => {
    const { annotations } = await resolveDocument(SRT, { format: 'SRT', annotations: 'COREFUD' });
    expect(annotations).toContain('# text = ');
    expect((await gunimem(['resolve', film, '--annotations', 'corefud'])).stdout).toBe(annotations);
  });

  it.each([
    ['[{"name":"老何","gender":"f"}]', 'Member 1 has the gender "f"'],
    ['[{"aliases":[]}]', 'Member 1 has no name'],
    ['name,gender\n老何,f', 'The row "老何,f" has no gender'],
    ['', 'This is empty'],
    ['{"name":', 'This is not JSON'],
  ])('refuses the cast %s', async (content, message) => {
    const { code, stderr } = await gunimem(['resolve', film, '--cast', folder.write('wrong.json', content)]);
    expect([code, stderr]).toEqual([3, expect.stringContaining(`wrong.json: ${message}`)]);
  });

  it('reads each paragraph with those before it, unless told not to, and never answers 他 with 他', async () => {
    const stdin = '小李来了。\n\n他很高兴。他笑了。';
    const run = (...args) =>
      gunimem(['resolve', '--method', 'history-last', '--functions', 'subject', ...args], { stdin });
    const [, { offset, anaphors }] = jsonLines(await run('--json'));
    expect(offset + anaphors.find(({ form }) => form === 'PRONOUN').antecedent.span.start).toBe(0);
    expect((await run()).stdout).toContain('他[小李]很高兴。他[小李]笑了。');
    expect((await run('--passage', 'paragraph')).stdout).not.toMatch(/他\[(?:小李|他)\]/);
  });

  it('naturalizes only the running text of a page', async () => {
    const page = '<p title="小王">小王走进教室，<b>小王</b>放下书包，小王坐了下来。</p>\n';
    const { text } = await naturalize(page, { format: 'HTML' });
    expect(text.match(/<.*?>/g)).toEqual(page.match(/<.*?>/g));
    expect((await gunimem(['naturalize', folder.write('page.html', page)])).stdout).toBe(text);
  });

  it('shows how much is answered, and not how much is read', async () => {
    const file = folder.write('lines.txt', `${STORY}\n`.repeat(4));
    let now = 0;
    const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 20_000));
    const { stderr } = await gunimem(['naturalize', file, '--passage', 'line']).finally(() => clock.mockRestore());
    expect(stderr).toMatch(/^\[#+\.+\] +23% 13 characters done\n/);
  });
});

describe('after a break', () => {
  const failFrom = (count: number, fault) => {
    let asked = 0;
    server.gateway.fault = ({ operation }) => (operation === 'ResolveDocument' && ++asked >= count ? fault : undefined);
  };

  it('the command goes on, and bills nothing twice', async () => {
    const file = folder.write('corpus.txt', `${STORY}\n`.repeat(4));
    const args = ['resolve', file, '--passage', 'line', '--json'];
    const before = await billed();
    failFrom(3, 'lose-response');
    const broken = await server.gunimem([...args, '-m', 'mandarin', '--retries', '0']);
    expect([broken.code, broken.stderr]).toEqual([7, expect.stringContaining('Run the same command again')]);
    Object.assign(server.gateway, { seen: [], fault: () => undefined });
    expect(jsonLines(await server.gunimem([...args, '-m', 'mandarin']))).toEqual(jsonLines(await gunimem(args)));
    expect(server.gateway.seen.filter(({ operation }) => operation === 'ResolveDocument')).toHaveLength(2);
    expect((await billed()) - before).toBe(
      4 * (await resolveDocument(STORY, { functions: ['SUBJECT', 'OBJECT'] })).units,
    );
    expect(readdirSync(join(folder.path, 'gunimem/answers'))).toEqual([]);
  });

  it('so does the client, under the same key', async () => {
    const [content, options] = [STORY.repeat(16), { windowSize: 100, idempotencyKey: 'novel' }];
    const before = await billed();
    failFrom(2, 'lose-response');
    await expect(connect().resolveDocument({ content }, options)).rejects.toMatchObject({ code: 'UNAVAILABLE' });
    server.gateway.fault = () => undefined;
    const document = await connect().resolveDocument({ content }, options);
    expect(document).toEqual(await resolveDocument(content, options));
    expect(document.anaphors.filter(({ span }) => span.text === '她')).toHaveLength(16);
    expect((await billed()) - before).toBe(document.units);
  });

  it('a log of format 1 is read back, but for a line that was cut off', async () => {
    const logs = join(folder.path, 'logs');
    const first = new AnswerLog(logs, 'a server');
    await first.once({ text: '甲' }, async () => 'any');
    await first.close(false);
    copyFileSync(new URL('fixtures/answers-1.jsonl', import.meta.url), join(logs, readdirSync(logs)[0]));
    const log = new AnswerLog(logs, 'a server');
    const ask = (text: string) => log.once({ text }, async (key) => key?.slice(0, 9));
    expect([await ask('甲'), await ask('乙')]).toEqual(['kept', 'the-run-2']);
    await log.close(true);
  });
});

it('the client resolves unrelated documents, with an error in place of one that fails', async () => {
  const onUnits = vi.fn();
  const [good, bad] = await connect().resolveDocuments([{ content: STORY }, { content: STORY, format: 'VTT' }], {
    onUnits,
  });
  const expected = await resolveDocument(STORY);
  expect([good, onUnits.mock.calls]).toEqual([expected, [[expected.units]]]);
  expect(bad).toMatchObject({ code: 'BAD_USER_INPUT' });
});
