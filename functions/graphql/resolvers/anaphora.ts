import type { GraphQLResolveInfo } from 'graphql';
import { badInput, countUnits, IndexedText } from '../../lib/core/index.ts';
import type * as Mandarin from '../../lib/mandarin/index.ts';
import type { StoredModel } from '../../lib/store/index.ts';
import type { Context } from '../context.ts';
import type { Resolvers } from '../generated/resolvers.ts';
import { analyse, type InText, inText, prepareText } from '../text.ts';
import { fromPart, inModel } from '../views.ts';

export const anaphora: Resolvers = {
  Query: {
    async resolve(_, { input }, context, info) {
      const { model, options } = await prepareText(context, input, [input.text]);
      const place = { at: input.at ?? undefined, predicate: input.predicate ?? undefined };
      const resolution = await analyse(context, (mandarin, encoder) =>
        mandarin.resolve(encoder, input.text, { ...options, ...place }),
      );
      return present(context, info, model, [resolution])[0];
    },
    async resolveMany(_, { input }, context, info) {
      context.budget.admitSegments(input.segments.length);
      const speakers = input.speakers ?? undefined;
      const { model, options } = await prepareText(context, input, input.segments);
      const resolutions = await analyse(context, (mandarin, encoder) =>
        mandarin.resolveMany(encoder, input.segments, { ...options, speakers }),
      );
      return present(context, info, model, resolutions);
    },
    async resolveParsed(_, { input }, context, info) {
      context.budget.admitDocuments([input.trees]);
      const { model, options } = await prepareText(context, input, []);
      const resolution = await analyse(context, (mandarin, encoder) => {
        const isConllu = input.format === 'CONLLU';
        const parsed = isConllu ? mandarin.readConllu(input.trees) : mandarin.readBracketedTrees(input.trees).parsed;
        context.budget.admitText([parsed.text]);
        return isConllu
          ? mandarin.resolve(encoder, parsed, options)
          : mandarin.resolveTrees(encoder, input.trees, options);
      });
      return present(context, info, model, [resolution])[0];
    },
    async choose(_, { input }, context, info) {
      if (input.function === 'POSSESSOR')
        throw badInput('A form is chosen only for a SUBJECT or an OBJECT.', { field: ['function'] });
      const missing = { ...input, function: input.function ?? undefined };
      const { model, options } = await prepareText(context, input, [input.text]);
      const choice = await analyse(context, (mandarin, encoder) =>
        mandarin.choose(encoder, input.text, missing, options),
      );
      context.ledger.record(info, model.name, 1);
      return inText(model, choice.text, choice);
    },
    async naturalize(_, { input }, context, info) {
      context.budget.admitDocuments([input.text]);
      const { model, options } = await prepareText(context, input, []);
      const [format, from] = [input.format ?? 'PLAIN', input.from ?? undefined];
      const naturalization = await analyse(context, (mandarin, encoder) => {
        context.budget.admitText([mandarin.readDocument(input.text, format).text]);
        return mandarin.naturalize(encoder, input.text, { ...options, format, from });
      });
      context.ledger.record(info, model.name, naturalization.mentionsWeighed);
      return inText(model, input.text, naturalization);
    },
  },

  Resolution: {
    ...fromPart('text', 'restoredText'),
    anaphors: (view) => view.part.anaphors.map((part) => ({ ...view, part })),
    entities: (view) => view.part.entities.map((part) => ({ ...view, part })),
  },

  Anaphor: {
    ...fromPart(
      'form',
      'function',
      'reference',
      'presence',
      'probability',
      'features',
      'englishPronoun',
      'neededInEnglish',
    ),
    span: ({ text, part }) => text.describe(part.span),
    clause: ({ text, part }) => text.describe(part.clause),
    predicate: ({ text, part }) => part.predicate && text.describe(part.predicate),
    antecedent: (view) => view.part.antecedent && { ...view, part: view.part.antecedent },
    entity: (view) => view.part.entity && { ...view, part: view.part.entity },
    candidates: (view) => view.part.candidates.map((part) => ({ ...view, part })),
    prediction: ({ model, part }) => inModel(model, part.prediction),
  },

  Candidate: {
    ...fromPart('reference', 'probability', 'features'),
    mention: (view) => view.part.mention && { ...view, part: view.part.mention },
    prediction: ({ model, part }) => inModel(model, part.prediction),
  },

  Mention: {
    span: ({ segments, part }) => segments[part.segment].describe(part.span),
    head: ({ segments, part }) => segments[part.segment].describe(part.head),
    segment: ({ part }) => part.segment,
  },

  Choice: {
    ...fromPart('form', 'text', 'features'),
    span: ({ text, part }) => text.describe(part.span),
    prediction: ({ model, part }) => inModel(model, part.prediction),
  },

  Naturalization: {
    ...fromPart('text', 'mentionsWeighed'),
    edits: (view) => view.part.edits.map((part) => ({ ...view, part })),
  },

  Edit: {
    ...fromPart('replacement', 'form'),
    span: ({ text, part }) => text.describe(part.span),
    antecedent: (view) => ({ ...view, part: view.part.antecedent }),
    prediction: ({ model, part }) => inModel(model, part.prediction),
  },
};

/** Charges for the anaphors, and links the segments' results to their texts. */
function present(
  context: Context,
  info: GraphQLResolveInfo,
  model: StoredModel,
  resolutions: readonly Mandarin.Resolution[],
): InText<Mandarin.Resolution>[] {
  context.ledger.record(info, model.name, countUnits(resolutions.flatMap(({ anaphors }) => anaphors)));
  const segments = resolutions.map(({ text }) => new IndexedText(text));
  return resolutions.map((part, index) => ({ model, part, text: segments[index], segments }));
}
