import type { Attributes, Item, Key, Payload, Table } from '../table/index.ts';
import { Damaged, isUnavailable, ModelDeleted, newId, payloadAttributes, sortable, TOMBSTONE } from '../table/index.ts';
import { CHANGE_KINDS, type Change, type Source } from './change.ts';

const LOG_FORMAT = 1;
const LAST_VERSION = 9_999_999_999;

/** Both are hashed, so an entry's size does not depend on the caller. */
export interface RequestKey {
  readonly key: string;
  readonly request: string;
}

export interface Entry {
  readonly version: number;
  readonly kind: Change['kind'];
  readonly at: number;
  readonly count: number;
  /** Kept beside the change, so that history is listed and an import undone without decoding it. */
  readonly imported?: Source & { readonly firstId: number };
  /** The encoded change. */
  readonly payload: Payload;
  readonly requestKey?: RequestKey;
  /** The memory that the worker got by making this rebuild to version `base`. It spares readers the work. */
  readonly prebuilt?: { readonly base: number; readonly payload: Payload };
}

/** A model's changes, numbered from 1, after the memory that it began with. The log is the truth. */
export class ModelLog {
  constructor(
    private readonly table: Table,
    private readonly pk: string,
  ) {}

  async begin(packedMemory: Payload): Promise<void> {
    await this.table.put({ ...this.key(0), format: LOG_FORMAT, ...payloadAttributes('data', packedMemory) });
  }

  async beginning(): Promise<Payload> {
    return (await this.item(0)).payload('data');
  }

  /** The commit. False if another writer took the version. */
  async append(entry: Entry): Promise<boolean> {
    const writer = newId();
    const item = { ...this.key(entry.version), format: LOG_FORMAT, writer, ...toAttributes(entry) };
    // A timed-out write may have happened. Naming the writer makes a repeat harmless, and makes it tell us.
    const once = { condition: 'attribute_not_exists(pk) OR #writer = :writer', values: { writer } };
    return this.table.put(item, once).catch((error: unknown) => {
      if (!isUnavailable(error)) throw error;
      return this.table.put(item, once);
    });
  }

  /** Takes back an entry that was written into a deleted model. */
  async retract(version: number): Promise<void> {
    await this.table.delete(this.key(version));
  }

  /** The entries after `version`, with no gaps. Without `upTo`, it throws `ModelDeleted` if there is a tombstone. */
  async *after(version: number, upTo?: number): AsyncGenerator<Entry[]> {
    if (upTo !== undefined && upTo <= version) return;
    const last = upTo === undefined ? TOMBSTONE : this.key(Math.min(upTo, LAST_VERSION)).sk;
    let next = version + 1;
    for await (const items of this.table.pages(this.pk, { between: [this.key(next).sk, last] })) {
      if (items.at(-1)?.sk === TOMBSTONE) throw new ModelDeleted();
      const entries: Entry[] = [];
      for (const item of items) {
        // A query is not atomic: it can pass an entry's place just before that entry and the next are written.
        while (this.key(next).sk < item.sk) entries.push(toEntry(await this.item(next), next++));
        entries.push(toEntry(checkFormat(item), next++));
      }
      yield entries;
    }
  }

  async markDeleted(): Promise<void> {
    await this.table.put({ pk: this.pk, sk: TOMBSTONE });
  }

  async isDeleted(): Promise<boolean> {
    return (await this.table.get({ pk: this.pk, sk: TOMBSTONE })) !== undefined;
  }

  async isLongerThan(versions: number): Promise<boolean> {
    return (await this.table.get(this.key(versions + 1))) !== undefined;
  }

  /** Leaves the tombstone. */
  async removeEntries(): Promise<void> {
    await this.table.deleteRange(this.pk, { between: [this.key(0).sk, this.key(LAST_VERSION).sk] });
  }

  private async item(version: number): Promise<Item> {
    const item = await this.table.get(this.key(version));
    if (!item) throw new Damaged(`Entry ${version} of ${this.pk} is missing.`);
    return checkFormat(item);
  }

  private key(version: number): Key {
    return { pk: this.pk, sk: `LOG#${sortable(version)}` };
  }
}

function checkFormat(item: Item): Item {
  if (item.number('format') > LOG_FORMAT) throw new Error(`${item.pk} was written by a later release.`);
  return item;
}

function toAttributes({ kind, at, count, imported, payload, requestKey, prebuilt }: Entry): Attributes {
  return {
    kind,
    at,
    count,
    firstId: imported?.firstId,
    source: imported?.name,
    offset: imported?.offset,
    ...payloadAttributes('data', payload),
    ...requestKey,
    base: prebuilt?.base,
    ...payloadAttributes('prebuilt', prebuilt?.payload),
  };
}

function toEntry(item: Item, version: number): Entry {
  const kind = CHANGE_KINDS.find((known) => known === item.string('kind'));
  if (!kind) throw new Error(`Entry ${version} of ${item.pk} is of an unknown kind.`);
  return {
    version,
    kind,
    at: item.number('at'),
    count: item.number('count'),
    imported: item.has('firstId')
      ? { firstId: item.number('firstId'), name: item.optionalString('source'), offset: item.number('offset') }
      : undefined,
    payload: item.payload('data'),
    requestKey: item.has('key') ? { key: item.string('key'), request: item.string('request') } : undefined,
    prebuilt: item.has('base') ? { base: item.number('base'), payload: item.payload('prebuilt') } : undefined,
  };
}
