import { type ErrorCode, GunimemError } from '../functions/lib/core/index.ts';

/** One of the things that the API found wrong. */
export interface Problem {
  readonly code: string;
  readonly message: string;
  readonly field?: readonly string[] | null;
  readonly line?: number | null;
  readonly retryAfterSeconds?: number;
  /** The place in the response that it turned into null. */
  readonly path?: readonly (string | number)[];
}

const CODES: readonly ErrorCode[] = [
  'UNAUTHENTICATED',
  'FORBIDDEN',
  'BAD_USER_INPUT',
  'NOT_FOUND',
  'LIMIT_EXCEEDED',
  'QUOTA_EXCEEDED',
  'UNAVAILABLE',
];

/** A refusal or failure of the API. The code and place are the first problem's; the message has a line for each. */
export class ApiError extends GunimemError {
  override readonly name: string = 'ApiError';
  readonly problems: readonly Problem[];

  constructor(problems: readonly Problem[], cause?: unknown) {
    const [{ code, field, line, retryAfterSeconds }] = problems;
    super(CODES.find((known) => known === code) ?? 'UNAVAILABLE', problems.map(({ message }) => message).join('\n'), {
      field: field ?? undefined,
      line: line ?? undefined,
      retryAfterSeconds,
      cause,
    });
    this.problems = problems;
  }
}

/** A field that is null only beside an error, once it is known that there was none. */
export function present<Value>(value: Value | null | undefined): Value {
  if (value !== null && value !== undefined) return value;
  throw new ApiError([{ code: 'UNAVAILABLE', message: 'The API gave neither an answer nor an error.' }]);
}

export function found<Value>(value: Value | null, what: string): Value {
  if (value) return value;
  throw new ApiError([{ code: 'NOT_FOUND', message: `There is no ${what}.` }]);
}
