import { Memory } from '../gunimem/index.ts';
import { BASELINES } from './baselines/index.ts';
import { runContingentTest } from './contingent-test.ts';
import { runCurve } from './curve.ts';
import type { EvaluationOptions, OnProgress } from './options.ts';
import { planEvaluation } from './plan.ts';
import {
  type BaselineScore,
  computeScore,
  confusionMatrix,
  leadPValue,
  measureCalibration,
  scoreValues,
} from './scoring.ts';
import { isRight, type OnStep, type Outcome, TrialRunner } from './trial-runner.ts';
import { warningsFor } from './warnings.ts';

/** The fields mean what they do in schema/evaluation.graphql. A job stores it as it is. */
export type Evaluation = Awaited<ReturnType<typeof evaluate>>;

/** Measures fresh memories with the settings and instances of `memory`, which is left as it is. */
export async function evaluate(memory: Memory, options: EvaluationOptions = {}, onProgress?: OnProgress) {
  const plan = planEvaluation(memory, options);
  const { data, design, settings, manner, protocol } = plan;
  let done = 0;
  const step: OnStep = (learner) => {
    // A baseline's step takes next to no time, so counting it would make progress leap.
    if (learner instanceof Memory) done = Math.min(done + 1, plan.steps);
    return onProgress?.(done, plan.steps);
  };
  const runner = new TrialRunner([...data.own, ...data.heldOut], plan.question, step);

  const create = (): Memory =>
    new Memory(plan.chosen, { refits: protocol !== 'TEST_THEN_TRAIN', weighs: manner.strategy === 'EVIDENCE' });
  const outcomes = (await runner.runEach(create, design.trials, manner)).flat();
  const baselines: BaselineScore[] = [];
  for (const baseline of plan.baselines) {
    const theirs = (await runner.runEach(() => BASELINES[baseline](settings.constraints), design.trials)).flat();
    baselines.push({ baseline, score: computeScore(theirs), pValue: leadPValue(outcomes, theirs) });
  }
  const score = computeScore(outcomes);
  return {
    goal: data.goal,
    protocol,
    description: design.description,
    testedOnTrainingData: protocol === 'TRAINING_DATA',
    strategy: manner.strategy,
    hierarchy: settings.hierarchy,
    score,
    baselines,
    confusion: confusionMatrix(outcomes),
    values: scoreValues(outcomes),
    calibration: measureCalibration(outcomes),
    misses: missesIn(outcomes, data.ids),
    curve: plan.curve && (await runCurve(runner, plan, plan.curve)),
    contingentTest: plan.contingentTest && (await runContingentTest(runner, plan, plan.contingentTest)),
    warnings: warningsFor(memory, options, plan, score.tested),
  };
}

/** Each has its instance's id in its memory, or its place in `heldOut.instances`, counted from 1. */
function missesIn(outcomes: readonly Outcome[], ids: readonly number[]) {
  return outcomes
    .filter((outcome) => !isRight(outcome))
    .map(({ row, expected, predicted, probability }) => ({ id: ids[row], expected, predicted, probability }))
    .sort((a, b) => a.id - b.id);
}
