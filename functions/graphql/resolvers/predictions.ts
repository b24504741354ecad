import type { GraphQLResolveInfo } from 'graphql';
import { checkLimit, LIMITS } from '../../lib/core/index.ts';
import { parseQuery } from '../../lib/formats/index.ts';
import type { Prediction } from '../../lib/gunimem/index.ts';
import type { Context } from '../context.ts';
import type { PredictInput, Resolvers } from '../generated/resolvers.ts';
import { partId, requirePartNumber } from '../ids.ts';
import { mutation } from '../mutations.ts';
import { pageById, pageSize } from '../paging.ts';
import { allInModel, fromPart, type InModel, inModel } from '../views.ts';
import { pageInstances } from './instances.ts';

export const predictions: Resolvers = {
  Query: {
    predict: (_, { input }, context, info) => predict(input, context, info),
    predictMany(_, { inputs }, context, info) {
      checkLimit('inputs to predictMany', inputs.length, LIMITS.predictMany, { field: ['inputs'] });
      context.budget.admitQuestions(inputs.length);
      return inputs.map((input, index) => predict(input, context, info, index));
    },
    predictFromNotation: (_, { input }, context, info) =>
      predict({ ...input, ...parseQuery(input.query) }, context, info),
  },

  Mutation: {
    pinAnswer: mutation(async ({ model: name, given, answer }, { catalog }, idempotency) => {
      const pins = [{ given, answer }];
      const { model, pinIds } = await catalog.change(name, { kind: 'learn', instances: [], pins }, idempotency);
      return { model, pin: inModel(model, model.memory.findPin(pinIds[0])) };
    }),
    unpinAnswer: mutation(async (input, { catalog }, idempotency) => {
      const id = requirePartNumber('Pin', await catalog.require(input.model), input.id, ['id']);
      return catalog.change(input.model, { kind: 'unpin', id }, idempotency);
    }),
  },

  Model: { pins: (model, page) => pageById('pins', model, model.memory.pins(), page) },

  Prediction: {
    ...fromPart('answer', 'probability', 'score', 'abstention', 'pinned', 'ignored', 'backedOff'),
    alternatives: ({ model, part }, { first }) => allInModel(model, part.alternatives.slice(0, pageSize(first))),
    rules: ({ model, part }) => allInModel(model, part.rules()),
    evidence: ({ model, part }) => allInModel(model, part.evidence()),
    modelVersion: ({ model }) => model.version,
  },

  Alternative: {
    ...fromPart('answer', 'probability', 'score'),
    evidence: ({ model, part }) => allInModel(model, part.evidence()),
  },

  Evidence: {
    ...fromPart('kind', 'description', 'weight', 'features'),
    rule: ({ model, part }) => inModel(model, part.rule),
    instances: ({ model, part }, page) => pageInstances(model, part.instances(), page),
  },

  Pin: {
    ...fromPart('given', 'answer'),
    id: ({ model, part }) => partId('Pin', model, part.id),
  },
};

async function predict(
  input: PredictInput,
  context: Context,
  info: GraphQLResolveInfo,
  index?: number,
): Promise<InModel<Prediction>> {
  const model = await context.catalog.require(input.model, input.version);
  context.budget.checkTime();
  const part = model.memory.answer({
    ask: input.ask,
    given: input.given,
    strategy: input.strategy ?? undefined,
    minProbability: input.minProbability ?? undefined,
  });
  if (part.answer || part.alternatives.length > 0) context.ledger.record(info, model.name, 1, index);
  return { model, part };
}
