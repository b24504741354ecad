// `npm run generate` checks these documents against the schema, and derives the client's types from them.
import { SPAN } from './text-operations.ts';

const USER_ERROR = /* GraphQL */ `fragment UserError on UserError { code message field line }`;

const MODEL = /* GraphQL */ `
  fragment Model on Model {
    id name version builtIn createdAt hierarchy contingent constraints { goal causePrefix } instanceCount nodeCount
  }`;

const PREDICTION = /* GraphQL */ `
  fragment Prediction on Prediction {
    answer { name value } probability abstention pinned backedOff modelVersion
    ignored { feature { name value } reason }
    alternatives { answer { name value } probability }
    rules @include(if: $explain) { horn confidence }
    evidence @include(if: $explain) { kind description reason weight }
  }`;

export const PREDICT = /* GraphQL */ `
  query Predict($input: PredictInput!, $explain: Boolean!) { predict(input: $input) { ...Prediction } } ${PREDICTION}`;

export const PREDICT_MANY = /* GraphQL */ `
  query PredictMany($inputs: [PredictInput!]!, $explain: Boolean!) {
    predictMany(inputs: $inputs) { ...Prediction }
  } ${PREDICTION}`;

export const GET_MODEL = /* GraphQL */ `
  query GetModel($name: String!, $version: Int) { model(name: $name, version: $version) { ...Model } } ${MODEL}`;

export const LIST_MODELS = /* GraphQL */ `
  query ListModels($after: String) {
    models(first: 500, after: $after) { nodes { ...ModelSummary } pageInfo { hasNextPage endCursor } }
  }
  fragment ModelSummary on ModelSummary { id name builtIn createdAt }`;

export const GET_JOB = /* GraphQL */ `query GetJob($id: ID!) { job(id: $id) { phase progress reason } }`;

export const CREATE_MODEL = /* GraphQL */ `
  mutation CreateModel($input: CreateModelInput!) {
    createModel(input: $input) { model { ...Model } userErrors { ...UserError } }
  } ${MODEL} ${USER_ERROR}`;

export const COPY_MODEL = /* GraphQL */ `
  mutation CopyModel($input: CopyModelInput!) {
    copyModel(input: $input) { model { ...Model } userErrors { ...UserError } }
  } ${MODEL} ${USER_ERROR}`;

export const CONFIGURE = /* GraphQL */ `
  mutation Configure($input: ConfigureModelInput!) {
    configureModel(input: $input) { job { id } userErrors { ...UserError } }
  } ${USER_ERROR}`;

export const DELETE_MODEL = /* GraphQL */ `
  mutation DeleteModel($input: DeleteModelInput!) {
    deleteModel(input: $input) { deletedId userErrors { ...UserError } }
  } ${USER_ERROR}`;

const LEARNED = /* GraphQL */ `
  fragment Learned on AddInstancesPayload { model { ...Model } added warnings userErrors { ...UserError } }
  ${MODEL} ${USER_ERROR}`;

export const ADD_INSTANCES = /* GraphQL */ `
  mutation AddInstances($input: AddInstancesInput!) { addInstances(input: $input) { ...Learned } } ${LEARNED}`;

export const IMPORT_INSTANCES = /* GraphQL */ `
  mutation ImportInstances($input: ImportInstancesInput!) { importInstances(input: $input) { ...Learned } } ${LEARNED}`;

export const REMOVE_INSTANCES = /* GraphQL */ `
  mutation RemoveInstances($input: RemoveInstancesInput!) {
    removeInstances(input: $input) { job { id } userErrors { ...UserError } }
  } ${USER_ERROR}`;

export const UNDO_IMPORT = /* GraphQL */ `
  mutation UndoImport($input: UndoImportInput!) { undoImport(input: $input) { job { id } userErrors { ...UserError } } }
  ${USER_ERROR}`;

export const EVALUATE = /* GraphQL */ `
  mutation Evaluate($input: EvaluateInput!) { evaluate(input: $input) { job { id } userErrors { ...UserError } } }
  ${USER_ERROR}`;

const PIECE = /* GraphQL */ `fragment Piece on FilePage { content pageInfo { hasNextPage endCursor } }`;

