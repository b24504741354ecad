import { LIMITS, sum } from '../../core/index.ts';
import type { Placement } from '../types.ts';
import { type ByteReader, type ByteWriter, ensure, runningStarts } from './bytes.ts';
import type { Token } from './feature-table.ts';
import type { InstanceTable } from './instance-table.ts';
import { IntList } from './int-list.ts';
import { ABSENT } from './pair-map.ts';

export const ROOT = 0;

const ACTIONS: readonly Placement['action'][] = ['STORED', 'GENERALIZED', 'SPLIT'];

export interface Step {
  readonly action: Placement['action'];
  readonly node: number;
  /** ROOT, which is never new, when no node was made. */
  readonly newNode: number;
}

/** Items in doubly linked lists, one list for each node, so that an item moves in constant time. */
class Members {
  /** By item. */
  readonly owners: IntList;
  private readonly next: IntList;
  private readonly previous: IntList;
  /** By node. */
  private readonly first: IntList;

  constructor(owners: Int32Array, nodeCount: number) {
    this.owners = new IntList(owners);
    this.next = new IntList(new Int32Array(owners.length));
    this.previous = new IntList(new Int32Array(owners.length));
    this.first = new IntList(new Int32Array(nodeCount).fill(ABSENT));
    for (let item = 0; item < owners.length; item++) if (owners[item] !== ABSENT) this.link(item, owners[item]);
  }

  addNode(): void {
    this.first.push(ABSENT);
  }

  add(node: number): void {
    for (const column of [this.owners, this.next, this.previous]) column.push(ABSENT);
    this.link(this.owners.length - 1, node);
  }

  move(item: number, node: number): void {
    const [next, previous] = [this.next.data[item], this.previous.data[item]];
    if (next !== ABSENT) this.previous.data[next] = previous;
    if (previous !== ABSENT) this.next.data[previous] = next;
    else this.first.data[this.owners.data[item]] = next;
    this.link(item, node);
  }

  /** Appends the node's items, in no set order. */
  collect(node: number, into: number[]): number[] {
    for (let item = this.first.data[node]; item !== ABSENT; item = this.next.data[item]) into.push(item);
    return into;
  }

  private link(item: number, node: number): void {
    const first = this.first.data[node];
    this.owners.data[item] = node;
    this.next.data[item] = first;
    this.previous.data[item] = ABSENT;
    if (first !== ABSENT) this.previous.data[first] = item;
    this.first.data[node] = item;
  }
}

/**
 * The generalization-based memory (section 3.1), in columns. A split puts a new node above the old one, so the
 * features on a node's path never change, and no instance ever leaves the subtree of a node.
 */
export class Tree {
  private nodes = new Members(Int32Array.of(ABSENT), 1);
  private rows = new Members(new Int32Array(0), 1);
  private confidences = new IntList(Int32Array.of(0));
  /** Orders siblings by age. A node made by a split takes the place, and so the rank, of the node that it split. */
  private ranks = new IntList(Int32Array.of(0));
  private tokenStarts = new IntList(Int32Array.of(0));
  private tokenCounts = new IntList(Int32Array.of(0));
  private tokens = new IntList();
  /** By row, what learning it did. */
  private steps = { actions: new IntList(), nodes: new IntList(), newNodes: new IntList() };

  get nodeCount(): number {
    return this.ranks.length;
  }

  get tokenCount(): number {
    return this.tokens.length;
  }

  parent(node: number): number {
    return this.nodes.owners.data[node];
  }

  confidence(node: number): number {
    return this.confidences.data[node];
  }

  rank(node: number): number {
    return this.ranks.data[node];
  }

  holder(row: number): number {
    return this.rows.owners.data[row];
  }

  step(row: number): Step {
    const { actions, nodes, newNodes } = this.steps;
    return { action: ACTIONS[actions.data[row]], node: nodes.data[row], newNode: newNodes.data[row] };
  }

  ownTokens(node: number): Token[] {
    const start = this.tokenStarts.data[node];
    const tokens: Token[] = [];
    for (let at = start; at < start + this.tokenCounts.data[node]; at++) tokens.push(this.tokens.data[at]);
    return tokens;
  }

  /** The nodes from a child of the root down to this one. */
  pathTo(node: number): number[] {
    const path: number[] = [];
    for (let at = node; at !== ROOT; at = this.parent(at)) path.push(at);
    return path.reverse();
  }

  pathTokens(node: number): Token[] {
    const tokens: Token[] = [];
    for (const at of this.pathTo(node)) tokens.push(...this.ownTokens(at));
    return tokens;
  }

  isUnder(row: number, node: number): boolean {
    let at = this.holder(row);
    while (at !== node && at !== ABSENT) at = this.parent(at);
    return at === node;
  }

  /** In no set order, as are `rowsAt` and `rowsUnder`. */
  children(node: number): number[] {
    return this.nodes.collect(node, []);
  }

  rowsAt(node: number): number[] {
    return this.rows.collect(node, []);
  }

  rowsUnder(top: number): number[] {
    const rows: number[] = [];
    const nodes = [top];
    for (const node of nodes) {
      this.rows.collect(node, rows);
      this.nodes.collect(node, nodes);
    }
    return rows;
  }

