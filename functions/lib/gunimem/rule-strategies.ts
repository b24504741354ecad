import { describeRule } from './features.ts';
import type { Gbm } from './gbm.ts';
import type { Finding } from './prediction.ts';
import type { Given } from './query.ts';
import type { RuleBook } from './rule-book.ts';
import { inRuleOrder } from './rule-generator.ts';
import { featureNumber, isGoal, type Name, type Token } from './storage/feature-table.ts';
import { ABSENT } from './storage/pair-map.ts';
import type { Alternative, Evidence, Feature, Rule, Strategy } from './types.ts';

type Values = ReadonlyMap<string, string>;
/** Picks among the rules that apply, which come in rule order. */
type Chooser = (applicable: Iterable<Rule>, given: Values) => Rule | undefined;

const CHOOSERS: Record<Exclude<Strategy, 'EVIDENCE'>, Chooser> = {
  NONE: ([first]) => first,

  /** Passes over a rule whose contingent features the query contradicts, unless that leaves none. */
  FIRST(applicable, given) {
    let first: Rule | undefined;
    for (const rule of applicable) {
      if (!contradicts(given, rule.contingent)) return rule;
      first ??= rule;
    }
    return first;
  },

  SPECIFIC(applicable, given) {
    let best: Rule | undefined;
    let mostMatched = -1;
    for (const rule of applicable) {
      const matched = rule.contingent.filter(({ name, value }) => given.get(name) === value).length;
      if (matched > mostMatched) [best, mostMatched] = [rule, matched];
    }
    return best;
  },
};

export function isRuleStrategy(strategy: string): strategy is keyof typeof CHOOSERS {
  return Object.hasOwn(CHOOSERS, strategy);
}

export function contradicts(given: Values, features: readonly Feature[]): boolean {
  return features.some(({ name, value }) => (given.get(name) ?? value) !== value);
}

export function valuesByName(features: readonly Feature[]): Values {
  return new Map(features.map(({ name, value }) => [name, value]));
}

/** The paper's ways to answer (section 3.2), in which one rule decides. */
export function predictByRule(
  gbm: Gbm,
  book: RuleBook,
  strategy: keyof typeof CHOOSERS,
  ask: readonly Name[],
  given: Given,
): Finding | 'NO_RULE' {
  const values = valuesByName(given.features);
  const concluded = (rule: Rule): Feature[] =>
    ask.flatMap(({ text }) => rule.goals.filter(({ name }) => name === text));
  const answers = (rule: Rule): boolean =>
    (rule.status === 'ACTIVE' || rule.status === 'CONFLICTING') && concluded(rule).length === ask.length;

  const known = new Set(given.ids);
  const fits = (token: Token): boolean =>
    known.has(featureNumber(token)) || (isGoal(token) && !values.has(gbm.features.tokenName(token).text));
  function* applicable(): Generator<Rule> {
    for (const node of inRuleOrder(gbm.tree, (child) => gbm.tree.ownTokens(child).every(fits))) {
      const rule = book.ruleAt(node);
      if (answers(rule)) yield rule;
    }
  }
  const chosen = CHOOSERS[strategy](applicable(), values);
  if (!chosen) return 'NO_RULE';

  const peers = book.peers(chosen).filter((rule) => answers(rule) && !contradicts(values, rule.goals));
  const byAnswer = new Map<string, Rule>();
  for (const rule of [chosen, ...peers]) {
    const key = JSON.stringify(concluded(rule));
    if (!byAnswer.has(key)) byAnswer.set(key, rule);
  }
  const givenGoals = given.features.filter((_, at) => given.names[at]?.goalValues && given.ids[at] !== ABSENT);
  const premises = [
    ...chosen.causes,
    ...givenGoals.filter(({ name }) => chosen.goals.some((goal) => goal.name === name)),
  ];
  const { total, counts } = book.tally(premises, ask);
  const alternatives = Array.from(byAnswer.values(), (rule): Alternative => {
    const answer = concluded(rule);
    const count = counts.get(answer.map((feature) => gbm.features.find(feature)).join()) ?? 0;
    // Laplace's rule of succession: two instances out of two are no certainty.
    const probability = (count + 1) / (total + Math.max(2, byAnswer.size));
    return { answer, probability, score: rule.confidence, evidence: () => [ruleEvidence(gbm, rule, rule.confidence)] };
  });
  return { alternatives: [alternatives[0], ...alternatives.slice(1).sort((a, b) => b.probability - a.probability)] };
}

export function ruleEvidence({ tree, instances }: Gbm, rule: Rule, weight: number): Evidence {
  return {
    kind: 'RULE',
    description: describeRule(rule),
    weight,
    rule,
    features: rule.causes,
    instances: () => instances.toIds(tree.rowsUnder(rule.node.id).sort((a, b) => a - b)),
  };
}
