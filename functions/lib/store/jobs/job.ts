import { type Item, type Key, Payloads, partitions, type Table } from '../table/index.ts';

export type JobState =
  | { readonly phase: 'queued' }
  | { readonly phase: 'running'; readonly done: number; readonly total: number }
  | { readonly phase: 'succeeded'; readonly result: unknown }
  | { readonly phase: 'failed'; readonly reason: string };

export interface JobSummary {
  readonly id: string;
  readonly accountId: string;
  readonly kind: string;
  /** The model that it is deleted with. */
  readonly modelId: string | null;
  readonly createdAt: string;
}

/** Its request and its result are stored as JSON, of any size. */
export interface Job extends JobSummary {
  readonly request: unknown;
  readonly state: JobState;
  /** The key that its predictions are billed to; absent when it is free. */
  readonly payerKeyId?: string;
}

export interface JobMessage {
  readonly accountId: string;
  readonly jobId: string;
}

/** Delivers each message to the worker at least once. */
export interface JobQueue {
  send(message: JobMessage): Promise<void>;
}

/** How often a job is started before it is given up. A queue must deliver a message at least this often. */
export const JOB_ATTEMPTS = 3;

/** Within the idempotency window, so that a late run of a rebuild still finds the receipt of an earlier one. */
const START_WITHIN_MS = 12 * 3_600_000;

/** Small, since listing an account's jobs reads every item whole. */
const INLINE_BYTES = 1_024;

export function jobKey({ accountId, jobId }: JobMessage): Key {
  return { pk: partitions.jobs(accountId), sk: jobId };
}

export function jobPayloads(table: Table, { accountId, jobId }: JobMessage): Payloads {
  return new Payloads(table, partitions.job(accountId, jobId), INLINE_BYTES);
}

/** A worker that is killed writes nothing, so a job that can no longer run is known by the clock. */
export function jobState(item: Item): Exclude<JobState, { phase: 'succeeded' }> | { readonly phase: 'succeeded' } {
  if (item.has('finishedAt')) {
    return item.has('reason') ? { phase: 'failed', reason: item.string('reason') } : { phase: 'succeeded' };
  }
  if (item.number('leaseUntil') > Date.now()) {
    return { phase: 'running', done: item.number('done'), total: item.number('total') };
  }
  if (item.number('attempts') >= JOB_ATTEMPTS) {
    return { phase: 'failed', reason: `The job was started ${JOB_ATTEMPTS} times, and was cut short each time.` };
  }
  if (Date.parse(item.string('createdAt')) + START_WITHIN_MS < Date.now()) {
    return { phase: 'failed', reason: 'No worker finished the job within 12 hours.' };
  }
  return { phase: 'queued' };
}
