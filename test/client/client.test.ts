import { beforeAll, describe, expect, it } from 'vitest';
import { ApiError, collect, GunimemClient } from '../../client/index.ts';
import { useServer } from '../cli/server.ts';
import type { Fault } from './gateway.ts';

const server = useServer();
const connect = (options = {}) => new GunimemClient({ url: server.gateway.url, key: server.key, ...options });
const instance = { goals: [{ name: 'form', value: 'zero' }], causes: [{ name: 'role', value: 'agent' }] };
const question = { model: 'mine', ask: ['form'], given: instance.causes };
const billed = async () => (await connect().request<{ usage }>('{ usage { predictions } }')).usage.predictions;
const failWith = (...faults: Fault[]) => Object.assign(server.gateway, { seen: [], fault: () => faults.shift() });
const refusal = (status: number, extensions: object): Fault => ({
  status,
  body: JSON.stringify({ errors: [{ message: 'No.', extensions }] }),
});

beforeAll(async () => {
  await connect().createModel({ name: 'mine' });
  await connect().addInstances({ model: 'mine', instances: [instance, instance] });
});

describe('retries', () => {
  it('bill a prediction once when its response is lost', async () => {
    const before = await billed();
    failWith('lose-response', { status: 502, body: 'Bad Gateway' });
    expect((await connect().predict(question)).answer).toEqual(instance.goals);
    expect(server.gateway.seen).toHaveLength(3);
    expect(await billed()).toBe(before + 1);
  });

  it('apply a change once, and two calls twice', async () => {
    failWith('lose-response');
    await connect().copyModel({ model: 'mine', name: 'copy' });
    failWith('lose-response');
    const add = () => connect().addInstances({ model: 'copy', instances: [instance] });
    expect((await add()).model.instanceCount).toBe(3);
    expect((await add()).model.instanceCount).toBe(4);
  });

  it("take the caller's key, which holds across clients", async () => {
    const before = await billed();
    for (const client of [connect(), connect()]) await client.predict(question, { idempotencyKey: 'order-17' });
    expect(await billed()).toBe(before + 1);
  });

  it('wait as long as a rate limit asks, but not for a monthly quota', async () => {
    const delays: number[] = [];
    failWith(refusal(429, { code: 'QUOTA_EXCEEDED', retryAfterSeconds: 1 }));
    await connect({ onRetry: (_, delayMs) => delays.push(delayMs) }).predict(question);
    expect(delays.map((delayMs) => delayMs > 1_000)).toEqual([true]);
    failWith(refusal(429, { code: 'QUOTA_EXCEEDED', retryAfterSeconds: 86_400 }));
    await expect(connect().predict(question)).rejects.toMatchObject({
      code: 'QUOTA_EXCEEDED',
      retryAfterSeconds: 86_400,
    });
  });

  it('end after the given number, and count a silence as a fault', async () => {
    failWith('hang', 'hang', 'hang');
    const failure = { code: 'UNAVAILABLE', message: expect.stringContaining('no answer in 0.05 s') };
    const retried: unknown[] = [];
    const client = connect({ retries: 1, timeoutMs: 50, onRetry: (error) => retried.push(error) });
    await expect(client.model('mine')).rejects.toMatchObject(failure);
    expect(retried).toMatchObject([failure]);
  });

  it('stop when the caller aborts', async () => {
    const controller = new AbortController();
    failWith(refusal(503, { code: 'UNAVAILABLE', retryAfterSeconds: 60 }));
    const client = connect({ onRetry: () => setTimeout(() => controller.abort(new Error('Enough.'))) });
    await expect(client.predict(question, { signal: controller.signal })).rejects.toThrow('Enough.');
  });
});

it('imports in batches, stops between two, and resumes with nothing doubled', async () => {
  const client = connect();
  await client.createModel({ name: 'batched' });
  const input = { model: 'batched', instances: Array(5).fill(instance), batchSize: 2, run: 'one' };
  const stop = new AbortController();
  const stopped = client.importInBatches(input, { signal: stop.signal, onProgress: () => stop.abort() });
  await expect(stopped).rejects.toThrow('aborted');
  expect(await client.model('batched')).toMatchObject({ instanceCount: 2 });
  failWith('lose-response');
  expect(await client.importInBatches(input)).toBe(5);
  expect(await client.model('batched')).toMatchObject({ instanceCount: 5, version: 3 });
});

