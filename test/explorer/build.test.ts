import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { buildExplorer } from '../../functions/explorer/build.ts';
import { createExplorerHandler } from '../../functions/explorer/handler.ts';
import { createOnDemandExplorer } from '../../functions/explorer/on-demand.ts';
import { get, readBody } from './requests.ts';

const LAMBDA_RESPONSE_BYTES = 6_000_000;

const scratch = mkdtempSync(join(tmpdir(), 'gunimem-explorer-'));
afterAll(() => rmSync(scratch, { recursive: true }));

it('builds files that can all be served, each within a Lambda response even uncompressed', async () => {
  const folder = join(scratch, 'static');
  const sources = await buildExplorer(folder);
  expect(sources.filter((path) => path.includes(join('explorer', 'generated')))).toEqual([]);
  const handler = createExplorerHandler({ folder });
  const paths = ['page', 'graphiql'].flatMap((part) =>
    readdirSync(join(folder, part)).map((name) => `/${part}/${name.replace(/\.gz$/, '')}`),
  );
  for (const path of paths) {
    const reply = await get(handler, path);
    expect(reply.statusCode, path).toBe(200);
    expect(reply.headers['content-type'], path).not.toBe('application/octet-stream');
    expect(JSON.stringify(reply).length, path).toBeLessThan(LAMBDA_RESPONSE_BYTES);
  }
  for (const document of ['/', '/graphiql/index.html']) {
    const html = readBody(await get(handler, document)).toString();
    const linked = [...html.matchAll(/(?:src|href)="(.*?)"/g)].map(([, path]) => path);
    expect(linked.length).toBeGreaterThan(1);
    expect(paths).toEqual(expect.arrayContaining(linked));
  }
});

it('builds on demand only what is opened, once, however many servers start together', async () => {
  const cache = join(scratch, 'cache');
  const servers = [1, 2].map(() => createOnDemandExplorer(cache));
  expect(readdirSync(scratch)).not.toContain('cache');

  const replies = await Promise.all(servers.map((server) => get(server, '/page/main.js')));
  expect(replies.map(({ statusCode }) => statusCode)).toEqual([200, 200]);
  const [build, ...others] = readdirSync(cache);
  expect(others).toEqual([]);
  expect(readdirSync(join(cache, build))).toEqual(['page']);

  const { mtimeMs } = statSync(cache);
  expect((await get(createOnDemandExplorer(cache), '/')).statusCode).toBe(200);
  expect(statSync(cache).mtimeMs).toBe(mtimeMs);
});
