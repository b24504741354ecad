import { checkLimit, GunimemError } from '../../core/index.ts';
import {
  compressJson,
  decompressJson,
  expiryAt,
  IDEMPOTENCY_WINDOW_MS,
  type Item,
  isId,
  newId,
  partitions,
  payloadAttributes,
  type Table,
  tombstoneKey,
} from '../table/index.ts';
import { type Job, type JobMessage, type JobQueue, type JobSummary, jobKey, jobPayloads, jobState } from './job.ts';
import { JobLease } from './lease.ts';

const JOB_FORMAT = 1;
const KEPT_MS = 30 * 24 * 3_600_000;
const UNFINISHED_IN_ACCOUNT = 50;
/** Holds again when the SDK repeats a write whose answer was lost. */
const ABSENT_OR_UNCLAIMED = 'attribute_not_exists(pk) OR (#submitter = :submitter AND #attempts = :zero)';

export interface JobOptions {
  /** Deleting this model deletes the job. Set it whenever the request or the result holds any of the model's data. */
  readonly modelId?: string;
  readonly payerKeyId?: string;
  /** From `idFor`. For 24 hours a repeat gets the first job, unless that has failed. */
  readonly id?: string;
  /** The store's own work: not listed, not limited, and deleted when done. */
  readonly housekeeping?: boolean;
}

/** Work that could outlast a request. The item is the truth, and the queue only wakes a worker. */
export class JobStore {
  constructor(
    private readonly table: Table,
    private readonly queue: JobQueue,
  ) {}

  async submit(accountId: string, kind: string, request: unknown, options: JobOptions = {}): Promise<Job> {
    const message = { accountId, jobId: options.id ?? newId() };
    const earlier = options.id === undefined ? undefined : await this.table.get(jobKey(message));
    if (earlier && standsForRepeats(earlier)) {
      // Its submitter may have died before sending the message.
      if (jobState(earlier).phase === 'queued') await this.queue.send(message);
      return this.readJob(accountId, earlier);
    }
    if (!options.housekeeping) await this.makeRoom(accountId);

    const { modelId, payerKeyId, housekeeping } = options;
    const createdAt = new Date().toISOString();
    const expiresAt = expiryAt(Date.now() + KEPT_MS);
    const payloads = jobPayloads(this.table, message);
    const payload = await payloads.write(compressJson(request), { expiresAt });
    const submitter = newId();
    const item = { format: JOB_FORMAT, kind, modelId, payerKeyId, housekeeping, createdAt, expiresAt, submitter };
    const unclaimed = { attempts: 0, leaseUntil: 0 };
    const stored = { ...jobKey(message), ...item, ...unclaimed, ...payloadAttributes('request', payload) };
    const free = {
      condition: `${ABSENT_OR_UNCLAIMED} OR #submitter = :replaced`,
      values: { submitter, replaced: earlier?.string('submitter') ?? 'nobody', zero: 0 },
    };
    const written = await this.table.put(stored, free);
    if (!written) return this.submit(accountId, kind, request, { ...options, id: message.jobId });
    if (modelId !== undefined) await this.checkNotDeleted(message, modelId);
    await this.send(message, submitter);
    const summary = { id: message.jobId, accountId, kind, modelId: modelId ?? null, createdAt };
    return { ...summary, request, state: { phase: 'queued' } };
  }

  async get(accountId: string, jobId: string): Promise<Job | null> {
    const item = isId(jobId) ? await this.table.get(jobKey({ accountId, jobId })) : undefined;
    return item && isVisible(item) ? this.readJob(accountId, item) : null;
  }

  /** Newest first, without requests and results, which can be large. */
  async list(accountId: string): Promise<JobSummary[]> {
    const items = (await this.table.query(partitions.jobs(accountId))).filter(isVisible);
    return items.map((item) => toSummary(accountId, item)).sort((a, b) => b.createdAt.localeCompare(a.createdAt));
  }

