import { setTimeout as sleep } from 'node:timers/promises';
import { badInput, checkLimit, GunimemError } from '../core/index.ts';
import type { Claim, Provenance, ReplayStore, StoredResponse } from '../store/index.ts';
import { backOff, isUnavailable } from '../store/index.ts';
import { type Clock, secondsUntil } from './calendar.ts';
import type { Caller } from './caller.ts';
import { randomHex, sha256Hex } from './secrets.ts';

export interface Idempotency {
  readonly key: string;
  readonly requestHash: string;
}

const KEY_LENGTH = 255;
const KEPT_MS = 24 * 60 * 60 * 1000;
/** Longer than a request can last. */
const HELD_MS = 35_000;
/** How long a duplicate waits for the first to be answered. */
const WAIT_MS = 10_000;
const FIRST_POLL_MS = 25;
const LONGEST_POLL_MS = 1_000;
const WRITE_ATTEMPTS = 4;
/** An attempt that died may or may not have been billed, so the next is not. */
const PAID_IN_FULL = Number.MAX_SAFE_INTEGER;

/** Lets one attempt at a time answer a request with an Idempotency-Key, and gives its response to the others. */
export class Replays {
  constructor(
    private readonly store: ReplayStore,
    private readonly clock: Clock,
    private readonly onFault: (error: unknown) => void,
  ) {}

  /** The stored response, or else the right to answer, which must be ended by `end`. */
  async begin(caller: Caller, idempotency: Idempotency): Promise<{ response: StoredResponse } | { claim: Claim }> {
    const start = this.clock();
    const fresh = newClaim(caller, idempotency, start);
    if (await this.claim(fresh)) return { claim: fresh };
    for (let round = 0; ; round++) {
      const found = await persistently(() => this.store.find(fresh.accountId, fresh.id));
      const now = this.clock();
      const live = found && now < found.keptUntil ? found : undefined;
      if (live && live.fingerprint !== fresh.fingerprint) throw reusedKey();
      if (live?.response) return { response: await live.response() };
      if (!live || live.heldUntil <= now) {
        const died = live !== undefined && live.heldUntil > 0;
        const claim = { ...fresh, heldUntil: now + HELD_MS, paid: died ? PAID_IN_FULL : (live?.paid ?? 0) };
        if (await this.claim(claim, live)) return { claim };
      } else if (now - start >= WAIT_MS) throw stillRunning(secondsUntil(live.heldUntil, now));
      await sleep(Math.min(LONGEST_POLL_MS, FIRST_POLL_MS * 2 ** round));
    }
  }

  /** Stores the response if there is one, or else what was paid. It never fails a request that may have been billed. */
  async end(claim: Claim, response?: StoredResponse & Provenance): Promise<void> {
    const stored = response && (await this.succeeds(() => this.store.answer(claim, response)));
    if (!stored) await this.succeeds(() => this.store.release(claim));
  }

  private async succeeds(action: () => Promise<void>): Promise<boolean> {
    try {
      await persistently(action);
      return true;
    } catch (error) {
      this.onFault(error);
      return false;
    }
  }

  private async claim(claim: Claim, from?: Claim): Promise<boolean> {
    try {
      return await persistently(() => this.store.claim(claim, this.clock(), from));
    } catch (error) {
      // The claim may have been made, and would hold up the client's retry.
      await this.end(claim);
      throw error;
    }
  }
}

function newClaim({ accountId, keyId }: Caller, { key, requestHash }: Idempotency, now: number): Claim {
  if (key === '') throw badInput('The Idempotency-Key header is empty.');
  checkLimit('characters in an Idempotency-Key', key.length, KEY_LENGTH);
  return {
    accountId,
    id: sha256Hex(key),
    // With the key's id, so that a narrow key cannot replay what only a wider one may see.
    fingerprint: sha256Hex(`${keyId} ${requestHash}`),
    owner: randomHex(8),
    heldUntil: now + HELD_MS,
    keptUntil: now + KEPT_MS,
    paid: 0,
  };
}

async function persistently<Result>(action: () => Promise<Result>): Promise<Result> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await action();
    } catch (error) {
      if (!isUnavailable(error) || attempt === WRITE_ATTEMPTS) throw error;
      await backOff(attempt);
    }
  }
}

function reusedKey(): GunimemError {
  return badInput(
    'This Idempotency-Key was used in the last 24 hours for a different request, or with another API key. ' +
      'Use a new one for each new request.',
  );
}

function stillRunning(retryAfterSeconds: number): GunimemError {
  const message = 'A request with this Idempotency-Key is still being answered. Send it again to get its answer.';
  return new GunimemError('UNAVAILABLE', message, { retryAfterSeconds });
}
