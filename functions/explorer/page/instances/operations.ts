import type { Operation } from '../../../../client/index.ts';
import type * as Api from '../../generated/api.ts';
import { CHANGE, INSTANCE } from '../operations.ts';

export const INSTANCES: Operation<Api.InstancesQuery, Api.InstancesQueryVariables> = /* GraphQL */ `
  query Instances($name: String!, $version: Int, $text: String, $having: [FeatureInput!], $under: ID, $after: String) {
    model(name: $name, version: $version) {
      instances(first: 30, text: $text, having: $having, under: $under, after: $after) {
        nodes { ...Instance }
        totalCount
        pageInfo { hasNextPage endCursor }
      }
    }
  }
  ${INSTANCE}
`;

export const CHANGES: Operation<Api.ChangesQuery, Api.ChangesQueryVariables> = /* GraphQL */ `
  query Changes($name: String!, $after: String) {
    model(name: $name) {
      changes(first: 100, newestFirst: true, after: $after) {
        nodes { ...Change }
        totalCount
        pageInfo { hasNextPage endCursor }
      }
    }
  }
  ${CHANGE}
`;
