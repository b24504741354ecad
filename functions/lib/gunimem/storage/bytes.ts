import { badInput, type GunimemError } from '../../core/index.ts';

function damaged(what: string, cause?: unknown): GunimemError {
  return badInput(`This is not a sound G-UNIMEM memory: ${what}.`, { cause });
}

export function ensure(condition: boolean, what: string): asserts condition {
  if (!condition) throw damaged(what);
}

/** A section starts with two 32-bit words: how many items it has, and the bytes in each. */
const SECTION_HEAD_BYTES = 8;

/** Writes sections of JSON, integers and floats. Numbers are little-endian, like every platform of ours. */
export class ByteWriter {
  private readonly parts: Uint8Array[] = [];

  json(value: unknown): void {
    this.section(new TextEncoder().encode(JSON.stringify(value)));
  }

  /** Integers from 0 up, in the narrowest width that holds them all. */
  ints(values: Int32Array | readonly number[]): void {
    let bits = 0;
    for (let i = 0; i < values.length; i++) bits |= values[i];
    if (bits < 2 ** 8) this.section(new Uint8Array(values));
    else if (bits < 2 ** 16) this.section(new Uint16Array(values));
    else this.section(new Int32Array(values));
  }

  /** The inverse of `runningStarts`. */
  lengths(starts: Int32Array): void {
    this.ints(starts.subarray(1).map((end, i) => end - starts[i]));
  }

  /** Numbers as they lie in memory. */
  section(items: Uint8Array | Uint16Array | Int32Array | Float32Array): void {
    this.parts.push(
      new Uint8Array(Uint32Array.of(items.length, items.BYTES_PER_ELEMENT).buffer),
      new Uint8Array(items.buffer, items.byteOffset, items.byteLength),
    );
  }

  finish(signature: Uint8Array): Uint8Array {
    const parts = [signature, ...this.parts];
    const bytes = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
    let at = 0;
    for (const part of parts) {
      bytes.set(part, at);
      at += part.length;
    }
    return bytes;
  }
}

interface IntRange {
  /** How many there must be, when that is known. */
  readonly count?: number;
  readonly below?: number;
}

/** Reads what ByteWriter wrote, trusting none of it. `what` names the section in errors. */
export class ByteReader {
  private at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  get done(): boolean {
    return this.at === this.bytes.length;
  }

  json(what: string): unknown {
    const { buffer } = this.section(what, [1]);
    try {
      return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(buffer));
    } catch (error) {
      throw damaged(`its ${what} cannot be read`, error);
    }
  }

  strings(what: string, count?: number): string[] {
    const value = this.json(what);
    ensure(isList(value, isString), `its ${what} are not a list of text`);
    ensure(count === undefined || value.length === count, `it has the wrong number of ${what}`);
    return value;
  }

  ints(what: string, { count, below = 2 ** 31 }: IntRange = {}): Int32Array {
    const { buffer, width } = this.section(what, [1, 2, 4], count);
    const values =
      width === 4
        ? new Int32Array(buffer)
        : new Int32Array(width === 2 ? new Uint16Array(buffer) : new Uint8Array(buffer));
    ensure(areBelow(values, below), `one of its ${what} is out of range`);
    return values;
  }

  codeUnits(what: string, count: number): Uint16Array {
    return new Uint16Array(this.section(what, [2], count).buffer);
  }

  floats(what: string, count: number): Float32Array {
    return new Float32Array(this.section(what, [4], count).buffer);
  }

  private section(what: string, widths: number[], expected?: number): { buffer: ArrayBuffer; width: number } {
    const [count, width] = new Uint32Array(this.take(SECTION_HEAD_BYTES, what));
    ensure(widths.includes(width), `its ${what} cannot be read`);
    ensure(expected === undefined || count === expected, `it has the wrong number of ${what}`);
    return { buffer: this.take(count * width, what), width };
  }

  /** A copy, which is aligned and which the caller's later changes cannot reach. */
  private take(length: number, what: string): ArrayBuffer {
    ensure(length <= this.bytes.length - this.at, `it is cut short in its ${what}`);
    this.at += length;
    return new Uint8Array(this.bytes.subarray(this.at - length, this.at)).buffer;
  }
}

function areBelow(values: Int32Array, limit: number): boolean {
  for (let i = 0; i < values.length; i++) if (values[i] < 0 || values[i] >= limit) return false;
  return true;
}

/** Where each of these lengths starts when they are laid end to end, and then where the last one ends. */
export function runningStarts(lengths: Int32Array): Int32Array {
  const starts = new Int32Array(lengths.length + 1);
  for (let i = 0; i < lengths.length; i++) starts[i + 1] = starts[i] + lengths[i];
  return starts;
}

export function isString(value: unknown): value is string {
  return typeof value === 'string';
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

export function isList<T>(value: unknown, isItem: (item: unknown) => item is T): value is T[] {
  return Array.isArray(value) && value.every(isItem);
}
