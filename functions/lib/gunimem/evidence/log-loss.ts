import type { Given } from '../query.ts';
import { type FeatureTable, featureNumber, type Name, type Token } from '../storage/feature-table.ts';
import { ABSENT } from '../storage/pair-map.ts';
import { constrainedCandidate, isSameAs, type Label, offeredValues, valueLabel } from './conditions.ts';
import { LabelSums, logSumExp } from './label-sums.ts';
import { TUNING } from './tuning.ts';

/** The log loss of a softmax over one goal's values, on one instance at a time. */
export class LogLoss {
  /** The caller adds the weights of each label here, between `pose` and `differentiate`. */
  readonly scores: LabelSums = new LabelSums();
  /** By label, how the loss changes with its score. */
  readonly gradient: LabelSums = new LabelSums();
  private valueCount = 0;
  /** The labels of each value that a constraint admits, the right one first. Empty without a constraint. */
  private admitted: (readonly Label[])[] = [];

  constructor(private readonly table: FeatureTable) {}

  pose(goal: Name, truth: Token, given: Given): void {
    this.scores.clear();
    this.scores.add(valueLabel(featureNumber(truth)), 0);
    this.valueCount = goal.goalValues;
    const offered = goal.constraint === ABSENT ? [] : offeredValues(this.table, goal, given);
    const { value } = this.table.feature(truth);
    const values = offered.length === 0 ? offered : [value, ...offered.filter((other) => other !== value)];
    this.admitted = values.map((each) => constrainedCandidate(goal, each, given).labels);
  }

  /** Fills `gradient`. Returns the labels that deserve weights: the right answer's and its best rival's, if steep. */
  differentiate(scale: number): Label[] {
    const { scores, gradient, admitted } = this;
    const isConstrained = admitted.length > 0;
    const values = isConstrained ? [] : scores.labels.filter((label) => !isSameAs(label));
    const totals: number[] = [];
    for (const labels of admitted) totals.push(scale * scores.total(labels));
    for (const label of values) totals.push(scale * scores.get(label));
    const normalizer = logSumExp(totals, isConstrained ? 0 : this.valueCount - values.length);

    gradient.clear();
    let rival = 0;
    for (let i = 0; i < totals.length; i++) {
      const slope = Math.exp(totals[i] - normalizer) - (i === 0 ? 1 : 0);
      if (isConstrained) for (const label of admitted[i]) gradient.add(label, slope);
      else gradient.add(values[i], slope);
      if (rival === 0 || totals[i] > totals[rival]) rival = i;
    }
    const contested = isConstrained ? [...admitted[0], ...admitted[rival]] : [values[0], values[rival]];
    return contested.filter((label) => Math.abs(gradient.get(label)) > TUNING.minGradient);
  }
}
