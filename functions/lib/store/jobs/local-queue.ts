import { setTimeout as sleep } from 'node:timers/promises';
import { KeyedMutex } from '../../core/index.ts';
import { newId, partitions, type Table, type Warn } from '../table/index.ts';
import { JOB_ATTEMPTS, type JobMessage, type JobQueue } from './job.ts';
import type { JobStore } from './job-store.ts';

const REDELIVERY_MS = 250;

export interface JobEvent {
  readonly accountId: string;
  readonly Records: readonly { readonly messageId: string; readonly body: string }[];
}

/** Rejects only if its process has died. */
type Worker = (event: JobEvent) => Promise<{ batchItemFailures: readonly unknown[] }>;

/** Stands in for SQS on one machine, a job at a time for each account. Its messages are items, so they outlive the process. */
export class LocalJobQueue implements JobQueue {
  private readonly deliveries = new KeyedMutex();
  private consumer: { readonly jobs: JobStore; readonly worker: Worker } | undefined;

  constructor(
    private readonly table: Table,
    private readonly warn: Warn = () => {},
  ) {}

  async send(message: JobMessage): Promise<void> {
    const messageId = `${new Date().toISOString()}#${newId()}`;
    await this.table.put({ pk: partitions.localQueue, sk: messageId, ...message });
    this.schedule(messageId, message);
  }

  /** Starts delivering, first what the last process left unfinished. That process is dead, so its leases are broken. */
  async start(jobs: JobStore, worker: Worker): Promise<void> {
    this.consumer = { jobs, worker };
    for (const item of await this.table.query(partitions.localQueue)) {
      const message = { accountId: item.string('accountId'), jobId: item.string('jobId') };
      await jobs.breakLease(message);
      this.schedule(item.sk, message);
    }
  }

  /** Resolves when nothing is left to deliver. */
  idle(): Promise<void> {
    return this.deliveries.idle();
  }

  /** Starts no further job. Those that wait are delivered after the next `start`. */
  stop(): void {
    this.consumer = undefined;
  }

  private schedule(messageId: string, message: JobMessage): void {
    this.deliveries
      .run(message.accountId, () => this.deliver(messageId, message))
      .catch((error: unknown) => this.warn('A job was left for the next start.', error));
  }

  private async deliver(messageId: string, message: JobMessage): Promise<void> {
    for (let delivery = 0; delivery < JOB_ATTEMPTS; delivery++) {
      await sleep(delivery * REDELIVERY_MS);
      if (!this.consumer) return;
      const { jobs, worker } = this.consumer;
      const event = { accountId: message.accountId, Records: [{ messageId, body: JSON.stringify(message) }] };
      const outcome = await worker(event).catch(async (error: unknown) => {
        this.warn('A worker died.', error);
        if (this.consumer) await jobs.breakLease(message);
      });
      if (outcome?.batchItemFailures.length !== 0) continue;
      await this.table.delete({ pk: partitions.localQueue, sk: messageId });
      return;
    }
  }
}
