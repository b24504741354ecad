import { FeatureTable } from './storage/feature-table.ts';
import { InstanceTable } from './storage/instance-table.ts';
import { ABSENT } from './storage/pair-map.ts';
import { ROOT, Tree } from './storage/tree.ts';
import type { Feature, GenNode, Placement, Settings, StoredInstance } from './types.ts';

/** The generalization-based memory: the tables that the four modules work on, and objects that show them. */
export class Gbm {
  readonly features: FeatureTable;
  readonly instances: InstanceTable;
  readonly tree: Tree = new Tree();
  private readonly views = new Map<number, GenNode>();

  constructor(readonly settings: Settings) {
    this.features = new FeatureTable(settings);
    this.instances = new InstanceTable(this.features);
  }

  /** Always the same object for one id. */
  node(id: number): GenNode {
    let view = this.views.get(id);
    if (!view) {
      view = new NodeView(this, id);
      this.views.set(id, view);
    }
    return view;
  }

  instance(row: number): StoredInstance {
    return new InstanceView(this, row);
  }
}

class NodeView implements GenNode {
  readonly id: number;
  readonly #gbm: Gbm;

  constructor(gbm: Gbm, id: number) {
    this.id = id;
    this.#gbm = gbm;
  }

  get features(): Feature[] {
    return this.#gbm.features.toFeatures(this.#gbm.tree.ownTokens(this.id));
  }

  get goals(): Feature[] {
    return this.#gbm.features.byRole(this.#gbm.tree.ownTokens(this.id)).goals;
  }

  get causes(): Feature[] {
    return this.#gbm.features.byRole(this.#gbm.tree.ownTokens(this.id)).causes;
  }

  get confidence(): number {
    return this.#gbm.tree.confidence(this.id);
  }

  get depth(): number {
    return this.#gbm.tree.pathTo(this.id).length;
  }

  get parent(): GenNode | null {
    const parent = this.#gbm.tree.parent(this.id);
    return parent === ABSENT ? null : this.#gbm.node(parent);
  }
}

/** What was given is in plain properties, so that spreading one makes an Instance. The rest is looked up on use. */
class InstanceView implements StoredInstance {
  readonly id: number;
  declare readonly goals: readonly Feature[];
  declare readonly causes: readonly Feature[];
  declare readonly text?: string;
  declare readonly group?: string;
  readonly #gbm: Gbm;
  readonly #row: number;

  constructor(gbm: Gbm, row: number) {
    this.id = gbm.instances.ids.data[row];
    Object.assign(this, gbm.instances.instance(row));
    this.#gbm = gbm;
    this.#row = row;
  }

  get node(): GenNode {
    return this.#gbm.node(this.#gbm.tree.holder(this.#row));
  }

  get remainder(): Feature[] {
    const { tree, instances, features } = this.#gbm;
    const path = new Set(tree.pathTokens(tree.holder(this.#row)));
    return features.toFeatures(instances.shapingTokens(this.#row).filter((token) => !path.has(token)));
  }

  get placement(): Placement {
    const { action, node, newNode } = this.#gbm.tree.step(this.#row);
    return { action, node: this.#gbm.node(node), newNode: newNode === ROOT ? null : this.#gbm.node(newNode) };
  }
}
