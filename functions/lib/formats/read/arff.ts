import { badInput, GunimemError, quote, quoteSome } from '../../core/index.ts';
import type { Column } from '../headings.ts';
import { isOpeningQuote, readQuoted } from '../quoted-text.ts';
import { ColumnNamer, toInstance } from './columns.ts';
import {
  attempt,
  caught,
  counted,
  type Entry,
  errorAt,
  type InstanceReader,
  type Line,
  MAX_TITLE_LINES,
  type ReadOptions,
  SAMPLE_ROWS,
  warning,
} from './entries.ts';
import { checkRowLength } from './lines.ts';

interface Attribute {
  readonly name: string;
  /** Undefined for a string attribute, which takes any value. */
  readonly values: ReadonlySet<string> | undefined;
}

/** A value, `null` for a missing one, or a brace. */
type Token = string | null | typeof OPEN | typeof CLOSE;

const OPEN = Symbol('{');
const CLOSE = Symbol('}');
const WORD = /[^\0- ,{}%]+/y;
const TYPED_WORD = /[^\s,，{}｛｝%]+/y;

/** Weka's attribute-relation format, for nominal and string attributes. */
export class ArffReader implements InstanceReader {
  private readonly namer: ColumnNamer;
  private readonly attributes: Attribute[] = [];
  /** An attribute's declaration, which runs on until the next one begins. */
  private open: { readonly line: number; text: string } | undefined;
  private lastDeclaration = 0;
  private titlesLeft = MAX_TITLE_LINES;
  private headerIsSound = true;
  private data: ArffData | 'unreadable' | undefined;
  private firstRows: Line[] = [];
  private columns: readonly Column[] | undefined;

  constructor(options: ReadOptions) {
    this.namer = new ColumnNamer(options);
  }

  *read(line: Line): Iterable<Entry> {
    const { number } = line;
    const text = line.text.trim();
    const [data, columns] = [this.data, this.columns];
    if (text === '' || text.startsWith('%') || data === 'unreadable') return;
    if (data && columns) {
      yield attempt(number, () => toInstance(data.read(text).map(([at, value]) => [columns[at], value] as const)));
    } else if (data) {
      if (this.firstRows.push(line) === SAMPLE_ROWS) yield* this.settleColumns(data);
    } else if (this.open && !text.startsWith('@')) {
      this.open.text += `\n${text}`;
      checkRowLength(this.open.text.length, this.open.line);
    } else if (this.lastDeclaration === 0 && !text.startsWith('@') && this.titlesLeft-- > 0) {
      yield warning(number, `Skipped ${quote(text)} as a title.`);
    } else {
      const open = this.open;
      this.open = undefined;
      this.lastDeclaration = number;
      if (open) yield* this.guarded(open.line, () => this.attributes.push(parseAttribute(open.text)));
      yield* this.guarded(number, () => this.declare(text, number));
    }
  }

  *end(): Iterable<Entry> {
    if (!this.data) {
      throw errorAt(Math.max(1, this.lastDeclaration), 'The file has no "@data" line. Put one before the rows.');
    }
    if (this.data !== 'unreadable' && !this.columns) yield* this.settleColumns(this.data);
  }

  private *guarded(line: number, work: () => unknown): Iterable<Entry> {
    try {
      work();
    } catch (error) {
      this.headerIsSound = false;
      yield caught(line, error);
    }
  }

  private declare(text: string, line: number): void {
    const keyword = /^@[a-z]+/i.exec(text)?.[0].toLowerCase();
    if (keyword === '@attribute') {
      this.open = { line, text: text.slice(keyword.length) };
    } else if (keyword === '@data') {
      this.data = 'unreadable';
      if (!this.headerIsSound) return;
      if (this.attributes.length === 0) throw badInput('No attribute is declared. Add "@attribute name {a,b}" above.');
      this.data = new ArffData(this.attributes);
    } else if (keyword !== '@relation') {
      throw badInput(`${quote(text)} is not a declaration. Use @relation, @attribute, and @data before the rows.`);
    }
  }

  private *settleColumns(data: ArffData): Iterable<Entry> {
    const rows = this.firstRows.splice(0);
    const sample = rows.map(({ text }) => {
      const cells: string[] = [];
      for (const [at, value] of orElse(
        () => data.read(text.trim()),
        () => [],
      ))
        cells[at] = value;
      return cells;
    });
    yield* this.guarded(this.lastDeclaration, () => {
      this.columns = this.namer.table(
        this.attributes.map(({ name }) => name),
        sample,
        false,
      );
    });
    if (!this.columns) this.data = 'unreadable';
    for (const row of rows) yield* this.read(row);
  }
}

/** A value, and the index of its attribute. */
type Cell = readonly [number, string];

/** Reads the rows after `@data`. */
class ArffData {
  /** What a sparse row means by leaving an attribute out: its first value, not a missing one. */
  private readonly defaults: readonly Cell[];
  /** Declared values show whether a row that Weka would refuse has been read rightly. */
  private readonly isAllNominal: boolean;

  constructor(private readonly attributes: readonly Attribute[]) {
    this.defaults = attributes.flatMap(({ values = [] }, index) =>
      [...values].slice(0, 1).map((v) => [index, v] as const),
    );
    this.isAllNominal = attributes.every(({ values }) => values);
  }

