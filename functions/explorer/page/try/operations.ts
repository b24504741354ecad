import type { Operation } from '../../../../client/index.ts';
import type * as Api from '../../generated/api.ts';
import { SPAN } from '../operations.ts';
import { VERDICT } from '../reasons/operations.ts';

export const NATURALIZE: Operation<Api.NaturalizeQuery, Api.NaturalizeQueryVariables> = /* GraphQL */ `
  query Naturalize($input: NaturalizeInput!, $explain: Boolean!) {
    naturalize(input: $input) {
      text mentionsWeighed
      edits { ...Edit }
    }
  }
  fragment Edit on Edit {
    replacement form
    span { ...Span }
    antecedent { span { text } }
    prediction @include(if: $explain) { ...Verdict }
  }
  ${SPAN}
  ${VERDICT}
`;

export const CHOOSE: Operation<Api.ChooseQuery, Api.ChooseQueryVariables> = /* GraphQL */ `
  query Choose($input: ChooseInput!) { choose(input: $input) { form text span { ...Span } prediction { ...Verdict } } }
  ${SPAN}
  ${VERDICT}
`;
