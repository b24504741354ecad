import type { Evaluation, EvaluationOptions, TextEvaluation } from '../evaluation/index.ts';
import type { Strategy } from '../gunimem/index.ts';
import type { MarkedPassage } from '../mandarin/index.ts';
import type { Job } from '../store/index.ts';

/** Of a stored request and of its result. Jobs are kept for 30 days, so a release must read the last one's. */
export const EVALUATION_FORMAT = 1;

export interface ModelVersion {
  readonly id: string;
  readonly version: number;
}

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

export interface EvaluationResult extends Stored {
  readonly evaluation: Evaluation;
}

export interface TextEvaluationRequest extends Stored {
  readonly model: ModelVersion;
  readonly passages: readonly MarkedPassage[];
  readonly strategy: Strategy;
}

export interface TextEvaluationResult extends Stored {
  readonly modelVersion: number;
  readonly textEvaluation: TextEvaluation;
}

/** What this service stored, known by its format and by a `key` that only its kind has. */
export function readStored<Kind extends Stored>(stored: unknown, key: keyof Kind & string): Kind {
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
