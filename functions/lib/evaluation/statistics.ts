import tCdf from '@stdlib/stats-base-dists-t-cdf';
import tQuantile from '@stdlib/stats-base-dists-t-quantile';
import { mean, sum } from '../core/index.ts';

const SIGNIFICANCE = 0.05;
/** The normal distribution's 97.5th percentile. */
const Z = 1.959963984540054;
/** A difference or a standard error below this is rounding. */
const NEGLIGIBLE = 1e-12;

/** How one group of cases fared. */
export interface GroupTally {
  readonly tested: number;
  readonly correct: number;
}

function squaredDeviations(values: readonly number[]): number {
  const centre = mean(values);
  return sum(values.map((value) => (value - centre) ** 2));
}

/** Wilson's 95% interval, for as many independent cases as the groups are worth (Kish's design effect). */
export function wilsonInterval(groups: readonly GroupTally[]): { low: number; high: number } {
  const cases = sum(groups.map(({ tested }) => tested));
  const share = sum(groups.map(({ correct }) => correct)) / cases;
  const variance = share * (1 - share);
  // When all are right or all are wrong nothing shows how alike a group's cases are, so the worst is assumed.
  const spread = groups.map(({ tested, correct }) =>
    variance === 0 ? tested ** 2 : (correct - share * tested) ** 2 / variance,
  );
  const worth = cases / Math.max(1, sum(spread) / cases);
  const scale = 1 + Z ** 2 / worth;
  const centre = (share + Z ** 2 / (2 * worth)) / scale;
  const margin = (Z * Math.sqrt(variance / worth + Z ** 2 / (4 * worth ** 2))) / scale;
  return { low: share === 0 ? 0 : centre - margin, high: share === 1 ? 1 : centre + margin };
}

function tStatistic(difference: number, standardError: number): number {
  if (Math.abs(difference) < NEGLIGIBLE) return 0;
  return difference / (standardError < NEGLIGIBLE ? 0 : standardError);
}

function upperTail(t: number, degreesOfFreedom: number): number {
  if (!Number.isFinite(t)) return t > 0 ? 0 : 1;
  return tCdf(-t, degreesOfFreedom);
}

export type TTest = ReturnType<typeof twoSampleTest>;

/** The paper's test (section 5): one-sided, two samples, pooled variance. `t` is null where it would be infinite. */
export function twoSampleTest(withFeatures: readonly number[], without: readonly number[]) {
  const degreesOfFreedom = withFeatures.length + without.length - 2;
  const variance = (squaredDeviations(withFeatures) + squaredDeviations(without)) / degreesOfFreedom;
  const standardError = Math.sqrt(variance * (1 / withFeatures.length + 1 / without.length));
  const t = tStatistic(mean(withFeatures) - mean(without), standardError);
  const criticalValue = tQuantile(1 - SIGNIFICANCE, degreesOfFreedom);
  return {
    accuracyWith: mean(withFeatures),
    accuracyWithout: mean(without),
    t: Number.isFinite(t) ? t : null,
    degreesOfFreedom,
    criticalValue,
    pValue: upperTail(t, degreesOfFreedom),
    significant: t > criticalValue,
  };
}

/** The one-sided p-value of the differences' mean being above 0; null for fewer than two. */
export function pairedPValue(differences: readonly number[]): number | null {
  const { length } = differences;
  if (length < 2) return null;
  const standardError = Math.sqrt(squaredDeviations(differences) / (length - 1) / length);
  return upperTail(tStatistic(mean(differences), standardError), length - 1);
}
