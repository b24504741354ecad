import { checkLimit, GunimemError, LIMITS } from '../../lib/core/index.ts';
import { toNotation } from '../../lib/formats/index.ts';
import type { GenNode, Instance, StoredInstance } from '../../lib/gunimem/index.ts';
import { importInstances } from '../../lib/service/index.ts';
import type { StoredModel } from '../../lib/store/index.ts';
import type { InstanceInput, ModelInstancesArgs, Resolvers } from '../generated/resolvers.ts';
import { partId, requirePartNumber } from '../ids.ts';
import { withoutNulls } from '../inputs.ts';
import { mutation } from '../mutations.ts';
import { Connection, type PageArguments, pageByKey } from '../paging.ts';
import { fromPart, type InModel, inModel } from '../views.ts';

export const instances: Resolvers = {
  Mutation: {
    addInstances: mutation(async ({ model, instances }, { catalog }, idempotency) => {
      checkLimit('instances in one mutation', instances.length, LIMITS.instancesInMutation, { field: ['instances'] });
      const result = await catalog.change(model, { kind: 'learn', instances: instances.map(toInstance) }, idempotency);
      return { ...result, warnings: [] };
    }),
    importInstances: mutation((input, { catalog }, idempotency) =>
      importInstances(catalog, withoutNulls(input), idempotency),
    ),
    removeInstances: mutation(async (input, { catalog }, idempotency) => {
      checkLimit('instances in one mutation', input.ids.length, LIMITS.instancesInMutation, { field: ['ids'] });
      const model = await catalog.require(input.model);
      const ids = input.ids.map((id, index) => requirePartNumber('Instance', model, id, ['ids', String(index)]));
      return catalog.change(input.model, { kind: 'remove', ids }, idempotency);
    }),
    correctInstance: mutation(async (input, { catalog }, idempotency) => {
      const id = requirePartNumber('Instance', await catalog.require(input.model), input.id, ['id']);
      return catalog.change(input.model, { kind: 'correct', id, instance: toInstance(input.instance) }, idempotency);
    }),
  },

  Model: {
    instances: (model, args) => pageInstances(model, selectInstances(model, args), args),
  },

  AddInstancesPayload: {
    added: ({ instanceIds }) => instanceIds.length,
    instances({ model, instanceIds }, page) {
      if (!model) return new Connection([], 0, 0, String);
      // On a repeated request, some may have been removed since.
      const left = instanceIds.filter((id) => model.memory.hasInstance(id));
      return pageInstances(model, left, page);
    },
  },

  Instance: {
    ...fromPart('goals', 'causes', 'remainder'),
    id: ({ model, part }) => partId('Instance', model, part.id),
    text: ({ part }) => part.text ?? null,
    group: ({ part }) => part.group ?? null,
    notation: ({ part: { goals, causes } }) => toNotation({ goals, causes }),
    node: ({ model, part }) => ({ model, part: part.node }),
    placement: ({ model, part }) => ({ model, part: part.placement }),
  },

  Placement: {
    action: ({ part }) => part.action,
    node: ({ model, part }) => ({ model, part: part.node }),
    newNode: ({ model, part }) => inModel(model, part.newNode),
  },
};

type InstanceFilter = Pick<ModelInstancesArgs, 'having' | 'text' | 'under' | 'goal'>;

export function selectInstances(model: StoredModel, { having, text, under, goal }: InstanceFilter): readonly number[] {
  const { memory } = model;
  const ids = memory.instanceIds({ ...withoutNulls({ having, goal }), under: findNode(model, under, 'under') });
  return text ? ids.filter((id) => memory.instance(id)?.text?.includes(text)) : ids;
}

/** The root when no id is given. */
export function findNode(model: StoredModel, id: string | null | undefined, argument: string): GenNode {
  const field = [argument];
  const node = id ? model.memory.node(requirePartNumber('HierarchyNode', model, id, field)) : model.memory.root;
  if (node) return node;
  throw new GunimemError('NOT_FOUND', `Version ${model.version} does not have that node.`, { field });
}

export function pageInstances(
  model: StoredModel,
  ids: readonly number[],
  page: PageArguments,
): Connection<InModel<StoredInstance>> {
  return pageByKey(`instances.${model.id}`, ids, page, Number).map((id) => {
    const part = model.memory.instance(id);
    if (!part) throw new Error('The memory lists an instance that it lacks.');
    return { model, part };
  });
}

function toInstance({ goals, causes, text, group }: InstanceInput): Instance {
  return { goals, causes, text: text ?? undefined, group: group ?? undefined };
}
