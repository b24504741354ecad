import { readFileSync } from 'node:fs';
import { afterEach, beforeAll, describe, expect, it, vi } from 'vitest';
import { decodeToken, encodeToken } from '../../functions/graphql/ids.ts';
import { evaluateText } from '../../functions/lib/evaluation/index.ts';
import { toNotation } from '../../functions/lib/formats/index.ts';
import { loadEncoder, parseMarkup } from '../../functions/lib/mandarin/index.ts';
import { TASKS } from '../../functions/lib/service/index.ts';
import { createWorkerHandler } from '../../functions/worker/handler.ts';
import { clauses } from '../lib/evaluation/support.ts';
import { features, ROOT_KEY, useDeployment } from '../support/api.ts';

const cloud = useDeployment();
const CLAUSES = clauses(60).map(toNotation).join('\n');
const causes = features('f1(agent) f2(theme) anaphor(agent) h(hm)');
const RIGHT = { goals: features('ante(agent)'), causes };
const WRONG = { goals: features('ante(theme)'), causes, text: '例外' };
const MISSES = 'misses { nodes { expected predicted notation text instance { id text } } }';
const SCORE = 'score { tested covered correct accuracy coveredAccuracy coverage interval { low high } }';
const T_TEST = 'accuracyWith accuracyWithout t degreesOfFreedom criticalValue pValue significant';
const EVERYTHING = `modelVersion goal protocol description testedOnTrainingData strategy hierarchy warnings ${SCORE}
  baselines { baseline pValue ${SCORE} } confusion { expected predicted count } values { value tested precision recall }
  calibration { error bins { from to count probability accuracy } } misses { totalCount nodes { expected probability } }
  curve { size results { hierarchy strategy rules conflictsLeft ${SCORE} } baselines { baseline ${SCORE} } }
  contingentTest { all { ${T_TEST} } features { name test { ${T_TEST} } } makeDominant advice }`;
const TALLY = '{ tested correct accuracy interval { low high } }';
const METRIC = '{ precision recall f1 }';
const ALL_OF_TEXT = `modelVersion methods { method resolving ${TALLY} unaided ${TALLY} choosing ${TALLY}
  coreference { muc ${METRIC} bCubed ${METRIC} ceafE ${METRIC} average } } alwaysZero ${TALLY} misses { totalCount }
  detection { form precision ${TALLY} recall ${TALLY} }
  featureSets { features resolving ${TALLY} choosing ${TALLY} rules conflictsLeft }`;

async function poll(id: string, selection: string, options = {}) {
  return (await cloud.api.query(`query($id: ID!) { job(id: $id) { ${selection} } }`, { id }, options)).job;
}

async function finished(input, mutation = 'evaluate', options = {}): Promise<string> {
  const { job } = await cloud.api.mutate(mutation, input, 'job { id }', options);
  await cloud.queue.idle();
  expect(await poll(job.id, 'phase progress reason')).toEqual({
    phase: 'SUCCEEDED',
    progress: 1,
    reason: null,
  });
  return job.id;
}

async function evaluate(input, selection: string) {
  return (await poll(await finished(input), `evaluation { ${selection} }`)).evaluation;
}

async function storedJob(id: string) {
  const { accounts, jobs } = cloud.api.services;
  const { accountId } = await accounts.authenticate(ROOT_KEY);
  return jobs.get(accountId, decodeToken(id)[1]);
}

beforeAll(async () => {
  await cloud.api.train('clauses', CLAUSES);
  await cloud.api.mutate('addInstances', { model: 'clauses', instances: [WRONG, WRONG] });
});
afterEach(() => vi.restoreAllMocks());

