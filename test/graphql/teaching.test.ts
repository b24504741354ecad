import { readFileSync } from 'node:fs';
import { brotliDecompressSync } from 'node:zlib';
import { PutItemCommand } from '@aws-sdk/client-dynamodb';
import { beforeAll, describe, expect, it } from 'vitest';
import { BUILT_IN_VERSION, builtInMemory } from '../../functions/lib/mandarin/assets.ts';
import { before, spanOf } from '../support/anaphora.ts';
import { features, type Lambda, useDeployment } from '../support/api.ts';

const cloud = useDeployment();
const TEXT = '老王见到了小李，笑了起来。';
const MARKUP = '老王见到了[小李#1]，[#1]笑了起来。';
const MARKS = 'marks { kind outcome reason span { start text } antecedent { text } }';

/** Each anaphor as `anaphor=antecedent`. */
async function read(model: string, text: string, more = {}, api: Lambda = cloud.api): Promise<string[]> {
  const query = `query($input: ResolveInput!) {
    resolve(input: $input) { anaphors { span { text } reference antecedent { span { text } } } } }`;
  const { anaphors } = (await api.query(query, { input: { model, text, ...more } })).resolve;
  return anaphors.map(({ span, reference, antecedent }) => `${span.text || '∅'}=${antecedent?.span.text ?? reference}`);
}

/** Puts a table's items, as some release wrote them, into the deployment. */
async function restore(fixture: string): Promise<void> {
  const lines = brotliDecompressSync(readFileSync(new URL(`fixtures/${fixture}`, import.meta.url))).toString();
  for (const line of lines.trim().split('\n')) {
    const Item = JSON.parse(line, (field, value) => (field === 'B' ? Buffer.from(value, 'base64') : value));
    await cloud.api.connection.client.send(new PutItemCommand({ TableName: cloud.table.name, Item }));
  }
}

describe('teach', () => {
  beforeAll(() => cloud.api.mutate('createModel', { name: 'small' }));

  it('reports each mark, and tells a repeated request the same', async () => {
    const links = [
      { anaphor: before(TEXT, '笑'), antecedent: spanOf(TEXT, '小李') },
      { anaphor: before(TEXT, '笑'), reference: 'SPEAKER' },
    ];
    const input = { model: 'small', text: TEXT, links, idempotencyKey: 'first' };
    const selection = `added pinned model { version } lesson { id text extractorVersion ${MARKS} }`;
    const first = await cloud.api.mutate('teach', input, selection);
    expect(first).toMatchObject({ pinned: 1, model: { version: 1 }, lesson: { extractorVersion: BUILT_IN_VERSION } });
    expect(first.lesson.marks).toMatchObject([
      { kind: 'LINK', outcome: 'LEARNED', reason: null, span: { start: 8 }, antecedent: { text: '小李' } },
      { kind: 'LINK', outcome: 'NOT_TAKEN', reason: expect.stringContaining('earlier mark') },
    ]);
    expect(await cloud.lambda().mutate('teach', input, selection)).toEqual(first);
    expect(await read('small', TEXT, {}, cloud.lambda())).toContain('∅=小李');
  });

  it('lists lessons with their instances, and cites them', async () => {
    const instances = `instances(goal: "ante") { nodes { text anaphor { start } antecedent { text } lesson { id } } }`;
    const model = await cloud.api.model('small', `lessons { nodes { id text } } ${instances}`);
    const [{ id }] = model.lessons.nodes;
    expect(model.instances.nodes).toEqual([
      { text: TEXT, anaphor: { start: 8 }, antecedent: { text: '小李' }, lesson: { id } },
    ]);
    const { node, resolve } = await cloud.api.query(`{
      node(id: "${id}") { ... on Lesson { text } }
      resolve(input: { model: "small", text: "${TEXT}", at: { start: 8, end: 8 } }) {
        anaphors { prediction { evidence { kind reason lesson { id } } } } } }`);
    expect(node).toEqual({ text: TEXT });
    expect(resolve.anaphors[0].prediction.evidence).toEqual([
      { kind: 'LESSON', reason: `It was taught in the lesson “${TEXT}”.`, lesson: { id } },
    ]);
  });

  it('forgets one lesson, with its instances, and the one before it holds again', async () => {
    const { instanceCount } = await cloud.api.model('small', 'instanceCount');
    const { lesson } = await cloud.api.mutate(
      'teach',
      { model: 'small', markup: '[老王#1]见到了小李，[#1]笑了起来。' },
      'lesson { id }',
    );
    expect(await read('small', TEXT)).toContain('∅=老王');
    const input = { model: 'small', ids: [lesson.id] };
    const { model } = await cloud.api.mutate('forgetLessons', input, 'model { instanceCount lessons { totalCount } }');
    expect(model).toEqual({ instanceCount, lessons: { totalCount: 1 } });
    expect(await read('small', TEXT, {}, cloud.lambda())).toContain('∅=小李');
    expect(await read('small', TEXT, { version: 2 })).toContain('∅=老王');
    expect((await cloud.api.attempt('forgetLessons', input)).userErrors).toMatchObject([{ code: 'NOT_FOUND' }]);
  });

  it.each([
    ['teach', {}, 'Send either "markup"'],
    ['teach', { markup: MARKUP, text: TEXT }, 'Send either "markup"'],
    ['teach', { markup: '[John#1] came, [#1] sat.' }, 'No mark of the lesson can be taken.'],
    ['rebaseModel', {}, 'Only a copy of the built-in model can be rebased'],
  ])('%s refuses %j, and changes nothing', async (name, input, message) => {
    const { userErrors } = await cloud.api.attempt(name, { model: 'small', ...input });
    expect(userErrors).toMatchObject([{ code: 'BAD_USER_INPUT', message: expect.stringContaining(message) }]);
    expect(await cloud.api.model('small', 'version')).toEqual({ version: 3 });
  });
});

