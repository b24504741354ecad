import { compareFeatures } from './features.ts';
import type { Gbm } from './gbm.ts';
import type { Token } from './storage/feature-table.ts';
import type { Conflict } from './types.ts';

/** A contingent cause that speaks for one of two conflicting rules. */
export interface Difference {
  readonly token: Token;
  readonly favours: 0 | 1;
  readonly counts: readonly [number, number];
  /** Its share of the favoured rule's instances, less its share of the other's: 1 when it is exclusive. */
  readonly gap: number;
}

interface Separation {
  readonly resolution: Conflict['resolution'];
  readonly differences: readonly Difference[];
}

interface Tally {
  readonly counts: Map<Token, number>;
  /** How many instances the memory had when it was counted. */
  size: number;
  /** The commonest tokens. */
  common: Token[];
}

/** Many features can tie, above all between thin rules, and a rule with all of them would fit nothing else. */
const MAX_PARTIAL_SEPARATORS = 3;
/** An instance has at most this many features, so none that all of a rule's instances have is passed over. */
const CANDIDATES = 256;

/** The feature selector (section 3.4). */
export class FeatureSelector {
  private readonly tallies = new Map<number, Tally>();

  constructor(private readonly gbm: Gbm) {}

  /** For each of two nodes, the contingent causes that best tell its instances from the other's. */
  separate(first: number, second: number): Separation {
    const differences = [...this.bestFor(0, first, second), ...this.bestFor(1, second, first)];
    if (differences.length === 0) return { resolution: 'UNRESOLVED', differences };
    return { resolution: differences.some(({ gap }) => gap === 1) ? 'EXCLUSIVE' : 'PARTIAL', differences };
  }

  private bestFor(favours: 0 | 1, node: number, rival: number): Difference[] {
    const [mine, theirs] = [this.tally(node), this.tally(rival)];
    const [size, rivalSize] = [this.gbm.tree.confidence(node), this.gbm.tree.confidence(rival)];
    let best: Difference[] = [];
    for (const token of mine.common) {
      const [here, there] = [mine.counts.get(token) ?? 0, theirs.counts.get(token) ?? 0];
      const gap = (here * rivalSize - there * size) / (size * rivalSize);
      // A feature separates only if it decides: the rule has more of the instances with it, and the rival of the rest.
      const decides = here > there && rivalSize - there > size - here;
      if (!decides || gap < best[0]?.gap) continue;
      if (gap > best[0]?.gap) best = [];
      best.push({ token, favours, counts: favours === 0 ? [here, there] : [there, here], gap });
    }
    return best[0]?.gap === 1 ? best : best.slice(0, MAX_PARTIAL_SEPARATORS);
  }

  /** Instances never leave a subtree, so an old tally needs only the instances learned since. */
  private tally(node: number): Tally {
    const { tree, instances, features } = this.gbm;
    let tally = this.tallies.get(node);
    if (tally?.size === instances.size) return tally;
    let rows: number[] = [];
    if (tally && instances.size - tally.size < tree.confidence(node)) {
      for (let row = tally.size; row < instances.size; row++) if (tree.isUnder(row, node)) rows.push(row);
    } else {
      tally = { counts: new Map(), size: 0, common: [] };
      this.tallies.set(node, tally);
      rows = tree.rowsUnder(node);
    }
    const { counts } = tally;
    // Counts only rise, so the commonest now were the commonest before or have just risen.
    const contenders = new Set(tally.common);
    for (const row of rows) {
      for (const token of instances.ownTokens(row)) {
        if (features.isShaping(token)) continue;
        counts.set(token, (counts.get(token) ?? 0) + 1);
        contenders.add(token);
      }
    }
    const byCount = (a: Token, b: Token): number =>
      (counts.get(b) ?? 0) - (counts.get(a) ?? 0) || compareFeatures(features.feature(a), features.feature(b));
    if (rows.length > 0) tally.common = [...contenders].sort(byCount).slice(0, CANDIDATES);
    tally.size = instances.size;
    return tally;
  }
}
