import type { Item, Key, Payloads, Table, Warn } from '../table/index.ts';
import { ABANDONED_AFTER_MS, Damaged, partsId, payloadAttributes, sortable } from '../table/index.ts';
import type { ModelLog } from './log.ts';
import { unpackMemory } from './packed-memory.ts';
import { ModelState } from './state.ts';

const SNAPSHOT_FORMAT = 1;
const POINTER = 'SNAPSHOT#';
const KEPT = 6;
/** The one before the newest stands in when that is damaged. */
const NEWEST_KEPT = 2;

/** Saved states of a model. They only save time: any of them can be lost, and made again from the log. */
export class Snapshots {
  constructor(
    private readonly table: Table,
    private readonly pk: string,
    private readonly log: ModelLog,
    private readonly payloads: Payloads,
    private readonly warn: Warn,
  ) {}

  /** The newest sound snapshot of a version above `after` and at most `upTo`. Damaged ones are dropped on the way. */
  async load(after: number, upTo?: number, beforeRelearning?: () => Promise<void>): Promise<ModelState | undefined> {
    const low = this.key(after + 1).sk;
    let high = upTo === undefined ? `${POINTER}~` : this.key(upTo).sk;
    while (low <= high) {
      const [pointer] = await this.table.query(this.pk, { between: [low, high], descending: true, limit: 1 });
      if (!pointer) break;
      try {
        if (pointer.number('format') <= SNAPSHOT_FORMAT) return await this.read(pointer, beforeRelearning);
      } catch (error) {
        if (!(error instanceof Damaged)) throw error;
        this.warn('A snapshot is damaged, so the log is replayed instead.', error);
        await this.remove(pointer).catch((cause: unknown) => this.warn('A damaged snapshot was left.', cause));
      }
      high = this.key(Number(pointer.sk.slice(POINTER.length)) - 1).sk;
    }
    return undefined;
  }

  /** Writes the parts, then the pointer that names them, and then collects what is no longer needed. */
  async save(state: ModelState): Promise<void> {
    const { version, work } = state.position;
    const payload = await this.payloads.write(state.pack(), { afterVersion: version });
    const key = this.key(version);
    await this.table.put({ ...key, format: SNAPSHOT_FORMAT, work, ...payloadAttributes('data', payload) });
    if (await this.log.isDeleted()) {
      await this.payloads.discard(payload);
      await this.table.delete(key);
      return;
    }
    await this.collectOrphans(await this.thinOut());
  }

  async removePointers(): Promise<void> {
    await this.table.deleteRange(this.pk, { prefix: POINTER });
  }

  private async read(pointer: Item, beforeRelearning?: () => Promise<void>): Promise<ModelState> {
    const bytes = await this.payloads.read(pointer.payload('data'));
    try {
      const unpacked = unpackMemory(bytes);
      if (unpacked.outdated) await beforeRelearning?.();
      return ModelState.from(unpacked);
    } catch (error) {
      throw new Damaged(`${pointer.sk} of ${this.pk} cannot be read.`, { cause: error });
    }
  }

  /** Drops the snapshot that leaves the smallest gap, so those kept stay spread over the model's history. */
  private async thinOut(): Promise<Item[]> {
    const pointers = await this.table.query(this.pk, { prefix: POINTER });
    while (pointers.length > KEPT) {
      const work = [0, ...pointers.map((pointer) => pointer.number('work'))];
      const gaps = pointers.slice(0, -NEWEST_KEPT).map((_, index) => work[index + 2] - work[index]);
      const [dropped] = pointers.splice(gaps.indexOf(Math.min(...gaps)), 1);
      await this.remove(dropped);
    }
    return pointers;
  }

  /** Discards the parts that no pointer and no entry names: their writer died before it could. */
  private async collectOrphans(pointers: readonly Item[]): Promise<void> {
    const inSnapshots = new Set(pointers.map((pointer) => partsId(pointer.payload('data'))));
    const suspects = (await this.payloads.manifests()).filter(
      ({ id, permanent, writtenAt }) =>
        !permanent && !inSnapshots.has(id) && writtenAt < Date.now() - ABANDONED_AFTER_MS,
    );
    if (suspects.length === 0) return;
    const since = suspects.reduce((least, { afterVersion }) => Math.min(least, afterVersion), Number.POSITIVE_INFINITY);
    const inLog = new Set(since < 0 ? [partsId(await this.log.beginning())] : []);
    for await (const entries of this.log.after(Math.max(0, since))) {
      for (const { payload } of entries) inLog.add(partsId(payload));
    }
    for (const parts of suspects) {
      await (inLog.has(parts.id) ? this.payloads.markPermanent(parts) : this.payloads.discard(parts));
    }
  }

  private async remove(pointer: Item): Promise<void> {
    await this.table.delete(pointer);
    await this.payloads.discard(pointer.payload('data'));
  }

  private key(version: number): Key {
    return { pk: this.pk, sk: POINTER + sortable(version) };
  }
}
