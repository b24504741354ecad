import { createHash, randomUUID } from 'node:crypto';
import { type FileHandle, open, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { decodeStream, writeInstances } from '../../functions/lib/formats/index.ts';
import type { Instance } from '../../functions/lib/gunimem/index.ts';
import { readBlocks } from '../input.ts';
import { readLines } from '../text/source.ts';

const BLOCK_BYTES = 1 << 18;

/**
 * Checked instances, as JSON Lines in a temporary file. So an input is read once, and what is sent is what was checked,
 * even if it came through a pipe or has changed since.
 */
export class Spool {
  readonly #file: FileHandle;
  readonly #hash = createHash('sha256');
  #unwritten = '';
  #size = 0;

  private constructor(file: FileHandle) {
    this.#file = file;
  }

  static async open(): Promise<Spool> {
    const path = join(tmpdir(), `gunimem-${randomUUID()}.jsonl`);
    const file = await open(path, 'wx+', 0o600);
    // Without a name, it goes when the process does, however that ends.
    await rm(path);
    return new Spool(file);
  }

  get size(): number {
    return this.#size;
  }

  async add(instance: Instance): Promise<void> {
    this.#size++;
    this.#unwritten += writeInstances([instance], 'JSONL');
    if (this.#unwritten.length >= BLOCK_BYTES) await this.#flush();
  }

  /** Ends the writing, and returns a hash of the instances. */
  async seal(): Promise<string> {
    await this.#flush();
    return this.#hash.digest('hex');
  }

  async *instances(): AsyncGenerator<Instance> {
    for await (const { text } of readLines(decodeStream(readBlocks(this.#file), 'utf-8'))) yield JSON.parse(text);
  }

  close(): Promise<void> {
    return this.#file.close();
  }

  async #flush(): Promise<void> {
    this.#hash.update(this.#unwritten);
    await this.#file.writeFile(this.#unwritten);
    this.#unwritten = '';
  }
}
