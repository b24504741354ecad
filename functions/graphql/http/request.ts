import type { HTTPGraphQLRequest } from '@apollo/server';
import { handlers } from '@as-integrations/aws-lambda';
import type { APIGatewayProxyEventV2 } from 'aws-lambda';
import Negotiator from 'negotiator';
import { badInput, checkLimit, LIMITS } from '../../lib/core/index.ts';
import { checkQuerySize } from '../guards/query-size.ts';
import { escapedBytesFit } from './reply.ts';

const apiGateway = handlers.createAPIGatewayProxyEventV2RequestHandler();

/** The HTTP API's limit on the request line and the headers together. */
const HEAD_BYTES = 10_240;
/** Under the 6 MiB of a Lambda event, with room for the rest of it. */
const ESCAPED_BODY_BYTES = 6_200_000;
/** The gateway adds these after its own count, and a browser sends other local servers' cookies. */
const UNCOUNTED_HEADER = /^(x-amzn-|x-forwarded-|cookie$)/;

export function acceptsGzip({ headers }: APIGatewayProxyEventV2): boolean {
  return new Negotiator({ headers }).encoding(['gzip']) === 'gzip';
}

/** The body as text, without a byte order mark. It refuses what AWS would, so that a local server behaves alike. */
export function readBody(event: APIGatewayProxyEventV2): string {
  const { body = '', isBase64Encoded, headers, rawPath, rawQueryString } = event;
  const head = Object.entries(headers).map(([name, value]) => (UNCOUNTED_HEADER.test(name) ? '' : value));
  const headBytes = Buffer.byteLength([rawPath, rawQueryString, ...head].join(''));
  checkLimit('bytes in the URL and headers; send a long query by POST', headBytes, HEAD_BYTES);
  const text = isBase64Encoded ? Buffer.from(body, 'base64').toString() : body;
  const sentBytes = Number(headers['content-length']);
  const bytes = Buffer.byteLength(text);
  checkLimit('bytes in the request body', sentBytes || bytes, LIMITS.requestBytes);
  if (!escapedBytesFit(text, ESCAPED_BODY_BYTES)) {
    const what = 'bytes in the request body, with quotes, backslashes and line breaks counted twice';
    checkLimit(what, Buffer.byteLength(JSON.stringify(text)), ESCAPED_BODY_BYTES);
  }
  // The gateway decodes JSON itself, and puts U+FFFD for each bad byte. One that was really sent keeps the length.
  if (bytes !== sentBytes && text.includes('\uFFFD'))
    throw badInput('The request body is not valid UTF-8. Send it as UTF-8.');
  return text.startsWith('\uFEFF') ? text.slice(1) : text;
}

/** The request in Apollo's terms, once its query is known to be of a safe size. */
export function readRequest(event: APIGatewayProxyEventV2, body: string): HTTPGraphQLRequest {
  const request = parseEvent(event, body);
  const search = new URLSearchParams(request.search);
  const sent: Record<string, unknown> = Object(request.body);
  // Some clients send an empty name for none.
  if (sent.operationName === '') sent.operationName = null;
  if (search.get('operationName') === '') search.delete('operationName');
  const query = request.method === 'GET' ? search.get('query') : sent.query;
  if (typeof query === 'string' && query) checkQuerySize(query);
  return { ...request, search: search.toString() };
}

function parseEvent(event: APIGatewayProxyEventV2, body: string): HTTPGraphQLRequest {
  const headers = { ...event.headers, 'content-type': event.headers['content-type']?.toLowerCase() };
  if (body && !headers['content-type']?.startsWith('application/json')) {
    throw badInput('Send the request as JSON, with the header "Content-Type: application/json".');
  }
  try {
    return apiGateway.fromEvent({ ...event, headers, body, isBase64Encoded: false });
  } catch (error) {
    if (error instanceof SyntaxError) throw badInput(`The request body is not valid JSON: ${error.message}`);
    throw error;
  }
}
