import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { learn, predict } from '../../functions/lib/index.ts';
import { startGateway } from '../client/gateway.ts';
import { useServer } from './server.ts';
import { jsonLines, SAMPLE } from './support.ts';

const server = useServer();
const { folder, gunimem, json } = server;
const memory = learn(readFileSync(SAMPLE, 'utf8'));
beforeAll(() => json(['import', SAMPLE, '-m', 'mine']));

describe('the text commands with --model', () => {
  it.each([
    ['resolve', '😀老张娶了个女人，很会做菜。他很高兴。'],
    ['naturalize', '小李回到家，小李洗了澡。'],
    ['choose', '哥哥回到家。妈妈在做饭。放下了书包。', '-r', '哥哥', '-p', '放下'],
  ])('%s prints what it prints with no server', async (...args) => {
    const local = await json([...args, '--explain']);
    expect(server.gateway.seen).toEqual([]);
    expect(await json([...args, '--explain', '-m', 'mandarin'])).toEqual(local);
    expect(server.gateway.seen).toHaveLength(1);
  });
});

describe('predict', () => {
  const query = '[(g,type(*)),(c,f1(theme)),(c,anaphor(theme))]';
  const { answer, probability } = predict(memory, query);

  it('takes pairs or notation', async () => {
    expect(await json(['predict', '-m', 'mine', query])).toMatchObject({ answer, probability });
    const { stdout } = await gunimem(['predict', '-m', 'mine', '--ask', 'type', 'f1=theme', 'anaphor(theme)']);
    expect(stdout).toContain(`type(${answer?.[0].value})  ${(100 * (probability ?? 0)).toFixed(1)}%`);
  });

  it('answers the lines of standard input in batches', async () => {
    const stdin = `% a comment\n${`${query}\n`.repeat(501)}`;
    const answers = jsonLines(await gunimem(['predict', '-m', 'mine', '--json'], { stdin }));
    expect([answers.length, answers.at(-1).line, server.gateway.seen.length]).toEqual([501, 502, 2]);
  });

  it('names a bad line before its batch is billed', async () => {
    const { code, stderr } = await gunimem(['predict', '-m', 'mine', '-a', 'type'], { stdin: 'f1=agent\nf1\n' });
    expect([code, server.gateway.seen]).toEqual([3, []]);
    expect(stderr).toBe('error: standard input: Line 2: "f1" is no feature. Write one as NAME=VALUE.\n');
  });
});

describe('exploring', () => {
  /** A table that gives so many rules, each a child of the root. */
  const distinctPairs = (length: number) =>
    `cause,type\n${Array.from({ length }, (_, index) => `c${index},g${index}\n`.repeat(2)).join('')}`;
  const countNodes = (node) => 1 + node.children.reduce((sum, child) => sum + countNodes(child), 0);

  it('lists the rules that fire, filtered or all, and the conflicts', async () => {
    const firing = memory.rules().filter(({ status }) => status === 'ACTIVE' || status === 'CONFLICTING');
    const pronouns = firing.filter(({ goals }) => goals.some(({ value }) => value === 'pronoun'));
    expect(await json(['rules', '-m', 'mine'])).toHaveLength(firing.length);
    expect(await json(['rules', '-m', 'mine', '--having', 'type=pronoun'])).toHaveLength(pronouns.length);
    expect(await json(['rules', '-m', 'mine', '--conflicts'])).toHaveLength(memory.conflicts().length);
    expect(await json(['rules', '-m', 'mine', '--model-version', '0'])).toEqual([]);
  });

  it('lists as many rules as asked, over several pages', async () => {
    await json(['import', '-m', 'many'], { stdin: distinctPairs(310) });
    expect(await json(['rules', '-m', 'many', '-n', '300'])).toHaveLength(300);
  });

  it('draws the whole of a tree that is wider than a page, and says what it leaves out', async () => {
    const { model } = await json(['import', '-m', 'broad'], { stdin: distinctPairs(120) });
    expect(countNodes(await json(['tree', '-m', 'broad', '--all']))).toBe(model.nodeCount);
    expect(countNodes(await json(['tree', '-m', 'mine', '--all']))).toBe(memory.nodeCount);
    expect((await gunimem(['tree', '-m', 'broad', '--width', '1'])).stdout).toBe(
      'root (240)\n├─ [type(g0)] cause(c0) (2)\n└─ 119 more\n',
    );
    const { children } = await json(['tree', '-m', 'mine', '--depth', '1']);
    expect(await json(['tree', '-m', 'mine', '--from', children[0].id, '--depth', '0'])).toEqual(children[0]);
    expect(await gunimem(['tree', '-m', 'mine', '--from', children[0].id, '--model-version', '0'])).toMatchObject({
      code: 4,
      stderr: expect.stringContaining('Version 0 has no node'),
    });
  });

  it('evaluates beside the baselines, on folds or on a file', async () => {
    const { stdout } = await gunimem(['evaluate', '-m', 'mine', '-g', 'type', '--sizes', '5,10', '--test-contingent']);
    expect(stdout).toMatch(
      /cross-validation[\s\S]*\nmajority +\d[\s\S]*\ninstances learned +5 +10\n[\s\S]*\ncontingent /,
    );
    const tested = await json(['evaluate', '-m', 'mine', '-g', 'type', '--test', '-', '--misses', '5'], {
      stdin: 'f1,type\nagent,unheard-of\n',
    });
    expect(tested).toMatchObject({ protocol: 'HELD_OUT', misses: { nodes: [{ expected: 'unheard-of' }] } });
  });
});

