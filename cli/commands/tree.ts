import { nodes } from '../../client/index.ts';
import { GunimemError, quote } from '../../functions/lib/core/index.ts';
import type { BranchesQuery, BranchFragment, RootQuery, TwigFragment } from '../generated/operations.ts';
import { count, counted, terms } from '../layout.ts';
import { faint, type Line, marked } from '../output.ts';
import type { ModelOptions, Session } from '../session.ts';

interface TreeOptions extends ModelOptions {
  readonly from?: string;
  readonly depth: number;
  readonly width: number;
  readonly all?: boolean;
  readonly ids?: boolean;
}

interface Tree extends Pick<TwigFragment, 'id' | 'goals' | 'causes' | 'confidence'> {
  /** Of all its children, shown or not. */
  readonly childCount: number;
  readonly children: readonly Tree[];
}

const ROOT = /* GraphQL */ `
  query Root($name: String!, $version: Int) { model(name: $name, version: $version) { version root { id } } }`;

/** A node with two levels below it. */
const BRANCHES = /* GraphQL */ `
  query Branches($id: ID!, $version: Int!, $first: Int!, $after: String) {
    node(id: $id, version: $version) {
      __typename
      ... on HierarchyNode {
        ...Twig
        branches: children(first: $first, after: $after) { nodes { ...Branch } pageInfo { hasNextPage endCursor } }
      }
    }
  }
  fragment Branch on HierarchyNode { ...Twig twigs: children(first: 10) { nodes { ...Twig } } }
  fragment Twig on HierarchyNode {
    id goals { name value } causes { name value } confidence children(first: 1) { totalCount }
  }`;

const PAGE = 100;

export async function tree(session: Session, options: TreeOptions): Promise<void> {
  const { model: name, modelVersion, all } = options;
  const { version, root } = await session.readModel<RootQuery>(ROOT, { name, version: modelVersion });
  const { depth, width } = all ? { depth: Infinity, width: Infinity } : options;
  let loaded = 0;

  async function load(id: string, after: string | null): Promise<Extract<BranchesQuery['node'], TwigFragment>> {
    const first = Math.min(width, PAGE);
    const { node } = await session.client.read<BranchesQuery>(BRANCHES, { id, version, first, after });
    if (node?.__typename === 'HierarchyNode') return node;
    throw new GunimemError('NOT_FOUND', `Version ${version} has no node ${quote(id)}. --ids shows the ids.`);
  }

  async function grow(node: TwigFragment | BranchFragment, levels: number): Promise<Tree> {
    const { id, goals, causes, confidence } = node;
    const childCount = node.children.totalCount;
    const wanted = levels > 0 ? Math.min(width, childCount) : 0;
    const known = 'twigs' in node ? node.twigs.nodes : [];
    const candidates =
      known.length >= wanted ? known.slice(0, wanted) : nodes(async (after) => (await load(id, after)).branches);
    const children: Tree[] = [];
    for await (const child of candidates) if (children.push(await grow(child, levels - 1)) === wanted) break;
    session.output.progress.show(`${counted(++loaded, 'node')} loaded`);
    return { id, goals, causes, confidence, childCount, children };
  }

  const top = await grow(await load(options.from ?? root.id, null), depth);
  await session.output.result(top, () => draw(top, '', '', options));
}

function* draw(node: Tree, branch: string, indent: string, options: TreeOptions): Generator<Line> {
  const { id, goals, causes, confidence, childCount, children } = node;
  const hidden = childCount - children.length;
  const notes = [count(confidence), ...(hidden > 0 && children.length === 0 ? [`+${count(hidden)} below`] : [])];
  yield [
    faint(branch),
    marked(goals.length > 0 ? `[${terms(goals)}] ` : ''),
    causes.length > 0 ? `${terms(causes)} ` : goals.length > 0 ? '' : 'root ',
    faint(`(${notes.join(', ')})${options.ids ? ` ${id}` : ''}`),
  ];
  for (const [index, child] of children.entries()) {
    const isLast = index === children.length - 1 && hidden === 0;
    yield* draw(child, indent + (isLast ? '└─ ' : '├─ '), indent + (isLast ? '   ' : '│  '), options);
  }
  if (hidden > 0 && children.length > 0) yield [faint(`${indent}└─ ${count(hidden)} more`)];
}
