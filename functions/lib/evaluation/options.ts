import type { Hierarchy, Instance, Memory, Strategy } from '../gunimem/index.ts';

/** `TRAINING_DATA` is the paper's protocol, which tests what it has learned. */
export type Protocol = 'CROSS_VALIDATION' | 'HELD_OUT' | 'TEST_THEN_TRAIN' | 'TRAINING_DATA';

export type Baseline = 'MAJORITY' | 'FIRST_ARGUMENT' | 'HISTORY_FIRST' | 'HISTORY_LAST' | 'UNIMEM';

/** The fields mean what they do in schema/evaluation.graphql, and have the same defaults. */
export interface EvaluationOptions {
  readonly goal?: string;
  readonly withhold?: readonly string[];
  readonly protocol?: Protocol;
  readonly folds?: number;
  readonly seed?: number;
  readonly heldOut?: HeldOut;
  readonly strategy?: Strategy;
  readonly hierarchy?: Hierarchy;
  readonly minProbability?: number;
  readonly baselines?: readonly Baseline[];
  readonly curve?: CurveOptions;
  readonly testContingent?: boolean;
}

export type HeldOut =
  { readonly instances: readonly Instance[] } | { readonly memory: Memory } | { readonly fraction: number };

export interface CurveOptions {
  readonly sizes?: readonly number[];
  readonly hierarchies?: readonly Hierarchy[];
  readonly strategies?: readonly Strategy[];
}

/** Awaited after each small step. It may throw to stop the evaluation. */
export type OnProgress = (done: number, total: number) => Promise<void> | void;

export const EVALUATION_LIMITS = {
  /** The model's and the held-out ones together. */
  instances: 200_000,
  folds: 100,
  curveSizes: 20,
  /** In code points, marks included. Each anaphor is scored on its own reading of its passage. */
  passageLength: 2_000,
  /** The features of every instance that a memory learns, each time that one does. The rest costs far less. */
  work: 30_000_000,
  /** Under the worker Lambda's 15, so that an evaluation of unusually slow data fails with a reason. */
  minutes: 13,
} as const;
