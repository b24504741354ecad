export type PassageUnit = 'LINE' | 'PARAGRAPH' | 'FILE';

/** A stretch of an input that is read as a whole. Every `text` and `after`, joined in order, is the input. */
export interface Passage {
  /** Empty where there are only blank lines. */
  readonly text: string;
  /** The line breaks that follow it. */
  readonly after: string;
  /** Where it starts, from 1. */
  readonly line: number;
  /** The code points before it. */
  readonly offset: number;
}

const BREAK = String.raw`(?:\r\n|\r(?!\n)|\n)`;
const BLANK_LINE = String.raw`[^\S\r\n]{0,200}${BREAK}`;
/** How far past its start a separator can reach. */
const SEPARATOR_LENGTH = 210;
const BREAKS = new RegExp(BREAK, 'g');
const LEADING_BLANK_LINE = new RegExp(`^${BLANK_LINE}`);
const SEPARATORS: Readonly<Record<PassageUnit, RegExp | undefined>> = {
  LINE: new RegExp(BREAK),
  PARAGRAPH: new RegExp(BREAK + BLANK_LINE),
  FILE: undefined,
};
/** Where to cut a passage that is too long, best first. */
const CUTS = [/[。！？!?]+[”’」』）]*(?=[^。！？!?”’」』）\r\n])|(?<=[。！？!?”」』])\r?\n/g, /\n/g, /[，；,; ]/g];

/** Cuts text of any size into passages of at most `maxLength` UTF-16 units, wherever its pieces happen to end. */
export async function* readPassages(
  pieces: AsyncIterable<string> | Iterable<string>,
  unit: PassageUnit,
  maxLength: number,
): AsyncGenerator<Passage> {
  let [held, line, offset] = ['', 1, 0];
  function* release(isLast: boolean): Generator<Passage> {
    for (let span = nextSpan(held, unit, maxLength, isLast); span; span = nextSpan(held, unit, maxLength, isLast)) {
      const whole = held.slice(0, span.next);
      held = held.slice(span.next);
      yield { text: whole.slice(0, span.end), after: whole.slice(span.end), line, offset };
      line += whole.match(BREAKS)?.length ?? 0;
      for (const _ of whole) offset++;
    }
  }
  for await (const piece of pieces) {
    held += piece;
    yield* release(false);
  }
  yield* release(true);
}

/** Where the first passage ends and the next starts, unless text that is yet to come could change that. */
function nextSpan(
  held: string,
  unit: PassageUnit,
  maxLength: number,
  isLast: boolean,
): { end: number; next: number } | undefined {
  // A CR at the end may be the first half of a CRLF.
  const known = !isLast && held.endsWith('\r') ? held.slice(0, -1) : held;
  const window = known.slice(0, maxLength + SEPARATOR_LENGTH);
  const separator = LEADING_BLANK_LINE.exec(window) ?? SEPARATORS[unit]?.exec(window);
  if (separator && separator.index <= maxLength) {
    return { end: separator.index, next: separator.index + separator[0].length };
  }
  if (known === '' || (!isLast && known.length < maxLength + SEPARATOR_LENGTH)) return undefined;
  const next = window.replace(/\r?\n?$/, '').length <= maxLength ? window.length : findCut(window.slice(0, maxLength));
  return { end: window.slice(0, next).replace(/\r?\n?$/, '').length, next };
}

function findCut(text: string): number {
  for (const pattern of CUTS) {
    const last = [...text.matchAll(pattern)].at(-1);
    if (last && last.index >= text.length / 2) return last.index + last[0].length;
  }
  // Neither a surrogate pair nor a CRLF is cut in two.
  return /[\ud800-\udbff\r]$/.test(text) ? text.length - 1 : text.length;
}
