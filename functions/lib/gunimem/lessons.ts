import { countLeading, LIMITS } from '../core/index.ts';
import { toPrediction } from './prediction.ts';
import { ensure, isList, isRecord, isString } from './storage/bytes.ts';
import type { Alternative, Evidence, Feature, Prediction, StoredLesson } from './types.ts';

const QUOTED_LENGTH = 80;

/** The first and last ids of the instances that a copy has from the memory that it was copied from, and its notes on them. */
export type Inherited = readonly [first: number, last: number, notes: string];

/** What a snapshot's header keeps of lessons. */
export interface SavedLessons {
  readonly nextId: number;
  readonly all: readonly StoredLesson[];
  readonly inherited?: Inherited;
}

/** The texts that a memory was taught, in the order of teaching. A lesson's instances have consecutive ids. */
export class Lessons {
  nextId = 1;
  inherited: Inherited | undefined;
  approximateBytes = 0;
  readonly all: StoredLesson[] = [];
  private readonly byId = new Map<number, StoredLesson>();

  /** Undefined where there has never been any, so that such a memory is stored as it always was. */
  save(): SavedLessons | undefined {
    const { nextId, all, inherited } = this;
    return nextId > 1 || inherited ? { nextId, all, inherited } : undefined;
  }

  load({ nextId, all, inherited }: SavedLessons = { nextId: 1, all: [] }): void {
    [this.nextId, this.inherited] = [nextId, inherited];
    this.approximateBytes += inherited?.[2].length ?? 0;
    for (const lesson of all) this.add(lesson);
  }

  add(lesson: StoredLesson): StoredLesson {
    this.nextId = Math.max(this.nextId, lesson.id + 1);
    this.all.push(lesson);
    this.byId.set(lesson.id, lesson);
    // Its reader keeps the notes a second time, parsed.
    this.approximateBytes += 200 + 50 * lesson.text.length + 4 * lesson.notes.length;
    return lesson;
  }

  get(id: number): StoredLesson | undefined {
    return this.byId.get(id);
  }

  with(instanceId: number): StoredLesson | undefined {
    const lesson = this.all[countLeading(this.all, (each) => each.firstInstanceId <= instanceId) - 1];
    return lesson && instanceId < lesson.firstInstanceId + lesson.instanceCount ? lesson : undefined;
  }
}

const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && Number(value) >= 0;

function isLesson(value: unknown): value is StoredLesson {
  if (!isRecord(value) || !isString(value.text) || !isString(value.notes)) return false;
  return [value.id, value.firstInstanceId, value.instanceCount].every(isCount);
}

export function readLessons(saved: unknown, nextInstanceId: number): SavedLessons | undefined {
  if (saved === undefined) return undefined;
  ensure(isRecord(saved) && isCount(saved.nextId) && isList(saved.all, isLesson), 'its lessons cannot be read');
  const { nextId, all, inherited } = saved;
  const ends = all.map(({ firstInstanceId, instanceCount }) => firstInstanceId + instanceCount);
  const isSound = ({ id, text, firstInstanceId, instanceCount }: StoredLesson, at: number): boolean =>
    id > 0 &&
    id < nextId &&
    text.length <= 2 * LIMITS.textLength &&
    instanceCount <= LIMITS.instancesInMutation &&
    firstInstanceId >= (ends[at - 1] ?? 1) &&
    ends[at] <= nextInstanceId;
  ensure(all.every(isSound) && new Set(all.map(({ id }) => id)).size === all.length, 'its lessons are out of order');
  if (inherited === undefined) return { nextId, all };
  const [first, last, notes = ''] = Array.isArray(inherited) ? inherited : [];
  ensure(isCount(first) && isCount(last) && isString(notes), 'it does not say what it inherited');
  return { nextId, all, inherited: [first, last, notes] };
}

interface Citation {
  readonly id?: number;
  readonly text: string;
}

function lessonEvidence(says: string, { id, text }: Citation, weight: number, instances: readonly number[]): Evidence {
  const points = [...text];
  const quoted = points.length > QUOTED_LENGTH ? `${points.slice(0, QUOTED_LENGTH).join('')}…` : text;
  const description = `${says} “${quoted.replace(/\s+/gu, ' ')}”`;
  return { kind: 'LESSON', description, weight, rule: null, features: [], lessonId: id, instances: () => instances };
}

/** The answer that a lesson on this very text gives. */
export function citeLesson(answer: readonly Feature[], lesson: Citation): Prediction {
  const evidence = (): Evidence[] => [lessonEvidence('it was taught in the lesson', lesson, 1, [])];
  return toPrediction({ pinned: true, alternatives: [{ answer, probability: 1, score: 1, evidence }] });
}

/** A prediction in which a like lesson adds `weight` to the log odds of one value. */
export function reweigh(
  prediction: Prediction,
  value: string,
  weight: number,
  lesson: Citation,
  instances: readonly number[],
): Prediction {
  const added = lessonEvidence('it is like the lesson', lesson, weight, instances);
  const gain = ({ answer }: Alternative): number => (answer[0].value === value ? weight : 0);
  const mass = (each: Alternative): number => each.probability * Math.exp(gain(each));
  const total = prediction.alternatives.reduce((sum, each) => sum + mass(each), 0);
  if (!(total > 0)) return prediction;
  const alternatives = prediction.alternatives.map(
    (each): Alternative => ({
      answer: each.answer,
      probability: mass(each) / total,
      score: each.score + gain(each),
      evidence: () =>
        [...(gain(each) ? [added] : []), ...each.evidence()].sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight)),
    }),
  );
  return toPrediction({
    alternatives: alternatives.sort((a, b) => b.probability - a.probability),
    backedOff: () => prediction.backedOff,
  });
}
