import { groupBy, sum } from '../core/index.ts';
import type { Memory } from '../gunimem/index.ts';
import type { Baseline } from './options.ts';
import { type GroupTally, pairedPValue, wilsonInterval } from './statistics.ts';
import { isRight, type Outcome } from './trial-runner.ts';

const BINS = 10;

export interface BaselineScore {
  readonly baseline: Baseline;
  readonly score: ReturnType<typeof computeScore>;
  /** Of the model's lead over it. */
  readonly pValue: number | null;
}

function share(part: number, whole: number): number | null {
  return whole === 0 ? null : part / whole;
}

function countRight(outcomes: readonly Outcome[]): number {
  return outcomes.filter(isRight).length;
}

function tallyGroups(outcomes: readonly Outcome[]): GroupTally[] {
  const groups = groupBy(outcomes, ({ group, row }) => group || row);
  return Array.from(groups.values(), (members) => ({ tested: members.length, correct: countRight(members) }));
}

/** Of at least one outcome. An abstention counts as wrong in `accuracy`; `coveredAccuracy` is the paper's measure. */
export function computeScore(outcomes: readonly Outcome[]) {
  const tested = outcomes.length;
  const covered = outcomes.filter(({ predicted }) => predicted !== null).length;
  const correct = countRight(outcomes);
  return {
    tested,
    covered,
    correct,
    accuracy: correct / tested,
    coveredAccuracy: share(correct, covered),
    coverage: covered / tested,
    interval: wilsonInterval(tallyGroups(outcomes)),
  };
}

/** The chance of so large a lead if `ours` were no better. Both lists are of the same cases, in the same order. */
export function leadPValue(ours: readonly Outcome[], theirs: readonly Outcome[]): number | null {
  const rivals = tallyGroups(theirs);
  return pairedPValue(tallyGroups(ours).map(({ correct }, index) => correct - rivals[index].correct));
}

export function confusionMatrix(outcomes: readonly Outcome[]) {
  return [...groupBy(outcomes, ({ expected }) => expected)]
    .flatMap(([expected, cases]) =>
      Array.from(
        groupBy(cases, ({ predicted }) => predicted),
        ([predicted, cell]) => ({ expected, predicted, count: cell.length }),
      ),
    )
    .sort((a, b) => b.count - a.count);
}

export function scoreValues(outcomes: readonly Outcome[]) {
  const cases = groupBy(outcomes, ({ expected }) => expected);
  const answers = groupBy(outcomes, ({ predicted }) => predicted);
  return [...new Set([...cases.keys(), ...answers.keys()])]
    .filter((value) => value !== null)
    .map((value) => {
      const having = cases.get(value) ?? [];
      const correct = countRight(having);
      const precision = share(correct, answers.get(value)?.length ?? 0);
      return { value, tested: having.length, precision, recall: share(correct, having.length) };
    })
    .sort((a, b) => b.tested - a.tested);
}

/** Over the outcomes that have a probability. */
export function measureCalibration(outcomes: readonly Outcome[]) {
  const bins = Array.from({ length: BINS }, () => ({ count: 0, claimed: 0, correct: 0 }));
  for (const outcome of outcomes) {
    if (outcome.probability === null) continue;
    const bin = bins[Math.min(BINS - 1, Math.floor(outcome.probability * BINS))];
    bin.count++;
    bin.claimed += outcome.probability;
    bin.correct += Number(isRight(outcome));
  }
  const answers = sum(bins.map(({ count }) => count));
  if (answers === 0) return null;
  return {
    error: sum(bins.map(({ claimed, correct }) => Math.abs(correct - claimed))) / answers,
    bins: bins.map(({ count, claimed, correct }, index) => ({
      from: index / BINS,
      to: (index + 1) / BINS,
      count,
      probability: share(claimed, count),
      accuracy: share(correct, count),
    })),
  };
}

/** The two columns of the paper's Table 3 that describe a memory. */
export function countRules(memory: Memory): { rules: number; conflictsLeft: number } {
  return {
    rules: memory.rules().filter(({ status }) => status === 'ACTIVE' || status === 'CONFLICTING').length,
    conflictsLeft: memory.conflicts().filter(({ resolution }) => resolution === 'UNRESOLVED').length,
  };
}
