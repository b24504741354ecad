import { type Entry, type ReadOptions, streamInstances } from '../../../lib/formats/index.ts';
import { DEFAULT_SETTINGS, type Instance, isPaperInstance } from '../../../lib/gunimem/index.ts';

/** Small enough for the page to repaint between chunks. */
const CHUNK_BYTES = 128 * 1024;
const PROBLEMS_KEPT = 50;

export interface Source extends ReadOptions {
  readonly file: File;
  readonly encoding?: string;
}

export type Findings = Awaited<ReturnType<typeof checkFile>>;

function readEntries({ file, ...options }: Source, onProgress?: (share: number) => void): AsyncIterable<Entry> {
  async function* chunks(): AsyncIterable<Uint8Array> {
    for (let start = 0; start < file.size; start += CHUNK_BYTES) {
      onProgress?.(start / file.size);
      yield new Uint8Array(await file.slice(start, start + CHUNK_BYTES).arrayBuffer());
    }
  }
  return streamInstances(chunks(), options);
}

/** Reads the whole file and sends nothing, so that a bad line never leaves half of a file learned. */
export async function checkFile(source: Source, signal: AbortSignal, onProgress: (share: number) => void) {
  const errors: string[] = [];
  const warnings: string[] = [];
  let [instanceCount, errorCount] = [0, 0];
  let first: Instance | undefined;
  for await (const entry of readEntries(source, onProgress)) {
    signal.throwIfAborted();
    if (entry.kind === 'instance') {
      first ??= entry.instance;
      instanceCount++;
    } else if (entry.kind === 'error') {
      if (errorCount++ < PROBLEMS_KEPT) errors.push(entry.error.message);
    } else if (warnings.length < PROBLEMS_KEPT) warnings.push(entry.message);
  }
  const contingentIfNew = first && isPaperInstance(first) ? DEFAULT_SETTINGS.contingent : [];
  return { instanceCount, errorCount, errors, warnings, first, contingentIfNew };
}

export async function* readInstances(source: Source): AsyncIterable<Instance> {
  for await (const entry of readEntries(source)) {
    if (entry.kind === 'error') throw entry.error;
    if (entry.kind === 'instance') yield entry.instance;
  }
}
