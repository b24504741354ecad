import type { Operation } from '../../../../client/index.ts';
import type * as Api from '../../generated/api.ts';
import { SPAN } from '../operations.ts';
import { VERDICT } from '../reasons/operations.ts';

const GROUNDS = /* GraphQL */ `
  fragment Grounds on Candidate { features { name value } prediction { ...Verdict } }
  ${VERDICT}
`;

/** The client's own request brings candidates only with all their evidence, which is too much to hold for a novel. */
export const READ_WINDOW: Operation<Api.ReadWindowQuery, Api.ReadWindowQueryVariables> = /* GraphQL */ `
  query ReadWindow($input: DocumentInput!, $explain: Boolean!) { resolveDocument(input: $input) { ...Window } }
  fragment Window on Document {
    units
    NATURAL: restored(style: NATURAL) EXPLICIT: restored(style: EXPLICIT) STANDALONE: restored(style: STANDALONE)
    entities { id name named aliases properAliases gender mentions { ...Mention } }
    anaphors {
      form function reference presence probability englishPronoun neededInEnglish
      span { ...Span } predicate { ...Span } antecedent { ...Mention } entity { id name }
      rivals: candidates { reference probability mention { span { start end } } }
      grounds: candidates @include(if: $explain) { ...Grounds }
    }
  }
  fragment Mention on Mention { span { ...Span } head { ...Span } }
  ${SPAN}
  ${GROUNDS}
`;

export const EXPLAIN: Operation<Api.ExplainQuery, Api.ExplainQueryVariables> = /* GraphQL */ `
  query Explain($input: DocumentInput!) { resolveDocument(input: $input) { anaphors { candidates { ...Grounds } } } }
  ${GROUNDS}
`;

export const LESSONS: Operation<Api.LessonsQuery, Api.LessonsQueryVariables> = /* GraphQL */ `
  query Lessons($model: String!, $after: String) {
    model(name: $model) { lessons(first: 100, after: $after) { nodes { ...Lesson } pageInfo { hasNextPage endCursor } } }
  }
  fragment Lesson on Lesson {
    id text
    marks { kind outcome function reference span { start end } antecedent { text } }
  }
`;
