import { quote } from '../../core/index.ts';
import { ColumnNamer } from './columns.ts';
import { attempt, counted, type Entry, failure, type InstanceReader, type Line, type ReadOptions } from './entries.ts';
import { instanceFromJson, isCaseWithoutFeatures } from './json-shapes.ts';
import { checkRowLength } from './lines.ts';

const BETWEEN_OBJECTS = /[\s,]/;
const NOT_JSON = 'is not valid JSON. Check its commas and brackets, and put names and values in double quotes.';

/** Finds the objects of JSON Lines or of a JSON array, each with the line it starts on, without holding the file. */
export class JsonReader implements InstanceReader {
  private readonly namer: ColumnNamer;
  private open: { readonly line: number; text: string; depth: number } | undefined;
  private arrayLine: number | undefined;
  private skipped: { readonly line: number; count: number } | undefined;

  constructor(options: ReadOptions) {
    this.namer = new ColumnNamer(options);
  }

  *read({ text, number }: Line): Iterable<Entry> {
    // In JSON Lines, a line that was cut short must not swallow the next. A laid-out object starts with a lone brace.
    if (this.open && text.startsWith('{') && !/^\{\s*\n/.test(this.open.text)) yield* this.abandon();
    let at = 0;
    while (at < text.length) {
      const character = text[at];
      if (this.open || character === '{') {
        this.open ??= { line: number, text: '', depth: 0 };
        const open = this.open;
        const { end, depth } = scan(text, at, open.depth);
        open.text += `${text.slice(at, end)}\n`;
        open.depth = depth;
        checkRowLength(open.text.length, open.line);
        at = end;
        if (depth === 0) yield* this.close(open.line, open.text);
      } else if (character === (this.arrayLine === undefined ? '[' : ']')) {
        this.arrayLine = character === '[' ? number : undefined;
        at++;
      } else if (BETWEEN_OBJECTS.test(character)) {
        at++;
      } else {
        if (character === '#' || text.startsWith('//', at)) return;
        if (text.trimEnd().endsWith(']')) this.arrayLine = undefined;
        yield failure(
          number,
          `${quote(text.slice(at))} is not a JSON object. Write each instance as {"goals":…,"causes":…}.`,
        );
        return;
      }
    }
  }

  *end(): Iterable<Entry> {
    if (this.open) yield* this.abandon();
    else if (this.arrayLine) yield failure(this.arrayLine, 'This "[" is never closed. Check that the file is whole.');
    if (this.skipped) {
      const { line, count } = this.skipped;
      yield {
        kind: 'warning',
        line,
        message: `Skipped ${counted(count, 'case')} with no features, the first on line ${line}.`,
      };
    }
  }

  private *abandon(): Iterable<Entry> {
    if (this.open) yield failure(this.open.line, `${quote(this.open.text.trim())} is never closed. End it with "}".`);
    this.open = undefined;
  }

  private *close(line: number, text: string): Iterable<Entry> {
    this.open = undefined;
    let value: unknown;
    try {
      value = JSON.parse(text);
    } catch {
      yield failure(line, `${quote(text.trim())} ${NOT_JSON}`);
      return;
    }
    if (isCaseWithoutFeatures(value)) {
      this.skipped ??= { line, count: 0 };
      this.skipped.count++;
    } else {
      yield attempt(line, () => instanceFromJson(value, line, this.namer));
    }
  }
}

/** Follows braces from `start` until the object closes or the line ends. A string cut off by the line ends both. */
function scan(text: string, start: number, openBraces: number): { end: number; depth: number } {
  let depth = openBraces;
  let inString = false;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === '"') inString = !inString;
    else if (inString && character === '\\') at++;
    else if (!inString && character === '{') depth++;
    else if (!inString && character === '}' && --depth === 0) return { end: at + 1, depth };
  }
  return { end: text.length, depth: inString ? 0 : depth };
}
