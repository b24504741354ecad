import { quote } from '../functions/lib/core/index.ts';
import { ApiError, found, present } from './api-error.ts';
import { batches, type Import, type ImportProgress } from './batches.ts';
import type * as Api from './generated/operations.ts';
import * as operations from './operations.ts';
import { nodes, pages } from './paging.ts';
import { type PredictionOptions, TextClient } from './text-client.ts';
import { type RequestOptions, wait } from './transport.ts';

export interface JobOptions {
  /** Called with the share that is done, from 0 to 1. */
  readonly onProgress?: (progress: number) => void;
  readonly signal?: AbortSignal;
}

export interface ImportOptions {
  /** Called and awaited after each batch. Keep `done` to resume from there. */
  readonly onProgress?: (progress: ImportProgress, warnings: readonly string[]) => void | Promise<void>;
  /** Stops between batches, so that what was stored is known. */
  readonly signal?: AbortSignal;
}

export interface Learned {
  readonly model: Api.ModelFragment;
  readonly added: number;
  readonly warnings: readonly string[];
}

export interface Taught {
  readonly model: Api.ModelFragment;
  readonly added: number;
  readonly pinned: number;
  /** Null only when a repeated request finds it forgotten. */
  readonly lesson: Api.LessonFragment | null;
}

export interface Rebased {
  readonly model: Api.ModelFragment;
  readonly leftBehind: readonly { readonly text: string; readonly reason: string }[];
}

export type IssuedKey = Api.KeyFragment & { readonly secret: string };

/** It names a version, so that the pieces agree however the model changes meanwhile. */
export type ExportInput =
  Api.ExportInstancesQueryVariables | Api.ExportRulesQueryVariables | Api.ExportHierarchyQueryVariables;

const LONGEST_POLL_MS = 2_000;
/** The server keeps no response that shows a secret, so a repeat would make a second one. */
const ONCE = { retries: 0 };

/** The API, typed. A call is applied and billed once, however often it is retried. Every refusal is an `ApiError`. */
export class GunimemClient extends TextClient {
  async predict(
    input: Api.PredictInput,
    { explain = false, ...options }: PredictionOptions = {},
  ): Promise<Api.PredictionFragment> {
    return present((await this.request<Api.PredictQuery>(operations.PREDICT, { input, explain }, options)).predict);
  }

  /** In order. An input that fails has its error in its place, since the others are answered and billed. */
  async predictMany(
    inputs: readonly Api.PredictInput[],
    { explain = false, ...options }: PredictionOptions = {},
  ): Promise<(Api.PredictionFragment | ApiError)[]> {
    return this.requestEach('predictMany', operations.PREDICT_MANY, { inputs, explain }, options);
  }

  /** The latest version unless one is named; null when there is no such model. */
  async model(name: string, version?: number): Promise<Api.ModelFragment | null> {
    return (await this.read<Api.GetModelQuery>(operations.GET_MODEL, { name, version })).model;
  }

  models(): AsyncIterable<Api.ModelSummaryFragment> {
    return nodes(async (after) => (await this.read<Api.ListModelsQuery>(operations.LIST_MODELS, { after })).models);
  }

  async createModel(input: Api.CreateModelInput, options?: RequestOptions): Promise<Api.ModelFragment> {
    return present((await this.mutate<Api.CreateModelMutation>(operations.CREATE_MODEL, input, options)).model);
  }

  async copyModel(input: Api.CopyModelInput, options?: RequestOptions): Promise<Api.ModelFragment> {
    return present((await this.mutate<Api.CopyModelMutation>(operations.COPY_MODEL, input, options)).model);
  }

  /** Waits for the rebuild. */
  async configureModel(input: Api.ConfigureModelInput, options: JobOptions = {}): Promise<Api.ModelFragment> {
    const { job } = await this.mutate<Api.ConfigureMutation>(operations.CONFIGURE, input, options);
    return this.#rebuilt(input.model, job, options);
  }

  async deleteModel(input: Api.DeleteModelInput, options?: RequestOptions): Promise<void> {
    await this.mutate(operations.DELETE_MODEL, input, options);
  }

  async addInstances(input: Api.AddInstancesInput, options?: RequestOptions): Promise<Learned> {
    return withModel(await this.mutate<Api.AddInstancesMutation>(operations.ADD_INSTANCES, input, options));
  }

  async importInstances(input: Api.ImportInstancesInput, options?: RequestOptions): Promise<Learned> {
    return withModel(await this.mutate<Api.ImportInstancesMutation>(operations.IMPORT_INSTANCES, input, options));
  }

  /** Sends any number of instances, a version to each batch. Returns how many are stored. */
  async importInBatches(input: Import, { onProgress, signal }: ImportOptions = {}): Promise<number> {
    const { model, name, run = crypto.randomUUID() } = input;
    let { done = 0 } = input;
    for await (const batch of batches(input)) {
      signal?.throwIfAborted();
      const learned = await this.importInstances(
        { model, name, offset: done, content: batch.join('\n'), format: 'JSONL', idempotencyKey: `${run}-${done}` },
        // The key is in the input, where it is part of the commit. A header would only store the response too.
        { idempotencyKey: null },
      );
      done += batch.length;
      await onProgress?.({ done, version: learned.model.version }, learned.warnings);
    }
    return done;
  }