  read(text: string): Cell[] {
    const asWeka = (): Cell[] => this.readTokens(text, tokenize(text, false));
    return this.isAllNominal ? orElse(asWeka, () => this.readTokens(text, tokenize(text, true))) : asWeka();
  }

  private readTokens(text: string, tokens: readonly Token[]): Cell[] {
    if (tokens.lastIndexOf(OPEN) > 0) throw badInput('This row has a weight in braces. Remove it, or repeat the row.');
    const width = this.attributes.length;
    if (tokens[0] === OPEN) return [...this.cells(this.sparse(tokens))];
    if (tokens.length === width) return [...this.cells(tokens.entries())];
    const fix = tokens.length < width ? 'Write "?" for a missing value.' : 'Quote a value that has a space or a comma.';
    throw badInput(`${quote(text)} has ${counted(tokens.length, 'value')} for ${counted(width, 'attribute')}. ${fix}`);
  }

  private sparse(tokens: readonly Token[]): Iterable<readonly [number, Token]> {
    if (tokens.at(-1) !== CLOSE || tokens.length % 2 !== 0) {
      throw badInput('This sparse row is incomplete. Write pairs of an index and a value, as in {0 agent, 2 zero}.');
    }
    const given = new Map<number, Token>();
    for (let at = 1; at < tokens.length - 1; at += 2) {
      const written = tokens[at];
      const index = typeof written === 'string' && /^\d+$/.test(written) ? Number(written) : Number.NaN;
      if (!(index < this.attributes.length) || given.has(index)) {
        const last = this.attributes.length - 1;
        throw badInput(
          `Pair ${(at + 1) / 2} of this sparse row has a bad index. Use each of 0 to ${last} at most once.`,
        );
      }
      given.set(index, tokens[at + 1]);
    }
    return [...new Map([...this.defaults, ...given])].sort(([a], [b]) => a - b);
  }

  private *cells(values: Iterable<readonly [number, Token]>): Iterable<Cell> {
    for (const [index, value] of values) {
      if (value === null) continue;
      if (typeof value !== 'string') throw badInput('This row has a stray brace. Remove it, or put it in quotes.');
      const { name, values: allowed } = this.attributes[index];
      if (allowed && !allowed.has(value)) {
        const listed = quoteSome([...allowed]);
        throw badInput(`${quote(value)} is not a value of ${quote(name)}. Use one of ${listed}, or declare it.`);
      }
      yield [index, value];
    }
  }
}

/** What `first` gives, or what `second` does if the input is not to `first`'s liking. */
function orElse<Result>(first: () => Result, second: () => Result): Result {
  try {
    return first();
  } catch (error) {
    if (error instanceof GunimemError) return second();
    throw error;
  }
}

function parseAttribute(declaration: string): Attribute {
  const parse = (isTyped: boolean): Attribute =>
    toAttribute(
      declaration,
      declaration.split('\n').flatMap((line) => tokenize(line, isTyped)),
    );
  return orElse(
    () => parse(false),
    () => parse(true),
  );
}

function toAttribute(declaration: string, [name, type, ...rest]: Token[]): Attribute {
  if (typeof name === 'string' && type === OPEN && rest.pop() === CLOSE) {
    return { name, values: new Set(rest.filter((value) => typeof value === 'string')) };
  }
  if (typeof name === 'string' && typeof type === 'string') {
    const kind = type.toLowerCase();
    if (kind === 'string' && rest.length === 0) return { name, values: undefined };
    if (/^(?:numeric|real|integer|date|relational)\b/.test(kind)) {
      throw badInput(
        `The attribute ${quote(name)} is ${kind}, and only nominal ones can be learned. Group its values, as in {low,high}, or remove it.`,
      );
    }
  }
  throw badInput(`${quote(declaration.trim())} is not an attribute. Write "@attribute name {a,b}".`);
}

/**
 * As in Weka, spaces separate values as commas do, and Chinese punctuation is part of a value. With `isTyped`, that
 * punctuation is taken for its ASCII twin. Nothing between two commas is a missing value.
 */
function tokenize(text: string, isTyped: boolean): Token[] {
  const words = isTyped ? TYPED_WORD : WORD;
  const tokens: Token[] = [];
  let awaitsValue = true;
  let at = 0;
  const take = (token: Token, end: number): void => {
    tokens.push(token);
    awaitsValue = false;
    at = end;
  };
  while (at < text.length && text[at] !== '%') {
    const character = text[at];
    words.lastIndex = at;
    if (isTyped ? isOpeningQuote(character) : `'"`.includes(character)) {
      const quoted = readQuoted(text, at);
      if (!quoted) throw badInput(`The quote of ${quote(text.slice(at))} never closes. Close it on the same line.`);
      take(quoted.value, quoted.end);
    } else if (words.test(text)) {
      const word = text.slice(at, words.lastIndex);
      take(word === '?' || (isTyped && word === '？') ? null : word, words.lastIndex);
    } else if ('{｛}｝'.includes(character)) {
      take('{｛'.includes(character) ? OPEN : CLOSE, at + 1);
    } else {
      if (',，'.includes(character)) {
        if (awaitsValue) tokens.push(null);
        awaitsValue = true;
      }
      at++;
    }
  }
  return tokens;
}
