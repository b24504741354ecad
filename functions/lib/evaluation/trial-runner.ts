import type { Feature, Instance, Query } from '../gunimem/index.ts';
import type { Learner } from './learner.ts';
import type { Row, Trial } from './trials.ts';

/** What is asked of each tested instance. All its other features are given, but for those withheld. */
export interface Question {
  readonly goal: string;
  readonly withhold: readonly string[];
}

export type QueryOptions = Pick<Query, 'strategy' | 'minProbability'>;

/** Awaited for each row learned, and for each row and manner tested. */
export type OnStep = (learner: Learner) => Promise<void> | void;

export interface Outcome {
  readonly row: Row;
  /** Outcomes of one group are not independent. */
  readonly group?: string;
  readonly expected: string;
  /** Null for an abstention. */
  readonly predicted: string | null;
  readonly probability: number | null;
}

export function isRight({ expected, predicted }: Outcome): boolean {
  return expected === predicted;
}

export function valueIn(features: readonly Feature[], name: string): string | undefined {
  return features.find((feature) => feature.name === name)?.value;
}

/** Puts learners through trials on one list of instances. */
export class TrialRunner {
  private readonly goal: string;
  private readonly hidden: ReadonlySet<string>;

  constructor(
    private readonly instances: readonly Instance[],
    { goal, withhold }: Question,
    private readonly onStep: OnStep = () => {},
  ) {
    this.goal = goal;
    this.hidden = new Set([goal, ...withhold]);
  }

  /** The same runner on instances that lack the causes named. */
  without(names: readonly string[]): TrialRunner {
    const dropped = new Set(names);
    const instances = this.instances.map(({ goals, causes, group }) => ({
      goals,
      causes: causes.filter(({ name }) => !dropped.has(name)),
      group,
    }));
    return new TrialRunner(instances, { goal: this.goal, withhold: [...this.hidden] }, this.onStep);
  }

  /** The outcomes for each manner of asking. A row without the goal is learned, but never tested. */
  async run(learner: Learner, trial: Trial, manners: readonly QueryOptions[] = [{}]): Promise<Outcome[][]> {
    const outcomes = manners.map((): Outcome[] => []);
    for (const { train, test } of trial) {
      for (const row of train) {
        learner.learn(this.instances[row]);
        await this.onStep(learner);
      }
      for (const row of test) {
        for (const [index, manner] of manners.entries()) {
          const outcome = this.test(learner, row, manner);
          if (outcome) outcomes[index].push(outcome);
          await this.onStep(learner);
        }
      }
    }
    return outcomes;
  }

  /** The outcomes of each trial, for a new learner every time. */
  async runEach(create: () => Learner, trials: readonly Trial[], manner: QueryOptions = {}): Promise<Outcome[][]> {
    const outcomes: Outcome[][] = [];
    for (const trial of trials) outcomes.push(...(await this.run(create(), trial, [manner])));
    return outcomes;
  }

  private test(learner: Learner, row: Row, manner: QueryOptions): Outcome | undefined {
    const { goals, causes, group } = this.instances[row];
    const expected = valueIn(goals, this.goal);
    if (expected === undefined) return undefined;
    const given = [...goals, ...causes].filter(({ name }) => !this.hidden.has(name));
    const { answer, probability } = learner.predict({ ask: [this.goal], given, ...manner });
    return { row, group, expected, predicted: answer?.[0].value ?? null, probability };
  }
}

/** How many times `TrialRunner.run` calls `onStep` over these trials, with one manner. */
export function stepsIn(trials: readonly Trial[]): number {
  return trials.flat().reduce((sum, { train, test }) => sum + train.length + test.length, 0);
}
