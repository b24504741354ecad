export type { CitedLesson } from './matching.ts';
export {
  type CheckedMark,
  type InstanceSite,
  type LessonNotes,
  type MarkedText,
  type PackedLikeness,
  packLikeness,
  readNotes,
  writeNotes,
  writeSites,
} from './notes.ts';
export { recallLessons } from './recall.ts';
export { findReleasedLessons, recoverLesson } from './released.ts';
