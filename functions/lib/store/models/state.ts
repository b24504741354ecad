import type { Memory } from '../../gunimem/index.ts';
import { IDEMPOTENCY_WINDOW_MS } from '../table/index.ts';
import { type Added, type Applied, addTo, type Change, isRebuild, NOTHING_ADDED, rebuilds, rebuilt } from './change.ts';
import type { Entry } from './log.ts';
import { copyMemory, packMemory, type Unpacked } from './packed-memory.ts';

/**
 * A snapshot is due when the work of replaying the log has grown by this share of the model's size. A model n times
 * as large then writes n times the bytes n times as seldom, and a cold start replays a bounded share of it.
 */
const REPLAY_SHARE = 1 / 32;
const LEAST_REPLAY_WORK = 32;
/** Learning this much can take seconds, so it makes a snapshot due however large the model is. */
const MOST_REPLAY_BYTES = 2 * 1024 * 1024;
const BYTES_PER_RECEIPT = 300;

/** What a change with an idempotency key did. */
interface Receipt extends Added {
  readonly request: string;
  readonly version: number;
  readonly at: number;
}

/** Follows from the log alone, so every handler agrees on it, and on which change makes a snapshot due. */
interface Position {
  readonly version: number;
  /** The version of the last rebuild. */
  readonly generation: number;
  /** Of replaying the log from its start. */
  readonly work: number;
  /** Where a snapshot last fell due. */
  readonly due: { readonly version: number; readonly work: number; readonly bytes: number };
}

function startingPosition({ approximateBytes: bytes }: Memory): Position {
  return { version: 0, generation: 0, work: 0, due: { version: 0, work: 0, bytes } };
}

/** The work of replaying an entry, in instances learned. Reading the entry counts as one. */
export function replayWork({ kind, count }: Entry, memory: Memory): number {
  return 1 + (rebuilds(kind) ? memory.size : count);
}

/** A model at one version. It moves on in place, for speed, unless it is frozen or rebuilt. */
export class ModelState {
  readonly memory: Memory;
  #position: Position;
  /** By hashed key, oldest first. */
  readonly #receipts: Map<string, Receipt>;
  #frozen = false;

  constructor(memory: Memory, position = startingPosition(memory), receipts: Iterable<[string, Receipt]> = []) {
    this.memory = memory;
    this.#position = position;
    this.#receipts = new Map(receipts);
  }

  static from({ note, readMemory }: Unpacked): ModelState {
    const [position, receipts]: [Position, [string, Receipt][]] = JSON.parse(note);
    return new ModelState(readMemory(), position, receipts);
  }

  pack(): Uint8Array {
    return packMemory(this.memory, JSON.stringify([this.#position, [...this.#receipts]]));
  }

  get position(): Position {
    return this.#position;
  }

  get version(): number {
    return this.#position.version;
  }

  get frozen(): boolean {
    return this.#frozen;
  }

  get approximateBytes(): number {
    return this.memory.approximateBytes + BYTES_PER_RECEIPT * this.#receipts.size;
  }

  /** From now on its memory never changes. */
  freeze(): this {
    this.#frozen = true;
    return this;
  }

  receipt(key: string): Receipt | undefined {
    const receipt = this.#receipts.get(key);
    return receipt && isCurrent(receipt) ? receipt : undefined;
  }

  /** The state after the next entry. `ready` is its outcome, if that has been worked out already. */
  apply(entry: Entry, change: Change, ready?: Applied): { state: ModelState; added: Added } {
    const work = this.#position.work + replayWork(entry, this.memory);
    if (ready) return this.#with(ready.memory).#record(entry, work, ready.added);
    if (isRebuild(change)) return this.#with(rebuilt(this.memory, change)).#record(entry, work, NOTHING_ADDED);
    const state = this.#frozen ? this.#with(copyMemory(this.memory)) : this;
    return state.#record(entry, work, addTo(state.memory, change));
  }

  #with(memory: Memory): ModelState {
    return new ModelState(memory, this.#position, this.#receipts);
  }

  #record({ version, kind, at, requestKey }: Entry, work: number, added: Added): { state: ModelState; added: Added } {
    const { generation, due } = this.#position;
    const { size, approximateBytes: bytes } = this.memory;
    const fallsDue =
      work - due.work >= Math.max(LEAST_REPLAY_WORK, size * REPLAY_SHARE) || bytes - due.bytes >= MOST_REPLAY_BYTES;
    this.#position = {
      version,
      generation: rebuilds(kind) ? version : generation,
      work,
      due: fallsDue ? { version, work, bytes } : due,
    };
    if (requestKey) {
      this.#receipts.delete(requestKey.key);
      this.#receipts.set(requestKey.key, { ...added, request: requestKey.request, version, at });
    }
    if (fallsDue) this.#dropExpiredReceipts();
    return { state: this, added };
  }

  #dropExpiredReceipts(): void {
    for (const [key, receipt] of this.#receipts) {
      if (isCurrent(receipt)) return;
      this.#receipts.delete(key);
    }
  }
}

function isCurrent({ at }: Receipt): boolean {
  return Date.now() < at + IDEMPOTENCY_WINDOW_MS;
}
