import type { Operation } from '../../../../client/index.ts';
import type * as Api from '../../generated/api.ts';
import { client, liveList } from '../api.ts';

export const VIEWER: Operation<Api.ViewerQuery, Api.ViewerQueryVariables> =
  /* GraphQL */ `query Viewer { viewer { keyId scopes } }`;

export const MODELS = liveList('models', () => client.models());

export const MODEL: Operation<Api.ModelQuery, Api.ModelQueryVariables> = /* GraphQL */ `
  query Model($name: String!) {
    model(name: $name) {
      id name version builtIn hierarchy instanceCount contingent
      constraints { goal causePrefix }
      vocabulary { name kind values(first: 50) { value } }
    }
  }
`;
