import type { Given } from '../query.ts';
import { type FeatureTable, featureNumber, type Token } from '../storage/feature-table.ts';
import { ABSENT } from '../storage/pair-map.ts';
import { ALWAYS, type Condition, conditionKind, penaltySource, valueLabel } from './conditions.ts';
import type { GoalModel } from './goal-model.ts';
import type { Hyperparameter } from './hyperparameter.ts';
import { LogLoss } from './log-loss.ts';
import type { EvidenceState } from './state.ts';
import { TUNING } from './tuning.ts';
import { AVERAGED, CURRENT, STEP_MASK } from './weight-table.ts';

/** One goal of one instance, as a question to answer. */
export interface Example {
  readonly truth: Token;
  readonly given: Given;
  readonly conditions: readonly Condition[];
}

/** Finding a condition's line is about as much work as moving this many weights. */
const WORK_PER_CONDITION = 8;

/** Minimizes the L2-penalized log loss, one example at a time. */
export class Optimizer {
  private readonly loss: LogLoss;
  /** By line, the factor of its source. */
  private readonly factors: (Hyperparameter | undefined)[] = [];

  constructor(
    private readonly table: FeatureTable,
    private readonly state: EvidenceState,
  ) {
    this.loss = new LogLoss(table);
  }

  /** An instance that has not been learned yet is a fair test of which weights are too bold and which too shy. */
  tune(model: GoalModel, example: Example): void {
    const { loss } = this;
    const lines = this.score(model, example, AVERAGED);
    loss.differentiate(model.scale.factor);
    for (const label of loss.scores.labels) {
      model.scale.nudge(model.scale.factor * loss.scores.get(label) * loss.gradient.get(label));
    }
    model.scale.step(TUNING.scaleSpeed);

    loss.differentiate(1);
    const sources: Hyperparameter[] = [];
    for (const [i, condition] of example.conditions.entries()) {
      if (lines[i] === ABSENT || condition === ALWAYS) continue;
      const source = this.sourcePenalty(model, lines[i], condition);
      const penalty = model.decay(conditionKind(condition)) * source.factor * model.steps;
      const slope = this.state.weights.penaltySlope(lines[i], loss.gradient, penalty);
      model.kinds[conditionKind(condition)].nudge(slope);
      source.nudge(slope);
      sources.push(source);
    }
    for (const factor of model.kinds) factor.step(TUNING.kindSpeed);
    for (const factor of sources) factor.step(TUNING.sourceSpeed);
  }

  /** Returns the work that it took, in weights moved. */
  step(model: GoalModel, example: Example): number {
    const { weights } = this.state;
    const { conditions, truth } = example;
    model.steps = (model.steps + 1) & STEP_MASK;
    const lines = this.score(model, example, CURRENT);
    const wanted = this.loss.differentiate(1);
    const { weights: room, least } = TUNING.stepWidth;
    const width = Math.min(TUNING.lineWidth, Math.max(least, room / conditions.length));
    let work = WORK_PER_CONDITION * conditions.length;
    for (let i = 0; i < lines.length; i++) {
      const condition = conditions[i];
      if (lines[i] === ABSENT && wanted.length === 0 && condition !== ALWAYS) continue;
      const line = lines[i] === ABSENT ? weights.addLine(model.id, condition, model.steps) : lines[i];
      if (condition === ALWAYS) weights.admit(line, valueLabel(featureNumber(truth)), TUNING.lineWidth);
      for (let j = 0; j < wanted.length; j++) weights.admit(line, wanted[j], width);
      const decay = model.decay(conditionKind(condition)) * this.sourcePenalty(model, line, condition).factor;
      work += weights.update(line, this.loss.gradient, model.steps, decay);
    }
    return work;
  }

  /** Poses the example and adds up its weights. Returns the line of each condition, or ABSENT. */
  private score(model: GoalModel, example: Example, which: typeof CURRENT | typeof AVERAGED): number[] {
    const { weights } = this.state;
    this.loss.pose(model.goal, example.truth, example.given);
    return example.conditions.map((condition) => {
      const line = weights.findLine(model.id, condition);
      if (line !== ABSENT) weights.addTo(this.loss.scores, line, which);
      return line;
    });
  }

  private sourcePenalty(model: GoalModel, line: number, condition: Condition): Hyperparameter {
    while (this.factors.length <= line) this.factors.push(undefined);
    this.factors[line] ??= model.sourcePenalty(penaltySource(condition, this.table, this.state.bodies));
    return this.factors[line];
  }
}
