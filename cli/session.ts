import type { Readable } from 'node:stream';
import type { ModelFragment } from '../client/generated/operations.ts';
import { GunimemClient, type JobOptions } from '../client/index.ts';
import { GunimemError, quote } from '../functions/lib/core/index.ts';
import { type ConnectionOptions, findConnection } from './connection.ts';
import { Output, type OutputHost, type OutputOptions } from './output.ts';

/** What the command needs of `process`. */
export interface Host extends OutputHost {
  readonly stdin: Readable & { readonly isTTY?: boolean };
  on(signal: NodeJS.Signals, listener: () => void): unknown;
  off(signal: NodeJS.Signals, listener: () => void): unknown;
  exit(code: number): void;
}

/** Each with the exit code that a shell gives it. */
const INTERRUPTIONS = [
  ['SIGINT', 130],
  ['SIGTERM', 143],
] as const;

export interface ModelOptions {
  readonly model: string;
  readonly modelVersion?: number;
}

/** What one run of the command works with. */
export class Session {
  readonly host: Host;
  /** Filled in as the command line is parsed. */
  readonly options: ConnectionOptions & OutputOptions;
  readonly output: Output;
  #client: GunimemClient | undefined;

  constructor(host: Host, options: ConnectionOptions & OutputOptions) {
    this.host = host;
    this.options = options;
    this.output = new Output(host, options);
  }

  get client(): GunimemClient {
    this.#client ??= new GunimemClient({
      ...findConnection(this.options, this.host.env),
      onRetry: ({ message }, delayMs) => {
        if (delayMs >= 1000) this.output.note(`${message} Trying again in ${Math.round(delayMs / 1000)} s.`);
      },
    });
    return this.#client;
  }

  async model({ model, modelVersion }: ModelOptions): Promise<ModelFragment> {
    return modelFound(await this.client.model(model, modelVersion), model);
  }

  /** The `model` that a free query selects. */
  async readModel<Data extends { readonly model: unknown }>(
    query: string,
    variables: { readonly name: string; readonly [other: string]: unknown },
  ): Promise<NonNullable<Data['model']>> {
    return modelFound<Data['model']>((await this.client.read<Data>(query, variables)).model, variables.name);
  }

  /** Runs `work`. If Ctrl-C cuts it short, says what `state` says then, and exits. */
  async interruptible<Result>(state: () => string, work: () => Promise<Result>): Promise<Result> {
    const listeners = INTERRUPTIONS.map(([signal, code]) => {
      const listener = (): void => {
        this.output.error({ code: 'INTERRUPTED', message: `Interrupted. ${state()}` });
        this.host.exit(code);
      };
      this.host.on(signal, listener);
      return [signal, listener] as const;
    });
    try {
      return await work();
    } finally {
      for (const [signal, listener] of listeners) this.host.off(signal, listener);
    }
  }

  /** Options that show a job's progress. */
  showing(label: string): JobOptions {
    return { onProgress: (share) => this.output.progress.show(label, share) };
  }
}

function modelFound<Model>(model: Model, name: string): NonNullable<Model> {
  if (model) return model;
  throw new GunimemError('NOT_FOUND', `There is no model named ${quote(name)}. "gunimem models" lists them.`);
}