  /** A file, in pieces of whole lines. */
  async *export(what: keyof typeof operations.EXPORTS, input: ExportInput): AsyncGenerator<string> {
    const all = pages(async (after) => {
      const { model } = await this.read<Api.ExportInstancesQuery>(operations.EXPORTS[what], { ...input, after });
      return found(model, `model named ${quote(input.name)}`).piece;
    });
    for await (const { content } of all) yield content;
  }

  /** Waits for the rebuild. */
  async removeInstances(input: Api.RemoveInstancesInput, options: JobOptions = {}): Promise<Api.ModelFragment> {
    const { job } = await this.mutate<Api.RemoveInstancesMutation>(operations.REMOVE_INSTANCES, input, options);
    return this.#rebuilt(input.model, job, options);
  }

  /** Waits for the rebuild. */
  async undoImport(input: Api.UndoImportInput, options: JobOptions = {}): Promise<Api.ModelFragment> {
    const { job } = await this.mutate<Api.UndoImportMutation>(operations.UNDO_IMPORT, input, options);
    return this.#rebuilt(input.model, job, options);
  }

  /** Returns the id of the job, for `waitForJob`. */
  async startEvaluation(input: Api.EvaluateInput, options?: RequestOptions): Promise<string> {
    return present((await this.mutate<Api.EvaluateMutation>(operations.EVALUATE, input, options)).job).id;
  }

  async teach(input: Api.TeachInput, options?: RequestOptions): Promise<Taught> {
    return withModel(await this.mutate<Api.TeachMutation>(operations.TEACH, input, options));
  }

  /** Oldest first. */
  lessons(name: string): AsyncIterable<Api.LessonFragment> {
    return nodes(async (after) => {
      const { model } = await this.read<Api.ListLessonsQuery>(operations.LIST_LESSONS, { name, after });
      return found(model, `model named ${quote(name)}`).lessons;
    });
  }

  /** Waits for the rebuild. */
  async forgetLessons(input: Api.ForgetLessonsInput, options: JobOptions = {}): Promise<Api.ModelFragment> {
    const { job } = await this.mutate<Api.ForgetLessonsMutation>(operations.FORGET_LESSONS, input, options);
    return this.#rebuilt(input.model, job, options);
  }

  /** Waits for the lessons to be read again. */
  async rebaseModel(input: Api.RebaseModelInput, options: JobOptions = {}): Promise<Rebased> {
    const { job, leftBehind } = await this.mutate<Api.RebaseModelMutation>(operations.REBASE_MODEL, input, options);
    const model = await this.#rebuilt(input.model, job, options);
    const done = job && (await this.read<Api.GetLeftBehindQuery>(operations.GET_LEFT_BEHIND, job, options)).job;
    return { model, leftBehind: present(leftBehind ?? done?.leftBehind) };
  }

  async instancesOf(input: Api.InstancesOfInput): Promise<readonly Api.MinedInstanceFragment[]> {
    return present((await this.read<Api.InstancesOfQuery>(operations.INSTANCES_OF, { input })).instancesOf);
  }

  /** An operator's key may name another account. */
  keys(account?: string): AsyncIterable<Api.KeyFragment> {
    return nodes(async (after) => {
      const data = await this.read<Api.ListKeysQuery>(operations.LIST_KEYS, { account, after });
      return found(data.account, `account ${quote(account ?? '')}`).keys;
    });
  }

  async createKey(input: Api.CreateKeyInput): Promise<IssuedKey> {
    return withSecret(await this.mutate<Api.CreateKeyMutation>(operations.CREATE_KEY, input, ONCE));
  }

  async rotateKey(input: Api.RotateKeyInput): Promise<IssuedKey> {
    return withSecret(await this.mutate<Api.RotateKeyMutation>(operations.ROTATE_KEY, input, ONCE));
  }

  async revokeKey(input: Api.RevokeKeyInput): Promise<void> {
    await this.mutate(operations.REVOKE_KEY, input);
  }

  /** Polls until the job has succeeded, and throws its reason if it fails. */
  async waitForJob(id: string, { onProgress, signal }: JobOptions = {}): Promise<void> {
    for (let delayMs = 50; ; delayMs = Math.min(1.5 * delayMs, LONGEST_POLL_MS)) {
      const data = await this.read<Api.GetJobQuery>(operations.GET_JOB, { id }, { signal });
      const job = found(data.job, 'such job, or it has been deleted');
      if (job.phase === 'FAILED')
        throw new ApiError([{ code: 'UNAVAILABLE', message: `The job failed: ${job.reason}` }]);
      if (job.phase === 'SUCCEEDED') return;
      onProgress?.(job.progress);
      await wait(delayMs, signal);
    }
  }

  /** A large model is rebuilt in a job. */
  async #rebuilt(name: string, job: { readonly id: string } | null, options: JobOptions): Promise<Api.ModelFragment> {
    if (job) await this.waitForJob(job.id, options);
    return present(await this.model(name));
  }
}

function withSecret({ key, secret }: Omit<Api.IssuedFragment, 'userErrors'>): IssuedKey {
  return { ...present(key), secret: present(secret) };
}

function withModel<Result extends { readonly model: Api.ModelFragment | null }>(
  result: Result,
): Result & { readonly model: Api.ModelFragment } {
  return { ...result, model: present(result.model) };
}
