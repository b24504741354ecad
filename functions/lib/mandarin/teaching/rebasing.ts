import { badInput, GunimemError } from '../../core/index.ts';
import type { Memory, Pin } from '../../gunimem/index.ts';
import { builtInMemory } from '../assets.ts';
import { countPoints } from '../doc/index.ts';
import type { Encoder } from '../encoder/index.ts';
import { citeTaken, findReleasedLessons, type MarkedText, recoverLesson } from '../lessons/index.ts';
import { hasReleasedFeatures } from '../linking/index.ts';
import { readDoc, textSource } from '../pipeline.ts';
import { checkLesson } from './lesson.ts';

/** The first release's built-in model had the ids up to this, and its copies do not say so themselves. */
const RELEASED_SIZE = 52_016;

/** A lesson that did not move whole. */
export interface LeftBehind {
  readonly text: string;
  readonly reason: string;
}

export interface Rebased {
  readonly memory: Memory;
  readonly leftBehind: readonly LeftBehind[];
}

/** The ids of the instances that a copy has from a built-in model. */
function findInherited(memory: Memory): NonNullable<Memory['inherited']> {
  if (memory.inherited) return memory.inherited;
  if (memory.nextInstanceId > RELEASED_SIZE && hasReleasedFeatures(memory)) return [1, RELEASED_SIZE, ''];
  throw badInput('Only a copy of the built-in model can be rebased, and this model is none.', { field: ['model'] });
}

/** How many lessons and code points rebasing reads. Refuses a memory that is no copy. */
export function measureRebase(memory: Memory): { lessons: number; text: number } {
  findInherited(memory);
  const lessons = [...findReleasedLessons(memory), ...memory.lessons()];
  return { lessons: lessons.length, text: lessons.reduce((sum, { text }) => sum + countPoints(text), 0) };
}

/** The current built-in model, taught all that a copy was taught. The copy is not changed. */
export async function rebase(
  encoder: Encoder,
  copy: Memory,
  onProgress?: (done: number, total: number) => unknown,
): Promise<Rebased> {
  const [first, last] = findInherited(copy);
  const released = findReleasedLessons(copy);
  const stored = [...copy.lessons()];
  const derived = released.flatMap(({ instances }) => instances);
  const derivedIds = new Set(derived.map(({ id }) => id));
  const own = copy
    .instanceIds()
    .filter((id) => (id < first || id > last) && !derivedIds.has(id) && !copy.lessonWith(id))
    .flatMap((id) => copy.instance(id) ?? []);
  const memory = copy.successorFrom(builtInMemory());
  // The first release pinned its lessons to features that are gone. Their marks take over.
  const toKey = (given: Pin['given']): string =>
    JSON.stringify(given.map(({ name, value }) => `${name} ${value}`).sort());
  const retired = new Set(derived.map(({ causes }) => toKey(causes)));
  for (const { id, given } of memory.pins()) if (retired.has(toKey(given))) memory.unpin(id);
  for (const { goals, causes, text, group } of own) memory.learn({ goals, causes, text, group });

  const leftBehind: LeftBehind[] = [];
  const total = released.length + stored.length;
  let done = 0;
  const move = async (
    read: () => Promise<MarkedText & { lost?: number }>,
    text: string,
    id?: number,
  ): Promise<void> => {
    try {
      const { marks: all, complete, lost = 0 } = await read();
      const marks = all.map((mark) =>
        mark.kind === 'LINK' ? { ...mark, predicate: undefined, form: undefined } : mark,
      );
      const teachesForms = all.some(({ kind, form }) => kind === 'LINK' && form);
      const lesson = await checkLesson(encoder, { text, marks, complete }, memory, teachesForms);
      const refused = lesson.marks.filter(({ outcome }) => outcome === 'NOT_TAKEN');
      if (refused.length < lesson.marks.length) memory.teach(lesson, id);
      if (lost > 0 || marks.length === 0)
        leftBehind.push({
          text,
          reason: 'Not all of its marks could be recovered from its instances. Teach it again.',
        });
      else if (refused.length > 0)
        leftBehind.push({ text, reason: `${refused.length} of its marks no longer hold. ${refused[0].reason}` });
    } catch (error) {
      if (!(error instanceof GunimemError)) throw error;
      leftBehind.push({ text, reason: error.message });
    }
    await onProgress?.(++done, total);
  };
  for (const lesson of released) {
    if (lesson.text) await move(() => recoverLesson(lesson, (text) => readDoc(encoder, textSource(text))), lesson.text);
    else if (lesson.instances.some(({ goals }) => goals[0].name === 'form'))
      leftBehind.push({
        text: '',
        reason: 'The forms of a lesson of over 200 code points were stored without its text.',
      });
  }
  for (const lesson of stored) await move(async () => citeTaken(lesson), lesson.text, lesson.id);
  return { memory, leftBehind };
}
