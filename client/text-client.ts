import type {
  DocumentPart,
  DocumentSettings,
  ReadingOptions,
  ResolvedDocument,
  Restored,
} from '../functions/lib/documents/index.ts';
import { ApiError, present } from './api-error.ts';
import type * as Api from './generated/operations.ts';
import * as operations from './text-operations.ts';
import { type RequestOptions, Transport } from './transport.ts';

export interface PredictionOptions extends RequestOptions {
  /** Also fetch the rules and evidence that decided each answer, and an anaphor's candidates. */
  readonly explain?: boolean;
}

/** A file of any length. */
export interface DocumentInput
  extends Omit<DocumentSettings, 'annotations'>,
    Pick<Api.DocumentInput, 'content' | 'model' | 'version' | 'strategy' | 'method' | 'minProbability'> {}

type WindowOptions = PredictionOptions & Pick<DocumentSettings, 'annotations'>;

/** With the `idempotencyKey` of a call that broke off, the windows that were answered are not billed again. */
export interface DocumentOptions extends WindowOptions, ReadingOptions {}

/** Candidates and evidence make a response many times larger. */
const EXPLAINED_WINDOW_SIZE = 2_000;

/** The client's methods on Chinese text. */
export class TextClient extends Transport {
  async resolve(input: Api.ResolveInput, options?: PredictionOptions): Promise<Api.ResolutionFragment> {
    return present((await this.#ask<Api.ResolveQuery>(operations.RESOLVE, { input }, options)).resolve);
  }

  async resolveMany(
    input: Api.ResolveManyInput,
    options?: PredictionOptions,
  ): Promise<readonly Api.ResolutionFragment[]> {
    return present((await this.#ask<Api.ResolveManyQuery>(operations.RESOLVE_MANY, { input }, options)).resolveMany);
  }

  async resolveParsed(input: Api.ResolveParsedInput, options?: PredictionOptions): Promise<Api.ResolutionFragment> {
    const { resolveParsed } = await this.#ask<Api.ResolveParsedQuery>(operations.RESOLVE_PARSED, { input }, options);
    return present(resolveParsed);
  }

  async choose(input: Api.ChooseInput, options?: PredictionOptions): Promise<Api.ChoiceFragment> {
    return present((await this.#ask<Api.ChooseQuery>(operations.CHOOSE, { input }, options)).choose);
  }

  async naturalize(input: Api.NaturalizeInput, options?: PredictionOptions): Promise<Api.NaturalizationFragment> {
    return present((await this.#ask<Api.NaturalizeQuery>(operations.NATURALIZE, { input }, options)).naturalize);
  }

  /** Resolves a file of any length, with a request for each window. */
  async resolveDocument(input: DocumentInput, options: DocumentOptions = {}): Promise<ResolvedDocument> {
    const { joinParts } = await loadDocuments();
    return joinParts(this.streamDocument(input, options), options.annotations);
  }

  /** As `resolveDocument`, a part at a time, so that the answers for a long work need not all be held. */
  async *streamDocument(input: DocumentInput, options: DocumentOptions = {}): AsyncGenerator<DocumentPart> {
    const { DocumentReader } = await loadDocuments();
    const { idempotencyKey: key, explain, windowSize = explain ? EXPLAINED_WINDOW_SIZE : undefined } = options;
    let count = 0;
    const reader = new DocumentReader(
      ({ content, from, cast }) =>
        this.resolveWindow(
          { ...input, content, from, cast },
          { ...options, idempotencyKey: key && `${key}-${++count}` },
        ),
      input,
    );
    yield* reader.read(input.content, { ...options, windowSize });
  }

  /** The API's `resolveDocument` as it is: one request, with the caller's own `from`. */
  async resolveWindow(input: Api.DocumentInput, options: WindowOptions = {}): Promise<ResolvedDocument> {
    const variables = { input, ...askForAnnotations(options) };
    const data = await this.#ask<Api.ResolveDocumentQuery>(operations.RESOLVE_DOCUMENT, variables, options);
    return toDocument(present(data.resolveDocument));
  }

  /** Unrelated documents that together fit one request. One that fails has its error in its place. */
  async resolveDocuments(
    inputs: readonly Api.DocumentInput[],
    options: WindowOptions = {},
  ): Promise<(ResolvedDocument | ApiError)[]> {
    const variables = { inputs, explain: options.explain ?? false, ...askForAnnotations(options) };
    const query = operations.RESOLVE_DOCUMENTS;
    const answers = await this.requestEach<Api.DocumentFragment>('resolveDocuments', query, variables, options);
    return answers.map((answer) => (answer instanceof ApiError ? answer : toDocument(answer)));
  }

  #ask<Data>(query: string, variables: object, options: PredictionOptions = {}): Promise<Data> {
    return this.request(query, { ...variables, explain: options.explain ?? false }, options);
  }
}

/** The parsers of the file formats are far larger than the rest of the client. */
function loadDocuments(): Promise<typeof import('../functions/lib/documents/index.ts')> {
  return import('../functions/lib/documents/index.ts');
}

function askForAnnotations({ annotations }: WindowOptions): object {
  return { annotations, annotates: annotations !== undefined };
}

function toDocument(document: Api.DocumentFragment): ResolvedDocument {
  const passages = document.passages.map(gatherStyles);
  return { ...gatherStyles(document), passages };
}

function gatherStyles<Fields extends Restored>({
  NATURAL,
  EXPLICIT,
  STANDALONE,
  ...rest
}: Fields): Omit<Fields, keyof Restored> & { restored: Restored } {
  return { ...rest, restored: { NATURAL, EXPLICIT, STANDALONE } };
}
