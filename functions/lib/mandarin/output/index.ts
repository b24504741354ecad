export { type AnnotatedWindow, type AnnotationFormat, joinAnnotations } from './annotations/index.ts';
export { Report, type ReportOptions } from './reporting.ts';
export type { RestoreStyle } from './restoring.ts';
export type * from './results.ts';
export { placeSite } from './understanding.ts';
export { chinesePronoun, repeatPhrase } from './wording.ts';
