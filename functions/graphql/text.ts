// What the resolvers on text share.

import { IndexedText } from '../lib/core/index.ts';
import type { TextOptions } from '../lib/mandarin/index.ts';
import type { TextJob } from '../lib/service/index.ts';
import type { StoredModel } from '../lib/store/index.ts';
import type { Context } from './context.ts';
import type { ResolveManyInput } from './generated/resolvers.ts';
import { withoutNulls } from './inputs.ts';
import type { InModel } from './views.ts';

type TextInput = Pick<ResolveManyInput, 'model'> & Partial<ResolveManyInput>;

/** A part of an answer about text. Its own spans count in `text`; a mention's count in the segment that it names. */
export interface InText<Part> extends InModel<Part> {
  readonly text: IndexedText;
  readonly segments: readonly IndexedText[];
}

export function inText<Part>(model: StoredModel, source: string, part: Part): InText<Part> {
  const text = new IndexedText(source);
  return { model, part, text, segments: [text] };
}

/** Admits the texts and the cast, opens the model, and puts the input in the library's terms. */
export async function prepareText(
  { budget, catalog }: Context,
  input: TextInput,
  texts: readonly string[],
): Promise<{ model: StoredModel; options: TextOptions }> {
  budget.admitText(texts);
  budget.admitInput((input.cast ?? []).flatMap(({ name, aliases }) => [name, ...(aliases ?? [])]));
  const model = await catalog.require(input.model, input.version);
  const { strategy, method, minProbability, functions, cast } = input;
  const options = withoutNulls({ strategy, method, minProbability, functions, cast });
  return { model, options: { ...options, memory: model.memory } };
}

/** Runs a job with the encoder, for no longer than the request may last. */
export function analyse<Result>({ services, budget }: Context, job: TextJob<Result>): Promise<Result> {
  return services.textRunner.run(job, () => budget.checkTime());
}
