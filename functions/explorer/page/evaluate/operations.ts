import type { Operation } from '../../../../client/index.ts';
import type * as Api from '../../generated/api.ts';

export const EARLIER: Operation<Api.EarlierQuery, Api.EarlierQueryVariables> = /* GraphQL */ `
  query Earlier($name: String!) {
    model(name: $name) {
      evaluations(first: 10) {
        nodes { id createdAt phase evaluation { modelVersion goal strategy protocol score { accuracy } } }
      }
    }
  }
`;

export const EVALUATION: Operation<Api.EvaluationQuery, Api.EvaluationQueryVariables> = /* GraphQL */ `
  query Evaluation($id: ID!) { job(id: $id) { evaluation { ...Evaluation } } }
  fragment Evaluation on Evaluation {
    model { name } modelVersion goal strategy hierarchy description warnings
    score { tested correct accuracy coverage interval { low high } }
    baselines { baseline pValue score { accuracy interval { low high } } }
    confusion(first: 10000) { expected predicted count }
    values(first: 10000) { value }
    calibration { error bins { count probability accuracy } }
    curve {
      size
      results { score { accuracy } }
      baselines { baseline score { accuracy } }
    }
    contingentTest { advice }
  }
`;

export const MISSES: Operation<Api.MissesQuery, Api.MissesQueryVariables> = /* GraphQL */ `
  query Misses($id: ID!, $expected: String, $predicted: String, $after: String) {
    job(id: $id) {
      evaluation {
        misses(first: 8, expected: $expected, predicted: $predicted, after: $after) {
          nodes { expected predicted probability text notation }
          totalCount
          pageInfo { hasNextPage endCursor }
        }
      }
    }
  }
`;
