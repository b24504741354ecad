import { createHash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { useDeployment } from '../support/api.ts';
import { numbered } from './samples.ts';

const cloud = useDeployment();
const ADD = 'mutation($input: AddInstancesInput!) { addInstances(input: $input) { added userErrors { code } } }';
/** Long, so that a few instances, which are quick to learn, fill several items. */
const noise = (index: number) => createHash('shake256', { outputLength: 9000 }).update(String(index)).digest('base64');

async function textsOf(name: string): Promise<string[]> {
  const { instances } = await cloud.lambda().model(name, 'instances(first: 500) { nodes { text } }');
  return instances.nodes.map(({ text }) => text);
}

describe('through separate handler instances', () => {
  it('20 racing writers lose and double nothing', async () => {
    await cloud.api.mutate('createModel', { name: 'race' });
    await Promise.all(
      Array.from({ length: 20 }, async (_, writer) => {
        const api = cloud.lambda();
        for (const from of [0, 2])
          await api.mutate('addInstances', { model: 'race', instances: numbered(2, 4 * writer + from) });
      }),
    );
    expect((await textsOf('race')).sort()).toEqual(
      numbered(80)
        .map(({ text }) => text)
        .sort(),
    );
    expect(await cloud.api.model('race', 'version')).toEqual({ version: 40 });
  });

  it('a memory many times the item limit is read back cold', async () => {
    await cloud.api.mutate('createModel', { name: 'big' });
    for (const from of [0, 200])
      await cloud.api.mutate('addInstances', { model: 'big', instances: numbered(200, from, noise) });
    const whole =
      'instanceCount rules(first: 500) { nodes { horn confidence } } instances(first: 50) { nodes { text } }';
    const cold = await cloud.lambda().model('big', whole);
    expect(cold).toEqual(await cloud.api.model('big', whole));
    expect([cold.instanceCount, cold.instances.nodes[49].text]).toEqual([400, noise(49)]);
  });

  it.each(['crash', 'crash-after'])(
    'a %s at each write of a commit is mended by a retry on a cold instance',
    async (fault) => {
      const instances = numbered(48, 0, noise);
      let writes = 0;
      for (let fired = true; fired; writes++) {
        const input = { model: `${fault}-${writes}`, instances, idempotencyKey: 'once' };
        await cloud.api.mutate('createModel', { name: input.model });
        const dying = cloud.lambda();
        const plan = dying.connection.inject(fault, { when: (call) => call.isWrite, skip: writes });
        await dying.send(ADD, { input });
        fired = plan.fired > 0;
        expect([0, 48]).toContain((await textsOf(input.model)).length);
        expect((await cloud.lambda().query(ADD, { input })).addInstances).toEqual({ added: 48, userErrors: [] });
        expect(await cloud.lambda().model(input.model, 'version instanceCount')).toEqual({
          version: 1,
          instanceCount: 48,
        });
      }
      expect(writes).toBeGreaterThan(2);
    },
  );

  it('a key that comes back with other instances is refused', async () => {
    await cloud.api.mutate('createModel', { name: 'keyed' });
    await cloud.api.mutate('addInstances', { model: 'keyed', instances: numbered(1), idempotencyKey: 'k' });
    const { userErrors } = await cloud
      .lambda()
      .attempt('addInstances', { model: 'keyed', instances: numbered(2), idempotencyKey: 'k' });
    expect(userErrors[0].code).toBe('BAD_USER_INPUT');
    expect(await textsOf('keyed')).toEqual(['句子0']);
  });

  it('the Idempotency-Key header covers a commit whose response could not be kept', async () => {
    await cloud.api.mutate('createModel', { name: 'header' });
    const variables = { input: { model: 'header', instances: numbered(1) } };
    const options = { headers: { 'idempotency-key': 'h' } };
    const unlucky = cloud.lambda();
    unlucky.connection.inject('lost', { when: (call) => call.isWrite && call.pk.startsWith('MODEL#'), times: 100 });
    await unlucky.send(ADD, variables, options);
    expect((await cloud.lambda().query(ADD, variables, options)).addInstances.added).toBe(1);
    expect(await textsOf('header')).toEqual(['句子0']);
  });

  it('a write that races a delete is refused, and leaves nothing', async () => {
    await cloud.api.mutate('createModel', { name: 'doomed' });
    await cloud.api.mutate('addInstances', { model: 'doomed', instances: numbered(1) });
    const writer = cloud.lambda();
    const remove = () => cloud.api.mutate('deleteModel', { model: 'doomed' }).then(() => cloud.queue.idle());
    writer.connection.inject(remove, { when: (call) => call.isWrite });
    const { userErrors } = await writer.attempt('addInstances', { model: 'doomed', instances: numbered(1, 1) });
    expect(userErrors[0].code).toBe('NOT_FOUND');
    expect(await cloud.lambda().model('doomed', 'id')).toBeNull();
  });
});
