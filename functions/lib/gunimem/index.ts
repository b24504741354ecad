export * from './checks.ts';
export { nameKey } from './features.ts';
export { citeLesson, reweigh } from './lessons.ts';
export { Memory } from './memory.ts';
export { instanceKey, isRepeatedImport } from './repeats.ts';
export { DEFAULT_SETTINGS, isForm, isPaperInstance, LEARNER_VERSION } from './settings.ts';
export type * from './types.ts';