it("puts the built-in model's features in words, and not those of a user's table", async () => {
  await cloud.api.train('table', '[(g,sold(yes)),(c,fit(good))]\n'.repeat(3));
  const asked = (model, goal) => `${model}: predict(input: { model: "${model}", ask: ["${goal}"],
    given: [{ name: "fit", value: "good" }] }) { evidence { reason } }`;
  const { mandarin, table, glossary } = await cloud.api.query(`{
    ${asked('mandarin', 'zeroLink')} ${asked('table', 'sold')} glossary(names: ["h"]) { values { value } } }`);
  expect(mandarin.evidence).toContainEqual({ reason: 'It suits the verb.' });
  expect(new Set(table.evidence.map(({ reason }) => reason))).toEqual(new Set([null]));
  expect(glossary).toEqual([{ values: [{ value: 'hm' }, { value: 'nonhm' }] }]);
});

it("shows the anaphor and antecedent of the built-in model's instances", async () => {
  const { instances } = await cloud.api.model(
    'mandarin',
    'instances(goal: "pronounLink", text: "她", first: 50) { nodes { anaphor { text } antecedent { text } } }',
  );
  expect(instances.nodes.filter(({ anaphor }) => !/[他她它其]/.test(anaphor.text))).toEqual([]);
  expect(instances.nodes.some(({ antecedent }) => antecedent?.text)).toBe(true);
});

it('mines the instances of a marked text', async () => {
  const { instancesOf } = await cloud.api.query(`{
    instancesOf(input: { markup: "😀${MARKUP}", goals: ["type"] }) {
      notation group anaphor { start } antecedent { text } } }`);
  expect(instancesOf).toEqual([
    {
      notation: expect.stringContaining('(g,type(nil))'),
      group: expect.stringMatching(/^\w{12}$/),
      anaphor: { start: 8 },
      antecedent: { text: '小李' },
    },
  ]);
});

it('opens lessons in the format of this release, from a log and from a snapshot', async () => {
  await restore('lessons-1.jsonl.br');
  for (const name of ['logged', 'copied']) {
    const { lessons } = await cloud.api.model(name, 'lessons { nodes { text marks { kind } } }');
    expect(lessons.nodes).toMatchObject([{ text: TEXT, marks: [{ kind: 'MENTION' }, { kind: 'LINK' }] }]);
    expect(await read(name, TEXT)).toContain('∅=小李');
  }
});