describe('evaluate', () => {
  it('answers every field, for free', async () => {
    const result = await evaluate({ model: 'clauses', curve: { sizes: [10, 40] }, testContingent: true }, EVERYTHING);
    expect(result).toMatchObject({ goal: 'ante', protocol: 'CROSS_VALIDATION', score: { tested: 62, correct: 60 } });
    expect(result.confusion.at(-1)).toEqual({ expected: 'theme', predicted: 'agent', count: 2 });
    expect(result.baselines).toHaveLength(5);
    expect(result.curve.map(({ size, results }) => [size, results.length])).toEqual([
      [10, 8],
      [40, 8],
    ]);
    expect(await cloud.api.query('{ usage { predictions } }')).toEqual({ usage: { predictions: 0 } });
  });

  it('gives advice that configureModel takes', async () => {
    await cloud.api.train('advised', CLAUSES);
    const input = { model: 'advised', strategy: 'NONE', baselines: [] };
    const before = await evaluate(input, 'score { accuracy }');
    const advice = await evaluate({ model: 'advised', testContingent: true }, 'contingentTest { makeDominant }');
    await cloud.api.mutate('configureModel', { model: 'advised', ...advice.contingentTest });
    expect(before.score.accuracy).toBeLessThan(0.8);
    expect(await evaluate(input, 'score { accuracy }')).toEqual({ score: { accuracy: 1 } });
  });

  it('keeps to its version, and opens a miss that has since been removed', async () => {
    await cloud.api.mutate('copyModel', { model: 'clauses', name: 'edited' });
    const id = await finished({ model: 'edited' });
    const selection = `evaluation { model { version instanceCount } ${MISSES} }`;
    const before = await poll(id, selection);
    const ids = before.evaluation.misses.nodes.map(({ instance }) => instance.id);
    await cloud.api.mutate('removeInstances', { model: 'edited', ids });
    expect(before.evaluation.misses.nodes.map(({ instance }) => instance.text)).toEqual(['例外', '例外']);
    expect(await poll(id, selection)).toEqual(before);
    expect((await evaluate({ model: 'edited' }, MISSES)).misses.nodes).toEqual([]);
    expect(await evaluate({ model: 'edited', version: 0 }, 'score { tested }')).toEqual({ score: { tested: 62 } });
  });

  it('pages and filters the misses', async () => {
    const id = await finished({ model: 'clauses', withhold: ['h'] });
    const page = async (args: string) =>
      (await poll(id, `evaluation { misses(${args}) { totalCount nodes { instance { id } } pageInfo { endCursor } } }`))
        .evaluation.misses;
    const [all, first] = [await page('first: 500'), await page('first: 3')];
    const rest = await page(`first: 500, after: "${first.pageInfo.endCursor}"`);
    expect([...first.nodes, ...rest.nodes]).toEqual(all.nodes);
    const { confusion } = (await poll(id, 'evaluation { confusion { expected predicted count } }')).evaluation;
    for (const { expected, predicted, count } of confusion) {
      const { totalCount } = await page(`expected: "${expected}", predicted: "${predicted}"`);
      expect(totalCount).toBe(expected === predicted ? 0 : count);
    }
  });

  it("lists a model's evaluations, newest first, and deletes them with it", async () => {
    await cloud.api.train('listed', CLAUSES);
    const ids = [await finished({ model: 'listed', folds: 2 }), await finished({ model: 'listed', folds: 3 })];
    const list = async (args: string) =>
      (await cloud.api.model('listed', `evaluations(${args}) { totalCount edges { cursor node { id } } }`)).evaluations;
    const first = await list('first: 1');
    expect(first).toMatchObject({ totalCount: 2, edges: [{ node: { id: ids[1] } }] });
    expect(await list(`after: "${first.edges[0].cursor}"`)).toMatchObject({ edges: [{ node: { id: ids[0] } }] });
    await cloud.api.mutate('deleteModel', { model: 'listed' });
    await cloud.queue.idle();
    expect(await poll(ids[0], 'id')).toBeNull();
  });

  it('needs the READ scope, and shows nothing to another account', async () => {
    const keyWith = async (scope: string) => ({
      key: (await cloud.api.mutate('createKey', { name: scope, scopes: [scope] }, 'secret')).secret,
    });
    const id = await finished({ model: 'clauses', folds: 2 }, 'evaluate', await keyWith('READ'));
    const mutation = 'mutation { evaluate(input: { model: "clauses" }) { job { id } } }';
    expect((await cloud.api.send(mutation, {}, await keyWith('PREDICT'))).errors[0].extensions.code).toBe('FORBIDDEN');
    const stranger = { key: (await cloud.api.mutate('createAccount', { name: 'stranger' }, 'secret')).secret };
    expect(await poll(id, 'evaluation { goal }', stranger)).toBeNull();
    await cloud.api.train('own', CLAUSES, {}, stranger);
    const borrowed = await cloud.api.attempt('evaluate', { model: 'own', heldOut: { model: 'clauses' } }, '', stranger);
    expect(borrowed.userErrors).toMatchObject([{ code: 'NOT_FOUND', field: ['heldOut', 'model'] }]);
  });

  it.each([
    [{ model: 'absent' }, 'NOT_FOUND', ['model']],
    [{ goal: 'anet' }, 'BAD_USER_INPUT', ['goal']],
    [{ folds: 63 }, 'BAD_USER_INPUT', ['folds']],
    [{ heldOut: {} }, 'BAD_USER_INPUT', ['heldOut']],
    [{ heldOut: { fraction: 0.5, content: '' } }, 'BAD_USER_INPUT', ['heldOut']],
    [{ heldOut: { model: 'clauses' } }, 'BAD_USER_INPUT', ['heldOut', 'model']],
    [{ heldOut: { instances: [RIGHT, { goals: [], causes }] } }, 'BAD_USER_INPUT', ['heldOut', 'instances', '1']],
    [{ curve: { sizes: Array.from({ length: 21 }, (_, index) => index + 1) } }, 'LIMIT_EXCEEDED', ['curve', 'sizes']],
  ])('refuses bad input without starting a job (%#)', async (input, code, field) => {
    const payload = await cloud.api.attempt('evaluate', { model: 'clauses', ...input }, 'job { id }');
    expect(payload).toMatchObject({ job: null, userErrors: [{ code, field }] });
  });
});

