import type { Operation } from '../../../../client/index.ts';
import type * as Api from '../../generated/api.ts';
import { RULE } from '../operations.ts';

export const RULES: Operation<Api.RulesQuery, Api.RulesQueryVariables> = /* GraphQL */ `
  query Rules($name: String!, $status: [RuleStatus!], $having: [FeatureInput!], $after: String) {
    model(name: $name) {
      rules(first: 40, status: $status, having: $having, after: $after) {
        nodes { ...Rule node { id } }
        totalCount
        pageInfo { hasNextPage endCursor }
      }
    }
  }
  ${RULE}
`;

export const CONFLICTS: Operation<Api.ConflictsQuery, Api.ConflictsQueryVariables> = /* GraphQL */ `
  query Conflicts(
    $name: String!, $matters: Boolean, $goal: String, $resolution: [ConflictResolution!], $having: [FeatureInput!]
    $after: String
  ) {
    model(name: $name) {
      conflicts(first: 15, matters: $matters, goal: $goal, resolution: $resolution, having: $having, after: $after) {
        nodes { ...Conflict }
        totalCount
        pageInfo { hasNextPage endCursor }
      }
    }
  }
  fragment Conflict on Conflict {
    goal resolution disputed matters
    rules { ...Rule node { id } instances(first: 1) { nodes { text } } }
    separators { feature { name value } rule { id } counts }
  }
  ${RULE}
`;

export const CONFLICT_COUNTS: Operation<Api.ConflictCountsQuery, Api.ConflictCountsQueryVariables> = /* GraphQL */ `
  query ConflictCounts($name: String!) {
    model(name: $name) { all: conflicts(first: 0) { totalCount } mattering: conflicts(first: 0, matters: true) { totalCount } }
  }
`;
