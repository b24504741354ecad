import {
  CreateTableCommand,
  type CreateTableCommandInput,
  type DynamoDBClient,
  paginateScan,
  waitUntilTableExists,
} from '@aws-sdk/client-dynamodb';
import { Item } from './item.ts';
import { Table } from './table.ts';

type TableDefinition = Omit<CreateTableCommandInput, 'TableName'>;

const DEFINITION: TableDefinition = {
  BillingMode: 'PAY_PER_REQUEST',
  AttributeDefinitions: [
    { AttributeName: 'pk', AttributeType: 'S' },
    { AttributeName: 'sk', AttributeType: 'S' },
  ],
  KeySchema: [
    { AttributeName: 'pk', KeyType: 'HASH' },
    { AttributeName: 'sk', KeyType: 'RANGE' },
  ],
};

const POLLING_SECONDS = { minDelay: 0.02, maxDelay: 0.5, maxWaitTime: 30 };

/** Creates the table of a local run unless it exists, and waits until it is ready. A deployed table comes from the stack. */
export async function ensureTable(client: DynamoDBClient, name: string, definition = DEFINITION): Promise<void> {
  try {
    await client.send(new CreateTableCommand({ ...definition, TableName: name }));
  } catch (error) {
    if (!(error instanceof Error && error.name === 'ResourceInUseException')) throw error;
  }
  await waitUntilTableExists({ client, ...POLLING_SECONDS }, { TableName: name });
}

/** Does for a local run what DynamoDB's time to live does for a deployment. */
export async function deleteExpired(client: DynamoDBClient, name: string): Promise<void> {
  const table = new Table(client, name);
  const now = Math.floor(Date.now() / 1000);
  const condition = 'expiresAt <= :now';
  const scan = {
    TableName: name,
    ProjectionExpression: 'pk, sk',
    FilterExpression: condition,
    ExpressionAttributeValues: { ':now': { N: String(now) } },
  };
  for await (const { Items: expired = [] } of paginateScan({ client }, scan)) {
    // On condition, since a key may have been used again since the scan passed it.
    for (const key of expired) await table.delete(new Item(key), { condition, values: { now } });
  }
}
