import { MAX_CONSTRAINTS } from '../checks.ts';
import type { Given } from '../query.ts';
import { causeToken, type FeatureTable, goalToken, type Name } from '../storage/feature-table.ts';
import { ABSENT } from '../storage/pair-map.ts';
import type { BodyIndex } from './body-index.ts';

/**
 * A *condition* is something that holds of an input, and a *label* is something that holds of an answer. EVIDENCE
 * keeps a weight for a condition and a label, and an answer's score is the sum over all the pairs that hold.
 */
export type Condition = number;
export type Label = number;

export const ALWAYS = 0;
/** One feature is given. */
const FEATURE = 1;
/** All the causes of a rule are given. */
export const BODY = 2;
/** A constrained goal is given, and has the same value as another name, as in "ante is f1". */
export const RELATION = 3;

const makeCondition = (kind: number, index: number): Condition => (index << 2) | kind;
export const conditionKind = (condition: Condition): number => condition & 3;
export const conditionIndex = (condition: Condition): number => condition >> 2;

const makeRelation = (goal: Name, other: Name): Condition =>
  makeCondition(RELATION, other.id * MAX_CONSTRAINTS + goal.constraint);

export function partsOfRelation(condition: Condition): { constraint: number; nameId: number } {
  return {
    constraint: conditionIndex(condition) % MAX_CONSTRAINTS,
    nameId: Math.floor(conditionIndex(condition) / MAX_CONSTRAINTS),
  };
}

/** Bodies of this many causes or more are one source. */
const LONG_BODY = 4;

/** Conditions with one source share a penalty: the values of a name, and the bodies of a length. */
export function penaltySource(condition: Condition, table: FeatureTable, bodies: BodyIndex): number {
  const [kind, index] = [conditionKind(condition), conditionIndex(condition)];
  if (kind === FEATURE) return makeCondition(kind, table.tokenName(causeToken(index)).id);
  return kind === BODY ? makeCondition(kind, Math.min(LONG_BODY, bodies.causes(index).length)) : condition;
}

/** The answer is this feature. */
export const valueLabel = (feature: number): Label => feature << 1;
/** The answer has the value that this name has in the input. Only constrained goals have these. */
const sameAsLabel = (name: Name): Label => (name.id << 1) | 1;
export const isSameAs = (label: Label): boolean => (label & 1) === 1;
/** The feature number or name id in a label. */
export const labelSubject = (label: Label): number => label >> 1;

export function matchingBodies(table: FeatureTable, bodies: BodyIndex, { names, ids }: Given): number[] {
  const dominant: number[] = [];
  for (let i = 0; i < ids.length; i++) {
    const id = ids[i];
    if (id !== ABSENT && !names[i]?.contingent && table.counts.data[causeToken(id)] > 0) dominant.push(id);
  }
  return bodies.match(dominant);
}

export function listConditions({ features, names, ids }: Given, bodies: readonly number[]): Condition[] {
  const conditions = [makeCondition(ALWAYS, 0)];
  for (let i = 0; i < ids.length; i++) {
    if (ids[i] !== ABSENT) conditions.push(makeCondition(FEATURE, ids[i]));
    const name = names[i];
    if (name === undefined || name.constraint === ABSENT) continue;
    for (let j = 0; j < ids.length; j++) {
      const other = names[j];
      if (other && j !== i && features[j].value === features[i].value) conditions.push(makeRelation(name, other));
    }
  }
  for (const body of bodies) conditions.push(makeCondition(BODY, body));
  return conditions;
}

export interface Candidate {
  readonly value: string;
  readonly labels: readonly Label[];
}

/** With more values than this, a goal whose constraint has lapsed is weighed as any other. */
const MAX_RELATED_VALUES = 32;

/** The values that the input offers a constrained goal, in the order given. Once the constraint has lapsed, all. */
export function offeredValues(table: FeatureTable, goal: Name, { features, names }: Given): string[] {
  if (table.constraintsLapsed) {
    if (goal.values.size > MAX_RELATED_VALUES) return [];
    return [...goal.values].filter(([, id]) => table.counts.data[goalToken(id)] > 0).map(([value]) => value);
  }
  const values: string[] = [];
  for (let i = 0; i < features.length; i++) {
    const { name, value } = features[i];
    const offers = names[i]?.offers ?? table.offeredConstraints(name);
    if ((offers & (1 << goal.constraint)) !== 0 && !values.includes(value)) values.push(value);
  }
  return values;
}

export function constrainedCandidate(goal: Name, value: string, { features, names }: Given): Candidate {
  const id = goal.values.get(value);
  const labels = id === undefined ? [] : [valueLabel(id)];
  for (let i = 0; i < features.length; i++) {
    const name = names[i];
    if (name && features[i].value === value) labels.push(sameAsLabel(name));
  }
  return { value, labels };
}
