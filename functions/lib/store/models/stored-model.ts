import type { Memory } from '../../gunimem/index.ts';
import type { Job } from '../jobs/index.ts';
import type { ModelRecord } from './items.ts';
import type { Entry } from './log.ts';
import type { ModelState } from './state.ts';

/** Opened at a named version, it never changes. Otherwise `memory` may go on learning, and `version` keeps step. */
export interface StoredModel extends Omit<ModelRecord, 'accountId'> {
  readonly version: number;
  /** The version of the last rebuild. Node ids hold within a generation. */
  readonly generation: number;
  readonly memory: Memory;
}

export interface ChangeResult {
  readonly model: StoredModel;
  /** The version that this change made. */
  readonly version: number;
  readonly instanceIds: number[];
  readonly pinIds: number[];
  readonly lessonId?: number;
  /** A rebuild that was handed to the worker. The change shows once the job has succeeded. */
  readonly job: Job | null;
}

export type ChangeSummary = Pick<Entry, 'version' | 'kind' | 'count' | 'imported'> & { readonly at: string };

export function storedModel({ id, name, createdAt, learnerVersion }: ModelRecord, state: ModelState): StoredModel {
  return {
    id,
    name,
    createdAt,
    learnerVersion,
    memory: state.memory,
    generation: state.position.generation,
    get version(): number {
      return state.version;
    },
  };
}
