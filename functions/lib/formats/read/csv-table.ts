import { badInput, quote } from '../../core/index.ts';
import { nameKey } from '../../gunimem/index.ts';
import { unguard } from '../csv-cells.ts';
import { type Column, isMarked } from '../headings.ts';
import { type ColumnNamer, toInstance } from './columns.ts';
import { ANY_COMMA, type Delimiters, isProse, type Row, splitAt, splitCells } from './csv-rows.ts';
import { attempt, counted, type Entry, failure, isMissing, warning } from './entries.ts';

/** Only in a row of plain words is a full-width comma surely a slip of the keyboard, and not part of a sentence. */
const PLAIN_WORDS = /^[!-~，]*$/;
const MISPLACED_QUOTE = 'A cell goes on after its closing quote. Quote the whole cell, and double any quote inside it.';

/** Reads the rows under one header. */
export class CsvTable {
  private readonly delimiters: Delimiters;
  private readonly headings: readonly string[];
  /** By position, up to the last that has a heading. */
  private readonly columns: readonly (Column | undefined)[];
  private keys: ReadonlySet<string> | undefined;
  /** A header that marks its columns was written with care, or by an export. */
  private readonly isMarked: boolean;

  constructor(
    private readonly header: Row,
    sample: readonly Row[],
    delimiters: Delimiters,
    private readonly namer: ColumnNamer,
  ) {
    const cells = splitCells(header.text, delimiters);
    if (!cells) throw badInput(MISPLACED_QUOTE);
    // A full-width comma or semicolon separates cells only if it does so in the header.
    this.delimiters = delimiters.filter((delimiter, at) => at === 0 || header.text.includes(delimiter));
    this.headings = cells.slice(0, usedWidth(cells));
    const named = this.headings.filter((heading) => heading !== '');
    if (named.length < 2 && !named.some(isMarked)) {
      throw badInput(
        `${quote(header.text)} is not a header of two columns or more. Separate the columns with commas, semicolons or tabs.`,
      );
    }
    const rows = sample
      .map(({ text }) => splitCells(text, this.delimiters) ?? [])
      .filter((row) => row.length >= this.headings.length && !this.hasHeadings(row) && !/^#\s/.test(row[0]))
      .map((row) => row.filter((_, at) => this.headings[at]));
    const columns = namer.table(named, rows, true).values();
    this.columns = this.headings.map((heading) => (heading === '' ? undefined : columns.next().value));
    this.isMarked = named.some(isMarked);
  }

  /** What was made of the header that its author might not expect. */
  *remarks(): Iterable<Entry> {
    const { line } = this.header;
    const folded = this.columns.findIndex((column, index) => {
      const heading = this.headings[index];
      return column && column.name !== heading && !isMarked(heading);
    });
    if (folded >= 0) {
      const [heading, name] = [this.headings[folded], this.columns[folded]?.name ?? ''].map(quote);
      yield warning(line, `Letter case in the header is ignored: ${heading} is read as ${name}.`);
    }
    const [goal, ...others] = this.columns.filter((column) => column?.role === 'goal');
    if (!this.isMarked && goal && others.length === 0 && this.namer.isGuessed(goal)) {
      yield warning(line, `Took ${quote(goal.name)} as the goal. Name the goals to change that.`);
    }
  }

  read({ text: written, line }: Row): Entry | undefined {
    const text = written.replace(/^\uFEFF+/, '');
    const cells = splitCells(text, this.delimiters);
    // Files that were joined end to end repeat their header, each after its own byte-order mark.
    if (cells && this.hasHeadings(cells)) {
      const isSame = this.headings.every((heading, at) => nameKey(heading) === nameKey(cells[at]));
      if (isSame) return warning(line, 'Skipped a repeat of the header.');
    }
    if ((cells && this.hasHeadings(cells) && cells.length > 2) || text !== written) {
      return failure(line, `${quote(text)} starts another table, with other columns. Import each file by itself.`);
    }
    const width = splitAt(text, this.delimiters).length;
    if (text.startsWith('#') && width === 1) return undefined;
    if (/^(?:#|\/\/)\s/.test(text)) {
      const isComment = width !== this.columns.length || isProse(text, this.header.text, this.delimiters);
      if (isComment) return warning(line, `Skipped ${quote(text)} as a comment.`);
      return failure(line, `${quote(text)} could be a row or a comment. Put its first cell in quotes, or remove it.`);
    }
    return attempt(line, () => toInstance(this.filledCells(this.fitted(text, cells))));
  }

  /** In any order and letter case. */
  private hasHeadings(cells: readonly string[]): boolean {
    this.keys ??= new Set(this.headings.map(nameKey));
    const keys = this.keys;
    const used = cells.slice(0, usedWidth(cells));
    return (
      used.every((cell) => keys.has(nameKey(cell))) &&
      new Set(used.map(nameKey)).size === keys.size &&
      used.length === this.headings.length
    );
  }

  private fitted(text: string, cells: string[] | undefined): string[] {
    const width = this.columns.length;
    const lines = text.split(/[\r\n]+/);
    if (lines.length > 1 && !this.isMarked && lines.every((each) => splitAt(each, this.delimiters).length === width)) {
      throw badInput(
        `The quote in ${quote(lines[0])} joins ${lines.length} lines that each look like a row. If it is part of the text, ` +
          'put its cell in quotes and double it. If they are one row, mark the goal in the header, as goal:NAME.',
      );
    }
    const fits = (row: string[]): boolean => row.length >= width && usedWidth(row) <= width;
    if (cells && fits(cells)) return cells;
    const retyped = this.delimiters[0] === ',' && PLAIN_WORDS.test(text) ? splitCells(text, ANY_COMMA) : undefined;
    if (retyped && fits(retyped)) return retyped;
    if (!cells) throw badInput(MISPLACED_QUOTE);
    const fix =
      cells.length < width
        ? 'Leave a cell empty, or write "?", for a missing value.'
        : `Put quotes around a value that contains ${quote(this.delimiters[0])}.`;
    throw badInput(`${quote(text)} has ${counted(cells.length, 'cell')}, but the header has ${width}. ${fix}`);
  }

  private *filledCells(cells: readonly string[]): Iterable<[Column, string]> {
    for (const [index, cell] of cells.entries()) {
      const column = this.columns[index];
      // R and pandas number the rows in a first column that has no heading.
      if (isMissing(cell) || (!column && index === 0 && /^\d+$/.test(cell))) continue;
      if (!column)
        throw badInput(`${quote(cell)} is in column ${index + 1}, which has no name. Name it in the header.`);
      yield [column, unguard(cell)];
    }
  }
}

/** How many cells a row has, not counting empty ones at its end. */
export function usedWidth(cells: readonly string[]): number {
  return cells.findLastIndex((cell) => cell !== '') + 1;
}
