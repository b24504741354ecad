import { badInput, GunimemError } from '../../core/index.ts';
import { backOff, isUnavailable, type Payload, type Warn } from '../table/index.ts';
import type { ModelCache } from './cache.ts';
import {
  type Added,
  type Applied,
  type Change,
  changeCount,
  checkApplies,
  isRebuild,
  type Learning,
  NOTHING_ADDED,
  type Rebuild,
  rebuilt,
  type Teaching,
} from './change.ts';
import { encodeChange } from './change-encoding.ts';
import type { Housekeeping } from './housekeeping.ts';
import type { ModelItems } from './items.ts';
import { checkModelSize, type StoreLimits, tryOut } from './limits.ts';
import type { Entry, RequestKey } from './log.ts';
import { packMemory } from './packed-memory.ts';
import { addSince, type ModelReader } from './reader.ts';
import type { ModelState } from './state.ts';

const COMMIT_ATTEMPTS = 60;

interface Submission {
  readonly change: Change;
  readonly requestKey?: RequestKey;
  /** In the worker there is time to rebuild a large model. */
  readonly inWorker?: boolean;
}

export interface Outcome {
  /** `repeated`: the key's first request made the change. `deferred`: nothing was written, as it needs the worker. */
  readonly status: 'committed' | 'repeated' | 'deferred';
  readonly state: ModelState;
  readonly version: number;
  readonly added: Added;
}

/** What one change has prepared. It outlives a lost race, so a retry costs one small write. */
interface Draft {
  payload?: Payload;
  prebuilt?: Entry['prebuilt'];
  /** In bytes, as a trial measured it. */
  growth?: number;
  /** The change's outcome on the model as it was at `version`. */
  ready?: Applied & { readonly version: number };
}

/** The commit protocol. Callers hold the model's lock. The cached state changes only after the commit. */
export class ModelWriter {
  constructor(
    private readonly reader: ModelReader,
    private readonly cache: ModelCache,
    private readonly housekeeping: Housekeeping,
    private readonly limits: StoreLimits,
    private readonly warn: Warn,
  ) {}

  async commit(model: ModelItems, submission: Submission): Promise<Outcome> {
    const draft: Draft = {};
    for (let attempt = 0; attempt < COMMIT_ATTEMPTS; attempt++) {
      const next = await this.prepare(model, submission, draft).catch(async (error: unknown) => {
        await this.discard(model, draft);
        throw error;
      });
      if ('status' in next) {
        await this.discard(model, draft);
        return next;
      }
      // If this throws, the entry may exist or may yet arrive, so its parts must stay.
      if (await model.log.append(next.entry)) return this.finish(model, next, submission, draft);
      await backOff(attempt);
    }
    await this.discard(model, draft);
    const message = 'Too many changes to this model are being made at once. This one was not made. Try again shortly.';
    throw new GunimemError('UNAVAILABLE', message, { retryAfterSeconds: 1 });
  }

  /** The entry to append to the latest state, or the outcome if there is none to append. */
  private async prepare(
    model: ModelItems,
    { change, requestKey, inWorker }: Submission,
    draft: Draft,
  ): Promise<{ state: ModelState; entry: Entry } | Outcome> {
    const state = await this.reader.latest(model);
    const { version, memory } = state;
    const receipt = requestKey && state.receipt(requestKey.key);
    if (receipt && receipt.request !== requestKey.request) throw keyReused();
    if (receipt) return { status: 'repeated', state, version: receipt.version, added: receipt };
    const count = changeCount(change);
    if (count === 0) return { status: 'committed', state, version, added: NOTHING_ADDED };
    checkApplies(change, memory);
    if (change.kind === 'rebase') {
      if (change.from !== version) throw badInput('The model changed while it was being rebased. Rebase it again.');
      checkModelSize(change.memory, this.limits.modelBytes);
    } else if (isRebuild(change)) {
      if (this.housekeeping.isLarge(state) && !inWorker)
        return { status: 'deferred', state, version, added: NOTHING_ADDED };
      await this.prepareRebuild(model, state, change, draft);
    } else if (change.kind !== 'unpin') {
      this.prepareBatch(state, change, draft);
    }
    draft.payload ??= await model.payloads.write(encodeChange(change), { afterVersion: version });
    const { payload, prebuilt } = draft;
    const entry = { version: version + 1, kind: change.kind, at: Date.now(), count, payload, requestKey, prebuilt };
    const source = change.kind === 'learn' ? change.source : undefined;
    return { state, entry: { ...entry, imported: source && { ...source, firstId: memory.nextInstanceId } } };
  }

