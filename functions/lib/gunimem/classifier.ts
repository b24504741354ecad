import type { Gbm } from './gbm.ts';
import { isGoal, type Token } from './storage/feature-table.ts';
import { Marks } from './storage/int-list.ts';
import { ABSENT, PairMap } from './storage/pair-map.ts';
import { ROOT, type Step } from './storage/tree.ts';

interface Overlap {
  readonly shared: Token[];
  readonly mine: Token[];
  readonly theirs: Token[];
}

/** The index holds children as their own numbers, and stored rows as numbers below ABSENT. This maps both ways. */
const flipRow = (row: number): number => -2 - row;

/**
 * The classifier (section 3.1 and Appendix A).
 *
 * Call the *keys* of a set of features its first-tier features, or all of them if it has none. After Adjust, two sets
 * overlap exactly when they have a key in common. No two children or stored instances of a node do, or the later one
 * would have joined the earlier. So one look-up for each key replaces offering an instance to each of them in turn.
 */
export class Classifier {
  private readonly goalsFirst: boolean;
  /** From a node and a key to the child or stored row that has it. */
  private readonly index = new PairMap();
  /** The nodes that are in the index. After a load, a node joins when learning first reaches it. */
  private readonly indexed = new Marks();
  private readonly marks = new Marks();

  constructor(private readonly gbm: Gbm) {
    this.goalsFirst = gbm.settings.hierarchy === 'GOAL_CAUSE';
  }

  /** Places the newest row in the hierarchy. */
  classify(row: number): void {
    const { tree, instances } = this.gbm;
    tree.store(this.descend(row, instances.shapingTokens(row)));
  }

  private descend(row: number, features: Token[]): Step {
    const { tree } = this.gbm;
    let node = ROOT;
    let unaccounted = features;
    for (;;) {
      this.ensureIndexed(node);
      const { child, stored } = this.firstOverlapping(node, unaccounted);
      if (child === ABSENT && stored === ABSENT) {
        this.register(node, unaccounted, flipRow(row));
        return { action: 'STORED', node, newNode: ROOT };
      }
      const held = child === ABSENT ? this.remainder(stored, tree.pathTokens(node)) : tree.ownTokens(child);
      const { shared, mine, theirs } = this.adjustedOverlap(unaccounted, held);
      if (child !== ABSENT && theirs.length === 0) {
        node = child;
        unaccounted = mine;
        continue;
      }
      const newNode = child === ABSENT ? tree.generalize(stored, shared) : tree.split(child, shared, theirs);
      this.register(node, held, ABSENT);
      this.register(node, shared, newNode);
      return child === ABSENT ? { action: 'GENERALIZED', node, newNode } : { action: 'SPLIT', node: child, newNode };
    }
  }

  /** The oldest child and the oldest stored row that overlap these features. */
  private firstOverlapping(node: number, features: Token[]): { child: number; stored: number } {
    const { tree } = this.gbm;
    let child = ABSENT;
    let stored = ABSENT;
    for (const key of this.indexKeys(features)) {
      const found = this.index.get(node, key);
      if (found > ABSENT && (child === ABSENT || tree.rank(found) < tree.rank(child))) child = found;
      if (found < ABSENT && (stored === ABSENT || flipRow(found) < stored)) stored = flipRow(found);
    }
    return { child, stored };
  }

  /** Adjust: the second tier is shared only once the first tiers are the same, which upholds Definition 1. */
  private adjustedOverlap(features: Token[], held: Token[]): Overlap {
    const { marks } = this;
    marks.reset(features);
    let shared = held.filter((token) => marks.has(token));
    const firstTier = shared.filter(this.isFirstTier);
    const hasMore = (tokens: Token[]): boolean => tokens.filter(this.isFirstTier).length > firstTier.length;
    if (hasMore(features) || hasMore(held)) shared = firstTier;
    marks.reset(shared);
    const isLeft = (token: Token): boolean => !marks.has(token);
    return { shared, mine: features.filter(isLeft), theirs: held.filter(isLeft) };
  }

  private readonly isFirstTier = (token: Token): boolean => isGoal(token) === this.goalsFirst;

  private indexKeys(features: Token[]): Token[] {
    const firstTier = features.filter(this.isFirstTier);
    return firstTier.length > 0 ? firstTier : features;
  }

  private remainder(row: number, path: Token[]): Token[] {
    this.marks.reset(path);
    return this.gbm.instances.shapingTokens(row).filter((token) => !this.marks.has(token));
  }

  private register(node: number, features: Token[], entry: number): void {
    for (const key of this.indexKeys(features)) this.index.set(node, key, entry);
  }

  private ensureIndexed(node: number): void {
    if (this.indexed.has(node)) return;
    const { tree } = this.gbm;
    const path = tree.pathTokens(node);
    for (const child of tree.children(node)) this.register(node, tree.ownTokens(child), child);
    for (const row of tree.rowsAt(node)) this.register(node, this.remainder(row, path), flipRow(row));
    this.indexed.add(node);
  }
}
