import type { Constraint, Feature, Instance, Query } from '../../gunimem/index.ts';
import { type Answer, answerEach, type Learner } from '../learner.ts';
import { valueIn } from '../trial-runner.ts';

interface Count {
  readonly value: string;
  readonly count: number;
}

/** Answers the commonest value. A tie goes to the value that reached the count first. */
export class Majority implements Learner {
  private readonly counts = new Map<string, Map<string, number>>();
  private readonly leaders = new Map<string, Count>();

  learn({ goals }: Instance): void {
    for (const { name, value } of goals) {
      const counts = this.counts.get(name) ?? new Map<string, number>();
      const count = (counts.get(value) ?? 0) + 1;
      this.counts.set(name, counts.set(value, count));
      if (count > (this.leaders.get(name)?.count ?? 0)) this.leaders.set(name, { value, count });
    }
  }

  predict(query: Query): Answer {
    return answerEach(query, (goal) => this.leaders.get(goal)?.value);
  }
}

/** The values that a constraint offers for `goal`, in order of mention: those of `f1`, `f2`, ... for `ante`. */
export function candidatesFor(goal: string, given: readonly Feature[], constraints: readonly Constraint[]): string[] {
  const prefix = constraints.find((constraint) => constraint.goal === goal)?.causePrefix;
  if (prefix === undefined) return [];
  const position = ({ name }: Feature): string => name.slice(prefix.length);
  return given
    .filter((feature) => feature.name.startsWith(prefix) && /^\d+$/.test(position(feature)))
    .sort((a, b) => Number(position(a)) - Number(position(b)))
    .map(({ value }) => value);
}

/** Answers the first argument of the clause before, whatever it has been taught. */
export class FirstArgument implements Learner {
  constructor(private readonly constraints: readonly Constraint[]) {}

  learn(): void {}

  predict(query: Query): Answer {
    return answerEach(query, (goal) => candidatesFor(goal, query.given, this.constraints).at(0));
  }
}

/** The paper's one semantic feature: whether the referent is human. */
const HUMANNESS = 'h';

/**
 * The history list (section 2.1): the candidates, latest first, searched for those that fit the anaphor. Instances name
 * roles and not words, so a role fits if it has been the answer in training, for the same humanness when that is given.
 */
export class HistoryList implements Learner {
  private readonly fitting = new Set<string>();

  constructor(
    private readonly match: 'first' | 'last',
    private readonly constraints: readonly Constraint[],
  ) {}

  learn({ goals, causes }: Instance): void {
    for (const { name, value } of goals) {
      this.fitting.add(toKey(name, value, undefined)).add(toKey(name, value, valueIn(causes, HUMANNESS)));
    }
  }

  predict(query: Query): Answer {
    const humanness = valueIn(query.given, HUMANNESS);
    return answerEach(query, (goal) => {
      const history = candidatesFor(goal, query.given, this.constraints).reverse();
      const matches = history.filter((value) => this.fitting.has(toKey(goal, value, humanness)));
      return matches.at(this.match === 'first' ? 0 : -1);
    });
  }
}

function toKey(goal: string, value: string, humanness: string | undefined): string {
  return JSON.stringify([goal, value, humanness]);
}
