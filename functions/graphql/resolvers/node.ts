import type { Context } from '../context.ts';
import type { Resolvers, ResolversTypes } from '../generated/resolvers.ts';
import { decodeToken, type PartType, partNumber } from '../ids.ts';
import { inModel } from '../views.ts';
import { findJob } from './jobs.ts';

type Found = Awaited<ResolversTypes['Node']>;

export const node: Resolvers = {
  Query: { node: (_, { id, version }, context) => find(id, version, context) },
  Node: { __resolveType: resolveType },
};

async function find(id: string, version: number | null | undefined, context: Context): Promise<Found | null> {
  const [type, modelId, ...rest] = decodeToken(id);
  if (type === 'Job') return findJob(id, context);
  const model = modelId && (await context.catalog.find({ id: modelId }, version));
  if (!model) return null;

  const { memory } = model;
  const numberAs = (part: PartType): number => partNumber(part, model, id) ?? -1;
  switch (type) {
    case 'Model':
      return rest.length === 0 ? model : null;
    case 'HierarchyNode':
      return inModel(model, memory.node(numberAs(type)));
    case 'Rule': {
      const source = memory.node(numberAs(type));
      return inModel(model, source && memory.ruleAt(source));
    }
    case 'Instance':
      return inModel(model, memory.instance(numberAs(type)));
    case 'Lesson':
      return inModel(model, memory.lesson(numberAs(type)));
    case 'Pin':
      return inModel(model, memory.findPin(numberAs(type)));
    default:
      return null;
  }
}

function resolveType(found: Found): 'Job' | 'Model' | PartType {
  if ('state' in found) return 'Job';
  if ('memory' in found) return 'Model';
  if ('placement' in found.part) return 'Instance';
  if ('notes' in found.part) return 'Lesson';
  if ('status' in found.part) return 'Rule';
  return 'given' in found.part ? 'Pin' : 'HierarchyNode';
}
