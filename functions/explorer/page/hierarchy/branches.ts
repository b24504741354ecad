import type { FetchedHierarchy, HierarchyNode } from '../../../../client/index.ts';
import { featureText } from '../wording.ts';

/** How many children a node shows when it opens. They come with their parent, so opening seldom waits. */
export const FIRST_CHILDREN = 6;
/** A hierarchy this small starts fully open. */
const SMALL_TREE = 30;
const ROOT_CHILDREN = 8;

type TreeSource = Pick<FetchedHierarchy, 'summary' | 'children'>;

/** A node with those of its children that are on show. */
export interface Branch {
  readonly node: HierarchyNode;
  readonly children: readonly Branch[];
}

export interface Tree {
  readonly summary: Awaited<ReturnType<TreeSource['summary']>>;
  readonly root: Branch;
}

/** How many children the user asked to see, by node id; 0 for a node that they closed. */
export type Openings = ReadonlyMap<string, number>;

/** Nodes from the root down. */
export type Path = readonly HierarchyNode[];

/** What is on show: the nodes that the user opened, and the way to the end of each path, however low it ranks. */
export async function growTree(source: TreeSource, openings: Openings, paths: readonly Path[]): Promise<Tree> {
  const summary = await source.summary();
  const openAtFirst = (depth: number, isStrongest: boolean): number => {
    if (summary.nodeCount <= SMALL_TREE) return SMALL_TREE;
    if (depth === 0) return ROOT_CHILDREN;
    return depth === 1 && isStrongest ? FIRST_CHILDREN : 0;
  };
  async function grow(node: HierarchyNode, depth: number, isStrongest: boolean): Promise<Branch> {
    if (openings.get(node.id) === 0) return { node, children: [] };
    const ranked = await source.children(node, openings.get(node.id) ?? openAtFirst(depth, isStrongest));
    const onPaths = paths.flatMap((path) => (path[depth]?.id === node.id ? path.slice(depth + 1, depth + 2) : []));
    const shown = new Map([...ranked, ...onPaths].map((child) => [child.id, child]));
    const children = [...shown.values()].map((child) => grow(child, depth + 1, child.id === ranked[0]?.id));
    return { node, children: await Promise.all(children) };
  }
  return { summary, root: await grow(summary.root, 0, true) };
}

export function hiddenChildren({ node, children }: Branch): number {
  return node.brood.totalCount - children.length;
}

/** How many instances each node on show gained or lost since an earlier version, or that it is new. */
export type Growth = ReadonlyMap<string, number | 'new'>;

/** A rebuild gives every node a new id, so a node is also known by the features on its path. */
export function growthSince(earlier: Branch, later: Branch): Growth {
  const extend = (path: readonly string[], { goals, causes }: HierarchyNode): string[] => {
    const own = [...goals.map((goal) => `g ${featureText(goal)}`), ...causes.map((cause) => `c ${featureText(cause)}`)];
    return [...path, ...own].sort();
  };
  const before = new Map<string, Branch>();
  const index = (branch: Branch, above: readonly string[]): void => {
    const path = extend(above, branch.node);
    before.set(branch.node.id, branch).set(JSON.stringify(path), branch);
    for (const child of branch.children) index(child, path);
  };
  index(earlier, []);
  const growth = new Map<string, number | 'new'>();
  // A node that was not on show may only have been hidden, unless all of its parent's children were.
  const compare = ({ node, children }: Branch, above: readonly string[], wouldHaveShown: boolean): void => {
    const path = extend(above, node);
    const old = before.get(node.id) ?? before.get(JSON.stringify(path));
    if (old && node.confidence !== old.node.confidence) growth.set(node.id, node.confidence - old.node.confidence);
    if (!old && wouldHaveShown) growth.set(node.id, 'new');
    for (const child of children) compare(child, path, old ? hiddenChildren(old) === 0 : wouldHaveShown);
  };
  compare(later, [], false);
  return growth;
}
