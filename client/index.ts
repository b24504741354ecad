export type { ErrorCode } from '../functions/lib/core/index.ts';
export type {
  DocumentAnaphor,
  DocumentEntity,
  DocumentPart,
  DocumentPassage,
  DocumentProgress,
  ResolvedDocument,
} from '../functions/lib/documents/index.ts';
export { ApiError, type Problem, present } from './api-error.ts';
export { batches, type Import, type ImportProgress, type Instance } from './batches.ts';
export * from './client.ts';
export type {
  AddInstancesInput,
  AnaphorFragment as Anaphor,
  ChoiceFragment as Choice,
  ChooseInput,
  CopyModelInput,
  CreateModelInput,
  DeleteModelInput,
  ForgetLessonsInput,
  ImportInstancesInput,
  InstancesOfInput,
  KeyFragment as Key,
  LessonFragment as Lesson,
  MinedInstanceFragment as MinedInstance,
  ModelFragment as Model,
  ModelSummaryFragment as ModelSummary,
  NaturalizationFragment as Naturalization,
  NaturalizeInput,
  PredictInput,
  PredictionFragment as Prediction,
  RebaseModelInput,
  ResolutionFragment as Resolution,
  ResolveInput,
  ResolveManyInput,
  ResolveParsedInput,
  SpanFragment as Span,
  TeachInput,
} from './generated/operations.ts';
export { FetchedHierarchy, type HierarchyNode } from './hierarchy.ts';
export { collect, nodes, type Page, pages } from './paging.ts';
export type { DocumentInput, DocumentOptions, PredictionOptions } from './text-client.ts';
export { type ClientOptions, type Operation, parseEndpoint, type RequestOptions } from './transport.ts';
