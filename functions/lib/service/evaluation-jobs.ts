// The code that evaluates is loaded with the first such job, which keeps it out of a cold start.
import { GunimemError } from '../core/index.ts';
import type { Evaluation, EvaluationOptions, OnProgress, TextEvaluation } from '../evaluation/index.ts';
import type { Strategy } from '../gunimem/index.ts';
import type { MarkedPassage } from '../mandarin/index.ts';
import type { Job, StoredModel } from '../store/index.ts';
import { Catalog } from './catalog.ts';
import type { TaskContext } from './services.ts';

/** Of a stored request and of its result. Jobs are kept for 30 days, so a release must read the last one's. */
export const EVALUATION_FORMAT = 1;

type ModelVersion = Pick<StoredModel, 'id' | 'version'>;

interface Stored {
  readonly format: typeof EVALUATION_FORMAT;
}

/** Everything is fixed when the job is submitted, so a second delivery computes the same result. */
export interface EvaluationRequest extends Stored {
  readonly model: ModelVersion;
  /** Its instances are the held-out set. */
  readonly heldOutModel?: ModelVersion;
  readonly options: EvaluationOptions;
  /** What was passed over in held-out content. */
  readonly warnings?: readonly string[];
}

interface EvaluationResult extends Stored {
  readonly evaluation: Evaluation;
}

export interface TextEvaluationRequest extends Stored {
  readonly model: ModelVersion;
  readonly passages: readonly MarkedPassage[];
  readonly strategy: Strategy;
}

interface TextEvaluationResult extends Stored {
  readonly modelVersion: number;
  readonly textEvaluation: TextEvaluation;
}

/** What this service stored, known by its format and by a `key` that only its kind has. */
function readStored<Kind extends Stored>(stored: unknown, key: keyof Kind & string): Kind {
  const isKind = (value: unknown): value is Kind =>
    value instanceof Object && key in value && 'format' in value && value.format === EVALUATION_FORMAT;
  if (isKind(stored)) return stored;
  throw new Error('An evaluation job is in an unknown format.');
}

export type FinishedEvaluation = NonNullable<ReturnType<typeof readEvaluation>>;
export type FinishedTextEvaluation = NonNullable<ReturnType<typeof readTextEvaluation>>;

/** Null for any job but an evaluation that has succeeded. */
export function readEvaluation({ id, kind, request, state }: Job) {
  if (kind !== 'evaluate' || state.phase !== 'succeeded') return null;
  const { evaluation } = readStored<EvaluationResult>(state.result, 'evaluation');
  return { ...evaluation, jobId: id, request: readStored<EvaluationRequest>(request, 'options') };
}

export function readTextEvaluation({ id, kind, request: stored, state }: Job) {
  if (kind !== 'evaluate-text' || state.phase !== 'succeeded') return null;
  const { textEvaluation, modelVersion } = readStored<TextEvaluationResult>(state.result, 'textEvaluation');
  return { ...textEvaluation, modelVersion, jobId: id, request: readStored<TextEvaluationRequest>(stored, 'passages') };
}

export async function runEvaluation(job: Job, context: TaskContext): Promise<EvaluationResult> {
  const { EVALUATION_LIMITS, evaluate } = await import('../evaluation/index.ts');
  const advice = 'Use fewer folds or curve points, or HELD_OUT, or leave out the t-test.';
  const onProgress = withDeadline(context, EVALUATION_LIMITS.minutes, advice);
  const { model, heldOutModel, options } = readStored<EvaluationRequest>(job.request, 'options');
  const { memory, name } = await open(job, context, model);
  const heldOut = heldOutModel ? { memory: (await open(job, context, heldOutModel)).memory } : options.heldOut;
  const evaluation = await evaluate(memory, { ...options, heldOut }, onProgress);
  await context.bill(name, evaluation.score.covered);
  return { format: EVALUATION_FORMAT, evaluation };
}

export async function runTextEvaluation(job: Job, context: TaskContext): Promise<TextEvaluationResult> {
  const { EVALUATION_LIMITS, evaluateText } = await import('../evaluation/index.ts');
  const onProgress = withDeadline(context, EVALUATION_LIMITS.minutes, 'Send fewer or shorter passages.');
  const { model, passages, strategy } = readStored<TextEvaluationRequest>(job.request, 'passages');
  const { loadEncoder } = await import('../mandarin/index.ts');
  const { memory } = await open(job, context, model);
  const textEvaluation = await evaluateText(await loadEncoder(), passages, { memory, strategy }, onProgress);
  return { format: EVALUATION_FORMAT, modelVersion: model.version, textEvaluation };
}

function withDeadline({ progress }: TaskContext, minutes: number, advice: string): OnProgress {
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
