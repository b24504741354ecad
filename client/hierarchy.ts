import { quote } from '../functions/lib/core/index.ts';
import { found } from './api-error.ts';
import type { ChildrenQuery, NodeFragment as HierarchyNode, NodeQuery, RootQuery } from './generated/operations.ts';
import { CHILDREN, GET_NODE, ROOT } from './operations.ts';
import type { Transport } from './transport.ts';

export type { HierarchyNode };

/** Each comes with its own first children, and a response may have only so many objects. */
const CHILDREN_IN_PAGE = 100;

/** One version of a model's hierarchy, fetched as far as it is looked at. */
export class FetchedHierarchy {
  readonly #client: Transport;
  readonly #model: { readonly name: string; readonly version: number };
  readonly #children = new Map<string, { nodes: readonly HierarchyNode[]; cursor: string | null }>();
  #summary: RootQuery['model'] = null;

  constructor(client: Transport, { name, version }: { name: string; version: number }) {
    this.#client = client;
    this.#model = { name, version };
  }

  async summary(): Promise<NonNullable<RootQuery['model']>> {
    this.#summary ??= (await this.#client.read<RootQuery>(ROOT, this.#model)).model;
    return found(this.#summary, `model named ${quote(this.#model.name)}`);
  }

  /** Null when this version has no such node. */
  async node(id: string): Promise<HierarchyNode | null> {
    const { node } = await this.#client.read<NodeQuery>(GET_NODE, { id, version: this.#model.version });
    return node?.__typename === 'HierarchyNode' ? node : null;
  }

  /** The node's first `count` children, highest confidence first. */
  async children({ id, brood }: HierarchyNode, count: number): Promise<readonly HierarchyNode[]> {
    const wanted = Math.min(count, brood.totalCount);
    let fetched = this.#children.get(id) ?? { nodes: [], cursor: null };
    while (fetched.nodes.length < wanted) {
      const first = Math.min(wanted - fetched.nodes.length, CHILDREN_IN_PAGE);
      const variables = { id, version: this.#model.version, first, after: fetched.cursor };
      const { node } = await this.#client.read<ChildrenQuery>(CHILDREN, variables);
      const page = found(node?.__typename === 'HierarchyNode' ? node.children : null, `node ${quote(id)}`);
      for (const child of page.nodes) {
        this.#children.set(child.id, { nodes: child.children.nodes, cursor: child.children.pageInfo.endCursor });
      }
      fetched = { nodes: [...fetched.nodes, ...page.nodes], cursor: page.pageInfo.endCursor };
      this.#children.set(id, fetched);
    }
    return fetched.nodes.slice(0, wanted);
  }
}
