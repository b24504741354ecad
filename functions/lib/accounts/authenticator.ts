import { LRUCache } from 'lru-cache';
import { GunimemError } from '../core/index.ts';
import type { Account, AccountStore, KeyStore } from '../store/index.ts';
import { type Clock, utcMonth } from './calendar.ts';
import { type Caller, OPERATOR_ID, ROOT_KEY_ID, SCOPES, type Scope, scopesIn } from './caller.ts';
import { FREE_PLAN, planIn } from './plan.ts';
import { parseSecret, sameHash, sha256Hex } from './secrets.ts';

/** How long an instance trusts what it has read: a revoked key, or an old plan, lasts no longer. */
export const TRUST_MS = 30_000;
const CACHED_CALLERS = 10_000;

interface Trusted<Value> {
  readonly value: Value;
  readonly until: number;
}

export function operatorAccount(now: number): Account {
  const plans = new Map([[utcMonth(now), FREE_PLAN]]);
  return { id: OPERATOR_ID, name: 'Operator', createdAt: new Date(now).toISOString(), plans, deleting: false };
}

/** Turns a secret into a caller. */
export class Authenticator {
  private readonly callers = new LRUCache<string, Trusted<Caller>>({ max: CACHED_CALLERS });
  private rootHash?: Trusted<string | undefined>;

  constructor(
    private readonly accounts: AccountStore,
    private readonly keys: KeyStore,
    private readonly clock: Clock,
    private readonly readRootKey?: () => Promise<string>,
  ) {}

  async authenticate(secret: string | undefined): Promise<Caller> {
    if (!secret)
      throw new GunimemError('UNAUTHENTICATED', 'No key was sent. Add the header "Authorization: Bearer KEY".');
    const hash = sha256Hex(secret);
    const now = this.clock();
    const cached = this.callers.get(hash);
    if (cached && now < cached.until) return cached.value;
    const found = await this.lookUp(secret, hash, now);
    if (!found) throw new GunimemError('UNAUTHENTICATED', 'This key is unknown, or has been revoked or rotated.');
    this.callers.set(hash, found);
    return found.value;
  }

  /** Makes a change to an account or its keys count on this instance at once. */
  forget(accountId: string): void {
    const stale = [...this.callers.entries()].filter(([, { value }]) => value.accountId === accountId);
    for (const [hash] of stale) this.callers.delete(hash);
    if (accountId === OPERATOR_ID) this.rootHash = undefined;
  }

  private async lookUp(secret: string, hash: string, now: number): Promise<Trusted<Caller> | undefined> {
    const named = parseSecret(secret);
    if (!named) return this.rootCaller(hash, now);
    const caller = await this.issuedCaller(named.accountId, named.keyId, hash, now);
    // A local root key is any string, even one that another server issued.
    return caller ?? (this.readRootKey ? undefined : this.rootCaller(hash, now));
  }

  private async issuedCaller(
    accountId: string,
    keyId: string,
    hash: string,
    now: number,
  ): Promise<Trusted<Caller> | undefined> {
    const [account, key] = await Promise.all([this.accounts.get(accountId), this.keys.get(accountId, keyId)]);
    if (!account || account.deleting || !key) return undefined;
    const { rotation } = key;
    const grace = rotation && sameHash(hash, rotation.oldHash) ? rotation.graceUntil : 0;
    const until = Math.min(now + TRUST_MS, sameHash(hash, key.hash) ? Number.POSITIVE_INFINITY : grace);
    return now < until ? { value: toCaller(account, keyId, scopesIn(key.scopes), now), until } : undefined;
  }

  private async rootCaller(hash: string, now: number): Promise<Trusted<Caller> | undefined> {
    let root = this.rootHash;
    if (!root || root.until <= now) root = { value: await this.readRootHash(), until: now + TRUST_MS };
    this.rootHash = root;
    if (root.value === undefined || !sameHash(hash, root.value)) return undefined;
    let account = await this.accounts.get(OPERATOR_ID);
    if (!account) {
      account = operatorAccount(now);
      await this.accounts.add(account);
    }
    return { value: toCaller(account, ROOT_KEY_ID, SCOPES, now), until: root.until };
  }

  private async readRootHash(): Promise<string | undefined> {
    if (this.readRootKey) return sha256Hex(await this.readRootKey());
    return (await this.keys.get(OPERATOR_ID, ROOT_KEY_ID))?.hash;
  }
}

function toCaller(account: Account, keyId: string, scopes: readonly Scope[], now: number): Caller {
  return { accountId: account.id, keyId, scopes: new Set(scopes), plan: planIn(account, utcMonth(now)) };
}