  /** A trial is not repeated while its measure still shows room, or else a stream of small writes could starve it. */
  private prepareBatch({ memory, version }: ModelState, batch: Learning | Teaching, draft: Draft): void {
    const { modelBytes } = this.limits;
    draft.ready = undefined;
    if (draft.growth !== undefined && memory.approximateBytes + draft.growth <= modelBytes) return;
    const trial = tryOut(memory, batch, modelBytes);
    draft.ready = trial && { ...trial, version };
    draft.growth = trial && trial.memory.approximateBytes - memory.approximateBytes;
  }

  /** Rebuilds once, and after a lost race only adds what others have learned meanwhile. */
  private async prepareRebuild(model: ModelItems, state: ModelState, change: Rebuild, draft: Draft): Promise<void> {
    const { version, generation } = state.position;
    if (draft.ready && draft.ready.version >= generation) {
      await addSince(model, draft.ready.memory, draft.ready.version, version);
      draft.ready = { ...draft.ready, version };
      return;
    }
    await model.payloads.discard(draft.prebuilt?.payload);
    const memory = rebuilt(state.memory, change);
    if (change.kind !== 'remove' && change.kind !== 'forget') checkModelSize(memory, this.limits.modelBytes);
    draft.ready = { memory, added: NOTHING_ADDED, version };
    if (change.kind === 'configure') {
      // The log holds the merged settings, so an entry means the same whoever reads it.
      await model.payloads.discard(draft.payload);
      const merged = encodeChange({ kind: 'configure', settings: memory.settings });
      draft.payload = await model.payloads.write(merged, { afterVersion: version });
    }
    draft.prebuilt = this.housekeeping.isLarge(state)
      ? { base: version, payload: await model.payloads.write(packMemory(memory), { afterVersion: version }) }
      : undefined;
  }

  private async finish(
    model: ModelItems,
    { state: before, entry }: { state: ModelState; entry: Entry },
    { change, inWorker }: Submission,
    draft: Draft,
  ): Promise<Outcome> {
    // Removal frees version numbers, so the write may have landed in a deleted model.
    if (await this.wasDeleted(model)) {
      await model.log.retract(entry.version);
      await this.discard(model, draft);
      throw new GunimemError('NOT_FOUND', 'The model was deleted while it was being changed.', { field: ['model'] });
    }
    const { state, added } = before.apply(entry, change, draft.ready);
    this.cache.setLatest(model.record.id, state);
    if (state.position.due.version === entry.version) await this.housekeeping.snapshot(model, state, inWorker);
    return { status: 'committed', state, version: entry.version, added };
  }

  /** The change is committed by now. To report a failed check would invite the caller to make it twice. */
  private async wasDeleted({ log }: ModelItems): Promise<boolean> {
    try {
      return await log.isDeleted();
    } catch (error) {
      if (!isUnavailable(error)) throw error;
      this.warn('A commit could not be checked against deletion.', error);
      return false;
    }
  }

  private async discard({ payloads }: ModelItems, { payload, prebuilt }: Draft): Promise<void> {
    try {
      await payloads.discard(payload);
      await payloads.discard(prebuilt?.payload);
    } catch (error) {
      this.warn('Unused parts were left for collection.', error);
    }
  }
}

export function keyReused(): GunimemError {
  const message = 'This idempotency key was used for a different request in the last 24 hours. Use a new key.';
  return badInput(message, { field: ['idempotencyKey'] });
}