describe('a held-out set', () => {
  const HELD_OUT = `protocol score { tested correct } ${MISSES}`;
  const miss = { expected: 'theme', predicted: 'agent', notation: toNotation({ ...WRONG, text: undefined }) };

  it.each([
    ['instances', { instances: [RIGHT, WRONG] }],
    ['notation', { content: [RIGHT, WRONG].map(toNotation).join('\n') }],
    ['a table', { content: 'Ante,F1,f2,anaphor,h\r\nagent,agent,theme,agent,hm\r\ntheme,agent,theme,agent,hm\r\n' }],
  ])('comes as %s', async (_, heldOut) => {
    expect(await evaluate({ model: 'clauses', heldOut }, HELD_OUT)).toMatchObject({
      protocol: 'HELD_OUT',
      score: { tested: 2, correct: 1 },
      misses: { nodes: [{ ...miss, instance: null }] },
    });
  });

  it('comes as another model, whose deletion leaves the figures', async () => {
    await cloud.api.mutate('createModel', { name: 'test-set' });
    const input = { model: 'test-set', instances: [RIGHT, WRONG] };
    const added = await cloud.api.mutate('addInstances', input, 'instances { nodes { id text } }');
    const id = await finished({ model: 'clauses', heldOut: { model: 'test-set' } });
    const misses = async () => (await poll(id, `evaluation { ${MISSES} }`)).evaluation.misses.nodes;
    expect(await misses()).toEqual([{ ...miss, text: '例外', instance: added.instances.nodes[1] }]);
    await cloud.api.mutate('deleteModel', { model: 'test-set' });
    expect(await misses()).toEqual([{ ...miss, text: null, notation: null, instance: null }]);
  });

  it('comes as a fraction', async () => {
    const { score } = await evaluate({ model: 'clauses', heldOut: { fraction: 0.5 } }, HELD_OUT);
    expect(score.tested).toBe(31);
  });

  it('passes on what reading its content passed over', async () => {
    const content = 'ante,f1,f2\nagent,agent,theme\nante,f1,f2\n';
    const { warnings } = await evaluate({ model: 'clauses', heldOut: { content } }, 'warnings');
    expect(warnings[0]).toBe('Line 3: Skipped a repeat of the header.');
  });

  it('names the line at fault in its content', async () => {
    const content = `${toNotation(RIGHT)}\n[(x,f1(agent))]`;
    const { userErrors } = await cloud.api.attempt('evaluate', { model: 'clauses', heldOut: { content } });
    expect(userErrors).toMatchObject([{ code: 'BAD_USER_INPUT', line: 2 }]);
  });
});

