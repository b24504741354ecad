import { type GunimemError, LIMITS } from '../../core/index.ts';
import type { Instance } from '../../gunimem/index.ts';
import { decodeStream } from './decode.ts';
import { caught, counted, type Entry, errorAt, type InstanceFormat, type ReadOptions } from './entries.ts';
import { InstanceParser } from './instance-parser.ts';

const MAX_REPORTED = 20;

export interface ReadResult {
  readonly format: InstanceFormat;
  /** Empty if there is any error, so that no import is half applied. */
  readonly instances: Instance[];
  /** The first 20, each with its line. */
  readonly errors: GunimemError[];
  readonly warnings: string[];
}

/** Reads a whole file. Bad input is reported in `errors`, never thrown. */
export function readInstances(
  content: string,
  options: ReadOptions & { readonly maxInstances?: number } = {},
): ReadResult {
  const { maxInstances = LIMITS.instancesInMutation } = options;
  const parser = new InstanceParser(options);
  const instances: Instance[] = [];
  const errors: GunimemError[] = [];
  const warnings: string[] = [];
  let warningCount = 0;
  for (const entry of readEntries(parser, content)) {
    if (entry.kind === 'warning') {
      if (++warningCount <= MAX_REPORTED) warnings.push(entry.message);
    } else if (entry.kind === 'error') {
      if (errors.push(entry.error) === MAX_REPORTED) break;
    } else if (instances.push(entry.instance) > maxInstances) {
      const limit = maxInstances.toLocaleString('en-US');
      const message = `Too many instances in one import. The limit is ${limit}. Split the file, or use "gunimem import".`;
      errors.push(errorAt(entry.line, message, 'LIMIT_EXCEEDED'));
      break;
    }
  }
  if (warningCount > MAX_REPORTED) warnings.push(`And ${counted(warningCount - MAX_REPORTED, 'more warning')}.`);
  return { format: parser.format, instances: errors.length > 0 ? [] : instances, errors, warnings };
}

function* readEntries(parser: InstanceParser, content: string): Iterable<Entry> {
  yield* parser.push(content);
  yield* parser.end();
}

/** Reads a file of any size in bounded memory. Bad input, a wrong encoding included, is yielded and never thrown. */
export async function* streamInstances(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  options: ReadOptions & { readonly encoding?: string } = {},
): AsyncIterable<Entry> {
  const parser = new InstanceParser(options);
  try {
    for await (const piece of decodeStream(chunks, options.encoding)) {
      yield* parser.push(piece);
      if (parser.stopped) return;
    }
    yield* parser.end();
  } catch (error) {
    yield caught(1, error);
  }
}
