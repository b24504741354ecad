import { describeFeatures, describeRule } from '../features.ts';
import type { Gbm } from '../gbm.ts';
import type { Given } from '../query.ts';
import type { RuleBook } from '../rule-book.ts';
import { contradicts, ruleEvidence, valuesByName } from '../rule-strategies.ts';
import { causeToken, inEitherRole, isGoal, type Name, type Token } from '../storage/feature-table.ts';
import { ABSENT } from '../storage/pair-map.ts';
import type { Evidence, Feature, Rule } from '../types.ts';
import type { BodyIndex } from './body-index.ts';
import {
  ALWAYS,
  BODY,
  type Condition,
  conditionIndex,
  conditionKind,
  isSameAs,
  type Label,
  labelSubject,
  partsOfRelation,
  RELATION,
} from './conditions.ts';
import type { Weighing } from './weighing.ts';

/** One of a weighing's candidates. */
export interface Choice {
  readonly weighing: Weighing;
  readonly index: number;
}

/** One addend of a score, with the names whose values bring it into play. */
type Term = { readonly weight: number; readonly names: readonly string[] } & (
  | { readonly kind: 'features'; readonly ids: readonly number[] }
  | { readonly kind: 'relation'; readonly description: string; readonly features: Feature[]; readonly goal: Name }
);

/** A rule with less weight than this is not worth a line of its own. */
const NEGLIGIBLE = 0.005;

const total = (terms: readonly Term[]): number => terms.reduce((sum, { weight }) => sum + weight, 0);

/**
 * Turns the weights behind an answer into evidence that a person can read. The weight of a rule's body is only a
 * correction to those of its single causes, and can have either sign. So a rule is shown with every weight that its
 * causes bring into play, and a body that no shown rule covers is shared equally among its causes.
 */
export class Explainer {
  constructor(
    private readonly gbm: Gbm,
    private readonly bodies: BodyIndex,
    private readonly book: RuleBook,
  ) {}

