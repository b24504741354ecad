import { LIMITS } from '../../core/index.ts';
import { errorAt, type Line } from './entries.ts';

/** Bounds the memory that one line, or one row over several lines, can take in a stream. */
export function checkRowLength(length: number, line: number): void {
  if (length <= LIMITS.requestBytes) return;
  const limit = LIMITS.requestBytes.toLocaleString('en-US');
  const message = `This row runs past the limit of ${limit} characters. Look for an unclosed quote or bracket.`;
  throw errorAt(line, message, 'LIMIT_EXCEEDED');
}

/** Cuts text that arrives in pieces into numbered lines, at LF, CRLF or CR. */
export class LineSplitter {
  private rest = '';
  private heldReturn = '';
  private number = 1;

  *push(piece: string): Iterable<Line> {
    const joined = this.heldReturn + piece;
    // A CR at the end of a piece may be the first half of a CRLF.
    this.heldReturn = joined.endsWith('\r') ? '\r' : '';
    const text = this.heldReturn ? joined.slice(0, -1) : joined;
    let start = 0;
    for (const { 0: ending, index } of text.matchAll(/\r\n?|\n/g)) {
      yield this.take(text.slice(start, index), ending);
      start = index + ending.length;
    }
    this.rest += text.slice(start);
    checkRowLength(this.rest.length, this.number);
  }

  *end(): Iterable<Line> {
    if (this.rest || this.heldReturn) yield this.take('', this.heldReturn);
  }

  private take(tail: string, ending: string): Line {
    const text = this.rest + tail;
    this.rest = '';
    const number = this.number++;
    return { text: number === 1 ? text.replace(/^\uFEFF+/, '') : text, ending, number };
  }
}
