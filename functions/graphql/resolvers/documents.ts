import type { GraphQLResolveInfo } from 'graphql';
import { countUnits } from '../../lib/core/index.ts';
import type { Document } from '../../lib/mandarin/index.ts';
import type { Context } from '../context.ts';
import type { DocumentInput, Resolvers } from '../generated/resolvers.ts';
import { analyse, type InText, inText, prepareText } from '../text.ts';
import { fromPart } from '../views.ts';

export const documents: Resolvers = {
  Query: {
    resolveDocument(_, { input }, context, info) {
      context.budget.admitDocuments([input.content]);
      return resolveDocument(input, context, info);
    },
    resolveDocuments(_, { inputs }, context, info) {
      context.budget.admitDocuments(inputs.map(({ content }) => content));
      return inputs.map((input, index) => resolveDocument(input, context, info, index));
    },
  },

  Document: {
    passages: (view) => view.part.passages.map((part) => ({ ...view, part })),
    anaphors: (view) => view.part.anaphors.map((part) => ({ ...view, part })),
    entities: (view) => view.part.entities.map((part) => ({ ...view, part })),
    restored: ({ part }, { style }) => part.restored(style ?? undefined),
    annotations: ({ part }, { format }) => part.annotations(format),
    units: ({ part }) => countUnits(part.anaphors),
  },

  Passage: {
    span: ({ text, part }) => text.describe(part.span),
    speaker: (view) => view.part.speaker && { ...view, part: view.part.speaker },
    restored: ({ part }, { style }) => part.restored(style ?? undefined),
  },

  Entity: {
    ...fromPart('id', 'name', 'named', 'aliases', 'properAliases', 'gender'),
    mentions: (view) => view.part.mentions.map((part) => ({ ...view, part })),
  },
};

async function resolveDocument(
  input: DocumentInput,
  context: Context,
  info: GraphQLResolveInfo,
  index?: number,
): Promise<InText<Document>> {
  const { model, options } = await prepareText(context, input, []);
  const [title, from, at] = [input.title ?? undefined, input.from ?? undefined, input.at ?? undefined];
  const document = await analyse(context, async (mandarin, encoder) => {
    const source = mandarin.readDocument(input.content, input.format ?? 'PLAIN');
    context.budget.admitText([source.text, title ?? '']);
    return mandarin.resolveSource(encoder, source, { ...options, title, from, at });
  });
  context.ledger.record(info, model.name, countUnits(document.anaphors), index);
  return inText(model, input.content, document);
}
