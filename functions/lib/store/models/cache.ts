import { LRUCache } from 'lru-cache';
import type { ModelState } from './state.ts';

const MOST_STATES = 512;

/** The states that a warm handler holds, bounded in bytes: each model's latest, and frozen earlier ones. */
export class ModelCache {
  private readonly states: LRUCache<string, { readonly id: string; readonly state: ModelState }>;

  constructor(maxBytes: number) {
    this.states = new LRUCache({
      max: MOST_STATES,
      maxSize: maxBytes,
      sizeCalculation: ({ state }) => Math.max(1, Math.ceil(state.approximateBytes)),
    });
  }

  latest(id: string): ModelState | undefined {
    return this.states.get(id)?.state;
  }

  /** Call it whenever the state has grown, so that it is weighed again. */
  setLatest(id: string, state: ModelState): void {
    const previous = this.states.peek(id)?.state;
    if (previous?.frozen && previous !== state) this.setEarlier(id, previous);
    this.states.set(id, { id, state });
  }

  /** The frozen state of `version`, or else the nearest below it. */
  earlier(id: string, version: number): ModelState | undefined {
    const exact = this.states.get(`${id}@${version}`);
    if (exact) return exact.state;
    let nearest: ModelState | undefined;
    for (const { id: owner, state } of this.states.values()) {
      if (owner !== id || !state.frozen || state.version > version) continue;
      if (!nearest || state.version > nearest.version) nearest = state;
    }
    return nearest;
  }

  setEarlier(id: string, state: ModelState): void {
    this.states.set(`${id}@${state.version}`, { id, state });
  }

  forget(id: string): void {
    for (const [key, { id: owner }] of [...this.states.entries()]) if (owner === id) this.states.delete(key);
  }
}
