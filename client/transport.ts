import { badInput, quote } from '../functions/lib/core/index.ts';
import { ApiError, type Problem, present } from './api-error.ts';

/** A GraphQL document. Its types exist only for the checker, so any string is one. */
export type Operation<Data = unknown, Variables = object> = string & {
  readonly types?: (variables: Variables) => Data;
};

export interface ClientOptions {
  /** The `/graphql` endpoint, or just its origin. */
  readonly url: string;
  readonly key: string;
  /** How many times to try again after a fault that may pass. Default: 5. */
  readonly retries?: number;
  /** For each try. Default: 60,000. */
  readonly timeoutMs?: number;
  /** Called before each wait for another try. */
  readonly onRetry?: (error: ApiError, delayMs: number) => void;
  readonly fetch?: typeof fetch;
}

export interface RequestOptions {
  /** Repeats with this key within 24 hours are applied and billed once. Default: a new one. Null sends none. */
  readonly idempotencyKey?: string | null;
  /** In place of the client's. */
  readonly retries?: number;
  readonly signal?: AbortSignal;
  /** Called with what each request cost, when that is anything. A replayed answer tells what the first cost. */
  readonly onUnits?: (units: number) => void;
}

interface Payload {
  readonly userErrors: readonly Problem[];
}

interface Outcome<Data> {
  readonly data?: Data | null;
  readonly problems: readonly Problem[];
  readonly cause?: unknown;
}

interface GraphqlResponse<Data> {
  readonly data?: Data | null;
  readonly errors?: readonly (Pick<Problem, 'message' | 'path'> & { readonly extensions?: Partial<Problem> })[];
  readonly extensions?: { readonly units?: number };
}

const FIRST_DELAY_MS = 250;
const LONGEST_BACKOFF_MS = 8_000;
/** A rate limit lifts within a minute. A monthly quota does not, so it is not waited for. */
const LONGEST_WAIT_SECONDS = 60;

/** Posts GraphQL requests, and repeats them under one idempotency key while their faults may pass. */
export class Transport {
  readonly #options: ClientOptions;
  readonly #endpoint: string;
  readonly #key: string;

  constructor(options: ClientOptions) {
    this.#options = options;
    this.#endpoint = parseEndpoint(options.url);
    this.#key = headerValue('key', options.key);
  }

  /** The data of any GraphQL document. A mutation's `userErrors` are data here, so ask for them. */
  async request<Data = unknown, Variables extends object = object>(
    document: Operation<Data, Variables>,
    variables?: NoInfer<Variables>,
    options: RequestOptions = {},
  ): Promise<Data> {
    const { data, problems, cause } = await this.#send<Data>(document, variables ?? {}, options);
    if (problems.length > 0) throw new ApiError(problems, cause);
    return present(data);
  }

  /** A query that costs nothing. It is safe to repeat, and a key would only make the server store its response. */
  read<Data = unknown, Variables extends object = object>(
    document: Operation<Data, Variables>,
    variables?: NoInfer<Variables>,
    options?: Omit<RequestOptions, 'idempotencyKey'>,
  ): Promise<Data> {
    return this.request(document, variables, { ...options, idempotencyKey: null });
  }

  /** The payload of a document's one mutation, which takes `$input`. Its `userErrors` are thrown. */
  async mutate<Data extends Record<keyof Data, Payload> = Record<string, Payload>>(
    document: string,
    input: object,
    options?: RequestOptions,
  ): Promise<Omit<Data[keyof Data], 'userErrors'>> {
    const data = await this.request<Record<string, Data[keyof Data]>>(document, { input }, options);
    const [{ userErrors, ...result }] = Object.values(data);
    if (userErrors.length > 0) throw new ApiError(userErrors);
    return result;
  }

