import type { Expressions, Item, Key, Value } from '../table/index.ts';
import { IF_ABSENT, partitions, type Table } from '../table/index.ts';

export interface Plan {
  /** An ISO 4217 code. */
  readonly currency: string;
  /** In the currency's minor units. */
  readonly pricePerMillion: number;
  /** Each month. */
  readonly freePredictions: number;
  readonly monthlyQuota: number | null;
  readonly requestsPerMinute: number | null;
}

export interface Account {
  readonly id: string;
  readonly name: string;
  readonly createdAt: string;
  /** By the month from which each applies, so that a change of plan leaves earlier statements as they were. */
  readonly plans: ReadonlyMap<string, Plan>;
  readonly deleting: boolean;
  /** Once set, only its usage and plans are left, for its statements. */
  readonly deletedAt?: string;
  /** Rises with each change of plan. */
  readonly revision?: number;
}

export class AccountStore {
  constructor(private readonly table: Table) {}

  /** Does nothing if there is an account with this id. */
  async add({ id, name, createdAt, plans, deleting }: Account): Promise<void> {
    const stored = new Map([...plans].map(([month, plan]) => [month, planValue(plan)]));
    await this.table.put(
      { ...itemKey(id), format: ACCOUNT_FORMAT, name, createdAt, plans: stored, deleting },
      IF_ABSENT,
    );
  }

  async get(id: string): Promise<Account | undefined> {
    const item = await this.table.get(itemKey(id));
    return item && toAccount(item);
  }

  async list(): Promise<Account[]> {
    return (await this.table.query(partitions.accounts)).map(toAccount);
  }

  /** Undefined if the account is gone, or its plan has changed since it was read. */
  setPlan({ id, revision = 0 }: Account, month: string, plan: Plan): Promise<Account | undefined> {
    return this.update(id, 'SET #plans.#month = :plan, #revision = :next', {
      condition: 'attribute_exists(pk) AND (attribute_not_exists(#revision) OR #revision = :revision)',
      names: { month },
      values: { plan: planValue(plan), revision, next: revision + 1 },
    });
  }

  async markDeleting(id: string): Promise<void> {
    await this.update(id, 'SET #deleting = :yes', { values: { yes: true } });
  }

  async markDeleted(id: string, at: string): Promise<void> {
    await this.update(id, 'SET #deletedAt = if_not_exists(#deletedAt, :at)', { values: { at } });
  }

  async delete(id: string): Promise<void> {
    await this.table.delete(itemKey(id));
  }

  private async update(id: string, update: string, expressions: Expressions): Promise<Account | undefined> {
    const item = await this.table.update(itemKey(id), update, { condition: 'attribute_exists(pk)', ...expressions });
    return item && toAccount(item);
  }
}

function itemKey(id: string): Key {
  return { pk: partitions.accounts, sk: id };
}

function planValue(plan: Plan): Value {
  return new Map<string, Value>(Object.entries(plan).filter(([, value]) => value !== null));
}

function toPlan(item: Item): Plan {
  return {
    currency: item.string('currency'),
    pricePerMillion: item.number('pricePerMillion'),
    freePredictions: item.number('freePredictions'),
    monthlyQuota: item.optionalNumber('monthlyQuota') ?? null,
    requestsPerMinute: item.optionalNumber('requestsPerMinute') ?? null,
  };
}

function toAccount(item: Item): Account {
  const plans = checkFormat(item).map('plans');
  return {
    id: item.sk,
    name: item.string('name'),
    createdAt: item.string('createdAt'),
    plans: new Map(plans.names().map((month) => [month, toPlan(plans.map(month))])),
    deleting: item.boolean('deleting'),
    deletedAt: item.optionalString('deletedAt'),
    revision: item.optionalNumber('revision'),
  };
}

/** The format of every item that holds an account, a key, usage or a stored response. */
export const ACCOUNT_FORMAT = 1;

export function checkFormat(item: Item): Item {
  if (item.number('format') === ACCOUNT_FORMAT) return item;
  throw new Error(`An account's item has format ${item.number('format')}, which this release cannot read.`);
}

/** Reads a map attribute whose values are all numbers. */
export function numbers(item: Item, name: string): Map<string, number> {
  const map = item.map(name);
  return new Map(map.names().map((key) => [key, map.number(key)]));
}
