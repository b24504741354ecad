import { isMarked } from '../headings.ts';
import { ArffReader } from './arff.ts';
import { CsvReader } from './csv.ts';
import {
  caught,
  type Entry,
  errorAt,
  type InstanceFormat,
  type InstanceReader,
  type Line,
  MAX_TITLE_LINES,
  type ReadOptions,
} from './entries.ts';
import { JsonReader } from './json.ts';
import { LineSplitter } from './lines.ts';
import { NotationReader } from './notation.ts';

const READERS: Readonly<Record<InstanceFormat, new (options: ReadOptions) => InstanceReader>> = {
  NOTATION: NotationReader,
  CSV: CsvReader,
  JSONL: JsonReader,
  ARFF: ArffReader,
};

/** How many lines that say something are enough to tell: a few titles, and then the data. */
const TELLING_LINES = MAX_TITLE_LINES + 1;

const SIGNS: readonly (readonly [InstanceFormat, RegExp])[] = [
  ['ARFF', /^@(?:relation|attribute|data)\b/i],
  ['JSONL', /^(?:\[\s*)?\{\s*(?:["'“}]|\w+\s*:|$)|^\[\s*[\]"]/],
  ['NOTATION', /^[[［【]\s*(?:[(（]|\w+\s*[,，(（])|^[(（]\s*[gc]\s*[,，]/i],
];

/** Bounds what is held back while the format is unknown, however long a file's opening comment is. */
const MAX_HELD_LINES = 10_000;

/** Turns text that arrives in pieces into entries, in whichever format it proves to be. */
export class InstanceParser {
  private readonly splitter = new LineSplitter();
  private readonly held: Line[] = [];
  private readonly telling: string[] = [];
  private reader: InstanceReader | undefined;
  private line = 1;
  private isEmpty = true;
  private isFenced = false;
  /** Whether an error has made the rest of the text unreadable. */
  stopped = false;

  constructor(private readonly options: ReadOptions) {}

  get format(): InstanceFormat {
    return this.options.format ?? detectFormat(this.telling);
  }

  push(piece: string): Iterable<Entry> {
    return this.guarded(this.read(this.splitter.push(piece)));
  }

  end(): Iterable<Entry> {
    return this.guarded(this.finish());
  }

  private *guarded(entries: Iterable<Entry>): Iterable<Entry> {
    if (this.stopped) return;
    try {
      for (const entry of entries) {
        if (entry.kind !== 'warning') this.isEmpty = false;
        yield entry;
      }
    } catch (error) {
      this.stopped = true;
      yield caught(this.line, error);
    }
  }

  private *read(lines: Iterable<Line>): Iterable<Entry> {
    for (const line of lines) {
      this.line = line.number;
      if (this.isFence(line)) continue;
      if (this.reader) yield* this.reader.read(line);
      else if (this.hold(line)) yield* this.start();
    }
  }

  /** Text copied from a Markdown page comes between two lines of backticks. */
  private isFence({ text }: Line): boolean {
    if (!/^```\w*\s*$/.test(text)) return false;
    this.isFenced ||= this.telling.length === 0;
    return this.isFenced;
  }

  /** Keeps a line until the format is known, and says whether it now is. */
  private hold(line: Line): boolean {
    if (line.number === 1 && line.text.includes('\0')) {
      throw errorAt(1, 'This is binary data, or UTF-16 read as UTF-8. Save the file as UTF-8 text, such as CSV.');
    }
    if (this.telling.length > 0 || this.held.length < MAX_HELD_LINES || isTelling(line.text)) this.held.push(line);
    if (isTelling(line.text)) this.telling.push(line.text);
    const seenEnough = this.held.length > MAX_HELD_LINES || this.telling.length === TELLING_LINES;
    return this.options.format !== undefined || seenEnough;
  }

  private *start(): Generator<Entry, InstanceReader> {
    const reader = new READERS[this.format](this.options);
    this.reader = reader;
    for (const line of this.held.splice(0)) yield* reader.read(line);
    return reader;
  }

  private *finish(): Iterable<Entry> {
    yield* this.read(this.splitter.end());
    const reader = this.reader ?? (yield* this.start());
    yield* reader.end();
    if (this.isEmpty) throw errorAt(this.line, 'The file ends without any instance. Check that it is the right file.');
  }
}

function isTelling(line: string): boolean {
  return !/^\s*(?:$|[%#]|\/\/)/.test(line);
}

/** The format of a file that starts with these lines, comments and empty ones left out. */
function detectFormat(lines: readonly string[]): InstanceFormat {
  for (const [index, written] of lines.entries()) {
    const line = written.trim();
    if (isMarked(line.replace(/^"/, ''))) break;
    const joined = line === '[' || line === '［' || line === '【' ? line + (lines[index + 1] ?? '').trim() : line;
    const sign = SIGNS.find(([, pattern]) => pattern.test(joined));
    if (sign) return sign[0];
  }
  return 'CSV';
}
