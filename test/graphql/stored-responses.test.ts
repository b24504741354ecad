import { randomBytes } from 'node:crypto';
import { expect, it } from 'vitest';
import { useDeployment } from '../support/api.ts';
import { FIGURE_5, numbered } from './samples.ts';

const cloud = useDeployment();
const once = (key: string) => ({ headers: { 'idempotency-key': key } });
const exporting = (name: string) => `{ model(name: "${name}") { exportInstances(format: JSONL) { content } } }`;

/** How many items hold bytes of a response. */
async function stored({ table }) {
  return (await table.scan()).filter((item) => item.pk.S.startsWith('REPLAYS#') && 'bytes' in item).length;
}

it("go with the model that they were made from, parts and all, and leave other models' alone", async () => {
  const deployment = await cloud.another();
  const { api, queue } = deployment;
  for (const name of ['doomed', 'kept']) await api.train(name, FIGURE_5);
  const instances = numbered(40, 0, () => randomBytes(7500).toString('base64'));
  const add = () =>
    api.send(
      'mutation($input: AddInstancesInput!) { addInstances(input: $input) { added } }',
      { input: { model: 'doomed', instances } },
      once('add'),
    );
  await add();
  const { job } = await api.mutate('evaluate', { model: 'doomed', goal: 'ante' }, 'job { id }');
  await queue.idle();
  await api.query('query($id: ID!) { job(id: $id) { evaluation { goal } } }', job, once('job'));
  for (const name of ['doomed', 'kept']) await api.query(exporting(name), {}, once(name));
  expect(await stored(deployment)).toBe(5);

  const { deletedId } = await api.mutate('deleteModel', { model: 'doomed' }, 'deletedId', once('delete'));
  expect(await stored(deployment)).toBe(2);
  expect(await api.mutate('deleteModel', { model: 'doomed' }, 'deletedId', once('delete'))).toMatchObject({
    deletedId,
  });
  expect(await api.query(exporting('doomed'), {}, once('doomed'))).toEqual({ model: null });
  expect((await api.send(exporting('kept'), {}, once('kept'))).headers['idempotent-replayed']).toBe('true');

  await api.mutate('createModel', { name: 'doomed' });
  expect((await add()).errors[0].message).toMatch(/^This request was answered before, and its response was erased/);
  expect(await api.model('doomed', 'version')).toEqual({ version: 0 });
});

it('are not left by a request that was under way during the deletion', async () => {
  const deployment = await cloud.another();
  const { api } = deployment;
  await api.train('doomed', FIGURE_5);
  const slow = deployment.lambda();
  slow.connection.inject(() => api.mutate('deleteModel', { model: 'doomed' }), {
    when: ({ input }) => input.Item?.bytes,
  });
  expect((await slow.query(exporting('doomed'), {}, once('late'))).model).not.toBeNull();
  expect(await stored(deployment)).toBe(0);
});

it('are never replayed while a job has yet to erase them', async () => {
  const deployment = await cloud.another();
  const { api, queue } = deployment;
  await api.train('doomed', FIGURE_5);
  await api.query(exporting('doomed'), {}, once('export'));
  await api.connection.table.putMany(
    Array.from({ length: 200 }, (_, n) => ({ pk: 'REPLAYS#operator', sk: `other${n}` })),
  );
  queue.stop();
  await api.mutate('deleteModel', { model: 'doomed' });
  expect(await stored(deployment)).toBe(1);
  expect(await api.query(exporting('doomed'), {}, once('export'))).toEqual({ model: null });
});
