import { toEvent } from '../../infra/local/http-adapter.ts';

export function get(handler, url: string, headers = {}, method = 'GET') {
  return handler(toEvent({ method, url, headers }, Buffer.alloc(0)));
}

export function readBody(reply) {
  return Buffer.from(reply.body, 'base64');
}
