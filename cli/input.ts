import { createReadStream, existsSync, statSync } from 'node:fs';
import type { FileHandle } from 'node:fs/promises';
import { GunimemError } from '../functions/lib/core/index.ts';
import { inFile, isAboutInput, UsageError } from './failure.ts';
import type { Host } from './session.ts';

type Opener = () => AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** A file, standard input, or text that was typed as an argument. */
export class Input {
  /** Null unless it is a file. */
  readonly path: string | null;
  readonly name: string;
  /** Typed text is already decoded, whatever --encoding says of files. */
  readonly isTyped: boolean;
  readonly #open: Opener;
  #size = 0;
  #bytesRead = 0;

  private constructor(name: string, kind: 'file' | 'piped' | 'typed', open: Opener) {
    this.name = name;
    this.path = kind === 'file' ? name : null;
    this.isTyped = kind === 'typed';
    this.#open = open;
  }

  /** `-` is standard input. A file that is missing is refused now, before any work is done. */
  static named(name: string, { stdin }: Host): Input {
    if (name === '-') return new Input('standard input', 'piped', () => stdin);
    const input = new Input(name, 'file', () => createReadStream(name));
    try {
      input.#size = statSync(name).size;
    } catch (error) {
      throw inFile(name, error);
    }
    return input;
  }

  static typed(text: string): Input {
    return new Input('the text', 'typed', () => [Buffer.from(text)]);
  }

  /** How much has been read, from 0 to 1, if its size is known. */
  get share(): number | undefined {
    return this.#size > 0 ? this.#bytesRead / this.#size : undefined;
  }

  async *chunks(): AsyncGenerator<Uint8Array> {
    for await (const chunk of this.#open()) {
      this.#bytesRead += chunk.length;
      yield chunk;
    }
  }

  /** Runs `work` on it, and puts its name before any failure that is about its content. */
  async use<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      throw error instanceof GunimemError && !isAboutInput(error) ? error : inFile(this.name, error);
    }
  }
}

/** The named files, or else standard input. */
export function fileInputs(names: readonly string[], host: Host): Input[] {
  if (names.length === 0 && host.stdin.isTTY) throw new UsageError('Give the input as an argument, or pipe it in.');
  return (names.length > 0 ? names : ['-']).map((name) => Input.named(name, host));
}

/** As `fileInputs`, but an argument in Chinese that is no file, and does not look like one, is the text itself. */
export function textInputs(args: readonly string[], typed: string | undefined, host: Host): Input[] {
  if (typed !== undefined && args.length > 0) throw new UsageError('Give either --text or files, not both.');
  if (typed !== undefined) return [Input.typed(typed)];
  if (args.length === 0) return fileInputs(args, host);
  // The shell cuts unquoted text at its spaces.
  if (args.some(isChinese) && !args.some(isFileName)) return [Input.typed(args.join(' '))];
  return fileInputs(args, host);
}

function isChinese(argument: string): boolean {
  return /\p{Script=Han}/u.test(argument);
}

function isFileName(argument: string): boolean {
  const looksLikePath = /\.[a-z]\w{0,7}$/i.test(argument) || (/[/\\]/.test(argument) && !/[，。！？]/.test(argument));
  return argument === '-' || looksLikePath || existsSync(argument);
}

/** A file that is open for writing too, from its start. A stream would close it. */
export async function* readBlocks(file: FileHandle): AsyncGenerator<Uint8Array> {
  for (let position = 0; ; ) {
    const { buffer, bytesRead } = await file.read({ buffer: Buffer.allocUnsafe(1 << 18), position });
    if (bytesRead === 0) return;
    position += bytesRead;
    yield buffer.subarray(0, bytesRead);
  }
}
