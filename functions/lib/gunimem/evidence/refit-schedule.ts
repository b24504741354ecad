import type { Gbm } from '../gbm.ts';
import { isGoal } from '../storage/feature-table.ts';
import { TUNING } from './tuning.ts';

const LEAST_STEP = 8;

/**
 * Says when to learn the weights afresh in random order. Learning one instance at a time suits data in no particular
 * order; on a sorted table it slights the last classes, and takes each new class for a sign of overfitting. The
 * schedule depends on the instances alone, so batches, saving and loading change nothing.
 */
export class RefitSchedule {
  private countedRows = 0;
  private pairs = 0;
  private checkpoint = 0;

  constructor(private readonly gbm: Gbm) {}

  /** Whether the memory is still small enough to refit within a request. */
  isAffordable(): boolean {
    const { instances } = this.gbm;
    for (; this.countedRows < instances.size && this.pairs <= TUNING.refit.pairs; this.countedRows++) {
      const tokens = instances.ownTokens(this.countedRows);
      for (let at = 0; at < tokens.length && isGoal(tokens[at]); at++) this.pairs += tokens.length;
    }
    return this.pairs <= TUNING.refit.pairs;
  }

  isDue(): boolean {
    if (!this.isAffordable()) return false;
    const { size } = this.gbm.instances;
    while (this.checkpoint < size)
      this.checkpoint += Math.max(LEAST_STEP, Math.floor(TUNING.refit.growth * this.checkpoint));
    return this.checkpoint === size && this.hasDrifted();
  }

  private hasDrifted(): boolean {
    const { instances, features } = this.gbm;
    const { size } = instances;
    const latest = size >> 2;
    const counts = new Int32Array(features.counts.length);
    for (const token of instances.tokens.view(instances.starts.data[size - latest])) counts[token]++;
    return counts.some((count, token) => {
      const share = features.counts.data[token] / size;
      const variance = latest * share * (1 - share) * (1 - latest / size);
      return (count - latest * share) ** 2 > TUNING.refit.deviations ** 2 * variance;
    });
  }
}
