import { badInput, checkLimit, GunimemError, quote } from '../core/index.ts';
import type { KeyStore, StoredKey } from '../store/index.ts';
import type { Clock } from './calendar.ts';
import { type Caller, ROOT_KEY_ID, type Scope, scopesIn } from './caller.ts';
import { isKeyId, newKeyId, newSecret, sha256Hex } from './secrets.ts';

const NAME_LENGTH = 100;
const KEYS_IN_ACCOUNT = 1_000;
const LONGEST_GRACE_SECONDS = 7 * 24 * 60 * 60;

/** The only time that a secret is seen. */
export interface IssuedKey {
  readonly key: StoredKey;
  readonly secret: string;
}

export function newKey(accountId: string, name: string, scopes: readonly Scope[], now: number): IssuedKey {
  const id = newKeyId();
  const secret = newSecret(accountId, id);
  const createdAt = new Date(now).toISOString();
  return { key: { accountId, id, name, scopes, createdAt, hash: sha256Hex(secret), rotation: null }, secret };
}

/** The keys of an account that the caller is known to manage (see `Accounts.managed`). */
export class Keys {
  constructor(
    private readonly store: KeyStore,
    private readonly changed: (accountId: string) => void,
    private readonly clock: Clock,
  ) {}

  /** Without the root key. */
  async list(accountId: string): Promise<StoredKey[]> {
    return (await this.store.list(accountId)).filter((key) => key.id !== ROOT_KEY_ID);
  }

  async create(caller: Caller, accountId: string, name: string, asked: readonly Scope[]): Promise<IssuedKey> {
    if (asked.length === 0) throw badInput('A key needs at least one scope.', { field: ['scopes'] });
    const scopes = scopesIn(asked.includes('OPERATE') ? [...asked, 'ADMIN'] : asked);
    checkReach(caller, accountId, scopes, 'scopes');
    const issued = newKey(accountId, checkName(name), scopes, this.clock());
    checkLimit('keys in an account', (await this.list(accountId)).length + 1, KEYS_IN_ACCOUNT);
    await this.store.put(issued.key);
    return issued;
  }

  /** Gives the key a new secret in one write. Its id, and so its usage, carries on. */
  async rotate(caller: Caller, accountId: string, id: string, graceSeconds: number): Promise<IssuedKey> {
    const details = { field: ['graceSeconds'] };
    if (graceSeconds < 0) throw badInput('graceSeconds cannot be negative.', details);
    checkLimit('seconds of grace', graceSeconds, LONGEST_GRACE_SECONDS, details);
    const old = await this.find(caller, accountId, id);
    const now = this.clock();
    const secret = newSecret(accountId, id);
    const rotation = { at: new Date(now).toISOString(), oldHash: old.hash, graceUntil: now + graceSeconds * 1000 };
    const key = { ...old, hash: sha256Hex(secret), rotation };
    if (!(await this.store.replace(key, old.hash))) {
      throw badInput('Another request has just rotated or revoked this key.', { field: ['id'] });
    }
    this.changed(accountId);
    return { key, secret };
  }

  async revoke(caller: Caller, accountId: string, id: string): Promise<void> {
    await this.store.revoke(await this.find(caller, accountId, id));
    this.changed(accountId);
  }

  private async find(caller: Caller, accountId: string, id: string): Promise<StoredKey> {
    const details = { field: ['id'] };
    if (id === ROOT_KEY_ID) {
      throw badInput('The root key is changed where it is set: in Secrets Manager, or by GUNIMEM_KEY.', details);
    }
    const key = isKeyId(id) ? await this.store.get(accountId, id) : undefined;
    // The id is not quoted, as it may be a secret pasted by mistake.
    if (!key) throw new GunimemError('NOT_FOUND', `Account ${quote(accountId)} has no key with this id.`, details);
    checkReach(caller, accountId, scopesIn(key.scopes), 'id');
    return key;
  }
}

/** No key may make, take over or end a wider one. In other accounts an operator reaches all but OPERATE. */
function checkReach(caller: Caller, accountId: string, scopes: readonly Scope[], field: string): void {
  const own = accountId === caller.accountId;
  const beyond = scopes.filter((scope) => (own ? !caller.scopes.has(scope) : scope === 'OPERATE'));
  if (beyond.length === 0) return;
  const message = own
    ? `This key cannot manage a key with a scope that it lacks: ${beyond.join(', ')}.`
    : "Only keys of the operator's own account can have the scope OPERATE.";
  throw new GunimemError('FORBIDDEN', message, { field: [field] });
}

/** The name of an account or a key, without the spaces around it. */
export function checkName(text: string): string {
  const name = text.trim();
  const details = { field: ['name'] };
  if (name === '') throw badInput('The name is empty.', details);
  checkLimit('characters in a name', [...name].length, NAME_LENGTH, details);
  if (/[\p{Cc}\p{Cs}]/u.test(name)) {
    throw badInput(`The name ${quote(name)} has a control character or half a surrogate pair.`, details);
  }
  return name;
}
