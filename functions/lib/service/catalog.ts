import type { Idempotency } from '../accounts/index.ts';
import { badInput, checkLimit, GunimemError, KeyedMutex, quote } from '../core/index.ts';
import { LEARNER_VERSION, type Memory, type Settings } from '../gunimem/index.ts';
import type { Change, ChangeResult, ChangeSummary, Job, JobOptions, ModelRef, StoredModel } from '../store/index.ts';
import { noSuchModel } from '../store/index.ts';
import type { Services } from './services.ts';

/** The built-in model's name, and its id. */
export const BUILT_IN = 'mandarin';

/** A request may name this many versions, or more while they are small. */
const VERSIONS = { count: 4, instances: 50_000 };

export type ModelSummary = Pick<StoredModel, 'id' | 'name' | 'createdAt'>;

/** The models that one request can see: its account's and the built-in one. Each is opened at most once. */
export class Catalog {
  /** The ids of the stored models that the request has read or changed. */
  readonly used = new Set<string>();
  private readonly readJobs = new Map<string, Promise<Job | null>>();
  private readonly opened = new Map<string, Promise<StoredModel | null>>();
  private readonly versions = { count: 0, instances: 0 };
  private readonly turns = new KeyedMutex();

  constructor(
    private readonly services: Pick<Services, 'models' | 'jobs'>,
    private readonly accountId: string,
  ) {}

  find(ref: ModelRef, version?: number | null): Promise<StoredModel | null> {
    const nameOrId = 'name' in ref ? ref.name : ref.id;
    const key = `${'name' in ref}:${version ?? ''}:${nameOrId}`;
    let model = this.opened.get(key);
    if (!model) {
      model =
        nameOrId === BUILT_IN
          ? openBuiltIn(version)
          : this.open(ref, version ?? undefined).then((found) => found && this.use(found));
      this.opened.set(key, model);
    }
    return model;
  }

  async require(name: string, version?: number | null): Promise<StoredModel> {
    const model = await this.find({ name }, version);
    if (model) return model;
    throw noSuchModel(name);
  }

  /** The same model as it was at `version`. */
  async at(model: StoredModel, version: number): Promise<StoredModel> {
    const earlier = await this.find({ id: model.id }, version);
    if (earlier) return earlier;
    throw new GunimemError('NOT_FOUND', `The model ${quote(model.name)} has been deleted.`);
  }

  /** As `require`, for a model that is about to be changed. */
  writable(name: string): Promise<StoredModel> {
    checkNotBuiltIn(name);
    return this.require(name);
  }

  /** By name. */
  async list(): Promise<ModelSummary[]> {
    const all = [...(await this.services.models.list(this.accountId)), { id: BUILT_IN, name: BUILT_IN, createdAt: '' }];
    return all.sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  history(model: StoredModel, page: { after: number; limit: number }): Promise<ChangeSummary[]> {
    return this.services.models.history(this.accountId, model.id, page);
  }

  async create(name: string, origin: { settings: Partial<Settings> } | { memory: Memory }): Promise<StoredModel> {
    checkNameNotReserved(name);
    return this.use(await this.changing(this.services.models.create(this.accountId, name, origin)));
  }

  async restore(name: string, uploadId: string, partCount: number): Promise<StoredModel> {
    checkNameNotReserved(name);
    return this.use(await this.changing(this.services.models.restore(this.accountId, name, uploadId, partCount)));
  }

  async change(name: string, change: Change, idempotency?: Idempotency): Promise<ChangeResult> {
    checkNotBuiltIn(name);
    const result = await this.changing(this.services.models.change(this.accountId, name, change, idempotency));
    this.use(result.model);
    return result;
  }

  /** Returns the id that it had. */
  delete(name: string): Promise<string> {
    checkNotBuiltIn(name);
    return this.changing(this.services.models.delete(this.accountId, name));
  }

  submit(kind: string, request: unknown, options: JobOptions): Promise<Job> {
    return this.services.jobs.submit(this.accountId, kind, request, options);
  }

  /** A job's request and result are data of its model. */
  job(id: string): Promise<Job | null> {
    const job = this.readJobs.get(id) ?? this.services.jobs.get(this.accountId, id);
    this.readJobs.set(id, job);
    return job.then((found) => {
      if (found?.modelId && found.modelId !== BUILT_IN) this.used.add(found.modelId);
      return found;
    });
  }

  /** Each named version may have to be rebuilt, so they are opened in turn, and only while the request has room. */
  private open(ref: ModelRef, version: number | undefined): Promise<StoredModel | null> {
    if (version === undefined) return this.services.models.open(this.accountId, ref);
    return this.turns.run('versions', async () => {
      if (this.versions.count >= VERSIONS.count) {
        checkLimit('instances in the versions that one request names', this.versions.instances, VERSIONS.instances);
      }
      const model = await this.services.models.open(this.accountId, ref, version);
      this.versions.count++;
      this.versions.instances += model?.memory.size ?? 0;
      return model;
    });
  }

  private use(model: StoredModel): StoredModel {
    this.used.add(model.id);
    return model;
  }

  /** The rest of the request sees the change, even one that failed after its commit. */
  private changing<Result>(change: Promise<Result>): Promise<Result> {
    return change.finally(() => this.opened.clear());
  }
}

async function openBuiltIn(version?: number | null): Promise<StoredModel> {
  const { BUILT_IN_VERSION, builtInMemory } = await import('../mandarin/assets.ts');
  if ((version ?? BUILT_IN_VERSION) !== BUILT_IN_VERSION) {
    const message = `This release has version ${BUILT_IN_VERSION} of "${BUILT_IN}" and no other. Copy it to keep a version.`;
    throw new GunimemError('NOT_FOUND', message, { field: ['version'] });
  }
  return {
    id: BUILT_IN,
    name: BUILT_IN,
    version: BUILT_IN_VERSION,
    generation: BUILT_IN_VERSION,
    createdAt: '',
    learnerVersion: LEARNER_VERSION,
    memory: builtInMemory(),
  };
}

function checkNotBuiltIn(name: string): void {
  if (name !== BUILT_IN) return;
  const message = `The built-in model "${BUILT_IN}" is read-only. Copy it with copyModel, and change the copy.`;
  throw new GunimemError('FORBIDDEN', message, { field: ['model'] });
}

function checkNameNotReserved(name: string): void {
  if (name.toLowerCase() !== BUILT_IN) return;
  throw badInput(`The name "${BUILT_IN}" is reserved for the built-in model. Choose another.`, { field: ['name'] });
}
