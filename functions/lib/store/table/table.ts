import {
  type AttributeValue,
  BatchWriteItemCommand,
  DeleteItemCommand,
  type DynamoDBClient,
  GetItemCommand,
  PutItemCommand,
  QueryCommand,
  UpdateItemCommand,
  type WriteRequest,
} from '@aws-sdk/client-dynamodb';
import { Deadline } from './client.ts';
import { backOff, fromSdkError, isThrottle, unavailable } from './faults.ts';
import { type Attributes, Item, itemBytes, type Key, toWire } from './item.ts';

const MAX_ITEM_BYTES = 400 * 1024;
const BATCH_ITEMS = 25;
const BATCH_ATTEMPTS = 8;

/** In an expression, `#word` is the attribute "word" unless `names` says otherwise, and `:word` is `values.word`. */
export interface Expressions {
  readonly condition?: string;
  readonly names?: Readonly<Record<string, string>>;
  readonly values?: Attributes;
}

interface Range {
  /** Sort keys that begin with this. */
  readonly prefix?: string;
  /** Sort keys from the first to the second, both included. */
  readonly between?: readonly [string, string];
  readonly descending?: boolean;
  readonly limit?: number;
  /** Read only these attributes, and the key. */
  readonly attributes?: readonly string[];
}

export const IF_ABSENT: Expressions = { condition: 'attribute_not_exists(pk)' };

/** The value for `expiresAt`. DynamoDB deletes late and the embedded server never, so readers check it too. */
export function expiryAt(milliseconds: number): number {
  return Math.ceil(milliseconds / 1000);
}

/**
 * The one table. Every read is strongly consistent. A fault that may pass is thrown as UNAVAILABLE, and then a write
 * may or may not have happened. The SDK also retries by itself, so a condition can fail on the caller's own write.
 */
export class Table {
  readonly deadline = new Deadline();

  constructor(
    private readonly client: DynamoDBClient,
    private readonly name: string,
  ) {}

  async get(key: Key): Promise<Item | undefined> {
    const command = new GetItemCommand({ TableName: this.name, Key: wireKey(key), ConsistentRead: true });
    const { Item: found } = await this.client.send(command, this.deadline.options()).catch(rethrow);
    return found && new Item(found);
  }

  /** False if the condition did not hold. */
  async put(item: Key & Attributes, expressions: Expressions = {}): Promise<boolean> {
    const command = new PutItemCommand({ TableName: this.name, Item: wireItem(item), ...conditional(expressions) });
    return (await this.client.send(command, this.deadline.options()).catch(unlessRefused)) !== undefined;
  }

  /** The item as updated, or undefined if the condition did not hold. `update` is as in `SET #a = :a ADD #n :one`. */
  async update(key: Key, update: string, expressions: Expressions = {}): Promise<Item | undefined> {
    const command = new UpdateItemCommand({
      TableName: this.name,
      Key: wireKey(key),
      UpdateExpression: update,
      ReturnValues: 'ALL_NEW',
      ...conditional(expressions, update),
    });
    const output = await this.client.send(command, this.deadline.options()).catch(unlessRefused);
    return output && new Item(output.Attributes ?? {});
  }

  /** False if the condition did not hold. */
  async delete(key: Key, expressions: Expressions = {}): Promise<boolean> {
    const command = new DeleteItemCommand({ TableName: this.name, Key: wireKey(key), ...conditional(expressions) });
    return (await this.client.send(command, this.deadline.options()).catch(unlessRefused)) !== undefined;
  }

  /** The items of a partition in the order of their sort keys, through every page. */
  async query(pk: string, range: Range = {}): Promise<Item[]> {
    const items: Item[] = [];
    for await (const page of this.pages(pk, range)) for (const item of page) items.push(item);
    return items;
  }

