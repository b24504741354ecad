import type { Operation } from '../../../../client/index.ts';
import type * as Api from '../../generated/api.ts';

export const USAGE: Operation<Api.UsageQuery, Api.UsageQueryVariables> = /* GraphQL */ `
  query Usage($month: String!) {
    usage(month: $month) {
      month predictions quota remaining resetsAt
      byDay: breakdown(by: [DAY], first: 31) { nodes { day predictions } }
      byModel: breakdown(by: [MODEL], first: 500) { nodes { id: model name: model predictions } }
      byKey: breakdown(by: [KEY], first: 500) { nodes { id: keyId name: keyName predictions } }
    }
  }
`;

export const STATEMENT: Operation<Api.StatementQuery, Api.StatementQueryVariables> = /* GraphQL */ `
  query Statement($month: String!) {
    account { statement(month: $month) { final currency amount pricePerMillion billablePredictions } }
  }
`;

export const STATEMENT_FILES: Operation<Api.StatementFilesQuery, Api.StatementFilesQueryVariables> =
  /* GraphQL */ `query StatementFiles($month: String!) { account { statement(month: $month) { csv json } } }`;
