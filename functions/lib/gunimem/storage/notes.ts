import { sum } from '../../core/index.ts';
import { type ByteReader, type ByteWriter, ensure, runningStarts } from './bytes.ts';
import { IntList, roomFor } from './int-list.ts';

/** An optional string for each row, kept as UTF-16 code units so that loading decodes none of them. */
export class Notes {
  private present = new IntList();
  private starts = new IntList(Int32Array.of(0));
  private units: Uint16Array = new Uint16Array(0);

  get unitCount(): number {
    return this.starts.data[this.present.length];
  }

  push(note: string | undefined): void {
    const [start, text] = [this.unitCount, note ?? ''];
    if (start + text.length > this.units.length) {
      const larger = new Uint16Array(roomFor(start + text.length));
      larger.set(this.units);
      this.units = larger;
    }
    for (let i = 0; i < text.length; i++) this.units[start + i] = text.charCodeAt(i);
    this.present.push(note === undefined ? 0 : 1);
    this.starts.push(start + text.length);
  }

  get(row: number): string | undefined {
    if (this.present.data[row] === 0) return undefined;
    const units = this.units.subarray(this.starts.data[row], this.starts.data[row + 1]);
    return Reflect.apply(String.fromCharCode, null, units);
  }

  write(writer: ByteWriter): void {
    writer.ints(this.present.view());
    writer.lengths(this.starts.view());
    writer.section(this.units.subarray(0, this.unitCount));
  }

  /** `limit` is in code points, each of which is one unit or two. */
  read(reader: ByteReader, what: string, count: number, limit: number): void {
    this.present = new IntList(reader.ints(what, { count, below: 2 }));
    const lengths = reader.ints(`lengths of ${what}`, { count, below: 2 * limit + 1 });
    this.units = reader.codeUnits(what, sum(lengths));
    this.starts = new IntList(runningStarts(lengths));
    for (let row = 0; row < count; row++) {
      if (lengths[row] > limit) ensure([...(this.get(row) ?? '')].length <= limit, `one of its ${what} is too long`);
    }
  }
}
