import { GunimemError, IndexedText } from '../../lib/core/index.ts';
import type { Evaluation } from '../../lib/evaluation/index.ts';
import { toNotation } from '../../lib/formats/index.ts';
import type { Instance, StoredInstance } from '../../lib/gunimem/index.ts';
import {
  type EvaluationRequest,
  readEvaluation,
  readTextEvaluation,
  startEvaluation,
  startTextEvaluation,
} from '../../lib/service/index.ts';
import type { Job, JobSummary } from '../../lib/store/index.ts';
import type { Context } from '../context.ts';
import type { Resolvers } from '../generated/resolvers.ts';
import { bringsRows } from '../guards/scopes.ts';
import { withoutNulls } from '../inputs.ts';
import { mutation } from '../mutations.ts';
import { pageByKey, pageSize } from '../paging.ts';
import { type InModel, inModel } from '../views.ts';

/** Each is read whole, misses and all. */
const JOBS_IN_PAGE = 20;
const CELLS_IN_PAGE = 10_000;

export type MissView = Evaluation['misses'][number] & { readonly request: EvaluationRequest };

export const evaluation: Resolvers = {
  Mutation: {
    evaluate: mutation(async (input, { services, caller, catalog, budget }) => {
      const payerKeyId = bringsRows(input) ? caller.keyId : undefined;
      if (payerKeyId) await services.meter.admitJob(caller).catch((error: unknown) => budget.refuse(error));
      return { job: await startEvaluation(catalog, withoutNulls(input), payerKeyId) };
    }),
    evaluateText: mutation(async (input, { catalog, budget }) => {
      budget.admitText(input.passages);
      return { job: await startTextEvaluation(catalog, withoutNulls(input)) };
    }),
  },

  Job: { evaluation: readEvaluation, textEvaluation: readTextEvaluation },

  Model: {
    async evaluations(model, { first, after }, context) {
      const page = { first: pageSize(first, JOBS_IN_PAGE), after };
      const jobs = (await context.services.jobs.list(context.caller.accountId))
        .filter(({ kind, modelId }) => kind === 'evaluate' && modelId === model.id)
        .sort((a, b) => (newestFirst(a) < newestFirst(b) ? -1 : 1));
      const listed = pageByKey(`evaluations.${model.id}`, jobs, page, newestFirst);
      const nodes = await Promise.all(listed.nodes.map((job) => readJob(job, context)));
      return listed.map((_, index) => nodes[index]);
    },
  },

  Evaluation: {
    async model({ request: { model } }, _, { catalog }) {
      const found = await catalog.find({ id: model.id }, model.version);
      if (found) return found;
      throw new GunimemError('NOT_FOUND', 'The model has been deleted.');
    },
    modelVersion: ({ request }) => request.model.version,
    warnings: ({ request, warnings }) => [...(request.warnings ?? []), ...warnings],
    confusion: ({ confusion }, { first }) => confusion.slice(0, pageSize(first, CELLS_IN_PAGE)),
    values: ({ values }, { first }) => values.slice(0, pageSize(first, CELLS_IN_PAGE)),
    misses({ jobId, request, misses }, { expected, predicted, ...page }) {
      const chosen = misses.filter(
        (miss) => (!expected || miss.expected === expected) && (!predicted || miss.predicted === predicted),
      );
      return pageByKey(`misses.${jobId}`, chosen, page, ({ id }) => id).map((miss) => ({ ...miss, request }));
    },
  },

  TextEvaluation: {
    misses({ jobId, request, misses }, { kind, ...page }) {
      if (!misses) return null;
      const chosen = [...misses.entries()].filter(([, miss]) => !kind || miss.kind === kind);
      return pageByKey(`misses.${jobId}`, chosen, page, ([index]) => index).map(([, miss]) => {
        const text = new IndexedText(request.passages[miss.passage].text);
        return { ...miss, span: text.describe(miss.span), clause: text.describe(miss.clause) };
      });
    },
  },

  Miss: {
    instance: (miss, _, context) => findStored(miss, context),
    async notation(miss, _, context) {
      const instance = await findTested(miss, context);
      return instance ? toNotation({ goals: instance.goals, causes: instance.causes }) : null;
    },
    text: async (miss, _, context) => (await findTested(miss, context))?.text ?? null,
  },
};

/** A key that rises as jobs get older. */
function newestFirst({ createdAt, id }: JobSummary): string {
  return `${Number.MAX_SAFE_INTEGER - Date.parse(createdAt)} ${id}`;
}

async function readJob({ id }: JobSummary, { catalog }: Context): Promise<Job> {
  const job = await catalog.job(id);
  if (job) return job;
  throw new GunimemError('NOT_FOUND', 'An evaluation was deleted while it was being listed. Ask again.');
}

function sentInstances({ options: { heldOut } }: EvaluationRequest): readonly Instance[] | undefined {
  return heldOut && 'instances' in heldOut ? heldOut.instances : undefined;
}

async function findStored({ id, request }: MissView, { catalog }: Context): Promise<InModel<StoredInstance> | null> {
  if (sentInstances(request)) return null;
  const source = request.heldOutModel ?? request.model;
  const model = await catalog.find({ id: source.id }, source.version);
  return model && inModel(model, model.memory.instance(id));
}

async function findTested(miss: MissView, context: Context): Promise<Instance | undefined> {
  return sentInstances(miss.request)?.[miss.id - 1] ?? (await findStored(miss, context))?.part;
}
