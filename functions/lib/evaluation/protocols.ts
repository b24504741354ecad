import { badInput, checkLimit, quote } from '../core/index.ts';
import type { Instance, Settings, Strategy } from '../gunimem/index.ts';
import { type Baseline, EVALUATION_LIMITS, type EvaluationOptions, type Protocol } from './options.ts';
import { type QueryOptions, valueIn } from './trial-runner.ts';
import {
  crossValidation,
  drawGroups,
  type Group,
  groupRows,
  holdOut,
  inSeededOrder,
  type Round,
  rowsBelow,
  type Trial,
  testThenTrain,
} from './trials.ts';

const DEFAULT_FOLDS = 5;
const DEFAULT_FRACTION = 0.2;

/** The instances to evaluate on. Held-out ones take the rows after the model's own. */
export interface Data {
  readonly own: readonly Instance[];
  /** How many of `own` are from a repeated import. */
  readonly copies: number;
  readonly heldOut: readonly Instance[];
  /** By row: what names an instance in a miss. */
  readonly ids: readonly number[];
  readonly goal: string;
  readonly seed: number;
}

/** A protocol applied to some data. */
export interface Design {
  readonly description: string;
  readonly trials: readonly Trial[];
  /** The same trials with at most `size` instances to learn. A larger size keeps those of a smaller one. */
  cutTo(size: number): Trial[];
}

export const PROTOCOLS: Readonly<Record<Protocol, (data: Data, options: EvaluationOptions) => Design>> = {
  CROSS_VALIDATION(data, { folds = DEFAULT_FOLDS }) {
    const field = ['folds'];
    if (!Number.isInteger(folds) || folds < 2) throw badInput(`"folds" is ${folds}. Use 2 or more.`, { field });
    checkLimit('folds', folds, EVALUATION_LIMITS.folds, { field });
    const groups = testableGroups(data, folds, `${folds} folds`, field);
    const description = `${folds}-fold cross-validation with seed ${data.seed}: each instance is tested by a memory that has not learned it or its group.`;
    return sampled(description, crossValidation(data.own.length, groups, folds, data.seed), data.seed);
  },

  HELD_OUT(data, { heldOut = { fraction: DEFAULT_FRACTION } }) {
    const { own, seed } = data;
    const round = 'fraction' in heldOut ? drawnRound(data, heldOut.fraction) : givenRound(data);
    const source =
      round.train.length < own.length ? `the model's other instances, drawn with seed ${seed}` : 'the model';
    return sampled(
      `A held-out set of ${round.test.length}, tested after learning ${round.train.length} from ${source}.`,
      [round],
      seed,
    );
  },

  TEST_THEN_TRAIN(data) {
    testableGroups(data, 2, 'test-then-train', ['model']);
    const groups = groupRows(data.own);
    const firstTested = groups.findIndex((group) => hasGoal(data, group));
    return {
      description:
        'Test-then-train: in order, each instance or group is tested and then learned, from an empty memory.',
      trials: [testThenTrain(groups)],
      cutTo(size) {
        let rows = 0;
        const last = groups.findIndex((group) => {
          rows += group.length;
          return rows >= size;
        });
        return [testThenTrain(groups.slice(0, Math.max(last, firstTested) + 1))];
      },
    };
  },

  TRAINING_DATA({ own }) {
    const all = rowsBelow(own.length);
    return {
      description: "The paper's protocol: tested on the training data, which overstates the accuracy on new cases.",
      trials: [[{ train: all, test: all }]],
      cutTo: (size) => [[{ train: all.slice(0, size), test: all }]],
    };
  },
};

function hasGoal({ own, goal }: Data, group: Group): boolean {
  return group.some((row) => valueIn(own[row].goals, goal) !== undefined);
}

/** The model's groups that have something to test, of which `purpose` needs at least `needed`. */
export function testableGroups(data: Data, needed: number, purpose: string, field: readonly string[]): Group[] {
  const groups = groupRows(data.own).filter((group) => hasGoal(data, group));
  if (groups.length >= needed) return groups;
  const grouped = groups.some((group) => group.length > 1);
  const found = `${groups.length} ${groups.length === 1 ? 'has' : 'have'} the goal ${quote(data.goal)}`;
  const message = `Too few ${grouped ? 'groups of ' : ''}instances for ${purpose}: ${found}, and at least ${needed} must.`;
  throw badInput(message, { field });
}

function drawnRound(data: Data, fraction: number): Round {
  const field = ['heldOut', 'fraction'];
  if (!(fraction > 0 && fraction < 1)) {
    throw badInput(`The fraction to hold out must be above 0 and below 1, not ${fraction}.`, { field });
  }
  const groups = testableGroups(data, 2, 'holding some out', field);
  return holdOut(data.own.length, drawGroups(groups, fraction, data.seed));
}

function givenRound({ own, heldOut, goal }: Data): Round {
  if (!heldOut.some(({ goals }) => valueIn(goals, goal) !== undefined)) {
    throw badInput(`No held-out instance has the goal ${quote(goal)}, so there is nothing to test.`, {
      field: ['heldOut'],
    });
  }
  return { train: rowsBelow(own.length), test: heldOut.map((_, index) => own.length + index) };
}

/** Data is often sorted, so a smaller training set is a random sample, still learned in the order of the data. */
function sampled(description: string, rounds: readonly Round[], seed: number): Design {
  return {
    description,
    trials: rounds.map((round) => [round]),
    cutTo: (size) =>
      rounds.map(({ train, test }) => {
        const sample = inSeededOrder(train, seed).slice(0, size);
        return [{ train: sample.sort((a, b) => a - b), test }];
      }),
  };
}

/** What is compared in every part of an evaluation. */
export interface Comparison {
  readonly settings: Settings;
  /** What a fresh memory is given, so that it treats the data as the model does. */
  readonly chosen: Partial<Settings>;
  readonly manner: QueryOptions & { readonly strategy: Strategy };
  readonly baselines: readonly Baseline[];
}

export interface Effort {
  /** About how many times a memory will learn or be tested on an instance. */
  readonly steps: number;
  /** How many of those are learning, which is most of the work. */
  readonly lessons: number;
}
