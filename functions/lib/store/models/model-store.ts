import { badInput, checkLimit, GunimemError, KeyedMutex, quote } from '../../core/index.ts';
import { LEARNER_VERSION, Memory, type Settings } from '../../gunimem/index.ts';
import { ReplayStore } from '../accounts/index.ts';
import type { Job, JobStore } from '../jobs/index.ts';
import type { Table, Warn } from '../table/index.ts';
import { Damaged, idFor, isUnavailable, ModelDeleted, newId, noSuchModel } from '../table/index.ts';
import { readArchive } from './archive.ts';
import { ModelCache } from './cache.ts';
import { type Change, checkChange, isRebuild } from './change.ts';
import { readRebuildRequest, writeRebuildRequest } from './change-encoding.ts';
import { checkModelName, Directory, type ModelRef } from './directory.ts';
import { Housekeeping } from './housekeeping.ts';
import { ModelItems, type ModelRecord } from './items.ts';
import { checkModelSize, STORE_LIMITS, type StoreLimits } from './limits.ts';
import type { RequestKey } from './log.ts';
import { copyMemory, packMemory } from './packed-memory.ts';
import { ModelReader } from './reader.ts';
import { ModelState } from './state.ts';
import { type ChangeResult, type ChangeSummary, type StoredModel, storedModel } from './stored-model.ts';
import { Uploads } from './uploads.ts';
import { keyReused, ModelWriter, type Outcome } from './writer.ts';

export interface ModelStoreOptions extends Partial<StoreLimits> {
  readonly warn?: Warn;
}

/** Every account's models. Any number of stores may share a table, and any number of requests a store. */
export class ModelStore {
  private readonly limits: StoreLimits;
  private readonly warn: Warn;
  private readonly directory: Directory;
  private readonly cache: ModelCache;
  private readonly housekeeping: Housekeeping;
  private readonly reader: ModelReader;
  private readonly writer: ModelWriter;
  private readonly mutex = new KeyedMutex<ModelState>();

  constructor(
    private readonly table: Table,
    private readonly jobs: JobStore,
    { warn = () => {}, ...overrides }: ModelStoreOptions = {},
  ) {
    const limits = { ...STORE_LIMITS, ...overrides };
    this.limits = limits;
    this.warn = warn;
    this.directory = new Directory(table);
    this.cache = new ModelCache(limits.cacheBytes);
    this.housekeeping = new Housekeeping(this.directory, jobs, new ReplayStore(table), limits.largeModelBytes, warn);
    this.reader = new ModelReader(this.cache, this.housekeeping);
    this.writer = new ModelWriter(this.reader, this.cache, this.housekeeping, limits, warn);
  }

  /** An empty model, or a copy of `origin.memory` as it is at the call. */
  async create(
    accountId: string,
    name: string,
    origin: { settings: Partial<Settings> } | { memory: Memory },
  ): Promise<StoredModel> {
    checkModelName(name);
    return this.add(accountId, name, 'memory' in origin ? copyMemory(origin.memory) : new Memory(origin.settings));
  }

  /** One call when warm. */
  open(accountId: string, ref: ModelRef, version?: number): Promise<StoredModel | null> {
    return this.withModel(accountId, ref, async (model) => {
      const { record } = model;
      const state = await (version === undefined
        ? this.mutex.share(record.id, () => this.reader.latest(model))
        : this.mutex.run(record.id, () => this.reader.at(model, version)));
      return storedModel(record, state);
    });
  }

  /** By name. */
  async list(accountId: string): Promise<Pick<ModelRecord, 'id' | 'name' | 'createdAt'>[]> {
    return (await this.directory.named(accountId)).map(({ id, name, createdAt }) => ({ id, name, createdAt }));
  }

  /** All of it or none. After UNAVAILABLE it may have been made: a repeat with the same key then tells. */
  async change(
    accountId: string,
    name: string,
    change: Change,
    idempotency?: { key: string; requestHash: string },
  ): Promise<ChangeResult> {
    checkChange(change);
    const requestKey = idempotency && { key: idFor(idempotency.key), request: idFor(idempotency.requestHash) };
    const result = await this.withModel(accountId, { name }, async (model) => {
      const { record } = model;
      const outcome = await this.mutex.run(record.id, () => this.writer.commit(model, { change, requestKey }));
      const { firstInstanceId, instanceCount, pinIds, lessonId } = outcome.added;
      return {
        model: storedModel(record, outcome.state),
        version: outcome.version,
        instanceIds: Array.from({ length: instanceCount }, (_, index) => firstInstanceId + index),
        pinIds: [...pinIds],
        lessonId,
        job: await this.jobFor(record, change, outcome, requestKey),
      };
    });
    if (!result) throw noSuchModel(name);
    return result;
  }

  /** The changes after version `page.after`, oldest first. */
  async history(accountId: string, modelId: string, page: { after: number; limit: number }): Promise<ChangeSummary[]> {
    const found = await this.withModel(accountId, { id: modelId }, async ({ log }) => {
      const changes: ChangeSummary[] = [];
      const after = Math.max(0, page.after);
      for await (const entries of log.after(after, after + page.limit)) {
        for (const { version, kind, at, count, imported } of entries) {
          changes.push({ version, kind, at: new Date(at).toISOString(), count, imported });
        }
      }
      return changes;
    });
    return found ?? [];
  }

  /** Returns the id that it had. */
  async delete(accountId: string, name: string): Promise<string> {
    const record = await this.directory.find(accountId, { name });
    if (!record) throw noSuchModel(name);
    await this.remove(record);
    return record.id;
  }

