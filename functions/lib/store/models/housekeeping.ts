import { LEARNER_VERSION } from '../../gunimem/index.ts';
import type { ReplayStore } from '../accounts/index.ts';
import type { JobStore } from '../jobs/index.ts';
import { idFor, type Warn } from '../table/index.ts';
import type { Directory } from './directory.ts';
import type { ModelItems } from './items.ts';
import type { ModelState } from './state.ts';

/** A model with more than this, or whose account has more stored responses, is removed by the worker. */
const REMOVED_IN_REQUEST = { entries: 1_000, parts: 32, responses: 200 };

/** Writes snapshots and removes deleted models: at once when that is quick, and otherwise through the worker. */
export class Housekeeping {
  constructor(
    private readonly directory: Directory,
    private readonly jobs: JobStore,
    private readonly replays: ReplayStore,
    private readonly largeModelBytes: number,
    private readonly warn: Warn,
  ) {}

  isLarge(state: ModelState): boolean {
    return state.memory.approximateBytes > this.largeModelBytes;
  }

  /** Never fails a request: the next cold start notices that the snapshot is missing, and asks again. */
  async snapshot(model: ModelItems, state: ModelState, inWorker = false): Promise<void> {
    const now = inWorker || !this.isLarge(state);
    const saving = now
      ? model.snapshots.save(state)
      : this.askForSnapshot(model, `version ${state.position.due.version}`);
    await saving.catch((error: unknown) => this.warn('A snapshot was not written.', error));
  }

  /** Asks for a snapshot by this release's learner. Call it before relearning, which a request may not outlive. */
  async upgrade(model: ModelItems): Promise<void> {
    const asking = this.askForSnapshot(model, `learner ${LEARNER_VERSION}`);
    await asking.catch((error: unknown) => this.warn('A snapshot was not asked for.', error));
  }

  /**
   * The tombstone is the commit, and is kept for ever. The name goes only when the data has gone or a job will remove
   * it, so after a crash the model can be deleted again.
   */
  async delete(model: ModelItems): Promise<void> {
    const { record } = model;
    await model.log.markDeleted();
    if (await this.isQuickToRemove(model)) return this.purge(model);
    const id = idFor('purge', record.id);
    await this.directory.markDeleted(record);
    await this.jobs.submit(record.accountId, 'purge', record.id, { id, housekeeping: true });
    await this.directory.releaseName(record);
  }

  /** Removes everything of a deleted model but its tombstone. */
  async purge({ record, log, payloads, snapshots }: ModelItems): Promise<void> {
    await this.jobs.deleteAll(record.accountId, record.id);
    await this.replays.eraseModel(record.accountId, record.id);
    await snapshots.removePointers();
    await log.removeEntries();
    await payloads.discardAll();
    await this.directory.releaseName(record);
    await this.directory.unregister(record);
  }

  /** One job for each occasion, however many handlers notice it. */
  private async askForSnapshot({ record: { accountId, id: modelId } }: ModelItems, occasion: string): Promise<void> {
    const id = idFor('snapshot', modelId, occasion);
    await this.jobs.submit(accountId, 'snapshot', modelId, { id, modelId, housekeeping: true });
  }

  private async isQuickToRemove({ record, log, payloads }: ModelItems): Promise<boolean> {
    const { entries, parts, responses } = REMOVED_IN_REQUEST;
    if (await this.replays.hasMoreThan(record.accountId, responses)) return false;
    const manifests = await payloads.manifests(parts + 1);
    return manifests.reduce((sum, { count }) => sum + count, 0) <= parts && !(await log.isLongerThan(entries));
  }
}
