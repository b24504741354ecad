import { EventEmitter } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { readCheckpoint } from '../../cli/import/journal.ts';
import { LIMITS } from '../../functions/lib/core/index.ts';
import type { Fault } from '../client/gateway.ts';
import { useServer } from './server.ts';
import { jsonLines } from './support.ts';

const server = useServer();
const { folder, gunimem, json } = server;
afterEach(() => vi.useRealTimers());

const numbers = (count: number) => Array.from({ length: count }, (_, index) => `row ${index}`);
const toCsv = (texts: string[]) => `text,role,type\n${texts.map((text) => `${text},agent,nil\n`).join('')}`;
const textsIn = async (model: string) =>
  jsonLines(await gunimem(['export', '-m', model, '--json'])).map(({ text }) => text);
const batches = () => server.gateway.seen.filter(({ operation }) => operation === 'ImportInstances');

/** Runs an import of ten rows, in batches of three, whose batch `nth` meets `fault`. */
async function interrupted(model: string, nth: number, fault: Fault, rows = numbers(10)) {
  const args = ['import', folder.write(`${model}.csv`, toCsv(rows)), '-m', model];
  server.gateway.fault = (request) => (request === batches()[nth - 1] ? fault : undefined);
  const result = await gunimem([...args, '--batch-size', '3', '--retries', '0']);
  server.gateway.fault = () => undefined;
  expect(result).toMatchObject({ code: 7, stderr: expect.stringContaining('Run the same command again') });
  return args;
}

describe('import', () => {
  it('creates the model, and adds the same file again when asked again', async () => {
    const args = ['import', folder.write('twice.csv', toCsv(numbers(4))), '-m', 'twice', '--hierarchy', 'cause-goal'];
    expect(await json(args)).toMatchObject({ added: 4, created: true, model: { hierarchy: 'CAUSE_GOAL' } });
    expect(await json(args)).toMatchObject({ added: 4, created: false, model: { instanceCount: 8 } });
    expect((await gunimem([...args, '--contingent', 'role'])).stderr).toContain('exists with other settings');
  });

  it('stores nothing, not even the model, when a late row of standard input is bad', async () => {
    const stdin = `${toCsv(numbers(50))}one,too,many,cells\n`;
    const { code, stderr } = await gunimem(['import', '-m', 'bad', '--batch-size', '5'], { stdin });
    expect(code).toBe(3);
    expect(stderr).toMatch(/^error: standard input: Line 52: .*\nNothing was imported\.\n$/m);
    expect((await gunimem(['models', 'show', 'bad'])).code).toBe(4);
  });

  it('refuses the built-in model, and an absent one with --no-create', async () => {
    const stdin = toCsv(numbers(1));
    expect((await gunimem(['import', '-m', 'mandarin'], { stdin })).code).toBe(5);
    expect((await gunimem(['import', '-m', 'typo', '--no-create'], { stdin })).code).toBe(4);
  });

  it('keeps each request under the body limit, however much escaping adds', async () => {
    const instance = { goals: { type: 'nil' }, causes: {}, text: '"他\\'.repeat(6_000) };
    const stdin = `${JSON.stringify(instance)}\n`.repeat(100);
    expect(await json(['import', '-m', 'wide'], { stdin })).toMatchObject({ model: { instanceCount: 100 } });
    const sizes = batches().map(({ body }) => Buffer.byteLength(body));
    expect(sizes).toHaveLength(3);
    expect(sizes[0]).toBeGreaterThan(0.65 * LIMITS.requestBytes);
  });

  it.each(['table.big5.csv', 'table.gb18030.csv'])('reads %s without being told its encoding', async (name) => {
    await json(['import', fileURLToPath(new URL(`../lib/formats/fixtures/${name}`, import.meta.url)), '-m', name]);
    expect((await gunimem(['export', '-m', name])).stdout).toMatch(/^[^\ufffd]*\p{Script=Han}[^\ufffd]*$/u);
  });

  it('warns once of each value that looks like another', async () => {
    const stdin = 'role,type\nagent,nil\nAgent,nil\nAgent,nil.\nａｇｅｎｔ,nil\ntheme,agent\n';
    const { stderr } = await gunimem(['import', '--dry-run'], { stdin });
    expect(stderr.match(/Line \d+: .* has both .*?,/g)).toEqual([
      'Line 3: "role" has both "agent" and "Agent",',
      'Line 4: "type" has both "nil" and "nil.",',
      'Line 5: "role" has both "agent" and "ａｇｅｎｔ",',
    ]);
  });

  it("keeps to the model's goal and spelling, and says when a file comes again", async () => {
    await json(['import', '-m', 'pets'], { stdin: 'Size,D,Kind\nsmall,4,cat\nbig,4,dog\n' });
    const again = await gunimem(['import', '-m', 'pets'], { stdin: 'size,d,kind\nsmall,4,cat\nbig,4,dog\n' });
    expect(again.stderr).toContain('warning: The model had these instances already');
    await json(['import', '-m', 'pets'], { stdin: 'kind,size\ncat,tiny\n' });
    const { contingent, vocabulary } = await json(['models', 'show', 'pets']);
    expect([contingent, vocabulary.map(({ name, kind }) => `${kind} ${name}`)]).toEqual([
      [],
      ['GOAL kind', 'DOMINANT size', 'DOMINANT d'],
    ]);
    expect((await gunimem(['import', '-m', 'pets'], { stdin: 'size,name\nbig,Rex\n' })).stderr).toContain(
      'No column is a goal of the model, which has "kind".',
    );
    const predict = (...given: string[]) => gunimem(['predict', '-m', 'pets', '--ask', 'Kind', ...given]);
    expect((await predict('Size=big', 'd=3')).stdout).toMatch(/^kind\(dog\).* ignored, as never seen: d\(3\)\n$/);
    expect(await predict('sise=big')).toMatchObject({
      code: 3,
      stderr: expect.stringContaining('The nearest to "sise" is "size"'),
    });
  });

  it('checks a file with no server', async () => {
    const found = await json(['import', '--dry-run'], { stdin: toCsv(numbers(3)) });
    expect(found).toEqual({ instances: 3, goals: ['type'], causes: ['role'] });
    expect(server.gateway.seen).toEqual([]);
  });
});

