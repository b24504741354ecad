export { type Answer, askQuestions, isRightTarget, locateMarks, type Question, readAnswers } from './answer-key.ts';
export { linkInstances, paperInstances, type SitedInstance, zeroInstance } from './instances.ts';
export { type CheckedLesson, instancesOf, prepareLesson, rememberWindows } from './lesson.ts';
export type { LessonInput } from './marks.ts';
export { MAX_MARKS, type Mark, type Passage, parseMarkup, writeMarkup } from './markup.ts';
export { type LeftBehind, measureRebase, type Rebased, rebase } from './rebasing.ts';
