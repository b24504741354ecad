import { groupBy, seededRandom, shuffled } from '../core/index.ts';
import type { Instance } from '../gunimem/index.ts';

/** An instance's place in the data. */
export type Row = number;

/** The rows of instances that must not be parted between learning and testing. */
export type Group = readonly Row[];

/** Rows to learn, and then rows to test. */
export interface Round {
  readonly train: readonly Row[];
  readonly test: readonly Row[];
}

/** What one learner goes through, starting empty. Every protocol is a list of trials. */
export type Trial = readonly Round[];

/** In order of first appearance. An instance without a group is a group of its own. */
export function groupRows(instances: readonly Instance[]): Group[] {
  return [...groupBy(rowsBelow(instances.length), (row) => instances[row].group || row).values()];
}

export function rowsBelow(count: number): Row[] {
  return Array.from({ length: count }, (_, row) => row);
}

export function inSeededOrder<Item>(items: readonly Item[], seed: number): Item[] {
  return shuffled(items, seededRandom(seed));
}

/** Tests `test` after learning the other rows below `size`. Both keep the order of the data. */
export function holdOut(size: number, test: readonly Row[]): Round {
  const tested = new Set(test);
  return { train: rowsBelow(size).filter((row) => !tested.has(row)), test: test.toSorted((a, b) => a - b) };
}

/** Deals groups at random, largest first, each to the fold that has the fewest rows. */
function dealFolds(groups: readonly Group[], count: number, seed: number): Row[][] {
  const folds = Array.from({ length: count }, (): Row[] => []);
  for (const group of inSeededOrder(groups, seed).sort((a, b) => b.length - a.length)) {
    const smallest = folds.reduce((best, fold) => (fold.length < best.length ? fold : best));
    for (const row of group) smallest.push(row);
  }
  return folds;
}

export function crossValidation(size: number, groups: readonly Group[], folds: number, seed: number): Round[] {
  return dealFolds(groups, folds, seed).map((test) => holdOut(size, test));
}

/** Random groups that hold about `fraction` of the rows: at least one group, and never all. */
export function drawGroups(groups: readonly Group[], fraction: number, seed: number): Row[] {
  const wanted = Math.max(1, Math.round(fraction * groups.reduce((sum, group) => sum + group.length, 0)));
  const drawn: Row[] = [];
  for (const group of inSeededOrder(groups, seed).slice(1)) {
    if (drawn.length >= wanted) break;
    for (const row of group) drawn.push(row);
  }
  return drawn;
}

export function learnedIn(trial: Trial): number {
  return trial.reduce((count, { train }) => count + train.length, 0);
}

/** A group is tested whole before any of it is learned. */
export function testThenTrain(groups: readonly Group[]): Trial {
  return [...groups, []].map((test, index) => ({ train: groups[index - 1] ?? [], test }));
}