describe('the job', () => {
  it('changes nothing when delivered again, and computes the same when run again', async () => {
    await cloud.api.train('twice', CLAUSES);
    const id = await finished({ model: 'twice', seed: 9, withhold: ['h'] });
    const job = await storedJob(id);
    await cloud.api.mutate('addInstances', { model: 'twice', instances: [WRONG] });
    const { services } = cloud.lambda();
    const body = JSON.stringify({ accountId: job.accountId, jobId: job.id });
    const worker = createWorkerHandler(services);
    expect(await worker({ Records: [{ messageId: 'again', body }] })).toEqual({ batchItemFailures: [] });
    expect(await storedJob(id)).toEqual(job);
    expect(await TASKS.get('evaluate')(job, { services, bill: async () => {}, progress: async () => {} })).toEqual(
      job.state.result,
    );
  });

  it('stops with a reason before the worker would be killed', async () => {
    const job = await storedJob(await finished({ model: 'clauses', folds: 2 }));
    const progress = async (done: number, total: number) => {
      if (done === total / 2) vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 14 * 60_000);
    };
    await expect(TASKS.get('evaluate')(job, { services: cloud.api.services, progress })).rejects.toMatchObject({
      code: 'LIMIT_EXCEEDED',
      message: expect.stringMatching(/^The evaluation passed the limit of 13 minutes when 50% done/),
    });
  });

  const stored = JSON.parse(readFileSync(new URL('fixtures/evaluation-jobs-1.json', import.meta.url), 'utf8'));
  it.each([
    ['evaluate', `evaluation { ${EVERYTHING} }`, { evaluation: { score: { tested: 62, correct: 60 } } }],
    ['evaluate-text', `textEvaluation { ${ALL_OF_TEXT} }`, { textEvaluation: { alwaysZero: { tested: 5 } } }],
  ])('of the kind %s is still read, and run, in format 1', async (kind, selection, expected) => {
    const { request, result } = stored[kind];
    const job = await storedJob(await finished({ model: 'clauses', folds: 2 }));
    const rerun = await TASKS.get(kind)(
      { ...job, request: { ...request, model: job.request.model } },
      { services: cloud.api.services, bill: async () => {}, progress: async () => {} },
    );
    expect(rerun).toMatchObject(expected);
    vi.spyOn(cloud.api.services.jobs, 'get').mockResolvedValue({
      ...job,
      kind,
      request,
      state: { ...job.state, result },
    });
    expect(await poll(encodeToken('Job', job.id), selection)).toMatchObject(expected);
  });
});

describe('docs/evaluation.md', () => {
  it('has examples that run', async () => {
    const page = readFileSync(new URL('../../docs/evaluation.md', import.meta.url), 'utf8');
    const [start, polling, ...others] = [...page.matchAll(/```graphql\n(.*?)```/gs)].map(([, example]) => example);
    const { api, queue } = await cloud.another();
    await api.train('clauses', clauses(120).map(toNotation).join('\n'));
    const { id } = (await api.query(start)).evaluate.job;
    await queue.idle();
    expect((await api.query(polling, { id })).job.evaluation.score.accuracy).toBe(1);
    const payloads = [];
    for (const example of others) payloads.push(...Object.values(await api.query(example)));
    const started = { job: { id: expect.any(String) } };
    expect(payloads).toMatchObject([started, { model: { version: 2 } }, started]);
    await queue.idle();
  });
});

