import {
  defaultFieldResolver,
  type GraphQLField,
  type GraphQLResolveInfo,
  type GraphQLSchema,
  getNamedType,
  isIntrospectionType,
  isLeafType,
  isNonNullType,
  isObjectType,
} from 'graphql';
import type { Context } from '../context.ts';
import { preflight } from './preflight.ts';
import type { RequestBudget } from './request-budget.ts';
import { checkScope, requiredScope } from './scopes.ts';
import { type Estimate, WORK } from './work.ts';

type Field = GraphQLField<unknown, Context>;
type Check = (parent: unknown, args: object, context: Context, info: GraphQLResolveInfo) => void | Promise<void>;

/** A key that predicts may read these, and they cost nothing. */
const UNBILLED = new Set(['Query.glossary', 'Query.define']);

/** Makes every field check its scope, the quota and its work before it runs, and count what it returns. */
export function guardFields(schema: GraphQLSchema): void {
  for (const type of Object.values(schema.getTypeMap())) {
    if (!isObjectType(type) || isIntrospectionType(type)) continue;
    const isRoot = type === schema.getQueryType() || type === schema.getMutationType();
    for (const field of Object.values<Field>(type.getFields())) {
      const coordinate = `${type.name}.${field.name}`;
      const scope = requiredScope(schema, field);
      const estimate: Estimate<unknown> | undefined = Reflect.get(WORK, type.name)?.[field.name];
      // Each check runs ahead of those above it.
      if (estimate) before(field, spendWork(coordinate, estimate));
      if (scope === 'PREDICT' && !UNBILLED.has(coordinate)) before(field, (_, __, context) => context.requireQuota());
      if (scope) before(field, (_, __, { caller }) => checkScope(caller, coordinate, scope));
      if (isRoot) before(field, (_, __, context, info) => context.budget.once(() => preflight(context, info)));
      if (isLeafType(getNamedType(field.type))) count(field, () => 0, charactersIn);
      else count(field, objectsIn, () => 2);
    }
  }
}

function before(field: Field, check: Check): void {
  const resolve = field.resolve ?? defaultFieldResolver;
  field.resolve = (...call) => {
    const checked = check(...call);
    return checked ? checked.then(() => resolve(...call)) : resolve(...call);
  };
}

function spendWork(coordinate: string, estimate: Estimate<unknown>): Check {
  return (parent, args, context, info) => {
    const steps = estimate(parent, args, context, info);
    const spend = (known: number): void => context.budget.spendWork(coordinate, info.path, known);
    return typeof steps === 'number' ? spend(steps) : steps.then(spend);
  };
}

function charactersIn(value: unknown): number {
  if (Array.isArray(value)) return value.reduce((sum: number, item) => sum + charactersIn(item), 0);
  return typeof value === 'string' ? value.length + 2 : 1;
}

function objectsIn(value: unknown): number {
  if (Array.isArray(value)) return value.length;
  return value === null || value === undefined ? 0 : 1;
}

function count(field: Field, objects: (value: unknown) => number, characters: (value: unknown) => number): void {
  const resolve = field.resolve ?? defaultFieldResolver;
  // Only a field with arguments can do much work, and reading the clock for every other would cost more than they do.
  const mayBeSlow = field.args.length > 0;
  const isRequired = isNonNullType(field.type);
  // The response is lost anyway, and a null costs far less than an error for each field that is left.
  const giveUp = ({ exhausted }: RequestBudget): null => {
    if (isRequired) throw exhausted;
    return null;
  };
  field.resolve = (parent, args, context, info) => {
    const { budget } = context;
    if (budget.exhausted) return giveUp(budget);
    const spend = (value: unknown): unknown => {
      budget.spend(objects(value), characters(value) + String(info.path.key).length + 4);
      return value;
    };
    const fail = (error: unknown): null => {
      budget.countError();
      if (budget.exhausted) return giveUp(budget);
      throw error;
    };
    try {
      if (mayBeSlow) budget.checkTime();
      const result = resolve(parent, args, context, info);
      return result instanceof Promise ? result.then(spend, fail) : spend(result);
    } catch (error) {
      return fail(error);
    }
  };
}
