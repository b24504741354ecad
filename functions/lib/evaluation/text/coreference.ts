// The metrics of the CoNLL-2012 shared task. Mentions that only one side has are kept as they are.
import { munkres } from 'munkres';
import { mean, sum } from '../../core/index.ts';

/** Each chain is the numbers of its mentions. */
type Chains = readonly (readonly number[])[];

interface ChainPair {
  readonly key: Chains;
  readonly response: Chains;
}

/** The recall of `found` against `wanted`, as a fraction. With the two swapped, it is the precision. */
type Metric = (wanted: Chains, found: Chains) => [numerator: number, denominator: number];

/** Vilain and others: the links that a chain keeps when the other side's chains divide it. */
const muc: Metric = (wanted, found) => [
  sum(countShared(wanted, found).flatMap((row) => row.map((shared) => Math.max(0, shared - 1)))),
  sum(wanted.map(({ length }) => length - 1)),
];

/** Bagga and Baldwin: for each mention, the share of its chain that the other side puts with it. */
const bCubed: Metric = (wanted, found) => [
  sum(countShared(wanted, found).map((row, index) => sum(row.map((shared) => shared ** 2)) / wanted[index].length)),
  sum(wanted.map(({ length }) => length)),
];

/** Luo: the likeness of chains under the best pairing of one side's with the other's. */
const ceafE: Metric = (wanted, found) => {
  const likeness = countShared(wanted, found).map((row, index) =>
    row.map((shared, other) => (2 * shared) / (wanted[index].length + found[other].length)),
  );
  const pairs = munkres(likeness.map((row) => row.map((value) => 1 - value)));
  return [sum(pairs.map(([index, other]) => likeness[index][other])), wanted.length];
};

/** Adds up the counts of all documents before dividing, as the task's scorer does. */
export function scoreCoreference(documents: readonly ChainPair[]) {
  const divide = (fractions: readonly [number, number][]): number =>
    sum(fractions.map(([numerator]) => numerator)) / sum(fractions.map(([, denominator]) => denominator)) || 0;
  const score = (metric: Metric) => {
    const recall = divide(documents.map(({ key, response }) => metric(key, response)));
    const precision = divide(documents.map(({ key, response }) => metric(response, key)));
    return { precision, recall, f1: (2 * precision * recall) / (precision + recall) || 0 };
  };
  const scores = { muc: score(muc), bCubed: score(bCubed), ceafE: score(ceafE) };
  return { ...scores, average: mean(Object.values(scores).map(({ f1 }) => f1)) };
}

/** How many mentions each chain of one side has in common with each of the other's. */
function countShared(wanted: Chains, found: Chains): number[][] {
  const sets = found.map((chain) => new Set(chain));
  return wanted.map((chain) => sets.map((set) => chain.filter((mention) => set.has(mention)).length));
}