  /** Makes a child of the node that holds `row`, and moves the row into it. */
  generalize(row: number, shared: readonly Token[]): number {
    const child = this.addNode(this.holder(row), this.nodeCount, this.tokens.length, shared.length, 1);
    for (const token of shared) this.tokens.push(token);
    this.rows.move(row, child);
    return child;
  }

  /** Puts a node holding `shared` in the place of this one, which becomes its child and keeps `rest`. */
  split(node: number, shared: readonly Token[], rest: readonly Token[]): number {
    const start = this.tokenStarts.data[node];
    const upper = this.addNode(this.parent(node), this.rank(node), start, shared.length, this.confidence(node));
    this.tokens.data.set([...shared, ...rest], start);
    this.tokenStarts.data[node] += shared.length;
    this.tokenCounts.data[node] = rest.length;
    this.nodes.move(node, upper);
    return upper;
  }

  /** Stores the next row where the step put it, and counts it on the whole path. */
  store({ action, node, newNode }: Step): void {
    const holder = newNode === ROOT ? node : newNode;
    this.rows.add(holder);
    for (let at = holder; at !== ABSENT; at = this.parent(at)) this.confidences.data[at]++;
    this.steps.actions.push(ACTIONS.indexOf(action));
    this.steps.nodes.push(node);
    this.steps.newNodes.push(newNode);
  }

  write(writer: ByteWriter): void {
    const tokens = new IntList();
    for (let node = 0; node < this.nodeCount; node++) for (const token of this.ownTokens(node)) tokens.push(token);
    writer.ints(this.nodes.owners.view(1));
    for (const column of [this.ranks, this.tokenCounts, tokens, this.rows.owners]) writer.ints(column.view());
    writer.ints(this.steps.actions.view());
    writer.ints(this.steps.nodes.view());
  }

  read(reader: ByteReader, instances: InstanceTable, tokenCount: number): void {
    const parents = reader.ints('parents of nodes');
    const count = parents.length + 1;
    const owners = new Int32Array(count).fill(ABSENT);
    owners.set(parents, 1);
    this.ranks = new IntList(reader.ints('ranks of nodes', { count, below: count }));
    const sizes = reader.ints('sizes of nodes', { count, below: LIMITS.featuresInInstance + 1 });
    this.tokenCounts = new IntList(sizes);
    this.tokenStarts = new IntList(runningStarts(sizes).subarray(0, count));
    this.tokens = new IntList(reader.ints('features of nodes', { count: sum(sizes), below: tokenCount }));
    const perRow = { count: instances.size, below: count };
    const holders = reader.ints('nodes of instances', perRow);
    const actions = reader.ints('placements', { count: instances.size, below: ACTIONS.length });
    const nodes = reader.ints('nodes of placements', perRow);

    let made = 0;
    const newNodes = actions.map((action) => (ACTIONS[action] === 'STORED' ? ROOT : ++made));
    ensure(made === parents.length, 'its placements do not account for its nodes');
    this.steps = { actions: new IntList(actions), nodes: new IntList(nodes), newNodes: new IntList(newNodes) };
    const isSound = (node: number): boolean => owners[node] < count && sizes[node] > 0;
    ensure(sizes[ROOT] === 0 && parents.every((_, i) => isSound(i + 1)), 'a node has no parent or no features');
    this.nodes = new Members(owners, count);
    this.rows = new Members(holders, count);
    this.countConfidences(instances, tokenCount);
  }

  /** Recovers the confidences, and makes sure on the way that each instance has every feature on its path, once. */
  private countConfidences(instances: InstanceTable, tokenCount: number): void {
    const confidences = new Int32Array(this.nodeCount);
    const unaccountedIn = new Int32Array(tokenCount).fill(ABSENT);
    const [given, starts] = [instances.tokens.data, instances.starts.data];
    const [parents, tokens] = [this.nodes.owners.data, this.tokens.data];
    for (let row = 0; row < instances.size; row++) {
      for (let at = starts[row]; at < starts[row + 1]; at++) unaccountedIn[given[at]] = row;
      for (let node = this.holder(row); node !== ABSENT; node = parents[node]) {
        confidences[node]++;
        const start = this.tokenStarts.data[node];
        for (let at = start + this.tokenCounts.data[node] - 1; at >= start; at--) {
          // A cycle ends here too, since it meets a feature twice.
          ensure(unaccountedIn[tokens[at]] === row, 'an instance lacks a feature of the node that holds it');
          unaccountedIn[tokens[at]] = ABSENT;
        }
      }
    }
    ensure(!confidences.includes(0, 1), 'a node has no instance under it');
    this.confidences = new IntList(confidences);
  }

  private addNode(parent: number, rank: number, tokenStart: number, tokenCount: number, confidence: number): number {
    this.nodes.addNode();
    this.rows.addNode();
    this.nodes.add(parent);
    this.ranks.push(rank);
    this.tokenStarts.push(tokenStart);
    this.tokenCounts.push(tokenCount);
    this.confidences.push(confidence);
    return this.nodeCount - 1;
  }
}
