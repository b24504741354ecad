import { randomUUID } from 'node:crypto';
import { existsSync, realpathSync, rmSync, statSync } from 'node:fs';
import { link, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { badInput, GunimemError } from '../functions/lib/core/index.ts';
import { inFile, systemCode } from './failure.ts';
import { counted } from './layout.ts';
import type { Session } from './session.ts';

type Piece = string | Uint8Array;
type Pieces = Iterable<Piece> | AsyncIterable<Piece>;

/** What `writesFile` adds to a command. */
export interface DestinationOptions {
  readonly output?: string;
  readonly force?: boolean;
}

/** Excel takes a table without it for the system's code page. */
const BYTE_ORDER_MARK = '\uFEFF';

/** Where a command's content goes. Every file that a user names is written through this. */
export class Destination {
  /** Undefined for standard output. */
  readonly file: string | undefined;
  readonly #session: Session;
  readonly #replace: boolean;

  /** Refuses a file that exists or cannot be made, so make it before doing work that is slow or billed. */
  constructor(session: Session, { output, force = false }: DestinationOptions) {
    const file = output === '-' ? undefined : output;
    this.file = file;
    this.#session = session;
    this.#replace = force;
    if (file === undefined) return;
    try {
      statSync(dirname(file));
      const existing = statSync(file, { throwIfNoEntry: false });
      if (existing?.isDirectory()) throw badInput('This is a folder. Name a file.');
      if (existing?.isFile() && !force) throw alreadyThere();
    } catch (error) {
      throw inFile(file, error);
    }
  }

  /** Returns how many bytes it wrote. A table gets a byte-order mark, unless it goes to a pipe or a terminal. */
  async write(content: string | Pieces, { isTable = false, showsProgress = true } = {}): Promise<number> {
    const { file } = this;
    const { output } = this.#session;
    let bytes = 0;
    async function* measured(): AsyncGenerator<Piece> {
      let mark = isTable && (file !== undefined || output.startsFile);
      for await (const given of typeof content === 'string' ? [content] : content) {
        const piece = mark ? BYTE_ORDER_MARK + given.toString().replace(/^\uFEFF/, '') : given;
        mark = false;
        yield piece;
        bytes += Buffer.byteLength(piece);
        if (file !== undefined && showsProgress) output.progress.show(`${counted(bytes, 'byte')} written`);
      }
    }
    if (file === undefined) {
      for await (const piece of measured()) await output.content(piece);
      return bytes;
    }
    const saving = (): Promise<void> => save(file, measured(), { replace: this.#replace });
    await this.#session
      .interruptible(() => `${file} was not written.`, saving)
      .catch((error: unknown) => {
        throw error instanceof GunimemError
          ? error
          : inFile(file, systemCode(error) === 'EEXIST' ? alreadyThere() : error);
      });
    return bytes;
  }
}

function alreadyThere(): GunimemError {
  return badInput('The file exists. Name another, or add --force to replace it.');
}

/** Writes a file whole or not at all, so that a failure never spoils what was there. */
export async function save(path: string, content: string | Pieces, { replace }: { replace: boolean }): Promise<void> {
  const existing = statSync(path, { throwIfNoEntry: false });
  // A pipe or a device cannot be replaced.
  if (existing && !existing.isFile()) return writeFile(path, content);
  const target = existing ? realpathSync(path) : path;
  const draft = `${target}.${randomUUID().slice(0, 8)}.part`;
  const discard = (): void => rmSync(draft, { force: true });
  process.on('exit', discard);
  try {
    await writeFile(draft, content, { mode: existing?.mode, flush: true });
    if (replace) return await rename(draft, target);
    // A link fails if the file has appeared meanwhile. Some file systems have no links.
    await link(draft, target).catch((error: unknown) =>
      existsSync(target) ? Promise.reject(error) : rename(draft, target),
    );
  } finally {
    process.off('exit', discard);
    await rm(draft, { force: true });
  }
}