describe('a broken import', () => {
  it('says what has landed when Ctrl-C stops it', async () => {
    const signals = new EventEmitter();
    const exited = vi.fn();
    server.gateway.fault = (request) => void (request === batches()[2] && signals.emit('SIGINT'));
    const options = { stdin: toCsv(numbers(10)), signals: signals.on('exit', exited) };
    const { stderr } = await gunimem(['import', '-m', 'stopped', '--batch-size', '3'], options);
    expect(stderr).toContain('Interrupted. 6 of 10 instances are known to be stored. Run the same command again');
    expect(exited).toHaveBeenCalledWith(130);
  });

  it('rides out a lost response by itself', async () => {
    server.gateway.fault = (request) => (request === batches()[1] ? 'lose-response' : undefined);
    await json(['import', '-m', 'blip', '--batch-size', '3'], { stdin: toCsv(numbers(10)) });
    expect(await textsIn('blip')).toEqual(numbers(10));
  });

  it.each([
    ['lose-request', 1, 0],
    ['lose-response', 1, 3],
    ['lose-request', 3, 6],
    ['lose-response', 3, 9],
    ['lose-response', 4, 10],
  ] as const)('goes on after %s at batch %i, two days later, with nothing doubled', async (fault, nth, resumed) => {
    const model = `${fault}-${nth}`;
    const args = await interrupted(model, nth, fault);
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 48 * 3_600_000 });
    expect(await json(args)).toMatchObject({ resumed, added: 10 - resumed });
    expect(await textsIn(model)).toEqual(numbers(10));
    expect(readdirSync(join(folder.path, 'gunimem/imports'))).toEqual([]);
  });

  it("mistakes neither its own like batch nor someone else's for the one in doubt", async () => {
    const same = Array(10).fill('same');
    const args = await interrupted('shared', 2, 'lose-request', same);
    await json(['import', '-m', 'shared'], { stdin: toCsv(numbers(3)) });
    expect(await json(args)).toMatchObject({ resumed: 3, added: 7, model: { instanceCount: 13 } });
  });

  it('goes on from a pipe or a moved file, since it knows the content', async () => {
    await interrupted('moved', 2, 'lose-response');
    await json(['import', '-m', 'moved'], { stdin: toCsv(numbers(10)) });
    expect(await textsIn('moved')).toEqual(numbers(10));
  });

  it('does not start again on a file that has changed, until told to', async () => {
    const args = await interrupted('edited', 2, 'lose-request');
    folder.write('edited.csv', toCsv(numbers(11)));
    expect(await gunimem(args)).toMatchObject({ code: 3, stderr: expect.stringContaining('--restart') });
    expect(await json([...args, '--restart'])).toMatchObject({ added: 11, model: { instanceCount: 14 } });
  });

  it('starts from the top in a new model of the same name', async () => {
    const args = await interrupted('reborn', 3, 'lose-request');
    await json(['models', 'delete', 'reborn', '--yes']);
    expect(await json(args)).toMatchObject({ added: 10, resumed: 0 });
  });

  it('can read the checkpoints of format 1, and refuses damaged ones', async () => {
    const fixture = fileURLToPath(new URL('fixtures/checkpoint-1.json', import.meta.url));
    expect(await readCheckpoint(fixture)).toMatchObject({ batchSize: 5_000, done: 10_000, version: 2 });
    await expect(readCheckpoint(folder.write('cut.json', '{"format":1,'))).rejects.toThrow('Delete it to start again.');
  });
});
