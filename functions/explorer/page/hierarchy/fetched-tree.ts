import { LIMITS } from '../../../lib/core/index.ts';
import type { NodeFragment } from '../../generated/api.ts';
import { client, found } from '../api.ts';
import { FIRST_CHILDREN, type Summary, type TreeSource } from './branches.ts';
import { CHILDREN, ROOT } from './operations.ts';

interface Fetched {
  readonly nodes: readonly NodeFragment[];
  readonly cursor: string | null;
}

/** One version of a hierarchy, fetched as far as it is looked at. */
export class FetchedTree implements TreeSource {
  readonly #name: string;
  readonly #version: number;
  readonly #children = new Map<string, Fetched>();
  #summary: Summary | undefined;

  constructor(name: string, version: number) {
    this.#name = name;
    this.#version = version;
  }

  async summary(): Promise<Summary> {
    this.#summary ??= found((await client.read(ROOT, { name: this.#name, version: this.#version })).model, 'The model');
    return this.#summary;
  }

  /** The node's first `count` children, highest confidence first. */
  async children({ id, brood }: NodeFragment, count: number): Promise<readonly NodeFragment[]> {
    const wanted = Math.min(count, brood.totalCount);
    let fetched = this.#children.get(id) ?? { nodes: [], cursor: null };
    while (fetched.nodes.length < wanted) {
      const first = Math.min(wanted - fetched.nodes.length, LIMITS.pageSize);
      const variables = { id, version: this.#version, first, after: fetched.cursor, grandchildren: FIRST_CHILDREN };
      const { node } = await client.read(CHILDREN, variables);
      const page = found(node?.__typename === 'HierarchyNode' ? node.children : null, 'The node');
      for (const child of page.nodes) {
        this.#children.set(child.id, { nodes: child.children.nodes, cursor: child.children.pageInfo.endCursor });
      }
      fetched = { nodes: [...fetched.nodes, ...page.nodes], cursor: page.pageInfo.endCursor };
      this.#children.set(id, fetched);
    }
    return fetched.nodes.slice(0, wanted);
  }
}
