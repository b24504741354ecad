import { describe, expect, it } from 'vitest';
import { features, Lambda, terms, useDeployment } from '../support/api.ts';
import { FIGURE_5, notation, numbered, SAMPLE_CSV } from './samples.ts';

const cloud = useDeployment();
const RULES = 'rules(first: 500) { nodes { horn confidence status } }';

describe('models', () => {
  it('are listed by name, with the built-in one', async () => {
    const { api } = await cloud.another();
    for (const name of ['zebra', 'ant']) await api.mutate('createModel', { name });
    const list =
      'query($after: String) { models(first: 2, after: $after) { nodes { name builtIn } pageInfo { endCursor } } }';
    const { models } = await api.query(list);
    expect(models.nodes).toEqual([
      { name: 'ant', builtIn: false },
      { name: 'mandarin', builtIn: true },
    ]);
    expect((await api.query(list, { after: models.pageInfo.endCursor })).models.nodes).toEqual([
      { name: 'zebra', builtIn: false },
    ]);
  });

  it('refuse a name that is taken or reserved', async () => {
    await cloud.api.mutate('createModel', { name: 'taken' });
    for (const name of ['taken', 'mandarin', 'Mandarin', '']) {
      expect(await cloud.api.attempt('createModel', { name }, 'model { id }')).toMatchObject({
        model: null,
        userErrors: [{ code: 'BAD_USER_INPUT', field: ['name'] }],
      });
    }
  });

  it('copy a version, and then go their own ways', async () => {
    await cloud.api.train('original', FIGURE_5);
    const before = await cloud.api.model('original', RULES);
    await cloud.api.mutate('importInstances', { model: 'original', content: notation('DDDD') });
    await cloud.api.mutate('copyModel', { model: 'original', version: 1, name: 'copy' });
    await cloud.api.mutate('deleteModel', { model: 'original' });
    expect(await cloud.lambda().model('copy', RULES)).toEqual(before);
    expect(await cloud.api.model('original', 'id')).toBeNull();
  });

  it('give a reused name a new id, even on a warm instance', async () => {
    const other = cloud.lambda();
    await cloud.api.train('reused', FIGURE_5);
    const first = await other.model('reused', 'id');
    await cloud.api.mutate('deleteModel', { model: 'reused' });
    await cloud.api.mutate('createModel', { name: 'reused' });
    const second = await other.model('reused', 'id instanceCount');
    expect(second.id).not.toBe(first.id);
    expect(second.instanceCount).toBe(0);
  });

  it('keep their history, and each earlier version', async () => {
    await cloud.api.train('history', notation('AAB'));
    await cloud.api.mutate('importInstances', { model: 'history', content: notation('CD') });
    await cloud.api.mutate('configureModel', { model: 'history', hierarchy: 'CAUSE_GOAL', makeDominant: ['s2'] });
    expect(await cloud.api.model('history', 'contingent changes { nodes { version kind } }')).toEqual({
      contingent: ['h', 'p', 'd', 'con'],
      changes: {
        nodes: [
          { version: 1, kind: 'LEARN' },
          { version: 2, kind: 'LEARN' },
          { version: 3, kind: 'CONFIGURE' },
        ],
      },
    });
    expect(await cloud.lambda().model('history', 'version instanceCount hierarchy', 1)).toEqual({
      version: 1,
      instanceCount: 3,
      hierarchy: 'GOAL_CAUSE',
    });
    const { errors } = await cloud.api.send('{ model(name: "history", version: 4) { id } }');
    expect(errors[0].extensions.code).toBe('NOT_FOUND');
  });
});

