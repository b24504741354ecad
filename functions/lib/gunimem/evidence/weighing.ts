import { mean } from '../../core/index.ts';
import type { Given } from '../query.ts';
import { type FeatureTable, goalToken, type Name } from '../storage/feature-table.ts';
import { ABSENT } from '../storage/pair-map.ts';
import {
  type Candidate,
  type Condition,
  constrainedCandidate,
  isSameAs,
  labelSubject,
  listConditions,
  offeredValues,
} from './conditions.ts';
import type { GoalModel } from './goal-model.ts';
import { LabelSums, logSumExp } from './label-sums.ts';
import type { EvidenceState } from './state.ts';

/** One goal weighed for one input. It holds a copy of the weights, so its explanation outlasts later learning. */
export interface Weighing {
  readonly goal: Name;
  readonly given: Given;
  readonly conditions: readonly Condition[];
  /** For each condition in turn: how many labels it has weights for, and then each label and its weight. */
  readonly weights: readonly number[];
  readonly candidates: readonly Candidate[];
  /** By candidate. Each is measured from their mean, so that a weight is for or against an answer. */
  readonly scores: readonly number[];
  /** A candidate's probability is exp(score − normalizer). */
  readonly normalizer: number;
}

const sums = new LabelSums();

/** Null when a constraint leaves the goal no value. */
export function weigh(
  table: FeatureTable,
  state: EvidenceState,
  goal: Name,
  given: Given,
  bodies: readonly number[],
): Weighing | null {
  const model = modelFor(table, state, goal, given);
  const conditions = listConditions(given, bodies);
  const weights: number[] = [];
  for (const condition of conditions)
    state.weights.copyTo(weights, state.weights.findLine(model.id, condition), model.scale.factor);
  sums.clear();
  for (let at = 0; at < weights.length; ) {
    for (let left = weights[at++]; left > 0; left--, at += 2) sums.add(weights[at], weights[at + 1]);
  }

  const offered = goal.constraint === ABSENT ? [] : offeredValues(table, goal, given);
  const isConstrained = offered.length > 0 || (goal.constraint !== ABSENT && table.isInUse(goal.constraint));
  const candidates = isConstrained
    ? offered.map((value) => constrainedCandidate(goal, value, given))
    : sums.labels
        .filter((label) => !isSameAs(label))
        .map((label) => ({ value: table.features[labelSubject(label)].value, labels: [label] }));
  if (candidates.length === 0) return null;

  const totals = candidates.map(({ labels }) => sums.total(labels));
  const centre = mean(totals);
  const normalizer = logSumExp(totals, isConstrained ? 0 : goal.goalValues - candidates.length) - centre;
  return { goal, given, conditions, weights, candidates, scores: totals.map((total) => total - centre), normalizer };
}

/** Past this many instances with other goals, or this share of a goal's instances, its informed model is used. */
const WELL_INFORMED = { instances: 500, share: 0.25 };

function modelFor(table: FeatureTable, state: EvidenceState, goal: Name, { ids }: Given): GoalModel {
  const { alone, informed } = state.goalModels(goal);
  if (informed.instances < Math.min(WELL_INFORMED.instances, WELL_INFORMED.share * alone.instances)) return alone;
  return ids.some((id) => id !== ABSENT && table.counts.data[goalToken(id)] > 0) ? informed : alone;
}
