import { LRUCache } from 'lru-cache';
import { badInput, checkLimit, quote } from '../../core/index.ts';
import type { Attributes, Item, Key, Table } from '../table/index.ts';
import { ABANDONED_AFTER_MS, isId, partitions } from '../table/index.ts';
import type { ModelRecord } from './items.ts';

export type ModelRef = { readonly name: string } | { readonly id: string };

const DIRECTORY_FORMAT = 1;
const NAME_LENGTH = 128;
const NAME = 'NAME#';
const ID = 'ID#';
/** Control characters, line breaks and halves of surrogate pairs. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]/u;

export function checkModelName(name: string): void {
  const details = { field: ['name'] };
  checkLimit("characters in a model's name", [...name].length, NAME_LENGTH, details);
  if (name === '') throw badInput('A model needs a name.', details);
  if (name !== name.trim()) throw badInput(`The name ${quote(name)} starts or ends with a space.`, details);
  if (UNPRINTABLE.test(name)) throw badInput(`The name ${quote(name)} has a character that cannot be shown.`, details);
}

/**
 * Which models an account has. An id is registered before anything is stored under it and until all that is removed,
 * so no crash leaves data out of reach. A name only points to an id, and is claimed last.
 */
export class Directory {
  /** Safe to keep: a name moves only after its model has a tombstone, which every read of the model finds. */
  private readonly known = new LRUCache<string, ModelRecord>({ max: 10_000 });

  constructor(private readonly table: Table) {}

  remembered(accountId: string, ref: ModelRef): ModelRecord | undefined {
    return this.known.get(cacheKey(itemKey(accountId, ref)));
  }

  async find(accountId: string, ref: ModelRef): Promise<ModelRecord | undefined> {
    const possible = 'id' in ref ? isId(ref.id) : ref.name.length <= 2 * NAME_LENGTH && !UNPRINTABLE.test(ref.name);
    const key = itemKey(accountId, ref);
    const item = possible ? await this.table.get(key) : undefined;
    const record = item && toRecord(accountId, item);
    this.known.set(cacheKey(key), record);
    return record;
  }

  /** By name. */
  async named(accountId: string): Promise<ModelRecord[]> {
    const items = await this.table.query(partitions.directory(accountId), { prefix: NAME });
    return items.map((item) => toRecord(accountId, item));
  }

  /** Every registered model; how many have a name or are about to; and those that a crash left half made or removed. */
  async survey(accountId: string): Promise<{ all: ModelRecord[]; inUse: number; abandoned: ModelRecord[] }> {
    const items = await this.table.query(partitions.directory(accountId));
    const named = new Set(items.filter(({ sk }) => sk.startsWith(NAME)).map((item) => item.string('id')));
    const registered = items.filter(({ sk }) => sk.startsWith(ID));
    const unnamed = registered.filter((item) => !named.has(item.string('id')));
    const isOld = (item: Item): boolean =>
      Date.parse(item.string(item.has('deletedAt') ? 'deletedAt' : 'createdAt')) < Date.now() - ABANDONED_AFTER_MS;
    return {
      all: registered.map((item) => toRecord(accountId, item)),
      inUse: named.size + unnamed.filter((item) => !isOld(item) && !item.has('deletedAt')).length,
      abandoned: unnamed.filter(isOld).map((item) => toRecord(accountId, item)),
    };
  }

  async register(record: ModelRecord): Promise<void> {
    await this.table.put({ ...idKey(record), ...toAttributes(record) });
  }

  /** False if another model has the name. */
  async claimName(record: ModelRecord): Promise<boolean> {
    const free = { condition: 'attribute_not_exists(pk) OR #id = :id', values: { id: record.id } };
    const claimed = await this.table.put({ ...nameKey(record), ...toAttributes(record) }, free);
    if (claimed) this.known.set(cacheKey(nameKey(record)), record);
    return claimed;
  }

  async releaseName(record: ModelRecord): Promise<void> {
    await this.table.delete(nameKey(record), { condition: '#id = :id', values: { id: record.id } });
    this.known.delete(cacheKey(nameKey(record)));
  }

  /** For a model that the worker has yet to remove. */
  async markDeleted(record: ModelRecord): Promise<void> {
    const expressions = { condition: 'attribute_exists(pk)', values: { now: new Date().toISOString() } };
    await this.table.update(idKey(record), 'SET #deletedAt = :now', expressions);
  }

  async unregister(record: ModelRecord): Promise<void> {
    await this.table.delete(idKey(record));
  }
}

function itemKey(accountId: string, ref: ModelRef): Key {
  return { pk: partitions.directory(accountId), sk: 'id' in ref ? ID + ref.id : NAME + ref.name };
}

function idKey({ accountId, id }: ModelRecord): Key {
  return itemKey(accountId, { id });
}

function nameKey({ accountId, name }: ModelRecord): Key {
  return itemKey(accountId, { name });
}

function cacheKey({ pk, sk }: Key): string {
  return `${pk}\n${sk}`;
}

function toAttributes({ id, name, createdAt, learnerVersion }: ModelRecord): Attributes {
  return { format: DIRECTORY_FORMAT, id, name, createdAt, learnerVersion };
}

function toRecord(accountId: string, item: Item): ModelRecord {
  return {
    accountId,
    id: item.string('id'),
    name: item.string('name'),
    createdAt: item.string('createdAt'),
    learnerVersion: item.number('learnerVersion'),
  };
}
