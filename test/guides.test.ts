import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { useServer } from './cli/server.ts';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const server = useServer();
const read = (path: string) => readFileSync(path, 'utf8');
const rows = (text: string) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

beforeAll(() => {
  cpSync(join(ROOT, 'examples'), join(server.folder.path, 'examples'), { recursive: true });
  process.chdir(server.folder.path);
});
afterAll(() => process.chdir(ROOT));

/** Runs a guide's commands in order, and returns what each printed. */
async function follow(guide: string): Promise<string[]> {
  const blocks = [...read(join(ROOT, 'docs', guide)).matchAll(/```sh\n(.*?)\n```/gs)];
  const printed: string[] = [];
  for (const line of blocks.flatMap(([, block]) => block.split('\n'))) {
    const [command, ...args] = line.split(/ +/);
    const { code, stdout, stderr } = await server.gunimem(args);
    expect([command, code], `${line}\n${stderr}`).toEqual(['gunimem', 0]);
    printed.push(stdout);
  }
  return printed;
}

it('translating subtitles keeps every cue, and lists each', async () => {
  const [entities] = await follow('subtitles.md');
  const markup = (file: string) => read(file).replace(/\p{Script=Han}/gu, '');
  expect(entities).toContain('老周');
  expect(read('restored.srt').length).toBeGreaterThan(read('examples/film.srt').length);
  expect(markup('restored.srt')).toBe(markup('examples/film.srt'));
  expect(rows(read('cues.jsonl')).at(-1)).toMatchObject({ text: '正准备送过去。', line: 25 });
});

it('preparing text for search keeps the markup, and gives sentences and entities', async () => {
  const printed = await follow('search.md');
  expect(read('article.md')).toContain('](https://example.com/sensor)');
  const sentences = rows(read('sentences.jsonl'));
  expect(sentences.map(({ text }) => text)).toContain('沈若兰是公司的创始人。');
  expect(sentences.some(({ text, restoredText }) => text !== restoredText)).toBe(true);
  expect(rows(printed[2])[0].entities.map(({ name }) => name)).toContain('沈若兰');
});

it("repeating the paper's study mines cases, and tests both goals on them", async () => {
  const [, , rules, ...reports] = await follow('study.md');
  const cases = rows(read('cases.jsonl'));
  expect(cases.length).toBeGreaterThanOrEqual(10);
  expect(new Set(cases.flatMap(({ goals }) => goals.map(({ name }) => name)))).toEqual(new Set(['ante', 'type']));
  expect(rules).toContain('ante(');
  expect(reports).toEqual(Array(3).fill(expect.stringMatching(/\d%/)));
});
