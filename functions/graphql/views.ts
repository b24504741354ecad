import type { StoredModel } from '../lib/store/index.ts';
import type { UserError } from './mutations.ts';

/** A part of a memory with the model version that it belongs to, so that nested fields need no store call. */
export interface InModel<Part> {
  readonly model: StoredModel;
  readonly part: Part;
}

export function inModel<Part>(model: StoredModel, part: Part | null | undefined): InModel<Part> | null {
  return part === null || part === undefined ? null : { model, part };
}

export function allInModel<Part>(model: StoredModel, parts: readonly Part[]): InModel<Part>[] {
  return parts.map((part) => ({ model, part }));
}

type PartResolvers<Name extends string> = {
  [Field in Name]: <Part extends Record<Field, unknown>>(view: { readonly part: Part }) => Part[Field];
};

/** Resolvers for the fields that a view's part has under the same names. */
export function fromPart<Name extends string>(...names: Name[]): PartResolvers<Name>;
export function fromPart(...names: string[]): object {
  return Object.fromEntries(names.map((name) => [name, ({ part }: InModel<Record<string, unknown>>) => part[name]]));
}

export interface LearnedView {
  readonly model?: StoredModel;
  readonly instanceIds: readonly number[];
  readonly warnings: readonly string[];
  readonly userErrors: readonly UserError[];
}
