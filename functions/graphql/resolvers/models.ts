import { BUILT_IN, type ModelSummary } from '../../lib/service/index.ts';
import type { SettingsChange } from '../../lib/store/index.ts';
import type { ConfigureModelInput, Resolvers } from '../generated/resolvers.ts';
import { encodeToken } from '../ids.ts';
import { withoutNulls } from '../inputs.ts';
import { mutation } from '../mutations.ts';
import { pageByKey, pageSize } from '../paging.ts';

const identity = {
  id: ({ id }: ModelSummary): string => encodeToken('Model', id),
  builtIn: ({ id }: ModelSummary): boolean => id === BUILT_IN,
  createdAt: ({ createdAt }: ModelSummary): string | null => createdAt || null,
};

export const models: Resolvers = {
  Query: {
    model: (_, { name, version }, { catalog }) => catalog.find({ name }, version),
    models: async (_, page, { catalog }) => pageByKey('models', await catalog.list(), page, ({ name }) => name),
  },

  Mutation: {
    createModel: mutation(async (input, { catalog }) => ({
      model: await catalog.create(input.name, settingsChange(input)),
    })),
    copyModel: mutation(async ({ name, model, version }, { catalog }) => ({
      model: await catalog.create(name, await catalog.require(model, version)),
    })),
    configureModel: mutation((input, { catalog }, idempotency) =>
      catalog.change(input.model, { kind: 'configure', ...settingsChange(input) }, idempotency),
    ),
    deleteModel: mutation(async ({ model }, { catalog }) => ({
      deletedId: encodeToken('Model', await catalog.delete(model)),
    })),
  },

  Model: {
    ...identity,
    hierarchy: ({ memory }) => memory.settings.hierarchy,
    contingent: ({ memory }) => memory.settings.contingent,
    constraints: ({ memory }) => memory.settings.constraints,
    instanceCount: ({ memory }) => memory.size,
    nodeCount: ({ memory }) => memory.nodeCount,
    vocabulary: ({ memory }) => memory.vocabulary(),
  },

  ModelSummary: { ...identity, model: ({ id }, _, { catalog }) => catalog.find({ id }) },

  FeatureName: {
    valueCount: ({ values }) => values.length,
    values: ({ values }, { first }) => values.slice(0, pageSize(first)),
  },
};

function settingsChange(input: Omit<ConfigureModelInput, 'model'>): SettingsChange {
  const { hierarchy, contingent, constraints, makeDominant } = input;
  return withoutNulls({ settings: { hierarchy, contingent, constraints }, makeDominant });
}