describe('a copy that was taught under the first release', () => {
  const name = 'house-style';
  const LONG = `${'天刚亮，村里的人就起来了。'.repeat(16)}队长找到了老周，点了点头。`;
  const WARM = '今天很冷，多穿衣服对身体好，不容易生病。';
  const TAUGHT = [
    [TEXT, '∅=小李'],
    ['小陈给小刘打了电话，他很着急。', '他=小刘'],
    ['桌上有一个苹果，弟弟吃了。', expect.stringMatching(/^∅=.*苹果$/)],
    ['外面下雨了，带把伞。', '∅=GENERIC'],
    ['经理批评了会计，写了一份检讨。', '∅=会计'],
    ['哥哥在前面跑，妹妹在后面追，跑得满头大汗，也累了。', '∅=哥哥', '∅=妹妹'],
    ['张老师走进教室，张老师放下了书。', '张老师=张老师'],
    [WARM, '∅=身体'],
    [LONG, '∅=老周'],
  ];
  beforeAll(() => restore('taught-copy-1.jsonl.br'));

  async function expectLessonsToHold(api: Lambda) {
    for (const [text, ...links] of TAUGHT)
      expect(await read(name, text, {}, api)).toEqual(expect.arrayContaining(links));
    // That lesson also says that 多穿衣服 has no dropped subject.
    expect(await read(name, WARM, { functions: ['SUBJECT'] }, api)).toEqual(['∅=身体']);
    const text = '奶奶买了菜，做了晚饭。';
    const input = { model: name, text, referent: spanOf(text, '奶奶'), predicate: spanOf(text, '做') };
    const { choose } = await api.query('query($input: ChooseInput!) { choose(input: $input) { text } }', { input });
    expect(choose.text).toBe('奶奶买了菜，奶奶做了晚饭。');
  }

  it('opens whole, and its lessons hold', async () => {
    expect(await cloud.api.model(name, 'version instanceCount nodeCount pins { totalCount }')).toEqual({
      version: 11,
      instanceCount: 52_094,
      nodeCount: 1_446,
      pins: { totalCount: 20 },
    });
    await expectLessonsToHold(cloud.api);
  });

  it('moves onto the built-in model with its lessons, old and new, and all else of its own', async () => {
    const markup = '[妈妈#1]叫醒了弟弟，[#1]又去睡了。';
    const { lesson } = await cloud.api.mutate('teach', { model: name, markup }, 'lesson { id }');
    const { job, leftBehind } = await cloud.api.mutate(
      'rebaseModel',
      { model: name },
      'job { id } leftBehind { text }',
    );
    expect(job).toBeNull();
    expect(leftBehind).toEqual([]);
    await cloud.queue.idle();

    const cold = cloud.lambda();
    const model = await cold.model(
      name,
      `instanceCount pins { nodes { answer { name value } } } own: instances(text: "我们自己的例子") { totalCount }
       lessons { nodes { id instances { totalCount } } } changes(newestFirst: true, first: 1) { nodes { kind } }`,
    );
    const derived = model.lessons.nodes.reduce((sum, { instances }) => sum + instances.totalCount, 0);
    expect(model).toMatchObject({
      instanceCount: builtInMemory().size + 1 + derived,
      own: { totalCount: 1 },
      pins: { nodes: [{ answer: features('ante(goal)') }] },
      changes: { nodes: [{ kind: 'REBASE' }] },
    });
    expect(model.lessons.nodes.map(({ id }) => id)).toContain(lesson.id);
    await expectLessonsToHold(cold);
    expect(await read(name, '妈妈叫醒了弟弟，又去睡了。', {}, cold)).toContain('∅=妈妈');
  });

  it('is rebased again by the worker once its lessons are long', async () => {
    const text = `${TEXT}\n${'OK. '.repeat(300)}`;
    await cloud.api.mutate('teach', {
      model: name,
      text,
      links: [{ anaphor: before(text, '笑'), reference: 'SPEAKER' }],
    });
    const earlier = await cloud.api.model(name, 'version lessons { nodes { id text } }');
    const { job } = await cloud.api.mutate('rebaseModel', { model: name }, 'job { id }');
    await cloud.queue.idle();
    expect((await cloud.api.query(`{ job(id: "${job.id}") { phase leftBehind { text } } }`)).job).toEqual({
      phase: 'SUCCEEDED',
      leftBehind: [],
    });
    expect(await cloud.api.model(name, 'version lessons { nodes { id text } }')).toEqual({
      ...earlier,
      version: earlier.version + 1,
    });
  });
});
