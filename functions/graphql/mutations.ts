import { createHash } from 'node:crypto';
import type { GraphQLResolveInfo } from 'graphql';
import type { Idempotency } from '../lib/accounts/index.ts';
import { type ErrorCode, GunimemError } from '../lib/core/index.ts';
import type { Context } from './context.ts';

const FIXABLE: ReadonlySet<ErrorCode> = new Set(['BAD_USER_INPUT', 'NOT_FOUND', 'FORBIDDEN', 'LIMIT_EXCEEDED']);
/** What a refused mutation has in the fields of any payload that cannot be null. */
const NOTHING_DONE = { added: 0, pinned: 0, instanceIds: [], warnings: [] };

/** Plain data: graphql-js throws any Error that a resolver returns. */
export type UserError = Pick<GunimemError, 'code' | 'message' | 'field' | 'line'>;

/**
 * The resolver of a mutation. What the caller can fix, thrown alone or in an AggregateError, comes back as
 * `userErrors`; anything else stays a GraphQL error.
 */
export function mutation<Input extends object, Payload>(
  mutate: (input: Input, context: Context, idempotency?: Idempotency) => Promise<Payload>,
) {
  return async (_: unknown, { input }: { readonly input: Input }, context: Context, info: GraphQLResolveInfo) => {
    try {
      return { ...(await mutate(input, context, findIdempotency(input, context, info))), userErrors: [] };
    } catch (thrown) {
      const errors: unknown[] = thrown instanceof AggregateError ? thrown.errors : [thrown];
      if (!errors.every(isFixable)) throw thrown;
      const userErrors = errors.map(({ code, message, field, line }): UserError => ({ code, message, field, line }));
      return { ...NOTHING_DONE, userErrors };
    }
  };
}

function isFixable(error: unknown): error is GunimemError {
  return error instanceof GunimemError && FIXABLE.has(error.code);
}

function findIdempotency(input: object, context: Context, info: GraphQLResolveInfo): Idempotency | undefined {
  const own = 'idempotencyKey' in input && typeof input.idempotencyKey === 'string' ? input.idempotencyKey : undefined;
  // The header covers the commit too, in case the process dies before the response is kept.
  const key = own ?? (context.idempotencyKey && sha256(`${context.idempotencyKey} ${info.path.key}`));
  return key === undefined ? key : { key, requestHash: sha256(JSON.stringify([info.fieldName, input])) };
}

export function sha256(text: string): string {
  return createHash('sha256').update(text).digest('base64url');
}
