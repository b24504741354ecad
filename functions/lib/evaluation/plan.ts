import { badInput, checkLimit, GunimemError, mean, quote } from '../core/index.ts';
import { checkInstance, checkProbability, type Instance, type Memory } from '../gunimem/index.ts';
import { CANDIDATE_BASELINES, candidatesFor } from './baselines/index.ts';
import { type ContingentPlan, planContingentTest } from './contingent-test.ts';
import { type CurvePlan, planCurve } from './curve.ts';
import { type Baseline, EVALUATION_LIMITS, type EvaluationOptions, type Protocol } from './options.ts';
import { type Comparison, type Data, type Design, PROTOCOLS } from './protocols.ts';
import { questionFor } from './question.ts';
import { groupRepeats } from './repeats.ts';
import { type Question, stepsIn } from './trial-runner.ts';
import { learnedIn } from './trials.ts';

/** An evaluation with every choice made and checked, before anything is learned. */
export interface Plan extends Comparison {
  readonly data: Data;
  readonly question: Question;
  readonly protocol: Protocol;
  readonly design: Design;
  readonly curve: CurvePlan | null;
  /** Also null when it was asked for but there is nothing to test. */
  readonly contingentTest: ContingentPlan | null;
  /** The total for progress. */
  readonly steps: number;
}

/** Throws every reason to refuse an evaluation. */
export function planEvaluation(memory: Memory, options: EvaluationOptions): Plan {
  const question = questionFor(memory, options);
  const protocol = chooseProtocol(options);
  const data = gatherData(memory, question, options);
  const comparison = planComparison(memory, data, options);
  const design = PROTOCOLS[protocol](data, options);
  const curve = options.curve ? planCurve(design, options.curve) : null;
  const contingentTest = options.testContingent ? planContingentTest(data, question, comparison) : null;
  const steps = stepsIn(design.trials) + (curve?.steps ?? 0) + (contingentTest?.steps ?? 0);
  checkWork(learnedIn(design.trials.flat()) + (curve?.lessons ?? 0) + (contingentTest?.lessons ?? 0), data.own);
  return { ...comparison, data, question, protocol, design, curve, contingentTest, steps };
}

function chooseProtocol({ protocol, heldOut }: EvaluationOptions): Protocol {
  if (heldOut && protocol && protocol !== 'HELD_OUT') {
    throw badInput(`${protocol} has no use for "heldOut". Leave it out, or use HELD_OUT.`, { field: ['heldOut'] });
  }
  return protocol ?? (heldOut ? 'HELD_OUT' : 'CROSS_VALIDATION');
}

function gatherData(memory: Memory, { goal }: Question, { heldOut, seed = 1 }: EvaluationOptions): Data {
  const sent = heldOut && 'instances' in heldOut ? heldOut.instances : [];
  const other = heldOut && 'memory' in heldOut ? heldOut.memory : undefined;
  const count = memory.size + (other?.size ?? sent.length);
  checkLimit('instances to evaluate', count, EVALUATION_LIMITS.instances, { field: ['model'] });
  for (const [index, instance] of sent.entries()) {
    checkInstance(instance, { field: ['heldOut', 'instances', String(index)] });
  }
  const ids = [...memory.instanceIds(), ...(other?.instanceIds() ?? sent.map((_, index) => index + 1))];
  const { instances: own, copies } = groupRepeats(plainInstances(memory));
  return { own, copies, heldOut: other ? plainInstances(other) : sent, ids, goal, seed };
}

/** As plain data, in the order learned. */
function plainInstances(memory: Memory): Instance[] {
  return Array.from(memory.instances(), ({ goals, causes, text, group }) => ({ goals, causes, text, group }));
}

function planComparison(
  { settings, chosenSettings }: Memory,
  { own, goal }: Data,
  options: EvaluationOptions,
): Comparison {
  const { strategy = 'EVIDENCE', hierarchy = settings.hierarchy, minProbability } = options;
  checkProbability(minProbability, { field: ['minProbability'] });
  const hasCandidates = own.some(({ causes }) => candidatesFor(goal, causes, settings.constraints).length > 0);
  const suited: Baseline[] = ['MAJORITY', ...(hasCandidates ? CANDIDATE_BASELINES : []), 'UNIMEM'];
  const baselines = [...new Set(options.baselines ?? suited)];
  const unsuited = baselines.find((baseline) => !suited.includes(baseline));
  if (unsuited) {
    const message = `${unsuited} picks among candidates such as f1 and f2, and no constraint offers any for ${quote(goal)}. Use ${suited.join(' or ')}.`;
    throw badInput(message, { field: ['baselines'] });
  }
  const chosen = { ...chosenSettings, contingent: settings.contingent, hierarchy };
  return { settings: { ...settings, hierarchy }, chosen, manner: { strategy, minProbability }, baselines };
}

function checkWork(lessons: number, instances: readonly Instance[]): void {
  const work = Math.round(lessons * mean(instances.map(({ goals, causes }) => goals.length + causes.length)));
  if (work <= EVALUATION_LIMITS.work) return;
  const [actual, limit] = [work, EVALUATION_LIMITS.work].map((count) => count.toLocaleString('en-US'));
  const message = `Too much work for one evaluation: it would learn ${actual} features. The limit is ${limit}. Use fewer folds or curve points, or HELD_OUT, or leave out the t-test.`;
  throw new GunimemError('LIMIT_EXCEEDED', message);
}