describe('learning', () => {
  it('stores nothing of an import with a bad row, and names each line', async () => {
    await cloud.api.mutate('createModel', { name: 'strict' });
    const content = `${notation('A')}\n[(x,f1(agent))]\n${notation('B')}\n[(c,f1(agent))]`;
    const { added, userErrors } = await cloud.api.attempt('importInstances', { model: 'strict', content }, 'added');
    expect([added, userErrors.map(({ line }) => line)]).toEqual([0, [2, 4]]);
    expect(await cloud.api.model('strict', 'version instanceCount')).toEqual({ version: 0, instanceCount: 0 });
  });

  it('names the instance at fault', async () => {
    await cloud.api.mutate('createModel', { name: 'twice' });
    const instances = [...numbered(1), { goals: features('y(1)'), causes: features('x(1) x(2)') }];
    const { userErrors } = await cloud.api.attempt('addInstances', { model: 'twice', instances });
    expect(userErrors[0].field.slice(0, 2)).toEqual(['instances', '1']);
  });

  it('says when there is no such model', async () => {
    const { userErrors } = await cloud.api.attempt('addInstances', { model: 'absent', instances: numbered(1) });
    expect(userErrors).toEqual([
      { code: 'NOT_FOUND', message: 'There is no model named "absent".', field: ['model'], line: null },
    ]);
  });

  it('treats names such as __proto__ as any other', async () => {
    await cloud.api.mutate('createModel', { name: 'constructor' });
    const instance = { goals: features('__proto__(toString)'), causes: features('constructor(__proto__)') };
    await cloud.api.mutate('addInstances', { model: 'constructor', instances: [instance, instance] });
    const { predict } = await cloud
      .lambda()
      .query('query($input: PredictInput!) { predict(input: $input) { answer { name value } } }', {
        input: { model: 'constructor', ask: ['__proto__'], given: instance.causes },
      });
    expect(terms(predict.answer)).toBe('__proto__(toString)');
  });
});

describe('removing and correcting', () => {
  it('leave the memory that learning the right instances gives', async () => {
    await cloud.api.train('mended', notation('ADABBC'));
    const { root, instances } = await cloud.api.model(
      'mended',
      'root { id } instances { nodes { id goals { name value } causes { name value } } }',
    );
    const [first, second, , fourth] = instances.nodes;
    await cloud.api.mutate('removeInstances', { model: 'mended', ids: [second.id] });
    await cloud.api.mutate('correctInstance', {
      model: 'mended',
      id: fourth.id,
      instance: { goals: first.goals, causes: first.causes },
    });
    await cloud.api.train('right', notation('AAABC'));
    expect(await cloud.lambda().model('mended', RULES)).toEqual(await cloud.api.model('right', RULES));

    const find = async (id, version?) =>
      (
        await cloud.api.query('query($id: ID!, $version: Int) { node(id: $id, version: $version) { id } }', {
          id,
          version,
        })
      ).node;
    expect([await find(first.id), await find(second.id), await find(root.id)]).toEqual([{ id: first.id }, null, null]);
    expect(await find(second.id, 1)).toEqual({ id: second.id });
  });

  it("refuse the id of another model's instance", async () => {
    await cloud.api.train('left', FIGURE_5);
    await cloud.api.train('elsewhere', FIGURE_5);
    const { instances } = await cloud.api.model('elsewhere', 'instances(first: 1) { nodes { id } }');
    const { userErrors } = await cloud.api.attempt('removeInstances', { model: 'left', ids: [instances.nodes[0].id] });
    expect(userErrors).toMatchObject([{ code: 'BAD_USER_INPUT', field: ['ids', '0'] }]);
  });

  it('run as a job on a large model', async () => {
    const api = cloud.lambda({ storeLimits: { largeModelBytes: 1 } });
    await api.train('large', FIGURE_5);
    const { instances } = await api.model('large', 'instances(first: 1) { nodes { id } }');
    const { job } = await api.mutate('removeInstances', { model: 'large', ids: [instances.nodes[0].id] }, 'job { id }');
    await cloud.queue.idle();
    expect(
      await api.query('query($id: ID!) { job(id: $id) { phase progress } node(id: $id) { __typename } }', job),
    ).toEqual({
      job: { phase: 'SUCCEEDED', progress: 1 },
      node: { __typename: 'Job' },
    });
    expect(await api.model('large', 'instanceCount')).toEqual({ instanceCount: 12 });
  });
});