  /** Takes a job until `leaseUntil`. `busy`: another worker has it. `over`: it is finished, given up or deleted. */
  async claim(message: JobMessage, leaseUntil: number): Promise<JobLease | 'busy' | 'over'> {
    const found = await this.table.get(jobKey(message));
    if (!found) return 'over';
    const { phase } = jobState(found);
    if (phase !== 'queued') return phase === 'running' ? 'busy' : 'over';
    const seen = found.number('attempts');
    const item = await this.table.update(
      jobKey(message),
      'SET #lease = :lease, #leaseUntil = :leaseUntil, #attempts = :next, #done = :zero, #total = :zero',
      {
        condition: '(#attempts = :seen AND attribute_not_exists(#finishedAt)) OR #lease = :lease',
        values: { lease: newId(), leaseUntil, seen, next: seen + 1, zero: 0 },
      },
    );
    return item ? new JobLease(this.table, item, await this.readJob(message.accountId, item)) : 'busy';
  }

  /** Ends a lease early. Only for a caller who knows that its holder is dead. */
  async breakLease(message: JobMessage): Promise<void> {
    const exists = { condition: 'attribute_exists(pk)', values: { zero: 0 } };
    await this.table.update(jobKey(message), 'SET #leaseUntil = :zero', exists);
  }

  /** The account's jobs, or those of one model. Housekeeping tied to no model removes data, and is left to finish. */
  async deleteAll(accountId: string, modelId?: string): Promise<void> {
    for (const item of await this.table.query(partitions.jobs(accountId))) {
      const job = toSummary(accountId, item);
      const chosen =
        modelId === undefined ? job.modelId !== null || !item.has('housekeeping') : job.modelId === modelId;
      if (chosen) await this.remove({ accountId, jobId: job.id });
    }
  }

  /** A deletion under way may have looked for the model's jobs before this one was written. */
  private async checkNotDeleted(message: JobMessage, modelId: string): Promise<void> {
    if (!(await this.table.get(tombstoneKey(modelId)))) return;
    await this.remove(message);
    throw new GunimemError('NOT_FOUND', 'The model has been deleted.', { field: ['model'] });
  }

  /** A job that no worker will hear of is taken back. */
  private async send(message: JobMessage, submitter: string): Promise<void> {
    try {
      await this.queue.send(message);
    } catch (error) {
      const unclaimed = { condition: ABSENT_OR_UNCLAIMED, values: { submitter, zero: 0 } };
      if (!(await this.table.delete(jobKey(message), unclaimed))) return;
      await jobPayloads(this.table, message).discardAll();
      throw error;
    }
  }

  private async makeRoom(accountId: string): Promise<void> {
    const items = await this.table.query(partitions.jobs(accountId));
    const unfinished = items.filter((item) => isVisible(item) && ['queued', 'running'].includes(jobState(item).phase));
    checkLimit('unfinished jobs in an account', unfinished.length + 1, UNFINISHED_IN_ACCOUNT);
    for (const item of items.filter(hasExpired)) await this.remove({ accountId, jobId: item.sk });
  }

  private async remove(message: JobMessage): Promise<void> {
    await jobPayloads(this.table, message).discardAll();
    await this.table.delete(jobKey(message));
  }

  private async readJob(accountId: string, item: Item): Promise<Job> {
    const payloads = jobPayloads(this.table, { accountId, jobId: item.sk });
    const read = async (name: string): Promise<unknown> => decompressJson(await payloads.read(item.payload(name)));
    const state = jobState(item);
    return {
      ...toSummary(accountId, item),
      payerKeyId: item.optionalString('payerKeyId'),
      request: await read('request'),
      state: state.phase === 'succeeded' ? { ...state, result: await read('result') } : state,
    };
  }
}

function toSummary(accountId: string, item: Item): JobSummary {
  const modelId = item.optionalString('modelId') ?? null;
  return { id: item.sk, accountId, kind: item.string('kind'), modelId, createdAt: item.string('createdAt') };
}

function standsForRepeats(item: Item): boolean {
  return jobState(item).phase !== 'failed' && Date.now() < Date.parse(item.string('createdAt')) + IDEMPOTENCY_WINDOW_MS;
}

function hasExpired(item: Item): boolean {
  return item.number('expiresAt') <= expiryAt(Date.now());
}

function isVisible(item: Item): boolean {
  return !item.has('housekeeping') && !hasExpired(item);
}
