import { type Expressions, type Item, type Key, partitions, type Table } from '../table/index.ts';
import { ACCOUNT_FORMAT, checkFormat } from './account-store.ts';

export interface StoredKey {
  readonly accountId: string;
  readonly id: string;
  readonly name: string;
  readonly scopes: readonly string[];
  readonly createdAt: string;
  /** Of the secret, which is never stored. */
  readonly hash: string;
  /** The last rotation: the secret that it replaced works until `graceUntil`, in epoch milliseconds. */
  readonly rotation: { readonly at: string; readonly oldHash: string; readonly graceUntil: number } | null;
}

const REVOKED = 'KEY#';

export class KeyStore {
  constructor(private readonly table: Table) {}

  async put(key: StoredKey): Promise<void> {
    await this.write(key, {});
  }

  /** False if the key was revoked or rotated since it had `oldHash`. */
  replace(key: StoredKey, oldHash: string): Promise<boolean> {
    // The new hash passes too, so that a repeat of this very write succeeds.
    return this.write(key, { condition: '#hash IN (:oldHash, :hash)', values: { oldHash, hash: key.hash } });
  }

  async get(accountId: string, id: string): Promise<StoredKey | undefined> {
    const item = await this.table.get(itemKey(accountId, id));
    return item && toKey(accountId, item);
  }

  async list(accountId: string): Promise<StoredKey[]> {
    return (await this.table.query(partitions.keys(accountId))).map((item) => toKey(accountId, item));
  }

  /** Its name stays with the account's usage. */
  async revoke({ accountId, id, name }: StoredKey): Promise<void> {
    await this.table.put({ pk: partitions.usage(accountId), sk: REVOKED + id, format: ACCOUNT_FORMAT, name });
    await this.table.delete(itemKey(accountId, id));
  }

  /** By id, revoked keys included. */
  async names(accountId: string): Promise<Map<string, string>> {
    // In this order, a key that is being revoked is in one list or both.
    const live = await this.list(accountId);
    const revoked = await this.table.query(partitions.usage(accountId), { prefix: REVOKED });
    return new Map([
      ...live.map(({ id, name }) => [id, name] as const),
      ...revoked.map((item) => [item.sk.slice(REVOKED.length), checkFormat(item).string('name')] as const),
    ]);
  }

  private write({ accountId, id, rotation, ...rest }: StoredKey, expressions: Expressions): Promise<boolean> {
    const rotated = rotation ? new Map(Object.entries(rotation)) : undefined;
    return this.table.put(
      { ...itemKey(accountId, id), format: ACCOUNT_FORMAT, ...rest, rotation: rotated },
      expressions,
    );
  }
}

function itemKey(accountId: string, id: string): Key {
  return { pk: partitions.keys(accountId), sk: id };
}

function toKey(accountId: string, item: Item): StoredKey {
  const rotation = checkFormat(item).has('rotation') ? item.map('rotation') : null;
  return {
    accountId,
    id: item.sk,
    name: item.string('name'),
    scopes: item.strings('scopes'),
    createdAt: item.string('createdAt'),
    hash: item.string('hash'),
    rotation: rotation && {
      at: rotation.string('at'),
      oldHash: rotation.string('oldHash'),
      graceUntil: rotation.number('graceUntil'),
    },
  };
}