describe('exports', () => {
  const INSTANCES = 'instances(first: 500) { nodes { notation text } }';

  async function download(model: string, field: string, args: string) {
    let file = '';
    let after = null;
    for (let more = true; more; ) {
      const { page } = await cloud.api.model(
        model,
        `page: ${field}(${args}, after: ${JSON.stringify(after)}) { content pageInfo { hasNextPage endCursor } }`,
      );
      file += page.content;
      ({ hasNextPage: more, endCursor: after } = page.pageInfo);
    }
    return file;
  }

  it.each(['NOTATION', 'CSV', 'JSONL', 'ARFF'])(
    'in %s, joined from pages, import as the same model',
    async (format) => {
      await cloud.api.train(`from-${format}`, SAMPLE_CSV);
      await cloud.api.train(
        `to-${format}`,
        await download(`from-${format}`, 'exportInstances', `format: ${format}, first: 7`),
      );
      expect(await cloud.api.model(`to-${format}`, `${RULES} ${INSTANCES}`)).toEqual(
        await cloud.api.model(`from-${format}`, `${RULES} ${INSTANCES}`),
      );
    },
  );

  it('cut a page that would not fit a response', async () => {
    await cloud.api.mutate('createModel', { name: 'wordy' });
    for (let batch = 0; batch < 3; batch++) {
      await cloud.api.mutate('addInstances', {
        model: 'wordy',
        instances: numbered(50, 50 * batch, () => '长'.repeat(20_000)),
      });
    }
    expect((await download('wordy', 'exportInstances', 'format: JSONL')).trim().split('\n')).toHaveLength(150);
  });

  it('give rules and the hierarchy', async () => {
    await cloud.api.train('drawn', FIGURE_5);
    expect((await download('drawn', 'exportRules', 'format: PROLOG')).match(/^gen_rule\(/gm)).toHaveLength(5);
    expect((await download('drawn', 'exportHierarchy', 'format: DOT')).match(/->/g)).toHaveLength(6);
    expect((await download('drawn', 'exportHierarchy', 'format: MERMAID, maxDepth: 1')).match(/-->/g)).toHaveLength(2);
  });

  it('restore whole on another deployment', async () => {
    await cloud.api.train('travelling', SAMPLE_CSV, { hierarchy: 'CAUSE_GOAL', contingent: ['h'] });
    await cloud.api.mutate('pinAnswer', {
      model: 'travelling',
      given: features('a(b)'),
      answer: features('type(nil)'),
    });
    const { archive } = await cloud.api.model('travelling', 'archive { data partCount }');
    const { api } = await cloud.another();
    await api.mutate('uploadArchivePart', { upload: 'one', part: 0, data: archive.data });
    await api.mutate('restoreModel', { name: 'arrived', upload: 'one', partCount: archive.partCount });
    const whole = `hierarchy contingent pins { nodes { given { name value } } } ${RULES} ${INSTANCES}`;
    expect(await api.model('arrived', whole)).toEqual(await cloud.api.model('travelling', whole));

    await api.mutate('uploadArchivePart', { upload: 'cut', part: 0, data: archive.data.slice(0, 100) });
    expect((await api.attempt('restoreModel', { name: 'cut', upload: 'cut', partCount: 1 })).userErrors[0].code).toBe(
      'BAD_USER_INPUT',
    );
  });
});

describe('changes of settings', () => {
  const merged = { hierarchy: 'CAUSE_GOAL', contingent: ['p'] };
  const changes = (model: string) => [
    { model, hierarchy: 'CAUSE_GOAL' },
    { model, makeDominant: ['h'] },
  ];

  it('merge when they race', async () => {
    await cloud.api.train('raced', FIGURE_5, { contingent: ['h', 'p'] });
    const [first, second] = changes('raced');
    const slow = cloud.lambda();
    slow.connection.inject(() => cloud.api.mutate('configureModel', first), {
      when: (call) => call.isWrite && call.sk.startsWith('LOG#'),
    });
    await slow.mutate('configureModel', second);
    for (const api of [slow, cloud.api, cloud.lambda()])
      expect(await api.model('raced', 'hierarchy contingent')).toEqual(merged);
  });

  it('merge when both wait for the worker', async () => {
    await cloud.api.train('queued', FIGURE_5, { contingent: ['h', 'p'] });
    const held = [];
    const api = new Lambda(
      cloud.table,
      { send: async (message) => held.push(message) },
      { storeLimits: { largeModelBytes: 1 } },
    );
    for (const change of changes('queued')) await api.mutate('configureModel', change);
    expect(held).toHaveLength(2);
    for (const message of held) await cloud.queue.send(message);
    await cloud.queue.idle();
    expect(await api.model('queued', 'hierarchy contingent')).toEqual(merged);
  });
});
