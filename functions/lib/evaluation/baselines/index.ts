import type { Constraint } from '../../gunimem/index.ts';
import type { Learner } from '../learner.ts';
import type { Baseline } from '../options.ts';
import { FirstArgument, HistoryList, Majority } from './simple.ts';
import { Unimem } from './unimem.ts';

export const BASELINES: Readonly<Record<Baseline, (constraints: readonly Constraint[]) => Learner>> = {
  MAJORITY: () => new Majority(),
  FIRST_ARGUMENT: (constraints) => new FirstArgument(constraints),
  HISTORY_FIRST: (constraints) => new HistoryList('first', constraints),
  HISTORY_LAST: (constraints) => new HistoryList('last', constraints),
  UNIMEM: () => new Unimem(),
};

/** Those that pick one of an instance's candidates, and so need a goal with a constraint. */
export const CANDIDATE_BASELINES: readonly Baseline[] = ['FIRST_ARGUMENT', 'HISTORY_FIRST', 'HISTORY_LAST'];

export { candidatesFor } from './simple.ts';
