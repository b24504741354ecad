import { GunimemError } from '../../core/index.ts';
import type { Memory } from '../../gunimem/index.ts';
import { Damaged, ModelDeleted } from '../table/index.ts';
import type { ModelCache } from './cache.ts';
import { type Applied, addTo, type Change, isRebuild, NOTHING_ADDED } from './change.ts';
import { decodeChange } from './change-encoding.ts';
import type { Housekeeping } from './housekeeping.ts';
import type { ModelItems } from './items.ts';
import type { Entry } from './log.ts';
import { unpackMemory } from './packed-memory.ts';
import { ModelState, replayWork } from './state.ts';

/** Brings cached states up to the log. Callers hold the model's lock. */
export class ModelReader {
  constructor(
    private readonly cache: ModelCache,
    private readonly housekeeping: Housekeeping,
  ) {}

  async latest(model: ModelItems): Promise<ModelState> {
    const cached = this.cache.latest(model.record.id);
    const { state, overdue } = cached
      ? { state: await advance(model, cached), overdue: false }
      : await load(model, { beforeRelearning: () => this.housekeeping.upgrade(model) });
    this.cache.setLatest(model.record.id, state);
    if (overdue) await this.housekeeping.snapshot(model, state);
    return state;
  }

  /** A frozen state. */
  async at(model: ModelItems, version: number): Promise<ModelState> {
    const { id } = model.record;
    if (!Number.isInteger(version) || version < 0) throw noSuchVersion(version, await this.latest(model));
    const nearest = this.cache.earlier(id, version);
    const cached = this.cache.latest(id);
    if (cached && cached.version <= version) {
      const latest = await this.latest(model);
      if (latest.version < version) throw noSuchVersion(version, latest);
      if (latest.version === version) return latest.freeze();
    }
    const state = nearest ? await advance(model, nearest, version) : (await load(model, { upTo: version })).state;
    if (await model.log.isDeleted()) throw new ModelDeleted();
    this.cache.setEarlier(id, state.freeze());
    if (state.version < version) throw noSuchVersion(version, state);
    return state;
  }
}

function noSuchVersion(version: number, latest: ModelState): GunimemError {
  const message = `The model has no version ${version}. Its versions run from 0 to ${latest.version}.`;
  return new GunimemError('NOT_FOUND', message, { field: ['version'] });
}

/** Below this much replaying, it is not worth a call to ask for a snapshot. */
const WORTH_A_SNAPSHOT = 1_000;

/** A cold start: the nearest snapshot, and the log after it. `overdue` says that a later snapshot ought to exist. */
async function load(
  model: ModelItems,
  { upTo, beforeRelearning }: { upTo?: number; beforeRelearning?: () => Promise<void> },
): Promise<{ state: ModelState; overdue: boolean }> {
  const start =
    (await model.snapshots.load(-1, upTo, beforeRelearning)) ?? (await loadBeginning(model, beforeRelearning));
  const startVersion = start.version;
  const state = await replay(model, start, upTo, Number.POSITIVE_INFINITY);
  return { state, overdue: state.position.due.version > startVersion };
}

/** Catches up. One call when nothing has changed; by way of a snapshot when much has. */
function advance(model: ModelItems, state: ModelState, upTo?: number): Promise<ModelState> {
  return replay(model, state, upTo, Math.max(WORTH_A_SNAPSHOT, state.memory.size / 2));
}

/** Adds to a memory that was rebuilt from version `base` what the log added since. Relearning keeps the order. */
export async function addSince(model: ModelItems, memory: Memory, base: number, upTo: number): Promise<void> {
  for await (const entries of model.log.after(base, upTo)) {
    for (const entry of entries) {
      const change = await readChange(model, entry);
      if (isRebuild(change)) throw new Damaged(`Entry ${entry.version} is a rebuild inside another.`);
      addTo(memory, change);
    }
  }
}

async function replay(
  model: ModelItems,
  from: ModelState,
  upTo: number | undefined,
  budget: number,
): Promise<ModelState> {
  let state = from;
  let workLeft = budget;
  for await (const entries of model.log.after(from.version, upTo)) {
    for (const entry of entries) workLeft -= replayWork(entry, state.memory);
    if (workLeft < 0) {
      workLeft = Number.POSITIVE_INFINITY;
      const snapshot = await model.snapshots.load(state.version, upTo);
      if (snapshot) return replay(model, snapshot, upTo, workLeft);
    }
    for (const entry of entries) {
      const change = await readChange(model, entry);
      state = state.apply(entry, change, entry.prebuilt && (await readPrebuilt(model, entry.prebuilt, entry))).state;
    }
  }
  return state;
}

async function loadBeginning(
  { log, payloads }: ModelItems,
  beforeRelearning?: () => Promise<void>,
): Promise<ModelState> {
  const unpacked = unpackMemory(await payloads.read(await log.beginning()));
  if (unpacked.outdated) await beforeRelearning?.();
  return new ModelState(unpacked.readMemory());
}

async function readChange({ payloads }: ModelItems, { payload }: Entry): Promise<Change> {
  return decodeChange(await payloads.read(payload));
}

/** Undefined once it has been collected, and then the reader makes the rebuild itself. */
async function readPrebuilt(
  model: ModelItems,
  { base, payload }: NonNullable<Entry['prebuilt']>,
  { version }: Entry,
): Promise<Applied | undefined> {
  try {
    const memory = unpackMemory(await model.payloads.read(payload)).readMemory();
    await addSince(model, memory, base, version - 1);
    return { memory, added: NOTHING_ADDED };
  } catch (error) {
    if (error instanceof Damaged) return undefined;
    throw error;
  }
}