export const EXPORTS = {
  instances: /* GraphQL */ `
    query ExportInstances(
      $name: String!, $version: Int!, $after: String, $format: InstanceFormat!
      $text: String, $having: [FeatureInput!], $under: ID
    ) {
      model(name: $name, version: $version) {
        piece: exportInstances(format: $format, text: $text, having: $having, under: $under, after: $after) { ...Piece }
      }
    } ${PIECE}`,
  rules: /* GraphQL */ `
    query ExportRules(
      $name: String!, $version: Int!, $after: String, $format: RuleFormat!, $status: [RuleStatus!], $having: [FeatureInput!]
    ) {
      model(name: $name, version: $version) {
        piece: exportRules(format: $format, status: $status, having: $having, after: $after) { ...Piece }
      }
    } ${PIECE}`,
  hierarchy: /* GraphQL */ `
    query ExportHierarchy($name: String!, $version: Int!, $after: String, $format: HierarchyFormat!, $from: ID, $depth: Int) {
      model(name: $name, version: $version) {
        piece: exportHierarchy(format: $format, from: $from, maxDepth: $depth, after: $after) { ...Piece }
      }
    } ${PIECE}`,
};

const NODE = /* GraphQL */ `
  fragment Node on HierarchyNode {
    id confidence goals { name value } causes { name value } brood: children(first: 1) { totalCount }
  }`;

export const ROOT = /* GraphQL */ `
  query Root($name: String!, $version: Int!) {
    model(name: $name, version: $version) { version instanceCount nodeCount root { ...Node } }
  } ${NODE}`;

export const GET_NODE = /* GraphQL */ `
  query Node($id: ID!, $version: Int!) { node(id: $id, version: $version) { __typename ...Node } } ${NODE}`;

export const CHILDREN = /* GraphQL */ `
  query Children($id: ID!, $version: Int!, $first: Int!, $after: String) {
    node(id: $id, version: $version) {
      __typename
      ... on HierarchyNode {
        children(first: $first, after: $after) {
          nodes { ...Node children(first: 10) { nodes { ...Node } pageInfo { endCursor } } }
          pageInfo { endCursor }
        }
      }
    }
  } ${NODE}`;

const LESSON = /* GraphQL */ `
  fragment Lesson on Lesson {
    id text extractorVersion
    marks { kind span { ...Span } function reference antecedent { ...Span } form outcome reason }
  } ${SPAN}`;

export const TEACH = /* GraphQL */ `
  mutation Teach($input: TeachInput!) {
    teach(input: $input) { model { ...Model } lesson { ...Lesson } added pinned userErrors { ...UserError } }
  } ${MODEL} ${LESSON} ${USER_ERROR}`;

export const LIST_LESSONS = /* GraphQL */ `
  query ListLessons($name: String!, $after: String) {
    model(name: $name) { lessons(first: 20, after: $after) { nodes { ...Lesson } pageInfo { hasNextPage endCursor } } }
  } ${LESSON}`;

export const FORGET_LESSONS = /* GraphQL */ `
  mutation ForgetLessons($input: ForgetLessonsInput!) {
    forgetLessons(input: $input) { job { id } userErrors { ...UserError } }
  } ${USER_ERROR}`;

export const REBASE_MODEL = /* GraphQL */ `
  mutation RebaseModel($input: RebaseModelInput!) {
    rebaseModel(input: $input) { job { id } leftBehind { text reason } userErrors { ...UserError } }
  } ${USER_ERROR}`;

export const GET_LEFT_BEHIND = /* GraphQL */ `
  query GetLeftBehind($id: ID!) { job(id: $id) { leftBehind { text reason } } }`;

export const INSTANCES_OF = /* GraphQL */ `
  query InstancesOf($input: InstancesOfInput!) { instancesOf(input: $input) { ...MinedInstance } }
  fragment MinedInstance on MinedInstance {
    notation goals { name value } causes { name value } text group anaphor { ...Span } antecedent { ...Span }
  } ${SPAN}`;

const KEY = /* GraphQL */ `fragment Key on Key { id name scopes createdAt rotatedAt }`;
const ISSUED = /* GraphQL */ `
  fragment Issued on KeyPayload { key { ...Key } secret userErrors { ...UserError } } ${KEY} ${USER_ERROR}`;

export const LIST_KEYS = /* GraphQL */ `
  query ListKeys($account: ID, $after: String) {
    account(id: $account) { keys(first: 500, after: $after) { nodes { ...Key } pageInfo { hasNextPage endCursor } } }
  } ${KEY}`;

export const CREATE_KEY = /* GraphQL */ `
  mutation CreateKey($input: CreateKeyInput!) { createKey(input: $input) { ...Issued } } ${ISSUED}`;

export const ROTATE_KEY = /* GraphQL */ `
  mutation RotateKey($input: RotateKeyInput!) { rotateKey(input: $input) { ...Issued } } ${ISSUED}`;

export const REVOKE_KEY = /* GraphQL */ `
  mutation RevokeKey($input: RevokeKeyInput!) { revokeKey(input: $input) { userErrors { ...UserError } } } ${USER_ERROR}`;
