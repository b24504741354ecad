import { quoteSome } from '../core/index.ts';
import { Memory } from '../gunimem/index.ts';
import { type Comparison, type Data, type Effort, testableGroups } from './protocols.ts';
import { computeScore } from './scoring.ts';
import { type TTest, twoSampleTest } from './statistics.ts';
import { type Question, stepsIn, type TrialRunner, valueIn } from './trial-runner.ts';
import { crossValidation, learnedIn, type Trial } from './trials.ts';

/** Two samples of ten give the paper's 18 degrees of freedom. */
const SAMPLES = 10;

export interface ContingentPlan extends Effort {
  readonly names: readonly string[];
  readonly trials: readonly Trial[];
}

/** Null when no contingent feature could make a difference. */
export function planContingentTest(
  data: Data,
  { goal, withhold }: Question,
  { settings, manner }: Comparison,
): ContingentPlan | null {
  const tested = data.own.filter(({ goals }) => valueIn(goals, goal) !== undefined);
  const given = new Set<string>();
  for (const { causes } of tested) for (const { name } of causes) given.add(name);
  const names = [...new Set(settings.contingent)].filter((name) => given.has(name) && !withhold.includes(name));
  if (names.length === 0 || manner.strategy === 'NONE') return null;
  const groups = testableGroups(data, SAMPLES, 'the t-test', ['testContingent']);
  const trials = crossValidation(data.own.length, groups, SAMPLES, data.seed).map((round) => [round]);
  const runs = names.length + 2;
  return { names, trials, steps: runs * stepsIn(trials), lessons: runs * learnedIn(trials.flat()) };
}

/**
 * Section 5: a contingent feature that obviously improves the accuracy should be dominant. Each is tried alone rather
 * than left out, or two features that say the same thing would hide each other.
 */
export async function runContingentTest(
  runner: TrialRunner,
  { settings, chosen, manner }: Comparison,
  { names, trials }: ContingentPlan,
) {
  const accuraciesWith = async (kept: readonly string[]): Promise<number[]> => {
    const narrowed = runner.without(settings.contingent.filter((name) => !kept.includes(name)));
    const folds = await narrowed.runEach(
      () => new Memory(chosen, { weighs: manner.strategy === 'EVIDENCE' }),
      trials,
      manner,
    );
    return folds.map((outcomes) => computeScore(outcomes).accuracy);
  };
  const none = await accuraciesWith([]);
  const all = twoSampleTest(await accuraciesWith(names), none);
  const features: { name: string; test: TTest }[] = [];
  for (const name of names) features.push({ name, test: twoSampleTest(await accuraciesWith([name]), none) });
  const makeDominant = features.filter(({ test }) => test.significant).map(({ name }) => name);
  return { all, features, makeDominant, advice: adviceFor(all, makeDominant) };
}

function adviceFor(all: TTest, helpful: readonly string[]): string {
  if (helpful.length > 0) {
    const [verb, pronoun] = helpful.length === 1 ? ['improves', 'it'] : ['improve', 'them'];
    return `${quoteSome(helpful)} significantly ${verb} the accuracy. Make ${pronoun} dominant, and evaluate again.`;
  }
  return all.significant
    ? 'The contingent features help together, but none does alone. Leave them contingent.'
    : 'No contingent feature significantly improves the accuracy, so the division into dominant and contingent can stay.';
}
