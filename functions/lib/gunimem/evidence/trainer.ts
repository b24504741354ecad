import { seededRandom, shuffled } from '../../core/index.ts';
import type { Gbm } from '../gbm.ts';
import { featureNumber, isGoal, type Name, type Token } from '../storage/feature-table.ts';
import { IntList } from '../storage/int-list.ts';
import { mix } from '../storage/pair-map.ts';
import type { Feature } from '../types.ts';
import { listConditions, matchingBodies } from './conditions.ts';
import type { GoalModel } from './goal-model.ts';
import { type Example, Optimizer } from './optimizer.ts';
import type { EvidenceState } from './state.ts';
import { TUNING } from './tuning.ts';

/** 2³² divided by the golden ratio. Its multiples cover a range more evenly than random draws do. */
const GOLDEN_STRIDE = 0x9e3779b9;

/** Decides what the weights learn from: each new instance, and then some earlier ones that have the same goal. */
export class Trainer {
  private readonly optimizer: Optimizer;
  private readonly rowsByGoal = new Map<Name, IntList>();
  private listedRows = 0;

  constructor(
    private readonly gbm: Gbm,
    private readonly state: EvidenceState,
  ) {
    this.optimizer = new Optimizer(gbm.features, state);
  }

  /** Learns from the newest row, which the classifier has placed. */
  learn(row: number): void {
    for (; this.listedRows <= row; this.listedRows++) this.list(this.listedRows);
    this.train(row, (node) => this.gbm.tree.confidence(node));
  }

  /** Learns from every row, as if they had come in random order. Only for a state that has learned nothing. */
  refit(): void {
    const { tree, instances } = this.gbm;
    const confidences = new Int32Array(tree.nodeCount);
    const [rows, random] = [instances.rowsWith([]), seededRandom(1)];
    for (const row of shuffled(rows, random)) {
      this.list(row);
      for (const node of tree.pathTo(tree.holder(row))) confidences[node]++;
      this.train(row, (node) => confidences[node]);
    }
    for (let pass = 0; pass < TUNING.refit.passes; pass++) {
      for (const row of shuffled(rows, random)) {
        for (const token of this.goalTokens(row)) {
          this.eachExample(row, this.gbm.features.tokenName(token), (model, example) =>
            this.optimizer.step(model, example),
          );
        }
      }
    }
    this.rowsByGoal.clear();
  }

  private train(row: number, confidence: (node: number) => number): void {
    const goals = this.goalTokens(row).map((token) => this.gbm.features.tokenName(token));
    for (const goal of goals) {
      this.eachExample(row, goal, (model, example) => {
        this.optimizer.tune(model, example);
        model.instances++;
        this.optimizer.step(model, example);
      });
    }
    this.admitBodies(row, confidence);
    for (const goal of goals) this.replay(goal, TUNING.workPerReplay / goals.length);
  }

  /** Small memories need many passes, and can afford them. */
  private replay(goal: Name, workPerReplay: number): void {
    const rows = this.rowsWith(goal);
    const { alone } = this.state.goalModels(goal);
    const { fewest, extra, halvedAt } = TUNING.replays;
    const replays = Math.min(4 * rows.length, Math.floor(fewest + extra / (1 + rows.length / halvedAt)));
    let workLeft = replays * workPerReplay;
    for (let replay = 0; replay < replays && workLeft > 0; replay++) {
      const fraction = (Math.imul(alone.steps - alone.instances, GOLDEN_STRIDE) >>> 0) / 2 ** 32;
      const row = rows.data[Math.floor(rows.length * fraction ** TUNING.replaySkew)];
      this.eachExample(row, goal, (model, example) => {
        const work = this.optimizer.step(model, example);
        workLeft -= work * Math.max(1, workPerReplay / (TUNING.workPerCondition * example.conditions.length));
      });
    }
  }

  /** The goal from the causes alone, and then, if the instance has other goals, from those too. */
  private eachExample(row: number, goal: Name, practise: (model: GoalModel, example: Example) => void): void {
    const { features: table, instances } = this.gbm;
    const { alone, informed } = this.state.goalModels(goal);
    const goals = this.goalTokens(row);
    const truth = goals[goals.findIndex((token) => table.tokenName(token) === goal)];
    const given: { features: Feature[]; names: Name[]; ids: number[] } = { features: [], names: [], ids: [] };
    const give = (token: Token): void => {
      given.features.push(table.feature(token));
      given.names.push(table.tokenName(token));
      given.ids.push(featureNumber(token));
    };
    const end = instances.starts.data[row + 1];
    for (let at = instances.starts.data[row] + goals.length; at < end; at++) give(instances.tokens.data[at]);
    const bodies = matchingBodies(table, this.state.bodies, given);
    practise(alone, { truth, given, conditions: listConditions(given, bodies) });
    if (goals.length === 1) return;
    const others = goals.filter((token) => token !== truth);
    for (const token of this.drawGoals(others, informed.steps)) give(token);
    practise(informed, { truth, given, conditions: listConditions(given, bodies) });
  }

  /** All of them half the time, and otherwise some, since a query may give any of an instance's other goals. */
  private drawGoals(goals: readonly Token[], step: number): readonly Token[] {
    if (goals.length === 1 || mix(step, 0) % 2 === 0) return goals;
    const some = goals.filter((goal) => mix(step, 1 + this.gbm.features.tokenName(goal).id) % 2 === 0);
    return some.length > 0 ? some : goals;
  }

  /** A rule earns weights of its own at a confidence that rises with their number. Until then its ancestors speak. */
  private admitBodies(row: number, confidence: (node: number) => number): void {
    const { tree } = this.gbm;
    const { bodies } = this.state;
    const needed = TUNING.minConfidence + Math.floor(bodies.size / TUNING.bodiesPerLevel);
    const body: number[] = [];
    for (const node of tree.pathTo(tree.holder(row))) {
      if (confidence(node) < needed) return;
      const before = body.length;
      for (const token of tree.ownTokens(node)) if (!isGoal(token)) body.push(featureNumber(token));
      // A body of one cause has that cause's own weights.
      if (body.length > Math.max(1, before)) bodies.add(body.sort((a, b) => a - b));
    }
  }

  private goalTokens(row: number): Token[] {
    const [tokens, starts] = [this.gbm.instances.tokens.data, this.gbm.instances.starts.data];
    const goals: Token[] = [];
    for (let at = starts[row]; at < starts[row + 1] && isGoal(tokens[at]); at++) goals.push(tokens[at]);
    return goals;
  }

  private list(row: number): void {
    for (const token of this.goalTokens(row)) this.rowsWith(this.gbm.features.tokenName(token)).push(row);
  }

  private rowsWith(goal: Name): IntList {
    const rows = this.rowsByGoal.get(goal) ?? new IntList();
    this.rowsByGoal.set(goal, rows);
    return rows;
  }
}
