import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Attributes, Item, Table } from '../table/index.ts';
import { compressJson, isUnavailable, payloadAttributes } from '../table/index.ts';
import { type Job, type JobMessage, jobKey, jobPayloads } from './job.ts';

const PAUSE_EVERY_MS = 25;
const REPORT_EVERY_MS = 500;

/** The job was deleted, or another worker has taken it over. */
export class LeaseLost extends Error {
  override readonly name = 'LeaseLost';
}

/** One worker's right to run a job. Every write is conditional on it, so a worker that was given up for dead is harmless. */
export class JobLease {
  private readonly message: JobMessage;
  private pausedAt = performance.now();
  private reportedAt = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly table: Table,
    private readonly item: Item,
    readonly job: Job,
  ) {
    this.message = { accountId: job.accountId, jobId: job.id };
  }

  /** Cheap enough to await in an inner loop. Now and then it stores the figures, or lets other requests run. */
  async progress(done: number, total: number): Promise<void> {
    const now = performance.now();
    if (now - this.reportedAt >= REPORT_EVERY_MS) {
      await this.set({ done, total }).catch((error: unknown) => {
        if (!isUnavailable(error)) throw error;
      });
      this.reportedAt = performance.now();
    } else if (now - this.pausedAt >= PAUSE_EVERY_MS) {
      await nextTurn();
      this.pausedAt = performance.now();
    }
  }

  /** `bill` throws only if it billed nothing. A worker that dies in it leaves the job unbilled, and never billed twice. */
  async billOnce(bill: () => Promise<void>): Promise<void> {
    if (this.item.has('billed') && this.item.boolean('billed')) return;
    try {
      await this.set({ billed: true });
      await bill();
    } catch (error) {
      await this.set({ billed: false });
      throw error;
    }
  }

  async succeed(result: unknown): Promise<void> {
    if (this.item.has('housekeeping')) {
      await this.table.delete(jobKey(this.message));
      return;
    }
    const payloads = jobPayloads(this.table, this.message);
    const payload = await payloads.write(compressJson(result), { expiresAt: this.item.number('expiresAt') });
    try {
      await this.set({ finishedAt: Date.now(), ...payloadAttributes('result', payload) });
    } catch (error) {
      if (error instanceof LeaseLost) await payloads.discard(payload);
      throw error;
    }
  }

  fail(reason: string): Promise<void> {
    return this.set({ finishedAt: Date.now(), reason });
  }

  /** Gives the job back, for the next delivery. */
  release(): Promise<void> {
    return this.set({ leaseUntil: 0 });
  }

  private async set(attributes: Attributes): Promise<void> {
    const assignments = Object.keys(attributes).map((name) => `#${name} = :${name}`);
    const held = { condition: '#lease = :lease', values: { ...attributes, lease: this.item.string('lease') } };
    if (!(await this.table.update(jobKey(this.message), `SET ${assignments.join(', ')}`, held))) throw new LeaseLost();
  }
}
