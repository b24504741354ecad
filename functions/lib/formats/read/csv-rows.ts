import { CsvError, parse } from 'csv-parse/sync';
import { errorAt, type Line } from './entries.ts';
import { checkRowLength } from './lines.ts';

/** The characters that separate the cells of one file. */
export type Delimiters = readonly string[];

export interface Row {
  readonly text: string;
  readonly line: number;
  readonly followsGap: boolean;
}

export const ANY_COMMA: Delimiters = [',', '，'];
const CANDIDATES: readonly Delimiters[] = [[','], [';'], ['\t'], ['|'], ANY_COMMA, [';', '；']];
/** A quote opens a cell only at its start, so an inch mark hides nothing. */
const QUOTED_CELL = /"(?<=(?:^|[,;\t|，；"]) *")[^"]*"?/gm;

/** The delimiters that give the most lines of `sample` one width, and on a tie the greater width. */
export function detectDelimiters(sample: string): Delimiters {
  const lines = sample.replace(QUOTED_CELL, '').split('\n');
  const fits = CANDIDATES.map((delimiters) => {
    const widths = lines.map((line) => splitAt(line, delimiters).length).filter((width) => width > 1);
    return { delimiters, ...commonest(widths) };
  });
  return fits.sort((a, b) => b.count - a.count || b.width - a.width)[0].delimiters;
}

/** The most frequent of some widths, and on a tie the one met first. */
export function commonest(widths: readonly number[]): { width: number; count: number } {
  const counts = new Map<number, number>();
  for (const width of widths) counts.set(width, (counts.get(width) ?? 0) + 1);
  const [width, count] = [...counts].sort((a, b) => b[1] - a[1])[0] ?? [0, 0];
  return { width, count };
}

/** A row's cells, trimmed unless quoted. Undefined if a quote is misplaced. */
export function splitCells(text: string, delimiters: Delimiters): string[] | undefined {
  if (!text.includes('"')) return splitAt(text, delimiters).map((cell) => cell.trim());
  try {
    return parse(text, { delimiter: [...delimiters], record_delimiter: '\n', trim: true, relax_quotes: true })[0] ?? [];
  } catch (error) {
    if (error instanceof CsvError) return undefined;
    throw error;
  }
}

/** Whether `text` has a space after each delimiter, as a sentence does, while the table's `row` has not. */
export function isProse(text: string, row: string, delimiters: Delimiters): boolean {
  const isSpaced = (line: string): boolean =>
    splitAt(line, delimiters).every((cell, index) => index === 0 || cell.startsWith(' '));
  return isSpaced(text) && !isSpaced(row);
}

export function splitAt(text: string, [first, second]: Delimiters): string[] {
  return (second ? text.replaceAll(second, first) : text).split(first);
}

/** Joins the lines that a quoted cell spans into one row, and drops the rows that hold nothing. */
export class RowJoiner {
  private state: 'cell start' | 'plain' | 'quoted' | 'after quote' = 'cell start';
  private text = '';
  private line = 0;
  private filled = false;
  private followsGap = false;

  constructor(private readonly delimiters: Delimiters) {}

  push({ text, ending, number }: Line): Row | undefined {
    if (this.text === '') this.line = number;
    for (const character of text) this.step(character);
    if (this.state === 'quoted') {
      this.text += text + ending;
      this.filled = true;
      checkRowLength(this.text.length, this.line);
      return undefined;
    }
    const row = this.filled ? { text: this.text + text, line: this.line, followsGap: this.followsGap } : undefined;
    this.followsGap = !row;
    this.state = 'cell start';
    this.text = '';
    this.filled = false;
    return row;
  }

  end(): void {
    if (this.state !== 'quoted') return;
    throw errorAt(this.line, 'A quote opens in this row and never closes. Close it, and double any quote inside it.');
  }

  private step(character: string): void {
    if (this.state === 'quoted') {
      if (character === '"') this.state = 'after quote';
      else this.filled = true;
    } else if (this.delimiters.includes(character)) {
      this.state = 'cell start';
    } else if (character === '"' && this.state !== 'plain') {
      this.filled ||= this.state === 'after quote';
      this.state = 'quoted';
    } else if (this.state !== 'plain' && character.trim() !== '') {
      this.state = 'plain';
      this.filled = true;
    }
  }
}
