import { GunimemError } from '../lib/core/index.ts';
import { EVALUATION_LIMITS, evaluate, evaluateText, type OnProgress } from '../lib/evaluation/index.ts';
import {
  Catalog,
  EVALUATION_FORMAT,
  type EvaluationRequest,
  type EvaluationResult,
  type ModelVersion,
  readStored,
  type TaskContext,
  type TextEvaluationRequest,
  type TextEvaluationResult,
} from '../lib/service/index.ts';
import type { Job, StoredModel } from '../lib/store/index.ts';

export async function runEvaluation(job: Job, context: TaskContext): Promise<EvaluationResult> {
  const onProgress = withDeadline(context, 'Use fewer folds or curve points, or HELD_OUT, or leave out the t-test.');
  const { model, heldOutModel, options } = readStored<EvaluationRequest>(job.request, 'options');
  const { memory, name } = await open(job, context, model);
  const heldOut = heldOutModel ? { memory: (await open(job, context, heldOutModel)).memory } : options.heldOut;
  const evaluation = await evaluate(memory, { ...options, heldOut }, onProgress);
  await context.bill(name, evaluation.score.covered);
  return { format: EVALUATION_FORMAT, evaluation };
}

export async function runTextEvaluation(job: Job, context: TaskContext): Promise<TextEvaluationResult> {
  const onProgress = withDeadline(context, 'Send fewer or shorter passages.');
  const { model, passages, strategy } = readStored<TextEvaluationRequest>(job.request, 'passages');
  // No other job needs the encoder.
  const { loadEncoder } = await import('../lib/mandarin/index.ts');
  const { memory } = await open(job, context, model);
  const textEvaluation = await evaluateText(await loadEncoder(), passages, { memory, strategy }, onProgress);
  return { format: EVALUATION_FORMAT, modelVersion: model.version, textEvaluation };
}

function withDeadline({ progress }: TaskContext, advice: string): OnProgress {
  const { minutes } = EVALUATION_LIMITS;
  const deadline = Date.now() + minutes * 60_000;
  return (done, total) => {
    if (Date.now() <= deadline) return progress(done, total);
    const percent = Math.floor((100 * done) / total);
    const message = `The evaluation passed the limit of ${minutes} minutes when ${percent}% done. ${advice}`;
    throw new GunimemError('LIMIT_EXCEEDED', message);
  };
}

async function open(job: Job, { services }: TaskContext, { id, version }: ModelVersion): Promise<StoredModel> {
  const model = await new Catalog(services, job.accountId).find({ id }, version);
  if (model) return model;
  throw new GunimemError('NOT_FOUND', 'A model that the evaluation needs has been deleted.');
}