describe('evaluateText', () => {
  const passages = [
    '[老张#1]娶了[个女人#2]，[#2]很会做菜。',
    '[林涛#1]关上门，[#1]想了想，[#1]又坐下了。',
    '[小芳#1]买了[一本书#2]，[它#2]很厚。',
    '[约翰#1]生病，[#1]已经回家了。',
  ];

  it("scores the model beside the paper's other methods", async () => {
    const id = await finished({ passages }, 'evaluateText');
    const { evaluation, textEvaluation } = await poll(id, `evaluation { goal } textEvaluation { ${ALL_OF_TEXT} }`);
    const { methods, alwaysZero, featureSets, detection } = textEvaluation;
    expect(evaluation).toBeNull();
    expect(methods.map(({ method, resolving, choosing }) => [method, resolving.tested, choosing?.tested])).toEqual([
      ['GUNIMEM', 5, 5],
      ['HOBBS', 5, undefined],
      ['HISTORY_FIRST', 5, undefined],
      ['HISTORY_LAST', 5, undefined],
      ['TAI', 5, 5],
    ]);
    const direct = await evaluateText(await loadEncoder(), passages.map(parseMarkup));
    expect(methods).toEqual(direct.methods);
    expect(alwaysZero).toMatchObject({ tested: 5, correct: 4, accuracy: 0.8 });
    expect(detection[2].recall).toEqual({ tested: 0, correct: 0, accuracy: null, interval: null });
    const cases = direct.featureSets[0].resolving.tested;
    expect(cases).toBeGreaterThan(2);
    expect(featureSets.map(({ features, resolving }) => [features, resolving.tested])).toEqual([
      ['TAI', cases],
      ['MIXED', cases],
    ]);
  });

  it('scores against the marks', async () => {
    const scoreFor = async (label: number) => {
      const id = await finished({ passages: [`[小芳#1]买了[一本书#2]，[它#${label}]很厚。`] }, 'evaluateText');
      return (await poll(id, 'textEvaluation { methods { resolving { correct } } featureSets { rules } }'))
        .textEvaluation;
    };
    expect((await scoreFor(1)).methods[0].resolving.correct).toBe(0);
    const { methods, featureSets } = await scoreFor(2);
    expect(methods[0].resolving.correct).toBe(1);
    expect(featureSets).toEqual([]);
  });

  it('lists its misses by passage, kind and page', async () => {
    const wrong = ['', '😀[老张#1]来了，他很高兴。', '[小芳#1]来了，她很高兴。'];
    const id = await finished({ passages: wrong }, 'evaluateText');
    const read = async (after: string) => {
      const fields =
        'totalCount pageInfo { endCursor } nodes { passage kind expected span { start utf16Start text } clause { text } }';
      return (await poll(id, `textEvaluation { misses(first: 1, kind: NOT_MARKED ${after}) { ${fields} } }`))
        .textEvaluation.misses;
    };
    const first = await read('');
    const span = { start: 6, utf16Start: 7, text: '他' };
    expect(first.nodes).toEqual([
      { passage: 1, kind: 'NOT_MARKED', expected: null, span, clause: { text: '他很高兴' } },
    ]);
    expect(await read(`after: "${first.pageInfo.endCursor}"`)).toMatchObject({
      totalCount: 2,
      nodes: [{ passage: 2 }],
    });
  });

  it.each([
    [['他来了。', ' '], /^No passage has a mark/],
    [[passages[0], '[他来了。'], /^Passage 2\. Line 1, character 1: This "\[" is never closed/],
    [['好'.repeat(2001)], /^Too many code points in a passage: 2,001/],
    [new Array(11).fill('好'.repeat(2000)), /^Too many code points of text in one request: 22,000/],
  ])('refuses bad passages (%#)', async (bad, message) => {
    const payload = await cloud.api.attempt('evaluateText', { passages: bad }, 'job { id }');
    expect(payload).toMatchObject({ job: null, userErrors: [{ message: expect.stringMatching(message) }] });
  });
});
