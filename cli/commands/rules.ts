import { collect, nodes } from '../../client/index.ts';
import { LIMITS } from '../../functions/lib/core/index.ts';
import type { RuleStatus } from '../../functions/lib/gunimem/index.ts';
import type { ConflictsQuery, ListedConflictFragment, RulesQuery } from '../generated/operations.ts';
import { aligned, count, parsePair, spelled, table, terms } from '../layout.ts';
import { faint, type Line, strong } from '../output.ts';
import type { ModelOptions, Session } from '../session.ts';

interface RulesOptions extends ModelOptions {
  readonly status?: RuleStatus[];
  readonly having?: string[];
  readonly conflicts?: boolean;
  readonly disputed?: boolean;
  readonly limit?: number;
}

const RULES = /* GraphQL */ `
  query Rules($name: String!, $version: Int, $first: Int!, $after: String, $status: [RuleStatus!], $having: [FeatureInput!]) {
    model(name: $name, version: $version) {
      rules(first: $first, after: $after, status: $status, having: $having) {
        nodes {
          id status reason confidence horn goals { name value } causes { name value } contingent { name value }
        }
        pageInfo { hasNextPage endCursor }
      }
    }
  }`;

const CONFLICTS = /* GraphQL */ `
  query Conflicts($name: String!, $version: Int, $first: Int!, $after: String, $matters: Boolean, $having: [FeatureInput!]) {
    model(name: $name, version: $version) {
      conflicts(first: $first, after: $after, matters: $matters, having: $having) { nodes { ...ListedConflict } pageInfo { hasNextPage endCursor } }
    }
  }
  fragment ListedConflict on Conflict {
    goal resolution disputed matters rules { id confidence horn } separators { feature { name value } counts }
  }`;

/** A rule may have hundreds of features, and a response only so many objects. */
const PAGE = LIMITS.pageSize / 2;

export async function rules(session: Session, options: RulesOptions): Promise<void> {
  const { model: name, modelVersion: version, status = ['ACTIVE', 'CONFLICTING'], limit = Infinity } = options;
  const page = { name, version, first: Math.min(limit, PAGE), having: options.having?.map(parsePair) };
  if (options.conflicts || options.disputed) {
    const filter = { ...page, matters: options.disputed };
    const all = nodes(
      async (after) => (await session.readModel<ConflictsQuery>(CONFLICTS, { ...filter, after })).conflicts,
    );
    const found = await collect(all, limit);
    return session.output.result(found, () => (found.length > 0 ? found.flatMap(describe) : ['No conflicts.']));
  }
  const all = nodes(async (after) => (await session.readModel<RulesQuery>(RULES, { ...page, status, after })).rules);
  const found = await collect(all, limit);
  const rows = found.map((rule) => [count(rule.confidence), spelled(rule.status), rule.horn]);
  await session.output.result(found, () =>
    rows.length > 0 ? table(['instances', 'status', 'rule'], rows) : ['No rules.'],
  );
}

function describe(conflict: ListedConflictFragment, index: number): Line[] {
  const { goal, resolution, disputed, rules: rivals, separators } = conflict;
  const rows = aligned(rivals.map(({ confidence, horn }) => [count(confidence), horn]));
  const separating = separators.map(({ feature, counts }) => `${terms([feature])} ${counts.join(':')}`);
  return [
    ...(index > 0 ? [''] : []),
    [strong(`${goal}: ${spelled(resolution)}`), faint(`  ${count(disputed)} in dispute`)],
    ...rows.map((row) => `  ${row}`),
    ...(separating.length > 0 ? [[faint(`  separated by ${separating.join(', ')}`)]] : []),
  ];
}