describe('export', () => {
  const exported = async (model: string) => (await gunimem(['export', '-m', model])).stdout;

  it("writes the format of the file's extension, which imports again", async () => {
    const file = join(folder.path, 'out.jsonl');
    await json(['export', '-m', 'mine', '-o', file]);
    await json(['import', file, '-m', 'round', '-f', 'jsonl']);
    expect(await exported('round')).toBe(await exported('mine'));
    expect((await gunimem(['export', 'rules', '-m', 'mine'])).stdout).toContain('gen_rule(');
    expect((await gunimem(['export', 'hierarchy', '-m', 'mine', '-f', 'mermaid'])).stdout).toMatch(/^flowchart/);
  });

  it('pipes an archive into a restored model', async () => {
    const { bytes } = await gunimem(['export', 'archive', '-m', 'mine']);
    expect(await json(['models', 'restore', 'restored'], { stdin: bytes })).toMatchObject({
      nodeCount: memory.nodeCount,
    });
    expect(await exported('restored')).toBe(await exported('mine'));
    expect((await gunimem(['models', 'restore', 'wrong', SAMPLE])).stderr).toContain('not a model archive');
  });

  it.each(['csv', 'tsv', 'json', 'arff', 'txt'])('writes .%s so that it reads back', async (extension) => {
    const file = join(folder.path, `all.${extension}`);
    await json(['export', '-m', 'mine', '-o', file]);
    const content = readFileSync(file, 'utf8');
    expect(content.startsWith('\uFEFF')).toBe(extension.endsWith('sv'));
    if (extension === 'tsv') expect(content).toMatch(/^.goal:ante\tgoal:type\t/);
    if (extension === 'json') expect(JSON.parse(content)).toHaveLength(memory.size);
    expect(await json(['import', file, '--dry-run'])).toMatchObject({
      instances: memory.size,
      goals: ['ante', 'type'],
    });
  });

  it('takes what to write from the extension, and refuses one that it cannot honour', async () => {
    const backup = join(folder.path, 'backup.gunimem');
    await json(['export', '-m', 'mine', '-o', backup]);
    expect(await json(['models', 'restore', 'backup', backup])).toMatchObject({ instanceCount: memory.size });
    for (const args of [
      ['-o', 'a.xlsx'],
      ['rules', '-o', 'a.arff'],
      ['archive', '-o', 'a.csv'],
    ]) {
      expect((await gunimem(['export', '-m', 'mine', ...args.with(-1, join(folder.path, args.at(-1)))])).code).toBe(2);
    }
  });

  it('replaces a file only when told to, and never with nothing', async () => {
    const file = folder.write('kept.csv', 'as it was');
    await json(['models', 'create', 'blank']);
    for (const args of [['export'], ['usage', '--statement', 'csv'], ['export', '-m', 'blank', '--force']]) {
      expect((await gunimem([...args, '-o', file])).code).toBe(3);
    }
    server.gateway.fault = () => void folder.write('late.csv', 'as it was');
    const late = await gunimem(['export', '-m', 'mine', '-o', join(folder.path, 'late.csv')]);
    expect(late.stderr).toContain('The file exists. Name another, or add --force to replace it.');
    for (const each of [file, join(folder.path, 'late.csv')]) expect(readFileSync(each, 'utf8')).toBe('as it was');
    await json(['export', '-m', 'mine', '-o', file, '--force']);
    expect(readFileSync(file, 'utf8')).toContain('goal:ante');
  });

  it('leaves an existing file as it was when it fails', async () => {
    const file = folder.write('precious.csv', 'as it was');
    server.gateway.fault = ({ operation }) => (operation === 'ExportInstances' ? 'lose-request' : undefined);
    expect((await gunimem(['export', '-m', 'mine', '-o', file, '--force', '--retries', '0'])).code).toBe(7);
    expect(readFileSync(file, 'utf8')).toBe('as it was');
    expect(readdirSync(folder.path).filter((name) => name.startsWith('precious'))).toHaveLength(1);
  });
});

