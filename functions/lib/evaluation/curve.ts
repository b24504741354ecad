import { badInput, checkLimit, mean, sum } from '../core/index.ts';
import { type Hierarchy, Memory, type Strategy } from '../gunimem/index.ts';
import { BASELINES } from './baselines/index.ts';
import { type CurveOptions, EVALUATION_LIMITS } from './options.ts';
import type { Comparison, Design, Effort } from './protocols.ts';
import { type BaselineScore, computeScore, countRules } from './scoring.ts';
import { type Outcome, stepsIn, type TrialRunner } from './trial-runner.ts';
import { learnedIn, type Trial } from './trials.ts';

const HIERARCHIES: readonly Hierarchy[] = ['GOAL_CAUSE', 'CAUSE_GOAL'];
const STRATEGIES: readonly Strategy[] = ['EVIDENCE', 'FIRST', 'SPECIFIC', 'NONE'];
/** The paper's 30, 60, 90 and 120 of 120. */
const DEFAULT_SHARES = [0.25, 0.5, 0.75, 1];

export interface CurvePlan extends Effort {
  readonly design: Design;
  readonly sizes: readonly number[];
  readonly hierarchies: readonly Hierarchy[];
  readonly strategies: readonly Strategy[];
}

function distinct<Item>(name: keyof CurveOptions, items: readonly Item[]): Item[] {
  if (items.length > 0) return [...new Set(items)];
  throw badInput(`A curve needs at least one of "${name}". Leave it out for the default.`, { field: ['curve', name] });
}

export function planCurve(design: Design, options: CurveOptions): CurvePlan {
  const most = Math.max(...design.trials.map(learnedIn));
  const sizes = distinct('sizes', options.sizes ?? DEFAULT_SHARES.map((share) => Math.ceil(share * most)));
  const field = ['curve', 'sizes'];
  checkLimit('sizes in a curve', sizes.length, EVALUATION_LIMITS.curveSizes, { field });
  const impossible = sizes.find((size) => !(Number.isInteger(size) && size >= 1 && size <= most));
  if (impossible !== undefined) {
    throw badInput(`A curve cannot learn ${impossible} instances. This protocol leaves from 1 to ${most}.`, { field });
  }
  const hierarchies = distinct('hierarchies', options.hierarchies ?? HIERARCHIES);
  const strategies = distinct('strategies', options.strategies ?? STRATEGIES);
  // Counted without cutting the trials, which would be slow for a request that is about to be refused.
  const learned = design.trials.map(learnedIn);
  const tested = stepsIn(design.trials) - sum(learned);
  const lessons = sum(sizes.flatMap((size) => learned.map((count) => Math.min(size, count))));
  const steps = hierarchies.length * (lessons + strategies.length * tested * sizes.length);
  sizes.sort((a, b) => a - b);
  return { design, sizes, hierarchies, strategies, steps, lessons: hierarchies.length * lessons };
}

type CurveResult = Awaited<ReturnType<typeof runHierarchy>>[number];

export interface CurvePoint {
  readonly size: number;
  readonly results: readonly CurveResult[];
  readonly baselines: readonly BaselineScore[];
}

/** The paper's Table 3, with the baselines at each size. */
export async function runCurve(runner: TrialRunner, comparison: Comparison, plan: CurvePlan): Promise<CurvePoint[]> {
  const points: CurvePoint[] = [];
  for (const size of plan.sizes) {
    const trials = plan.design.cutTo(size);
    const results: CurveResult[] = [];
    for (const hierarchy of plan.hierarchies) {
      results.push(...(await runHierarchy(runner, comparison, trials, hierarchy, plan.strategies)));
    }
    const baselines: BaselineScore[] = [];
    for (const baseline of comparison.baselines) {
      const outcomes = await runner.runEach(() => BASELINES[baseline](comparison.settings.constraints), trials);
      baselines.push({ baseline, score: computeScore(outcomes.flat()), pValue: null });
    }
    points.push({ size: Math.round(mean(trials.map(learnedIn))), results, baselines });
  }
  return points;
}

/** One memory a trial serves every strategy. */
async function runHierarchy(
  runner: TrialRunner,
  { chosen, manner }: Comparison,
  trials: readonly Trial[],
  hierarchy: Hierarchy,
  strategies: readonly Strategy[],
) {
  const manners = strategies.map((strategy) => ({ ...manner, strategy }));
  const runs: { outcomes: Outcome[][]; rules: number; conflictsLeft: number }[] = [];
  for (const trial of trials) {
    const memory = new Memory(
      { ...chosen, hierarchy },
      { refits: trial.length === 1, weighs: strategies.includes('EVIDENCE') },
    );
    runs.push({ outcomes: await runner.run(memory, trial, manners), ...countRules(memory) });
  }
  return strategies.map((strategy, index) => ({
    hierarchy,
    strategy,
    score: computeScore(runs.flatMap(({ outcomes }) => outcomes[index])),
    rules: mean(runs.map(({ rules }) => rules)),
    conflictsLeft: mean(runs.map(({ conflictsLeft }) => conflictsLeft)),
  }));
}
