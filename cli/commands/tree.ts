import { FetchedHierarchy, type HierarchyNode } from '../../client/index.ts';
import { GunimemError, quote } from '../../functions/lib/core/index.ts';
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

interface Tree extends Omit<HierarchyNode, 'brood'> {
  /** Of all its children, shown or not. */
  readonly childCount: number;
  readonly children: readonly Tree[];
}

export async function tree(session: Session, options: TreeOptions): Promise<void> {
  const model = await session.model(options);
  const hierarchy = new FetchedHierarchy(session.client, model);
  const { from } = options;
  const { depth, width } = options.all ? { depth: Infinity, width: Infinity } : options;
  let loaded = 0;

  async function grow(node: HierarchyNode, levels: number): Promise<Tree> {
    const { id, goals, causes, confidence, brood } = node;
    const children: Tree[] = [];
    for (const child of await hierarchy.children(node, levels > 0 ? width : 0))
      children.push(await grow(child, levels - 1));
    session.output.progress.show(`${counted(++loaded, 'node')} loaded`);
    return { id, goals, causes, confidence, childCount: brood.totalCount, children };
  }

  const start = from === undefined ? (await hierarchy.summary()).root : await hierarchy.node(from);
  if (!start) {
    throw new GunimemError(
      'NOT_FOUND',
      `Version ${model.version} has no node ${quote(from ?? '')}. --ids shows the ids.`,
    );
  }
  const top = await grow(start, depth);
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
