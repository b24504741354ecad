import type { Operation } from '../../../../client/index.ts';
import type * as Api from '../../generated/api.ts';
import { CHANGE, INSTANCE, RULE } from '../operations.ts';

const NODE = /* GraphQL */ `
  fragment Node on HierarchyNode {
    id confidence
    goals { name value }
    causes { name value }
    brood: children(first: 1) { totalCount }
  }
`;

export const DETAILS: Operation<Api.DetailsQuery, Api.DetailsQueryVariables> = /* GraphQL */ `
  query Details($id: ID!, $version: Int!) {
    node(id: $id, version: $version) { __typename ...Details }
  }
  fragment Details on HierarchyNode {
    ...Node
    ancestors { ...Node }
    rule { ...Rule }
    instances(first: 3, descendants: true) { nodes { ...Instance } }
  }
  ${NODE}
  ${RULE}
  ${INSTANCE}
`;

export const PREDICT: Operation<Api.PredictQuery, Api.PredictQueryVariables> = /* GraphQL */ `
  query Predict($input: PredictInput!) {
    predict(input: $input) {
      answer { name value } probability abstention
      ignored { reason feature { name value } }
      evidence { kind description weight features { name value } rule { ...Rule node { id } } }
      rules { node { ...Node ancestors { ...Node } } }
    }
  }
  ${NODE}
  ${RULE}
`;

export const STEP: Operation<Api.StepQuery, Api.StepQueryVariables> = /* GraphQL */ `
  query Step($name: String!, $version: Int!) {
    model(name: $name, version: $version) { changes(first: 1, newestFirst: true) { nodes { ...Change } } }
  }
  ${CHANGE}
`;

export const REMOVED: Operation<Api.RemovedQuery, Api.RemovedQueryVariables> = /* GraphQL */ `
  query Removed($name: String!, $version: Int!, $since: Int!, $after: String) {
    model(name: $name, version: $version) {
      removedInstances(since: $since, first: 5, after: $after) {
        nodes { ...Instance }
        totalCount
        pageInfo { hasNextPage endCursor }
      }
    }
  }
  ${INSTANCE}
`;
