export type { CitedLesson } from './matching.ts';
export {
  type CheckedMark,
  digestText,
  type InstanceSite,
  type MarkedText,
  packLikeness,
  readNotes,
  writeNotes,
  writeSites,
} from './notes.ts';
export { citeTaken, recallLessons } from './recall.ts';
export { findReleasedLessons, recoverLesson } from './released.ts';
