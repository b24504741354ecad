import { badInput, GunimemError, quote } from '../core/index.ts';
import { type Account, AccountStore, KeyStore, ReplayStore, type Table, UsageStore } from '../store/index.ts';
import { Authenticator, operatorAccount, TRUST_MS } from './authenticator.ts';
import { type Clock, utcMonth } from './calendar.ts';
import { type Caller, OPERATOR_ID, ROOT_KEY_ID, ROOT_KEY_NAME, SCOPES } from './caller.ts';
import { checkName, type IssuedKey, Keys, newKey } from './keys.ts';
import { changePlan, FREE_PLAN, type PlanChange, planIn } from './plan.ts';
import { isAccountId, newAccountId, sha256Hex } from './secrets.ts';

interface AccountsOptions {
  /** Reads the operator's root key. Without it, the root key is the one that `ensureLocalAccount` stored. */
  readonly rootKey?: () => Promise<string>;
  /** Told when an account or one of its keys changes, for other instances to `forget` it. */
  readonly onChange?: (accountId: string) => void;
  readonly clock?: Clock;
}

const LONGEST_REQUEST_MS = 30_000;
/** A local server tells all its instances, which stop trusting a key at once. */
const LOCAL_LINGER_MS = 1_000;

export class Accounts {
  /** How long after `close` a request of that account may still be writing. */
  readonly lingerMs: number;
  readonly keys: Keys;
  private readonly accounts: AccountStore;
  private readonly keyStore: KeyStore;
  private readonly authenticator: Authenticator;
  private readonly clock: Clock;
  private readonly changed: (accountId: string) => void;

  constructor(
    private readonly table: Table,
    { rootKey, onChange, clock = Date.now }: AccountsOptions = {},
  ) {
    this.lingerMs = rootKey ? TRUST_MS + LONGEST_REQUEST_MS : LOCAL_LINGER_MS;
    this.accounts = new AccountStore(table);
    this.keyStore = new KeyStore(table);
    this.authenticator = new Authenticator(this.accounts, this.keyStore, clock, rootKey);
    this.clock = clock;
    this.changed = (accountId) => {
      this.forget(accountId);
      onChange?.(accountId);
    };
    this.keys = new Keys(this.keyStore, this.changed, clock);
  }

  authenticate(secret: string | undefined): Promise<Caller> {
    return this.authenticator.authenticate(secret);
  }

  /** Stops trusting what this instance has read of the account and its keys. */
  forget(accountId: string): void {
    this.authenticator.forget(accountId);
  }

  /** Makes `secret` the root key of a local server, in place of any earlier one. */
  async ensureLocalAccount(secret: string): Promise<void> {
    if (secret === '') throw badInput('The local key is empty.');
    const now = this.clock();
    await this.accounts.add(operatorAccount(now));
    const { key } = newKey(OPERATOR_ID, ROOT_KEY_NAME, SCOPES, now);
    await this.keyStore.put({ ...key, id: ROOT_KEY_ID, hash: sha256Hex(secret) });
    this.changed(OPERATOR_ID);
  }

  /** A new account, with a key that has every scope but OPERATE. */
  async create(name: string, plan: PlanChange = {}): Promise<IssuedKey & { account: Account }> {
    const now = this.clock();
    const account: Account = {
      id: newAccountId(),
      name: checkName(name),
      createdAt: new Date(now).toISOString(),
      plans: new Map([[utcMonth(now), changePlan(FREE_PLAN, plan)]]),
      deleting: false,
    };
    const scopes = SCOPES.filter((scope) => scope !== 'OPERATE');
    const issued = newKey(account.id, 'First key', scopes, now);
    // The account is the commit: a key without one opens nothing.
    await this.keyStore.put(issued.key);
    await this.accounts.add(account);
    return { account, ...issued };
  }

  async list({ deleted = false } = {}): Promise<Account[]> {
    return (await this.accounts.list()).filter(({ deletedAt }) => (deletedAt !== undefined) === deleted);
  }

  /** The caller's own account, or any for an operator. To other callers another's account does not exist. */
  async find(caller: Caller, id = caller.accountId): Promise<Account | undefined> {
    const visible = id === caller.accountId || (caller.scopes.has('OPERATE') && isAccountId(id));
    return visible ? this.accounts.get(id) : undefined;
  }

  /** As `find`, for an account that is about to be changed. */
  async managed(caller: Caller, id = caller.accountId): Promise<Account> {
    const account = await this.find(caller, id);
    if (!account || account.deleting) throw noAccount(id);
    return account;
  }

  /** The new prices apply to the whole of the current month. Changes that race are merged. */
  async changePlan(account: Account, change: PlanChange): Promise<Account> {
    const month = utcMonth(this.clock());
    const changed = await this.accounts.setPlan(account, month, changePlan(planIn(account, month), change));
    if (!changed) return this.changePlan(await this.live(account.id), change);
    this.changed(account.id);
    return changed;
  }

  /** Who pays for a job that `keyId` started. Its request has been counted against the rate already. */
  async payer(accountId: string, keyId: string): Promise<Caller> {
    const plan = planIn(await this.live(accountId), utcMonth(this.clock()));
    return { accountId, keyId, scopes: new Set(), plan: { ...plan, requestsPerMinute: null } };
  }

  /** An account that the caller may delete, or delete again. */
  async deletable(caller: Caller, id: string): Promise<Account> {
    if (id === OPERATOR_ID) throw badInput("The operator's own account cannot be deleted.", { field: ['account'] });
    const account = await this.find(caller, id);
    if (!account) throw noAccount(id);
    return account;
  }

  /** The first step of deletion, which stops every key. */
  async close(id: string): Promise<void> {
    await this.accounts.markDeleting(id);
    this.changed(id);
  }

  /** Removes a closed account's keys and stored responses. Its usage stays, for its statements. */
  async purge(id: string): Promise<void> {
    for (const key of await this.keyStore.list(id)) await this.keyStore.revoke(key);
    await new ReplayStore(this.table).deleteAll(id);
  }

  /** The last step of deletion: while the account is listed, an operator can see that something may be left. */
  markDeleted(id: string): Promise<void> {
    return this.accounts.markDeleted(id, new Date(this.clock()).toISOString());
  }

  /** Removes all that a deleted account has left. */
  async erase({ id, deletedAt }: Account): Promise<void> {
    if (deletedAt === undefined) {
      const message =
        'Statements are final only once the account is deleted. Delete it, save them, and then erase them.';
      throw badInput(message, { field: ['eraseStatements'] });
    }
    await new UsageStore(this.table).deleteAll(id);
    await this.accounts.delete(id);
  }

  private async live(id: string): Promise<Account> {
    const account = await this.accounts.get(id);
    if (!account || account.deleting) throw noAccount(id);
    return account;
  }
}

function noAccount(id: string): GunimemError {
  return new GunimemError('NOT_FOUND', `There is no account ${quote(id)}.`, { field: ['account'] });
}
