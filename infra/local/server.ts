import { mkdirSync } from 'node:fs';
import { createServer } from 'node:http';
import type { APIGatewayProxyEventV2, APIGatewayProxyStructuredResultV2, SQSBatchResponse } from 'aws-lambda';
import { bearerKey, OPERATOR_ID } from '../../functions/lib/accounts/index.ts';
import { createServices, logFault, type Services } from '../../functions/lib/service/index.ts';
import {
  createDynamoClient,
  deleteExpired,
  ensureTable,
  type JobEvent,
  LocalJobQueue,
  Table,
} from '../../functions/lib/store/index.ts';
import { startDatabase } from './database.ts';
import { adapt, type HttpHandler } from './http-adapter.ts';
import { InstancePool, type ServerApi } from './instance-pool.ts';
import { type Listening, listen } from './listen.ts';
import { generateKey, keptKey, type LocalSettings } from './settings.ts';

const TABLE = 'gunimem';
const EXPIRE_EVERY_MS = 3_600_000;
/** Far past the API's own limit, which then refuses with a reason. */
const MAX_HEADER_BYTES = 1024 * 1024;

/** Stands in for the gateway, the table and the queue on 127.0.0.1. `explorer` answers every path but /graphql. */
async function startLocalServer(settings: LocalSettings, explorer: HttpHandler): Promise<Listening & { key: string }> {
  const { dataDir, dynamoDbEndpoint, corsOrigins } = settings;
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  const database = dynamoDbEndpoint ? { url: dynamoDbEndpoint, stop: async () => {} } : await startDatabase(dataDir);
  const client = createDynamoClient(database.url);
  const table = new Table(client, TABLE);
  let stopped = false;
  const warn = (message: string, error: unknown): void => {
    if (!stopped) logFault(services.logger, error, message);
  };
  const queue = new LocalJobQueue(table, warn);
  const services: Services = createServices(table, queue);

  const shared = { endpoint: database.url, tableName: TABLE, corsOrigins };
  const server: ServerApi = {
    enqueue: (message) => queue.send(message),
    accountChanged: (accountId) => api.forgetAccount(accountId),
  };
  const api = new InstancePool<APIGatewayProxyEventV2, APIGatewayProxyStructuredResultV2>(
    { ...shared, role: 'graphql' },
    server,
  );
  const workers = new InstancePool<JobEvent, SQSBatchResponse>({ ...shared, role: 'worker' }, server);

  const graphql: HttpHandler = async (event) => {
    // The handler refuses a bad key itself.
    const caller = await services.accounts.authenticate(bearerKey(event.headers)).catch(() => undefined);
    const accountId = caller?.accountId ?? OPERATOR_ID;
    const reply = api.invoke(accountId, event);
    if (accountId !== OPERATOR_ID) api.warm().catch((error: unknown) => warn('A spare process did not start.', error));
    return reply;
  };
  const route: HttpHandler = (event) => (event.rawPath === '/graphql' ? graphql(event) : explorer(event));

  const expire = (): Promise<void> =>
    deleteExpired(client, TABLE).catch((error: unknown) => warn('Expired items were left for the next sweep.', error));
  const expiry = setInterval(expire, EXPIRE_EVERY_MS).unref();
  const stopBackEnd = async (): Promise<void> => {
    stopped = true;
    clearInterval(expiry);
    for (const part of [queue, api, workers]) part.stop();
    client.destroy();
    await database.stop();
  };

  try {
    const key = settings.key ?? keptKey(dataDir) ?? generateKey(dataDir);
    await ensureTable(client, TABLE);
    await services.accounts.ensureLocalAccount(key);
    await queue.start(services.jobs, (event) => workers.invoke(event.accountId, event));
    const web = await listen(createServer({ maxHeaderSize: MAX_HEADER_BYTES }, adapt(route)), settings.port);
    await api.warm();
    void expire();
    return { url: web.url, key, stop: () => web.stop().then(stopBackEnd) };
  } catch (error) {
    await stopBackEnd();
    throw error;
  }
}

/** Starts the local server, says where it is, and stops it on a signal. */
export async function serve(settings: LocalSettings, explorer: HttpHandler): Promise<void> {
  process.env.AWS_EC2_METADATA_DISABLED = 'true';
  // The SDK's version is pinned, so its notice about Node versions that later ones will need does not apply.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';
  const server = await startLocalServer(settings, explorer);
  console.log(`gunimem is ready.
  Explorer  ${server.url}/#key=${encodeURIComponent(server.key)}
  API       ${server.url}/graphql
  Key       ${server.key}
  Data      ${settings.dynamoDbEndpoint ?? settings.dataDir}`);
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => server.stop().finally(() => process.exit(0)));
}