  explain(choices: readonly Choice[]): Evidence[] {
    const whole = choices.map(chosenFeature);
    const evidence = choices.flatMap((choice, turn) => {
      const answer = whole[turn];
      const { prior, terms } = this.listTerms(choice);
      const { shown, left } = this.creditRules(terms, choice.weighing, answer, whole);
      const base: Evidence = {
        kind: 'PRIOR',
        description: `how common ${describeFeatures([answer])} is`,
        weight: turn === 0 ? prior : prior - choice.weighing.normalizer,
        rule: null,
        features: [],
        instances: () => this.idsAnswering([], answer, true),
      };
      return [...shown, ...this.singleCauses(left, answer), ...this.relations(left), base];
    });
    return evidence.sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight));
  }

  backedOff(ask: readonly Name[], { names, ids, features }: Given): boolean {
    const dominant = ids.filter((_, i) => names[i] && !names[i].contingent && names[i].goalValues === 0);
    if (dominant.includes(ABSENT)) return true;
    const values = valuesByName(features);
    const rules = this.book.withCauses(dominant.map(causeToken)).filter((rule) => !contradicts(values, rule.goals));
    return !ask.every(({ text }) => rules.some((rule) => rule.goals.some(({ name }) => name === text)));
  }

  private listTerms(choice: Choice): { prior: number; terms: Term[] } {
    const { goal, conditions, weights, candidates } = choice.weighing;
    const { labels } = candidates[choice.index];
    const answer = chosenFeature(choice);
    const subject = describeFeatures([answer]);
    // What a label's weight adds to this candidate's score, beyond what it adds to the mean of them all.
    const shares = new Map<Label, number>(labels.map((label) => [label, 1]));
    for (const label of candidates.flatMap((candidate) => candidate.labels)) {
      shares.set(label, (shares.get(label) ?? 0) - 1 / candidates.length);
    }
    const terms: Term[] = [];
    let prior = 0;
    let at = 0;
    for (const condition of conditions) {
      let weight = 0;
      for (let left = weights[at++]; left > 0; left--, at += 2) {
        const label = weights[at];
        const part = weights[at + 1] * (shares.get(label) ?? 0);
        if (condition !== ALWAYS || !isSameAs(label)) {
          weight += part;
          continue;
        }
        const name = this.gbm.features.names[labelSubject(label)].text;
        const holds = labels.includes(label);
        const description = `${subject} ${holds ? 'has' : 'does not have'} the value of ${name}`;
        const features = holds ? [{ name, value: answer.value }] : [];
        terms.push({ kind: 'relation', weight: part, names: [name], description, features, goal });
      }
      if (condition === ALWAYS) prior = weight;
      else terms.push(this.toTerm(condition, weight, answer));
    }
    return { prior, terms };
  }

  private toTerm(condition: Condition, weight: number, answer: Feature): Term {
    const { features: table, settings } = this.gbm;
    if (conditionKind(condition) === RELATION) {
      const { constraint, nameId } = partsOfRelation(condition);
      const name = table.names[nameId].text;
      const goal =
        table.names.find(({ text }) => text === settings.constraints[constraint].goal) ?? table.names[nameId];
      const description = describeLeaning(`${goal.text} having the value of ${name}`, weight, answer);
      return { kind: 'relation', weight, names: [name], description, features: [], goal };
    }
    const ids =
      conditionKind(condition) === BODY ? this.bodies.causes(conditionIndex(condition)) : [conditionIndex(condition)];
    return { kind: 'features', weight, names: ids.map((id) => table.features[id].name), ids };
  }

  /** Rules that conclude the answer claim their terms first, weightiest first, and then those that conclude another. */
  private creditRules(
    terms: readonly Term[],
    { given, candidates }: Weighing,
    answer: Feature,
    whole: readonly Feature[],
  ) {
    const [givenValues, answered] = [valuesByName(given.features), valuesByName(whole)];
    const possible = new Set(candidates.map(({ value }) => value));
    const concluded = (rule: Rule): string => rule.goals.find(({ name }) => name === answer.name)?.value ?? '';
    const agrees = (rule: Rule): boolean => concluded(rule) === answer.value && !contradicts(answered, rule.goals);
    const opposes = (rule: Rule): boolean => concluded(rule) !== answer.value && possible.has(concluded(rule));
    const applying = terms.flatMap((term) => {
      if (term.kind !== 'features' || !this.gbm.features.isShaping(causeToken(term.ids[0]))) return [];
      const rules = this.book
        .withCauses(term.ids.map(causeToken))
        .filter(({ status, goals }) => status !== 'USELESS' && !contradicts(givenValues, goals));
      if (rules.length === 0) return [];
      const names = new Set(term.names);
      const covered = terms.filter((other) => other.names.every((name) => names.has(name)));
      return [{ rules, covered, weight: total(covered), size: names.size }];
    });
    applying.sort((a, b) => b.weight - a.weight || b.size - a.size);

    const left = new Set(terms);
    const shown: Evidence[] = [];
    const claim = (covered: readonly Term[], sign: 1 | -1): number => {
      const weight = total(covered.filter((term) => left.has(term)));
      if (sign * weight < NEGLIGIBLE) return 0;
      for (const term of covered) left.delete(term);
      return weight;
    };
    for (const { rules, covered, weight: whole } of applying) {
      const rule = rules.find(agrees);
      const weight = rule && whole > 0 ? claim(covered, 1) : 0;
      // The best rule for the answer is named even when it adds nothing, as when there is no other candidate.
      if (rule && (weight > 0 || shown.length === 0)) shown.push(ruleEvidence(this.gbm, rule, weight));
    }
    for (const { rules, covered, weight: whole } of applying.reverse()) {
      const rule = rules.find(opposes);
      const weight = rule && whole < 0 ? claim(covered, -1) : 0;
      if (!rule || weight === 0) continue;
      const description = describeLeaning(describeRule(rule), weight, answer);
      shown.push({ ...ruleEvidence(this.gbm, rule, weight), description });
    }
    return { shown, left: [...left] };
  }

  private singleCauses(terms: readonly Term[], answer: Feature): Evidence[] {
    const weights = new Map<number, number>();
    for (const term of terms) {
      if (term.kind !== 'features' || term.weight === 0) continue;
      for (const id of term.ids) weights.set(id, (weights.get(id) ?? 0) + term.weight / term.ids.length);
    }
    return Array.from(weights, ([id, weight]) => {
      const features = [this.gbm.features.features[id]];
      const description = describeLeaning(describeFeatures(features), weight, answer);
      const instances = (): number[] => this.idsAnswering([id], answer, weight >= 0);
      return { kind: 'CAUSE', description, weight, rule: null, features, instances };
    });
  }

  private relations(terms: readonly Term[]): Evidence[] {
    return terms.flatMap((term): Evidence[] => {
      if (term.kind !== 'relation' || term.weight === 0) return [];
      const { description, weight, features, goal, names } = term;
      const instances = (): number[] => this.idsWithSameValue(goal, names[0]);
      return [{ kind: 'DERIVED', description, weight, rule: null, features, instances }];
    });
  }

  /** Of the instances with these features, those that have the answer, or else those that have another. */
  private idsAnswering(ids: readonly number[], answer: Feature, agreeing: boolean): number[] {
    const { instances, features } = this.gbm;
    const fits = (token: Token): boolean => {
      const { name, value } = features.feature(token);
      return isGoal(token) && name === answer.name && (value === answer.value) === agreeing;
    };
    return instances.toIds(
      instances.rowsWith(ids.map(inEitherRole)).filter((row) => instances.ownTokens(row).some(fits)),
    );
  }

  private idsWithSameValue(goal: Name, name: string): number[] {
    const { instances, features } = this.gbm;
    const rows = [...goal.values].flatMap(([value, id]) => {
      const other = features.find({ name, value });
      return other === ABSENT ? [] : instances.rowsWith([inEitherRole(id), inEitherRole(other)]);
    });
    return instances.toIds(rows.sort((a, b) => a - b));
  }
}

function chosenFeature({ weighing, index }: Choice): Feature {
  return { name: weighing.goal.text, value: weighing.candidates[index].value };
}

function describeLeaning(premise: string, weight: number, answer: Feature): string {
  return `${premise} ${weight >= 0 ? 'favours' : 'counts against'} ${describeFeatures([answer])}`;
}
