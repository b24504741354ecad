import { append } from '../core/index.ts';
import type { Clause } from './rule-generator.ts';
import type { FeatureTable, Name, Token } from './storage/feature-table.ts';

/** Two rules with the same causes and different values for one goal. The more confident comes first. */
export interface Clash {
  readonly clauses: readonly [Clause, Clause];
  readonly goal: Name;
}

interface Verdict {
  /** From each useless rule to one that says all that it does. */
  readonly subsumed: ReadonlyMap<Clause, Clause>;
  readonly clashes: readonly Clash[];
}

/** With many values, all pairs would be quadratic, so a rule is paired only with this many of the most confident. */
const LEADERS = 8;

/** Why the rule is ill-formed, or null if it is not. */
export function findFlaw({ goals, causes }: Clause): string | null {
  if (causes.length === 0) return 'It has no cause.';
  return goals.length === 0 ? 'It has no goal.' : null;
}

/** The rule filter (section 3.3), on well-formed rules that have the same causes, most confident first. */
export function filterRules(clauses: readonly Clause[], features: FeatureTable): Verdict {
  const subsumed = findSubsumed(clauses);
  const kept = clauses.filter((clause) => !subsumed.has(clause));
  return { subsumed, clashes: findClashes(kept, features) };
}

function findSubsumed(clauses: readonly Clause[]): Map<Clause, Clause> {
  const subsumed = new Map<Clause, Clause>();
  const keptWith = new Map<Token, Clause[]>();
  const keptCount = (goal: Token): number => keptWith.get(goal)?.length ?? 0;
  for (const clause of clauses.toSorted((a, b) => b.goals.length - a.goals.length)) {
    const rarest = clause.goals.reduce((a, b) => (keptCount(b) < keptCount(a) ? b : a));
    const wider = keptWith.get(rarest)?.find((other) => clause.goals.every((goal) => other.goals.includes(goal)));
    if (wider) subsumed.set(clause, wider);
    else for (const goal of clause.goals) append(keptWith, goal, clause);
  }
  return subsumed;
}

function findClashes(clauses: readonly Clause[], features: FeatureTable): Clash[] {
  const byGoal = new Map<Name, { clause: Clause; value: Token }[]>();
  for (const clause of clauses) {
    for (const value of clause.goals) append(byGoal, features.tokenName(value), { clause, value });
  }
  const clashes: Clash[] = [];
  const paired = new Set<string>();
  for (const [goal, claims] of byGoal) {
    // The first dissenter always leads, so that every rule has a rival among the leaders.
    const dissenter = claims.findIndex(({ value }) => value !== claims[0].value);
    if (dissenter < 0) continue;
    for (const [first, leader] of claims.entries()) {
      if (first >= LEADERS && first !== dissenter) continue;
      for (const [second, other] of claims.entries()) {
        if (other.value === leader.value) continue;
        const pair: Clash['clauses'] = first < second ? [leader.clause, other.clause] : [other.clause, leader.clause];
        const key = `${pair[0].node} ${pair[1].node}`;
        if (!paired.has(key)) clashes.push({ clauses: pair, goal });
        paired.add(key);
      }
    }
  }
  return clashes;
}
