import type * as Api from '../../client/generated/operations.ts';
import type { DocumentAnaphor, ResolveWindow } from '../../functions/lib/documents/index.ts';
import type { CastMember, DocumentFormat, MissingMention } from '../../functions/lib/mandarin/index.ts';
import type { TreeFormat } from './tree-passages.ts';

export interface EngineOptions {
  readonly model?: string;
  readonly modelVersion?: number;
  readonly strategy?: Api.Strategy;
  readonly method?: Api.Method;
  readonly minProbability?: number;
  readonly explain?: boolean;
}

export interface Mention extends MissingMention {
  readonly text: string;
}

export interface Resolution {
  readonly text: string;
  readonly restoredText: string;
  readonly anaphors: readonly DocumentAnaphor[];
}

/** The built-in model in this process, or a model on the server. Both answer in the API's terms. */
export interface Engine {
  /** Of the text in one request, in code points. */
  readonly maxLength: number;
  readonly resolveWindow: ResolveWindow;
  resolveTrees(input: {
    trees: string;
    format: TreeFormat;
    functions?: readonly Api.GrammaticalFunction[];
  }): Promise<Resolution>;
  choose(mention: Mention): Promise<Api.ChoiceFragment>;
  naturalize(draft: {
    text: string;
    format?: DocumentFormat;
    cast?: readonly CastMember[];
  }): Promise<Api.NaturalizationFragment>;
  close?(isFinished: boolean): Promise<void>;
}
