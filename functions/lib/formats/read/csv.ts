import { quote } from '../../core/index.ts';
import { ColumnNamer } from './columns.ts';
import { commonest, type Delimiters, detectDelimiters, isProse, type Row, RowJoiner, splitCells } from './csv-rows.ts';
import { CsvTable, usedWidth } from './csv-table.ts';
import {
  caught,
  type Entry,
  errorAt,
  type InstanceReader,
  type Line,
  type ReadOptions,
  SAMPLE_ROWS,
  warning,
} from './entries.ts';

/** How much is looked at to find the delimiter. */
const SAMPLE = { lines: 200, characters: 65_536 };
const SEPARATOR_HINT = /^"?sep=(.)"?[,;\s]*$/i;

/** CSV and its kin: works out the delimiter, passes over titles, and hands the rows to a CsvTable. */
export class CsvReader implements InstanceReader {
  private readonly namer: ColumnNamer;
  private firstLines: Line[] = [];
  /** The last line above the table that starts as a comment does. It may be the header: `# of doors,color`. */
  private comment: Row | undefined;
  private hinted: Delimiters | undefined;
  private layout: { readonly delimiters: Delimiters; readonly joiner: RowJoiner } | undefined;
  private firstRows: Row[] = [];
  private table: CsvTable | 'unreadable' | undefined;

  constructor(options: ReadOptions) {
    this.namer = new ColumnNamer(options);
  }

  *read(line: Line): Iterable<Entry> {
    if (this.layout) {
      const row = this.layout.joiner.push(line);
      if (row) yield* this.readRow(row, this.layout.delimiters);
      return;
    }
    if (this.firstLines.length === 0) {
      const hint = SEPARATOR_HINT.exec(line.text)?.[1];
      if (hint && hint !== '"') this.hinted = [hint];
      const isComment = /^\s*(?:#|\/\/)/.test(line.text);
      if (isComment) this.comment = { text: line.text, line: line.number, followsGap: false };
      if (hint || isComment || line.text.trim() === '') return;
    }
    if (this.firstLines.push(line) === SAMPLE.lines) yield* this.settleDelimiters();
  }

  *end(): Iterable<Entry> {
    if (!this.layout) yield* this.settleDelimiters();
    if (this.layout && !this.table) yield* this.settleHeader(this.layout.delimiters);
    this.layout?.joiner.end();
  }

  private *settleDelimiters(): Iterable<Entry> {
    const sample = this.firstLines.map(({ text }) => text).join('\n');
    const delimiters = this.hinted ?? detectDelimiters(sample.slice(0, SAMPLE.characters));
    this.layout = { delimiters, joiner: new RowJoiner(delimiters) };
    for (const line of this.firstLines.splice(0)) yield* this.read(line);
  }

  private *readRow(row: Row, delimiters: Delimiters): Iterable<Entry> {
    if (this.table instanceof CsvTable) {
      const entry = this.table.read(row);
      if (entry) yield entry;
    } else if (!this.table && this.firstRows.push(row) === SAMPLE_ROWS) {
      yield* this.settleHeader(delimiters);
    }
  }

  private *settleHeader(delimiters: Delimiters): Iterable<Entry> {
    const rows = this.firstRows.splice(0);
    if (rows.length === 0) return;
    let at = 0;
    try {
      if (this.comment && isHeader(this.comment, rows, delimiters, this.namer)) rows.unshift(this.comment);
      else at = findHeader(rows, delimiters, this.namer);
      for (const { line, text } of rows.slice(0, at)) yield warning(line, `Skipped ${quote(text)} as a title.`);
      this.table = new CsvTable(rows[at], rows.slice(at + 1), delimiters, this.namer);
    } catch (error) {
      this.table = 'unreadable';
      yield caught(rows[at].line, error);
      return;
    }
    yield* this.table.remarks();
    for (const row of rows.slice(at + 1)) yield* this.readRow(row, delimiters);
  }
}

/**
 * The index of the first row that is no title. A title is a single cell, or is narrower than the table and also set off
 * by an empty row, under half as wide or has empty cells. So a header that merely lacks a name is not skipped.
 */
function findHeader(rows: readonly Row[], delimiters: Delimiters, namer: ColumnNamer): number {
  const cells = rows.map(({ text }) => splitCells(text, delimiters) ?? []);
  const { width } = commonest(cells.map(usedWidth).filter((used) => used > 1));
  const firstWide = cells.findIndex((row) => usedWidth(row) >= width);
  const lastGap = rows.findLastIndex(({ followsGap }, index) => followsGap && index <= firstWide);
  const header = cells.findIndex((row, index) => {
    const filled = row.filter((cell) => cell !== '').length;
    const used = usedWidth(row);
    const isTitle = used < width && (index < lastGap || 2 * used < width || filled < used);
    return filled > 1 && (namer.recognizes(row) || !isTitle);
  });
  return Math.max(0, header);
}

/** A line that starts as a comment does is the header if it fits the table, and the row below it is plainly data. */
function isHeader({ text, line }: Row, rows: readonly Row[], delimiters: Delimiters, namer: ColumnNamer): boolean {
  const cells = splitCells(text, delimiters) ?? [];
  const [first, ...others] = rows.map((row) => splitCells(row.text, delimiters) ?? []);
  if (cells.length !== first.length || usedWidth(cells) < 2 || namer.recognizes(first)) return false;
  const recurs = (cell: string, at: number): boolean =>
    cell !== '' && others.some((row) => row[at] === cell && row.join() !== first.join());
  if (namer.recognizes(cells) || first.some(recurs) || /^\d+$/.test(first[0])) return true;
  if (isProse(text, rows[0].text, delimiters)) return false;
  if (/^\s*#\S/.test(text)) return true;
  throw errorAt(line, `${quote(text)} could be the header or a comment. Put its first cell in quotes, or remove it.`);
}
