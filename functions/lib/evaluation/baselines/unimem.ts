import type { Feature, Instance, Query } from '../../gunimem/index.ts';
import { type Answer, answerEach, type Learner } from '../learner.ts';

/** UNIMEM leaves these to its user. */
const PARAMETERS = {
  /** A generalization has at least this many features. */
  minFeatures: 2,
  /** Two instances are generalized when they share this much of what the newer one has left. */
  minOverlap: 0.4,
  /** An instance belongs to a generalization when it has this much of its features. */
  minFit: 2 / 3,
  confirmed: 1,
  contradicted: -2,
  /** A feature whose confidence falls to this is deleted. */
  deleteAt: -3,
  /** A feature whose confidence rises to this is permanent. */
  permanentAt: 10,
  /** A node keeps this many children and instances, the latest, which bounds the time to learn one more. */
  capacity: 128,
};

/** Features are interned, so that sets of them compare by identity. */
type Features = ReadonlySet<Feature>;

interface Generalization {
  readonly confidence: Map<Feature, number>;
  readonly children: Generalization[];
  /** What each stored instance has beyond the path to here. */
  readonly instances: (readonly Feature[])[];
}

/**
 * Plain UNIMEM, which G-UNIMEM modifies (section 3). It does not tell goals from causes, and it deletes a feature that
 * instances keep contradicting where G-UNIMEM splits the node. That is how it comes to blame the drinker's water.
 */
export class Unimem implements Learner {
  private readonly root: Generalization = newGeneralization([]);
  private readonly interned = new Map<string, Map<string, Feature>>();

  learn({ goals, causes }: Instance): void {
    const left = new Set([...goals, ...causes].map((feature) => this.intern(feature)));
    let node = this.root;
    for (let child = bestChild(node, left); child; child = bestChild(node, left)) {
      reassess(child, left);
      node.children.splice(node.children.indexOf(child), 1);
      if (child.confidence.size < PARAMETERS.minFeatures) continue;
      node.children.push(child);
      for (const feature of child.confidence.keys()) left.delete(feature);
      node = child;
    }
    generalizeOrStore(node, left);
  }

  /** The deepest generalization that the query belongs to and that has the goal, or else the most similar instance. */
  predict(query: Query): Answer {
    const known = query.given.flatMap(({ name, value }) => this.interned.get(name)?.get(value) ?? []);
    return answerEach(query, (goal) => {
      const isGoal = ({ name }: Feature): boolean => name === goal;
      const left = new Set(known);
      let answer: Feature | undefined;
      let node = this.root;
      for (let child = bestChild(node, left, goal); child; child = bestChild(node, left, goal)) {
        answer = [...child.confidence.keys()].find(isGoal) ?? answer;
        for (const feature of child.confidence.keys()) left.delete(feature);
        node = child;
      }
      const precedents = node.instances.filter((features) => features.some(isGoal));
      return (answer ?? mostSimilar(precedents, left)?.find(isGoal))?.value;
    });
  }

  /** The features on the path to each generalization. */
  generalizations(): Feature[][] {
    const under = (node: Generalization, above: readonly Feature[]): Feature[][] =>
      node.children.flatMap((child) => {
        const path = [...above, ...child.confidence.keys()];
        return [path, ...under(child, path)];
      });
    return under(this.root, []);
  }

  private intern({ name, value }: Feature): Feature {
    const values = this.interned.get(name) ?? new Map<string, Feature>();
    const feature = values.get(value) ?? { name, value };
    this.interned.set(name, values.set(value, feature));
    return feature;
  }
}

function newGeneralization(features: readonly Feature[]): Generalization {
  return { confidence: new Map(features.map((feature) => [feature, 0])), children: [], instances: [] };
}

/** The one with the highest score above 0; the latest of equals. */
function best<Item>(items: readonly Item[], computeScore: (item: Item) => number): Item | undefined {
  let found: Item | undefined;
  let highest = Number.MIN_VALUE;
  for (const item of items) {
    const score = computeScore(item);
    if (score >= highest) [found, highest] = [item, score];
  }
  return found;
}

/** A goal that is asked counts neither for nor against a child. */
function bestChild(node: Generalization, features: Features, asked?: string): Generalization | undefined {
  return best(node.children, ({ confidence }) => {
    let [matched, missed] = [0, 0];
    for (const feature of confidence.keys()) {
      if (features.has(feature)) matched++;
      else if (feature.name !== asked) missed++;
    }
    return matched / (matched + missed) >= PARAMETERS.minFit ? matched - missed : 0;
  });
}

function mostSimilar(instances: readonly (readonly Feature[])[], features: Features): readonly Feature[] | undefined {
  return best(instances, (stored) => stored.reduce((shared, feature) => shared + Number(features.has(feature)), 0));
}

function reassess({ confidence }: Generalization, features: Features): void {
  for (const [feature, before] of confidence) {
    if (before >= PARAMETERS.permanentAt) continue;
    const after = before + (features.has(feature) ? PARAMETERS.confirmed : PARAMETERS.contradicted);
    if (after <= PARAMETERS.deleteAt) confidence.delete(feature);
    else confidence.set(feature, after);
  }
}

function generalizeOrStore(node: Generalization, features: Features): void {
  const similar = mostSimilar(node.instances, features) ?? [];
  const shared = similar.filter((feature) => features.has(feature));
  if (shared.length < Math.max(PARAMETERS.minFeatures, PARAMETERS.minOverlap * features.size)) {
    keep(node.instances, [...features]);
    return;
  }
  const child = newGeneralization(shared);
  const unshared = (all: Iterable<Feature>): Feature[] => [...all].filter((feature) => !child.confidence.has(feature));
  child.instances.push(unshared(similar), unshared(features));
  node.instances.splice(node.instances.indexOf(similar), 1);
  keep(node.children, child);
}

function keep<Item>(items: Item[], item: Item): void {
  if (items.push(item) > PARAMETERS.capacity) items.shift();
}