  /** The items of a field that answers a list of inputs, with an error in place of each that failed. */
  protected async requestEach<Item>(
    field: string,
    query: string,
    variables: object,
    options: RequestOptions,
  ): Promise<(Item | ApiError)[]> {
    const { data, problems, cause } = await this.#send<Record<string, (Item | null)[] | null>>(
      query,
      variables,
      options,
    );
    if (!data?.[field]) throw new ApiError(problems, cause);
    return data[field].map((item, index) => item ?? new ApiError(problems.filter(({ path }) => path?.[1] === index)));
  }

  async #send<Data>(query: string, variables: object, options: RequestOptions): Promise<Outcome<Data>> {
    const { idempotencyKey = crypto.randomUUID(), retries = this.#options.retries ?? 5, signal } = options;
    const body = JSON.stringify({ query, variables });
    const headers = {
      authorization: `Bearer ${this.#key}`,
      'content-type': 'application/json',
      ...(idempotencyKey !== null && { 'idempotency-key': headerValue('idempotency key', idempotencyKey) }),
    };
    for (let attempt = 0; ; attempt++) {
      const { units, ...outcome } = await this.#post<Data>(headers, body, signal);
      if (units) options.onUnits?.(units);
      const passing = outcome.problems.find(mayPass);
      // A response that was billed is final: a repeat would only replay it.
      if (!passing || units || attempt >= retries) return outcome;
      const backoff = Math.min(FIRST_DELAY_MS * 2 ** attempt, LONGEST_BACKOFF_MS) * (0.5 + Math.random() / 2);
      const delayMs = (passing.retryAfterSeconds ?? 0) * 1000 + backoff;
      this.#options.onRetry?.(new ApiError([passing], outcome.cause), delayMs);
      await wait(delayMs, signal);
    }
  }

  async #post<Data>(
    headers: Record<string, string>,
    body: string,
    signal: AbortSignal | undefined,
  ): Promise<Outcome<Data> & { units?: number }> {
    const { fetch: post = fetch, timeoutMs = 60_000 } = this.#options;
    const timeout = AbortSignal.timeout(timeoutMs);
    try {
      const response = await post(this.#endpoint, {
        method: 'POST',
        headers,
        body,
        // Following one would turn the POST into a GET, or hand the request to another host.
        redirect: 'manual',
        signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
      });
      const answer = parseResponse<Data>(await response.text());
      if (!answer) return { problems: [foreignProblem(response, this.#endpoint)] };
      const problems = (answer.errors ?? []).map(({ message, path, extensions }) => ({
        code: 'UNAVAILABLE',
        ...extensions,
        message,
        path,
      }));
      return { data: answer.data, problems, units: answer.extensions?.units };
    } catch (cause) {
      signal?.throwIfAborted();
      const reason = timeout.aborted ? `no answer in ${timeoutMs / 1000} s` : rootCause(cause);
      return { problems: [{ code: 'UNAVAILABLE', message: `Could not reach ${this.#endpoint}: ${reason}.` }], cause };
    }
  }
}

export function parseEndpoint(address: string): string {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url?.username || url?.password) throw badInput('The URL has a user name or password. Give the key separately.');
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
    throw badInput(`The URL ${quote(address)} is not one of the API. Use one such as http://127.0.0.1:4000/graphql.`);
  }
  url.pathname = url.pathname.replace(/\/+$/, '') || '/graphql';
  return url.href;
}

/** Checked here because `fetch` would quote the whole of a bad value, secret or not. */
function headerValue(what: string, value: string): string {
  if (/^[ -~]+$/.test(value?.trim() ?? '')) return value.trim();
  throw badInput(`The ${what} must be printable ASCII, and cannot be empty.`);
}

function parseResponse<Data>(text: string): GraphqlResponse<Data> | undefined {
  try {
    const answer: GraphqlResponse<Data> = JSON.parse(text);
    const hasErrors = Array.isArray(answer.errors) && answer.errors.length > 0;
    return hasErrors || (answer.data && !answer.errors) ? answer : undefined;
  } catch {
    return undefined;
  }
}

/** For an answer from something other than the API, such as a gateway in front of it. */
function foreignProblem({ status, headers }: Response, endpoint: string): Problem {
  const message = `${endpoint} answered with HTTP status ${status} and no GraphQL response.`;
  if (status === 413) return { code: 'LIMIT_EXCEEDED', message: `${message} The request is too large.` };
  if (status < 500 && status !== 408 && status !== 429) {
    return { code: 'NOT_FOUND', message: `${message} Check that it is the API's URL.` };
  }
  return { code: 'UNAVAILABLE', message, retryAfterSeconds: Number(headers.get('retry-after')) || undefined };
}

function mayPass({ code, retryAfterSeconds }: Problem): boolean {
  if (code === 'UNAVAILABLE') return (retryAfterSeconds ?? 0) <= LONGEST_WAIT_SECONDS;
  return code === 'QUOTA_EXCEEDED' && (retryAfterSeconds ?? Infinity) <= LONGEST_WAIT_SECONDS;
}

/** `fetch` says only "fetch failed", and keeps the reason in its cause. */
function rootCause(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if ('code' in error && error.code === 'ECONNREFUSED') return 'nothing is listening there';
  return error.cause ? rootCause(error.cause) : error.message;
}

export function wait(ms: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = (): void => {
      clearTimeout(timer);
      reject(signal?.reason);
    };
    const timer = setTimeout(() => {
      signal?.removeEventListener('abort', abort);
      resolve();
    }, ms);
    signal?.addEventListener('abort', abort, { once: true });
  });
}
