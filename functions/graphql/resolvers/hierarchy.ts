import type { GenNode } from '../../lib/gunimem/index.ts';
import type { Resolvers } from '../generated/resolvers.ts';
import { partId } from '../ids.ts';
import { pageByRank } from '../paging.ts';
import { allInModel, fromPart, inModel } from '../views.ts';
import { pageInstances } from './instances.ts';

export const hierarchy: Resolvers = {
  Model: { root: (model) => ({ model, part: model.memory.root }) },

  HierarchyNode: {
    ...fromPart('features', 'goals', 'causes', 'confidence', 'depth'),
    id: ({ model, part }) => partId('HierarchyNode', model, part.id),
    parent: ({ model, part }) => inModel(model, part.parent),
    ancestors: ({ model, part }) => allInModel(model, ancestors(part)),
    children: ({ model, part }, page, context) =>
      pageByRank(context, `children.${model.generation}.${part.id}`, model, page, ({ memory }) => {
        const node = memory.node(part.id);
        return node ? memory.children(node) : [];
      }),
    instances: ({ model, part }, page) =>
      pageInstances(model, model.memory.instanceIds(page.descendants ? { under: part } : { at: part }), page),
    rule: ({ model, part }) => inModel(model, model.memory.ruleAt(part)),
  },
};

function ancestors(node: GenNode): GenNode[] {
  const ancestors: GenNode[] = [];
  for (let ancestor = node.parent; ancestor; ancestor = ancestor.parent) ancestors.push(ancestor);
  return ancestors.reverse();
}