it('removes instances and undoes an import, and throws a refusal of any mutation', async () => {
  const client = connect();
  await client.createModel({ name: 'undone' });
  await client.importInBatches({ model: 'undone', instances: Array(3).fill(instance), batchSize: 2 });
  expect(await client.undoImport({ model: 'undone', fromVersion: 1, toVersion: 1 })).toMatchObject({
    instanceCount: 1,
  });
  const { model } = await client.read<{ model }>('{ model(name: "undone") { instances { nodes { id } } } }');
  const ids = model.instances.nodes.map(({ id }) => id);
  expect(await client.removeInstances({ model: 'undone', ids })).toMatchObject({ instanceCount: 0 });
  await expect(client.startEvaluation({ model: 'undone' })).rejects.toBeInstanceOf(ApiError);
});

it('never repeats a call that issues a secret', async () => {
  failWith('lose-response');
  await expect(connect().createKey({ name: 'once', scopes: ['READ'] })).rejects.toMatchObject({ code: 'UNAVAILABLE' });
  expect(await collect(connect().keys())).toMatchObject([{ name: 'once' }]);
});

describe('errors', () => {
  it('carry every user error with its line, and are not retried', async () => {
    failWith();
    const error = await connect()
      .importInstances({ model: 'mine', content: '[(x,a(b))]\n[(g,a(b))]\n[(y,a(b))]' })
      .catch((thrown) => thrown);
    expect(error).toBeInstanceOf(ApiError);
    expect(error).toMatchObject({ code: 'BAD_USER_INPUT', line: 1, problems: [{ line: 1 }, { line: 3 }] });
    expect(server.gateway.seen).toHaveLength(1);
  });

  it('stand in the place of the inputs that failed', async () => {
    const answers = await connect().predictMany([{ ...question, model: 'absent' }, question]);
    expect(answers).toMatchObject([{ code: 'NOT_FOUND' }, { answer: instance.goals }]);
    await expect(connect({ key: 'wrong' }).predictMany([question])).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
  });

  it.each([
    [{ status: 200, body: '<html>' }, 'NOT_FOUND'],
    [{ status: 200, body: 'null' }, 'NOT_FOUND'],
    [{ status: 400, body: '{"errors":[]}' }, 'NOT_FOUND'],
    [{ status: 307, headers: { location: '/elsewhere' } }, 'NOT_FOUND'],
    [{ status: 413, body: '{"message":"Request Entity Too Large"}' }, 'LIMIT_EXCEEDED'],
  ])('say so when something else answers with %j', async (fault, code) => {
    failWith(fault);
    await expect(connect().predictMany([question])).rejects.toMatchObject({ code });
    expect(server.gateway.seen).toHaveLength(1);
  });

  it('refuse a bad URL or key without repeating the key', () => {
    expect(() => connect({ url: 'localhost:4000' })).toThrow('Use one such as http://127.0.0.1:4000/graphql.');
    expect(() => connect({ key: 'sec\nret' })).toThrow(/^The key must be printable ASCII, and cannot be empty\.$/);
  });
});

it('teaches a copy of the built-in model, and resolves segments with it', async () => {
  const client = connect({ url: `${server.gateway.url}/graphql/` });
  await client.copyModel({ model: 'mandarin', name: 'taught' });
  expect((await client.teach({ model: 'taught', markup: '[小李#1]来了。[他#1]很高兴。' })).added).toBeGreaterThan(0);
  const [, second] = await client.resolveMany({
    model: 'taught',
    method: 'HISTORY_LAST',
    segments: ['小李来了。', '他很高兴。'],
  });
  expect(second.anaphors.filter(({ form }) => form === 'PRONOUN')).toMatchObject([
    { antecedent: { segment: 0, span: { text: '小李' } } },
  ]);
});
