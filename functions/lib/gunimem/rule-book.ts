import { append } from '../core/index.ts';
import { type Difference, FeatureSelector } from './feature-selector.ts';
import { describeFeatures } from './features.ts';
import type { Gbm } from './gbm.ts';
import { type Clash, filterRules, findFlaw } from './rule-filter.ts';
import { type Clause, inRuleOrder, readClause } from './rule-generator.ts';
import { featureNumber, isGoal, type Name, type Token } from './storage/feature-table.ts';
import { IntList } from './storage/int-list.ts';
import { ABSENT, mix, PairMap } from './storage/pair-map.ts';
import type { Conflict, Feature, GenNode, Rule, RuleStatus } from './types.ts';

/** The rules that have the same causes, which are all that the filter and the selector need to judge any of them. */
interface Family {
  /** Most confident first. */
  readonly rules: readonly Rule[];
  readonly byNode: ReadonlyMap<number, Rule>;
  conflicts(): readonly Conflict[];
}

interface AnswerTally {
  total: number;
  /** By the answer's feature numbers, joined with commas. */
  readonly counts: Map<string, number>;
}

/** The most instances that are looked at for one tally. */
const TALLIED_ROWS = 4_096;

function emptyCache(size: number) {
  const rules = null as readonly Rule[] | null;
  return { size, rules, families: new Map<number, Family>(), tallies: new Map<string, AnswerTally>() };
}

/** The least shares of its rules' instances, and of all with its goal, that a conflict which matters leaves in dispute. */
const MATTERS = { ofRules: 0.2, ofGoal: 0.002 };

/** Runs the generator, the filter and the selector on as much of the memory as a question needs. */
export class RuleBook {
  private readonly selector: FeatureSelector;
  /** From the hash of some causes to the newest node with them; `olderNode` chains the rest. */
  private readonly newestNode = new PairMap();
  private readonly olderNode = new IntList(Int32Array.of(ABSENT));
  /** What has been worked out since the memory last learned. */
  private current = emptyCache(0);
  private conflictList: { rules: readonly Rule[]; conflicts: readonly Conflict[] } | null = null;

  constructor(private readonly gbm: Gbm) {
    this.selector = new FeatureSelector(gbm);
  }

  rules(): readonly Rule[] {
    const cache = this.cache();
    cache.rules ??= Array.from(inRuleOrder(this.gbm.tree), (node) => this.ruleAt(node));
    return cache.rules;
  }

  conflicts(): readonly Conflict[] {
    const rules = this.rules();
    if (this.conflictList?.rules !== rules) {
      const conflicting = rules.filter((rule) => rule.status === 'CONFLICTING');
      const families = new Set(conflicting.map((rule) => this.family(rule.node.id)));
      this.conflictList = { rules, conflicts: [...families].flatMap((family) => family.conflicts()) };
    }
    return this.conflictList.conflicts;
  }

  ruleAt(node: number): Rule {
    const rule = this.family(node).byNode.get(node);
    if (!rule) throw new Error(`Node ${node} is missing from its own family of rules.`);
    return rule;
  }

  /** The rules of any status with exactly these causes, most confident first. */
  withCauses(causes: readonly Token[]): readonly Rule[] {
    const node = this.newestWith(causes);
    return node === ABSENT ? [] : this.family(node).rules;
  }

  /** The well-formed rules with the same causes as this one, itself included, most confident first. */
  peers(rule: Rule): readonly Rule[] {
    return this.family(rule.node.id).rules;
  }

  /** How the instances that have all of `premises` answer the goals asked. */
  tally(premises: readonly Feature[], ask: readonly Name[]): AnswerTally {
    const { features, instances } = this.gbm;
    const { tallies } = this.cache();
    const ids = premises.map((feature) => features.find(feature));
    const key = `${ids}:${ask.map(({ id }) => id)}`;
    let tally = tallies.get(key);
    if (tally) return tally;
    tally = { total: 0, counts: new Map() };
    for (const row of instances.sampleWith(ids, TALLIED_ROWS)) {
      const tokens = instances.ownTokens(row);
      const answer = ask.map((goal) => tokens.find((token) => isGoal(token) && features.tokenName(token) === goal));
      if (!answer.every((token) => token !== undefined)) continue;
      const values = answer.map(featureNumber).join();
      tally.counts.set(values, (tally.counts.get(values) ?? 0) + 1);
      tally.total++;
    }
    tallies.set(key, tally);
    return tally;
  }

  private cache(): RuleBook['current'] {
    const { size } = this.gbm.instances;
    if (this.current.size !== size) this.current = emptyCache(size);
    return this.current;
  }

  private family(node: number): Family {
    const { families } = this.cache();
    let family = families.get(node);
    if (!family) {
      const clause = readClause(this.gbm.tree, node);
      family = this.judge(findFlaw(clause) ? [clause] : this.clausesWith(clause.causes));
      for (const member of family.byNode.keys()) families.set(member, family);
    }
    return family;
  }