  /** As `query`, for ranges too large to hold at once. */
  async *pages(pk: string, range: Range = {}): AsyncGenerator<Item[]> {
    const { prefix, between, descending, attributes } = range;
    const sortKeys = between ? ' AND sk BETWEEN :low AND :high' : prefix ? ' AND begins_with(sk, :prefix)' : '';
    const keys = `pk = :pk${sortKeys}`;
    const projection = attributes && ['pk', 'sk', ...attributes.map((name) => `#${name}`)].join(', ');
    const values = { pk, prefix, low: between?.[0], high: between?.[1] };
    let remaining = range.limit;
    let start: Record<string, AttributeValue> | undefined;
    do {
      const command = new QueryCommand({
        TableName: this.name,
        KeyConditionExpression: keys,
        ProjectionExpression: projection,
        ConsistentRead: true,
        ScanIndexForward: !descending,
        Limit: remaining,
        ExclusiveStartKey: start,
        ...placeholders(`${keys} ${projection ?? ''}`, { values }),
      });
      const page = await this.client.send(command, this.deadline.options()).catch(rethrow);
      const found = page.Items ?? [];
      yield found.map((wire) => new Item(wire));
      if (remaining !== undefined) remaining -= found.length;
      start = page.LastEvaluatedKey;
    } while (start && remaining !== 0);
  }

  /** Unconditional, and not atomic. */
  putMany(items: readonly (Key & Attributes)[]): Promise<void> {
    return this.writeMany(items.map((item) => ({ PutRequest: { Item: wireItem(item) } })));
  }

  deleteMany(keys: readonly Key[]): Promise<void> {
    return this.writeMany(keys.map((key) => ({ DeleteRequest: { Key: wireKey(key) } })));
  }

  /** Deletes the items of a partition, or those in `range`. */
  async deleteRange(pk: string, range: Range = {}): Promise<void> {
    for await (const page of this.pages(pk, { ...range, attributes: [] })) await this.deleteMany(page);
  }

  private async writeMany(requests: readonly WriteRequest[]): Promise<void> {
    for (let start = 0; start < requests.length; start += BATCH_ITEMS) {
      let pending = requests.slice(start, start + BATCH_ITEMS);
      let fruitless = 0;
      while (pending.length > 0) {
        const command = new BatchWriteItemCommand({ RequestItems: { [this.name]: pending } });
        // A batch of which nothing was processed comes back as an error, not as a list.
        const left = await this.client.send(command, this.deadline.options()).then(
          ({ UnprocessedItems }) => UnprocessedItems?.[this.name] ?? [],
          (error: unknown) => (isThrottle(error) ? pending : rethrow(error)),
        );
        if (left.length === pending.length && ++fruitless === BATCH_ATTEMPTS) throw unavailable();
        if (left.length > 0) await backOff(fruitless + 1);
        pending = left;
      }
    }
  }
}

function wireKey({ pk, sk }: Key): Record<string, AttributeValue> {
  return { pk: { S: pk }, sk: { S: sk } };
}

function wireItem(item: Attributes): Record<string, AttributeValue> {
  const wire = toWire(item);
  const size = itemBytes(wire);
  if (size > MAX_ITEM_BYTES) throw new Error(`An item of ${size} bytes is past DynamoDB's limit of ${MAX_ITEM_BYTES}.`);
  return wire;
}

interface Placeholders {
  ExpressionAttributeNames?: Record<string, string>;
  ExpressionAttributeValues?: Record<string, AttributeValue>;
}

function conditional(expressions: Expressions, update = ''): Placeholders & { ConditionExpression?: string } {
  const { condition } = expressions;
  return { ConditionExpression: condition, ...placeholders(`${update} ${condition ?? ''}`, expressions) };
}

/** DynamoDB refuses a placeholder that no expression uses, and an empty map of them. */
function placeholders(text: string, { names, values }: Expressions): Placeholders {
  const usedNames = (text.match(/#\w+/g) ?? []).map((word) => [word, names?.[word.slice(1)] ?? word.slice(1)]);
  const usedValues = (text.match(/:\w+/g) ?? []).map((word) => [word, values?.[word.slice(1)]]);
  return {
    ExpressionAttributeNames: usedNames.length > 0 ? Object.fromEntries(usedNames) : undefined,
    ExpressionAttributeValues: usedValues.length > 0 ? toWire(Object.fromEntries(usedValues)) : undefined,
  };
}

function rethrow(error: unknown): never {
  throw fromSdkError(error);
}

function unlessRefused(error: unknown): undefined {
  return error instanceof Error && error.name === 'ConditionalCheckFailedException' ? undefined : rethrow(error);
}