  /** The account's models, jobs and uploads. After a failure, call it again. */
  async deleteAll(accountId: string): Promise<void> {
    await this.jobs.deleteAll(accountId);
    await new Uploads(this.table, accountId).deleteAll();
    for (const record of (await this.directory.survey(accountId)).all) await this.remove(record);
  }

  stageArchivePart(accountId: string, uploadId: string, index: number, bytes: Uint8Array): Promise<void> {
    return new Uploads(this.table, accountId).stage(uploadId, index, bytes, this.limits.modelBytes);
  }

  async restore(accountId: string, name: string, uploadId: string, partCount: number): Promise<StoredModel> {
    checkModelName(name);
    const { modelBytes } = this.limits;
    const uploads = new Uploads(this.table, accountId);
    const memory = readArchive(await uploads.join(uploadId, partCount), modelBytes);
    checkModelSize(memory, modelBytes);
    const model = await this.add(accountId, name, memory);
    await uploads.delete(uploadId).catch((error: unknown) => this.warn('An upload was left to expire.', error));
    return model;
  }

  /** For the worker: makes the change of a `rebuild` job. Returns its version. */
  async runRebuild({ accountId, request }: Job): Promise<number> {
    const { modelId, change, requestKey } = readRebuildRequest(request);
    const outcome = await this.withModel(accountId, { id: modelId }, (model) =>
      this.mutex.run(modelId, () => this.writer.commit(model, { change, requestKey, inWorker: true })),
    );
    if (!outcome) throw new GunimemError('NOT_FOUND', 'The model has been deleted.');
    return outcome.version;
  }

  /** For the worker: a `snapshot` job. */
  async runSnapshot({ accountId, request }: Job): Promise<void> {
    await this.withModel(accountId, { id: String(request) }, (model) =>
      this.mutex.run(model.record.id, async () => model.snapshots.save(await this.reader.latest(model))),
    );
  }

  /** For the worker: a `purge` job. */
  async runPurge({ accountId, request }: Job): Promise<void> {
    const record = await this.directory.find(accountId, { id: String(request) });
    if (record) await this.housekeeping.purge(this.modelItems(record));
  }

  /** Stores `memory` as version 0 of a new model. Claiming the name is the commit. */
  private async add(accountId: string, name: string, memory: Memory): Promise<StoredModel> {
    const holder = await this.directory.find(accountId, { name });
    if (holder && !(await this.modelItems(holder).log.isDeleted())) throw nameTaken(name);
    if (holder) await this.housekeeping.delete(this.modelItems(holder));

    const createdAt = new Date().toISOString();
    const record = { accountId, id: newId(), name, createdAt, learnerVersion: LEARNER_VERSION };
    const model = this.modelItems(record);
    await this.directory.register(record);
    try {
      // Counted after registering, so that racing requests cannot pass the limit together.
      const { inUse, abandoned } = await this.directory.survey(accountId);
      checkLimit('models in an account', inUse, this.limits.modelsInAccount);
      for (const leftover of abandoned) await this.housekeeping.delete(this.modelItems(leftover));
      await model.log.begin(await model.payloads.write(packMemory(memory)));
      if (!(await this.directory.claimName(record))) throw nameTaken(name);
      if (await model.log.isDeleted()) throw noSuchModel(name);
    } catch (error) {
      // After a passing fault the name may have been claimed, and others may have begun to use the model.
      if (!isUnavailable(error)) await this.housekeeping.delete(model);
      throw error;
    }
    const state = new ModelState(memory);
    this.cache.setLatest(record.id, state);
    return storedModel(record, state);
  }

  private async remove(record: ModelRecord): Promise<void> {
    await this.housekeeping.delete(this.modelItems(record));
    this.cache.forget(record.id);
  }

  private async jobFor(
    record: ModelRecord,
    change: Change,
    { status }: Outcome,
    given?: RequestKey,
  ): Promise<Job | null> {
    if (status === 'committed') return null;
    const { accountId, id: modelId } = record;
    const requestKey = given ?? { key: newId(), request: '' };
    const id = idFor('rebuild', modelId, requestKey.key);
    if (status === 'repeated') return isRebuild(change) ? this.jobs.get(accountId, id) : null;
    const request = writeRebuildRequest({ modelId, change, requestKey });
    const job = await this.jobs.submit(accountId, 'rebuild', request, { id, modelId });
    if (readRebuildRequest(job.request).requestKey.request !== requestKey.request) throw keyReused();
    return job;
  }

  /** Null if there is no such model. A remembered name whose model is gone may by now name another. */
  private async withModel<Result>(
    accountId: string,
    ref: ModelRef,
    action: (model: ModelItems) => Promise<Result>,
  ): Promise<Result | null> {
    let record = this.directory.remembered(accountId, ref) ?? (await this.directory.find(accountId, ref));
    while (record) {
      const model = this.modelItems(record);
      try {
        return await action(model);
      } catch (error) {
        if (error instanceof GunimemError) throw error;
        this.cache.forget(record.id);
        const deleted = error instanceof ModelDeleted || (error instanceof Damaged && (await model.log.isDeleted()));
        if (!deleted) throw error;
      }
      const successor = await this.directory.find(accountId, ref);
      record = successor?.id === model.record.id ? undefined : successor;
    }
    return null;
  }

  private modelItems(record: ModelRecord): ModelItems {
    return new ModelItems(this.table, record, this.warn);
  }
}

function nameTaken(name: string): GunimemError {
  return badInput(`There is already a model named ${quote(name)}.`, { field: ['name'] });
}