  private newestWith(causes: readonly Token[]): number {
    const { tree } = this.gbm;
    for (let node = this.olderNode.length; node < tree.nodeCount; node++) {
      const clause = readClause(tree, node);
      const key = hashTokens(clause.causes);
      this.olderNode.push(this.newestNode.get(...key));
      if (!findFlaw(clause)) this.newestNode.set(...key, node);
    }
    let node = this.newestNode.get(...hashTokens(causes));
    while (node !== ABSENT && !areSame(readClause(tree, node).causes, causes)) node = this.olderNode.data[node];
    return node;
  }

  private clausesWith(causes: readonly Token[]): Clause[] {
    const { tree } = this.gbm;
    const clauses: Clause[] = [];
    for (let node = this.newestWith(causes); node !== ABSENT; node = this.olderNode.data[node]) {
      const clause = readClause(tree, node);
      if (areSame(clause.causes, causes)) clauses.push(clause);
    }
    return clauses.sort((a, b) => tree.confidence(b.node) - tree.confidence(a.node) || a.node - b.node);
  }

  private judge(clauses: readonly Clause[]): Family {
    const { features } = this.gbm;
    const { subsumed, clashes } = filterRules(
      clauses.filter((clause) => !findFlaw(clause)),
      features,
    );
    const clashesByClause = new Map<Clause, Clash[]>();
    for (const clash of clashes) for (const clause of clash.clauses) append(clashesByClause, clause, clash);
    const describeGoals = (clause: Clause): string => describeFeatures(features.toFeatures(clause.goals));

    const classify = (clause: Clause): [RuleStatus, string | null] => {
      const flaw = findFlaw(clause);
      if (flaw) return ['ILL_FORMED', flaw];
      const wider = subsumed.get(clause);
      if (wider) return ['USELESS', `A rule with the same causes concludes ${describeGoals(wider)}.`];
      const rival = clashesByClause.get(clause)?.[0].clauses.find((other) => other !== clause);
      return rival
        ? ['CONFLICTING', `A rule with the same causes concludes ${describeGoals(rival)} instead.`]
        : ['ACTIVE', null];
    };
    const ruleFor = new Map(
      clauses.map((clause) => {
        const select = (): Feature[] => this.selectContingent(clause, clashesByClause.get(clause) ?? []);
        return [clause.node, new JudgedRule(this.gbm, clause, ...classify(clause), select)];
      }),
    );
    return {
      rules: [...ruleFor.values()],
      byNode: ruleFor,
      conflicts: () => clashes.map((clash) => this.toConflict(clash)),
    };
  }

  private toConflict({ clauses: [first, second], goal }: Clash): Conflict {
    const rules = [this.ruleAt(first.node), this.ruleAt(second.node)] as const;
    const { resolution, differences } = this.selector.separate(first.node, second.node);
    const separators = differences.map(({ token, favours, counts }) => ({
      feature: this.gbm.features.feature(token),
      rule: rules[favours],
      counts,
    }));
    const [larger, smaller] = rules.map(({ confidence }) => confidence);
    const misplaced = ({ favours, counts }: Difference): number =>
      rules[favours].confidence - counts[favours] + counts[1 - favours];
    const disputed = Math.min(smaller, ...differences.map(misplaced));
    const matters = disputed >= Math.max(MATTERS.ofRules * (larger + smaller), MATTERS.ofGoal * goal.goalInstances, 2);
    return { rules, goal: goal.text, resolution, separators, disputed, matters };
  }

  /** What separates a rule from its rivals, with one value for a name: the one that separates best. */
  private selectContingent(clause: Clause, clashes: readonly Clash[]): Feature[] {
    const { features } = this.gbm;
    const best = new Map<Name, Difference>();
    for (const { clauses } of clashes) {
      for (const difference of this.selector.separate(clauses[0].node, clauses[1].node).differences) {
        const name = features.tokenName(difference.token);
        const isBetter = difference.gap > (best.get(name)?.gap ?? 0);
        if (clauses[difference.favours] === clause && isBetter) best.set(name, difference);
      }
    }
    return Array.from(best.values(), ({ token }) => features.feature(token));
  }
}

/** Selecting features reads instances, so it waits until someone looks. */
class JudgedRule implements Rule {
  readonly node: GenNode;
  readonly goals: readonly Feature[];
  readonly causes: readonly Feature[];
  readonly status: RuleStatus;
  readonly reason: string | null;
  readonly confidence: number;
  readonly #select: () => Feature[];
  #contingent: Feature[] | undefined;

  constructor(gbm: Gbm, clause: Clause, status: RuleStatus, reason: string | null, select: () => Feature[]) {
    this.node = gbm.node(clause.node);
    this.goals = gbm.features.toFeatures(clause.goals);
    this.causes = gbm.features.toFeatures(clause.causes);
    this.status = status;
    this.reason = reason;
    this.confidence = this.node.confidence;
    this.#select = select;
  }

  get contingent(): readonly Feature[] {
    this.#contingent ??= this.#select();
    return this.#contingent;
  }
}

/** Two hashes that do not depend on the order of the tokens. */
function hashTokens(tokens: readonly Token[]): [number, number] {
  const hash = (seed: number): number => tokens.reduce((total, token) => (total + mix(seed, token)) & 0x3fffffff, 0);
  return [hash(0), hash(1)];
}

function areSame(a: readonly Token[], b: readonly Token[]): boolean {
  return a.length === b.length && a.every((token) => b.includes(token));
}
