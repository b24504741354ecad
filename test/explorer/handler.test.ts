import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { afterAll, describe, expect, it } from 'vitest';
import { createExplorerHandler } from '../../functions/explorer/handler.ts';
import { get, readBody } from './requests.ts';

const scratch = mkdtempSync(join(tmpdir(), 'gunimem-explorer-'));
const folder = join(scratch, 'static');
for (const [path, content] of [
  ['static/page/index.html', '<p>首页</p>'],
  ['static/page/main.js', 'main()'],
  ['static/graphiql/index.html', '<p>editor</p>'],
  ['outside.js', 'not part of the site'],
]) {
  mkdirSync(join(scratch, path, '..'), { recursive: true });
  writeFileSync(join(scratch, `${path}.gz`), gzipSync(content));
}
afterAll(() => rmSync(scratch, { recursive: true }));

const deployed = createExplorerHandler({ folder });

describe('files', () => {
  it('serves the page at /, compressed', async () => {
    const reply = await get(deployed, '/', { 'accept-encoding': 'br, gzip' });
    expect(reply.headers).toMatchObject({ 'content-type': 'text/html; charset=utf-8', 'content-encoding': 'gzip' });
    expect(gunzipSync(readBody(reply)).toString()).toBe('<p>首页</p>');
  });

  it.each(['', 'identity', 'br', 'gzip;q=0', 'gzip; q=0.0, br'])('does not compress for "%s"', async (accepted) => {
    const reply = await get(deployed, '/page/main.js', { 'accept-encoding': accepted });
    expect(reply.headers).not.toHaveProperty('content-encoding');
    expect(readBody(reply).toString()).toBe('main()');
  });

  it('answers 304 only for the tag of that very file', async () => {
    const { headers } = await get(deployed, '/page/main.js');
    expect((await get(deployed, '/page/main.js', { 'if-none-match': headers.etag })).statusCode).toBe(304);
    expect((await get(deployed, '/', { 'if-none-match': headers.etag })).statusCode).toBe(200);
  });

  it.each([
    '/page/absent.js',
    '/page/',
    '/page/../../outside.js',
    '/page/..%2F..%2Foutside.js',
    '/../outside.js',
    '/__proto__/main.js',
    `/page/${'a'.repeat(5000)}.js`,
  ])('has nothing at a path outside the site (%#)', async (path) => {
    expect((await get(deployed, path)).statusCode).toBe(404);
  });

  it('takes only GET and HEAD', async () => {
    expect(await get(deployed, '/', {}, 'HEAD')).toMatchObject({ statusCode: 200, body: '' });
    expect(await get(deployed, '/', {}, 'POST')).toMatchObject({ statusCode: 405, headers: { allow: 'GET, HEAD' } });
  });
});

describe('the content security policy', () => {
  const policyAt = async (path) => (await get(deployed, path)).headers['content-security-policy'];

  it('allows the page nothing inline, nothing foreign and no framing', async () => {
    const policy = await policyAt('/');
    expect(policy).toMatch(/default-src 'none'.*script-src 'self';.*frame-ancestors 'none'/);
    expect(policy).not.toMatch(/unsafe|data:|http|\*/);
  });

  it('allows GraphiQL inline styles, but no inline script', async () => {
    expect(await policyAt('/graphiql/index.html')).toMatch(/script-src 'self'; style-src 'self' 'unsafe-inline';/);
  });
});
