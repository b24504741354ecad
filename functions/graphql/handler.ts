import type { ApolloServer, HTTPGraphQLRequest } from '@apollo/server';
import type { APIGatewayProxyEventV2, Context as LambdaContext } from 'aws-lambda';
import { bearerKey, type MeteredResponse, totalUnits } from '../lib/accounts/index.ts';
import { GunimemError } from '../lib/core/index.ts';
import type { Services } from '../lib/service/index.ts';
import { type Context, createContext } from './context.ts';
import { toApiError } from './errors.ts';
import { corsHeaders, fitReply, JSON_TYPE, REPLY_BYTES, type Reply, refusal } from './http/reply.ts';
import { acceptsGzip, readBody, readRequest } from './http/request.ts';
import { sha256 } from './mutations.ts';
import { createServer } from './server.ts';

type GraphqlHandler = (
  event: APIGatewayProxyEventV2,
  lambda?: Pick<LambdaContext, 'getRemainingTimeInMillis'>,
) => Promise<Reply>;

const PREFLIGHT: Reply = { statusCode: 204, headers: {}, body: '' };
const ALWAYS = { 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' };
const REPLAYED = { 'content-type': JSON_TYPE, 'idempotent-replayed': 'true' };

/** Under the HTTP API's 30 s, which unlike Lambda's own timeout include a cold start. */
const REQUEST_MS = 29_000;
/** No gateway stands before a local server, whose processor may be slow. The client waits a minute. */
const LOCAL_REQUEST_MS = 59_000;
/** How long before the request's end each stage must be over, to leave time for the next. */
const MARGIN_MS = { execute: 4_000, bill: 2_000, store: 500 };

export function createGraphqlHandler(services: Services, corsOrigins: readonly string[] = ['*']): GraphqlHandler {
  const server = createServer(services.logger);
  server.startInBackgroundHandlingStartupErrorsByLoggingAndFailingAllRequests();

  return async (event, lambda) => {
    const end = lambda
      ? Math.min(Date.now() + lambda.getRemainingTimeInMillis(), event.requestContext.timeEpoch + REQUEST_MS)
      : Date.now() + LOCAL_REQUEST_MS;
    // Outside Lambda requests overlap, and nothing cuts them short.
    const limitCalls = (margin: number): void => lambda && services.deadline.set(end - margin);
    const reply =
      event.requestContext.http.method === 'OPTIONS'
        ? PREFLIGHT
        : await answer(services, server, event, { end, limitCalls }).catch((error) =>
            refusal(toApiError(error, services.logger)),
          );
    return { ...reply, headers: { ...reply.headers, ...ALWAYS, ...corsHeaders(event, corsOrigins) } };
  };
}

/** Authenticate, read, execute, bill. */
async function answer(
  services: Services,
  server: ApolloServer<Context>,
  event: APIGatewayProxyEventV2,
  { end, limitCalls }: { readonly end: number; limitCalls(margin: number): void },
): Promise<Reply> {
  limitCalls(MARGIN_MS.execute);
  const caller = await services.accounts.authenticate(bearerKey(event.headers));
  const text = readBody(event);
  const request = readRequest(event, text);
  const key = event.headers['idempotency-key'];
  const idempotency = key === undefined ? key : { key, requestHash: sha256(`${event.rawQueryString}\n${text}`) };
  const terms = { caller, idempotencyKey: key, deadline: end - MARGIN_MS.execute, acceptsGzip: acceptsGzip(event) };

  let fresh: Executed | undefined;
  const run = async (requireQuota: () => Promise<void>): Promise<MeteredResponse> => {
    const context = createContext(services, { ...terms, requireQuota });
    fresh = await execute(server, request, context).finally(() => limitCalls(MARGIN_MS.store));
    return fresh;
  };
  const { status, body, replayed } = await services.meter.settle(caller, idempotency, run, end - MARGIN_MS.bill);

  const units = fresh ? totalUnits(fresh.units) : 0;
  const { requestId } = event.requestContext;
  const { accountId, keyId } = caller;
  services.logger.info('request', { requestId, accountId, keyId, status, units, replayed });
  if (units > 0) services.metrics?.addMetric('Units', 'Count', units).publishStoredMetrics();

  const reply = fresh?.reply ?? fitReply({ statusCode: status, headers: REPLAYED, body }, terms.acceptsGzip);
  if (reply) return reply;
  const message = 'The stored response is too large to send plain. Repeat with "Accept-Encoding: gzip".';
  throw new GunimemError('LIMIT_EXCEEDED', message);
}

interface Executed extends MeteredResponse {
  readonly reply: Reply;
}

async function execute(
  server: ApolloServer<Context>,
  request: HTTPGraphQLRequest,
  context: Context,
): Promise<Executed> {
  const { budget, catalog, outcome } = context;
  const response = await server.executeHTTPGraphQLRequest({
    httpGraphQLRequest: request,
    context: async () => context,
  });
  const { status = 200, headers, body } = response;
  if (budget.exhausted) throw budget.exhausted;
  if (body.kind !== 'complete') throw new Error('Incremental delivery is not enabled.');
  const reply = fitReply(
    { statusCode: status, headers: Object.fromEntries(headers), body: body.string },
    budget.maxBytes > REPLY_BYTES,
  );
  if (!reply) throw budget.tooMany(REPLY_BYTES, 'bytes');
  const provenance = { modelIds: [...catalog.used], isMutation: budget.isMutation };
  return { reply, status, body: body.string, units: outcome.units, keep: outcome.replayable, ...provenance };
}
