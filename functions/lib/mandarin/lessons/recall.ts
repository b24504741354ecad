import { append, memoize } from '../../core/index.ts';
import type { Memory, StoredLesson } from '../../gunimem/index.ts';
import { BUILT_IN_VERSION } from '../assets.ts';
import { normalForm, type Precedent, type Taught, UNTAUGHT } from '../doc/index.ts';
import { type CitedLesson, matchLessons } from './matching.ts';
import { readNotes, unpackLikeness } from './notes.ts';
import { findReleasedLessons, type ReadText, recoverLesson } from './released.ts';

/** Of each goal, the latest are followed. Every gap and anaphor of a text is compared with them all. */
const MAX_PRECEDENTS = 2000;

const precedents = new WeakMap<Memory, { readonly count: number; readonly byGoal: Taught['precedents'] }>();

/** What a memory's lessons, and one that is being `tried`, bring to a running text. */
export async function recallLessons(
  text: string,
  memory: Memory | undefined,
  read: ReadText,
  tried?: CitedLesson,
): Promise<Taught> {
  if (!memory) return { ...UNTAUGHT, marks: matchLessons(tried ? [tried] : [], text) };
  const released = findReleasedLessons(memory);
  const form = released.length > 0 ? normalForm(text) : '';
  const lessons: CitedLesson[] = [];
  for (const lesson of released) if (form.includes(lesson.form)) lessons.push(await recoverLesson(lesson, read));
  const stored = memory.lessons();
  if (precedents.get(memory)?.count !== stored.length)
    precedents.set(memory, { count: stored.length, byGoal: listPrecedents(memory) });
  return {
    marks: matchLessons([...lessons, ...stored.map(citeTaken), ...(tried ? [tried] : [])], text),
    precedents: precedents.get(memory)?.byGoal ?? new Map(),
  };
}

/** A lesson with the marks that were taken. */
export const citeTaken = memoize((lesson: StoredLesson): CitedLesson => {
  const { text, marks, complete } = readNotes(lesson);
  return { id: lesson.id, text, complete, marks: marks.filter(({ outcome }) => outcome !== 'NOT_TAKEN') };
});

function listPrecedents(memory: Memory): Map<string, Precedent[]> {
  const byGoal = new Map<string, Precedent[]>();
  for (const lesson of memory.lessons()) {
    const { extractorVersion, sites } = readNotes(lesson);
    // Another encoder's vectors mean nothing to this one.
    if (extractorVersion !== BUILT_IN_VERSION) continue;
    for (const [offset, { likeness }] of sites.entries()) {
      const instance = likeness && memory.instance(lesson.firstInstanceId + offset);
      if (!instance) continue;
      const { id, goals, causes, text = lesson.text } = instance;
      const cited = { lesson: { id: lesson.id, text }, instance: { id, goals, causes } };
      append(byGoal, goals[0].name, { ...cited, ...unpackLikeness(likeness) });
    }
  }
  return new Map(Array.from(byGoal, ([goal, all]) => [goal, all.slice(-MAX_PRECEDENTS)]));
}