describe('models', () => {
  it('are copied, configured, listed, and deleted only once that is confirmed', async () => {
    await json(['models', 'copy', 'mine', 'copy']);
    expect((await json(['models', 'configure', 'copy', '--make-dominant', 'h,p'])).contingent).toEqual([
      's2',
      'd',
      'con',
    ]);
    expect((await gunimem(['models', 'show', 'copy'])).stdout).toMatch(/\nh +dominant /);
    expect((await gunimem(['models', 'delete', 'copy'])).code).toBe(2);
    await gunimem(['models', 'delete', 'copy'], { terminal: true, stdin: '\n' });
    expect((await gunimem(['models'])).stdout).toContain('\ncopy ');
    await gunimem(['models', 'delete', 'copy'], { terminal: true, stdin: 'y\n' });
    expect((await gunimem(['models'])).stdout).not.toContain('\ncopy ');
  });

  it('show stored control characters escaped', async () => {
    await json(['import', '-m', 'odd'], {
      stdin: '{"goals":{"type":"\\u001b[2J"},"causes":{"a":"x\\ny"}}\n'.repeat(2),
    });
    for (const args of [
      ['models', 'show', 'odd'],
      ['tree', '-m', 'odd'],
      ['predict', '-m', 'odd', '-a', 'type', 'a=b'],
    ]) {
      const { stdout } = await gunimem(args);
      expect(stdout).toContain('\\u001b[2J');
      expect(stdout).not.toContain('\x1b');
    }
  });
});

it('teaches a file, lists the lessons and forgets one', async () => {
  await json(['models', 'create', 'pupil']);
  const file = folder.write(
    'lessons.txt',
    '老王见到了[小李#1]，[#1]笑了起来。\n[John#1] came, [#1] sat.\n[妈妈#1]来了，[她#1]很累。\n',
  );
  const { code, stdout, stderr } = await gunimem(['teach', file, '-m', 'pupil']);
  expect(stdout).toMatch(/Line 2: not taken. No mark of the lesson can be taken.*\n2 lessons: \d+ marks? learned/);
  expect([code, stderr]).toEqual([3, expect.stringContaining('refused 1 lesson, and took the rest')]);
  const lessons = await json(['lessons', '-m', 'pupil']);
  expect(lessons.map(({ text }) => text)).toEqual(['老王见到了小李，笑了起来。', '妈妈来了，她很累。']);
  await json(['lessons', 'forget', lessons[0].id, '-m', 'pupil']);
  expect(await json(['lessons', '-m', 'pupil'])).toEqual([lessons[1]]);
  expect((await gunimem(['lessons', '-m', 'absent'])).code).toBe(4);
});

describe('the account', () => {
  it("makes a key that may only predict, and shows that key's usage", async () => {
    const secret = (await gunimem(['keys', 'create', 'web', '--scopes', 'predict'])).stdout.trim();
    const env = { GUNIMEM_KEY: secret };
    expect((await gunimem(['predict', '-m', 'mine', '-a', 'type', 'f1=agent'], { env })).code).toBe(0);
    expect((await gunimem(['rules', '-m', 'mine'], { env })).code).toBe(5);
    const [{ id }] = await json(['keys']);
    expect((await json(['usage', '--by', 'key'])).breakdown).toContainEqual({
      day: null,
      keyId: id,
      model: null,
      predictions: 1,
    });
    expect((await gunimem(['usage', '--statement', 'csv'])).stdout).toContain(`,${id},mine,1,`);
    expect((await json(['keys', 'rotate', id])).secret).not.toBe(secret);
    await json(['keys', 'revoke', id]);
    expect(await json(['keys'])).toEqual([]);
  });

  it('has an exit code for a wrong key, a missing model and a server that is gone', async () => {
    const gone = await startGateway(server.gateway.url);
    await gone.stop();
    expect((await gunimem(['models', '--key', 'wrong'])).code).toBe(5);
    expect((await gunimem(['tree', '-m', 'absent'])).code).toBe(4);
    expect(await gunimem(['models', '--url', gone.url, '--retries', '0'])).toMatchObject({
      code: 7,
      stderr: expect.stringContaining('nothing is listening there'),
    });
  });
});
