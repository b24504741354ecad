import { sum } from '../core/index.ts';
import { compareFeatures, describeFeatures } from './features.ts';
import type { Finding } from './prediction.ts';
import type { Evidence, Feature, Pin, StoredPin } from './types.ts';

const BYTES_PER_FEATURE = 120;

/** Answers that users fixed. A newer pin hides an older one for the same input, until it is removed. */
export class Pins {
  nextId = 1;
  approximateBytes = 0;
  readonly byId = new Map<number, StoredPin>();
  /** Newest first. */
  private readonly byInput = new Map<string, StoredPin[]>();

  all(): StoredPin[] {
    return [...this.byId.values()];
  }

  add({ given, answer }: Pin, id: number = this.nextId): StoredPin {
    const pin = { id, given: copy(given), answer: copy(answer) };
    const key = inputKey(given);
    this.nextId = Math.max(this.nextId, id + 1);
    this.byId.set(id, pin);
    const sameInput = this.byInput.get(key) ?? [];
    sameInput.unshift(pin);
    this.byInput.set(key, sameInput);
    this.approximateBytes += estimateBytes(pin);
    return pin;
  }

  remove(id: number): boolean {
    const pin = this.byId.get(id);
    if (!pin) return false;
    const key = inputKey(pin.given);
    const others = this.byInput.get(key)?.filter((other) => other !== pin) ?? [];
    if (others.length > 0) this.byInput.set(key, others);
    else this.byInput.delete(key);
    this.approximateBytes -= estimateBytes(pin);
    return this.byId.delete(id);
  }

  /** The newest pin for exactly this input that answers all that is asked. */
  find(ask: readonly string[], given: readonly Feature[]): Finding | undefined {
    if (this.byId.size === 0) return undefined;
    for (const pin of this.byInput.get(inputKey(given)) ?? []) {
      const answer = ask.flatMap((asked) => pin.answer.filter(({ name }) => name === asked));
      if (answer.length < ask.length) continue;
      const evidence: Evidence = {
        kind: 'PIN',
        description: `${describeFeatures(answer)} is pinned for this input`,
        weight: 1,
        rule: null,
        features: pin.given,
        instances: () => [],
      };
      return { pinned: true, alternatives: [{ answer, probability: 1, score: 1, evidence: () => [evidence] }] };
    }
    return undefined;
  }
}

function copy(features: readonly Feature[]): Feature[] {
  return features.map(({ name, value }) => ({ name, value }));
}

function inputKey(given: readonly Feature[]): string {
  return JSON.stringify(given.toSorted(compareFeatures).map(({ name, value }) => [name, value]));
}

function estimateBytes({ given, answer }: Pin): number {
  return sum([...given, ...answer].map(({ name, value }) => BYTES_PER_FEATURE + 4 * (name.length + value.length)));
}
