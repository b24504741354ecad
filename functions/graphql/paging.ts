import { badInput, checkLimit, countLeading, LIMITS, quote } from '../lib/core/index.ts';
import type { StoredModel } from '../lib/store/index.ts';
import type { Context } from './context.ts';
import type { PageInfo } from './generated/resolvers.ts';
import { decodeToken, encodeToken, wholeNumber } from './ids.ts';
import { allInModel, type InModel } from './views.ts';

const DEFAULT_PAGE_SIZE = 20;

export interface PageArguments {
  readonly first?: number | null;
  readonly after?: string | null;
}

/** A Relay connection. Cursors are made only when a query asks for them. */
export class Connection<Item> {
  constructor(
    readonly nodes: Item[],
    /** How many items come before the page. */
    private readonly offset: number,
    readonly totalCount: number,
    private readonly cursorAt: (index: number) => string,
  ) {}

  /** The same page, with its items in another form. */
  map<Other>(convert: (item: Item, index: number) => Other): Connection<Other> {
    return new Connection(this.nodes.map(convert), this.offset, this.totalCount, this.cursorAt);
  }

  get edges(): { cursor: string; node: Item }[] {
    return this.nodes.map((node, index) => ({ cursor: this.cursorAt(index), node }));
  }

  get pageInfo(): PageInfo {
    const size = this.nodes.length;
    return {
      hasNextPage: this.offset + size < this.totalCount,
      hasPreviousPage: this.offset > 0,
      startCursor: size > 0 ? this.cursorAt(0) : null,
      endCursor: size > 0 ? this.cursorAt(size - 1) : null,
    };
  }
}

export function pageSize(first: number | null | undefined, limit: number = LIMITS.pageSize): number {
  const size = first ?? DEFAULT_PAGE_SIZE;
  if (size < 0) throw badInput(`"first" is ${size}. Use 0 or more.`, { field: ['first'] });
  checkLimit('items in a page', size, limit, { field: ['first'] });
  return size;
}

function badCursor(cursor: string): Error {
  return badInput(`${quote(cursor)} is not a cursor of this list.`, { field: ['after'] });
}

/** The `count` numbers in a cursor of the list named `list`. */
export function readCursor(list: string, cursor: string, count: number): number[] {
  const [name, ...parts] = decodeToken(cursor);
  const numbers = parts.map(wholeNumber).filter((number) => number !== null);
  if (name !== list || parts.length !== count || numbers.length !== count) throw badCursor(cursor);
  return numbers;
}

/** Pages a list in ascending order of a key. A cursor names a key, so it holds whatever is added or removed. */
export function pageByKey<Item>(
  list: string,
  items: readonly Item[],
  { first, after }: PageArguments,
  sortKey: (item: Item) => number | string,
): Connection<Item> {
  const size = pageSize(first);
  const [name, hex, ...rest] = decodeToken(after ?? '');
  if (after && (name !== list || !hex || rest.length > 0)) throw badCursor(after);
  const last = Buffer.from(hex ?? '', 'hex').toString();
  const isSeen = (key: number | string): boolean => (typeof key === 'number' ? key <= Number(last) : key <= last);
  const offset = after ? countLeading(items, (item) => isSeen(sortKey(item))) : 0;
  const nodes = items.slice(offset, offset + size);
  const cursorAt = (index: number): string =>
    encodeToken(list, Buffer.from(String(sortKey(nodes[index]))).toString('hex'));
  return new Connection(nodes, offset, items.length, cursorAt);
}

/**
 * Continues a list whose order changes as the model learns. Its cursors name a version and an offset, and later pages
 * come from that version, so nothing is skipped or repeated.
 */
export function resume<Page>(
  context: Context,
  list: string,
  model: StoredModel,
  after: string | null | undefined,
  read: (model: StoredModel, offset: number, cursorFor: (offset: number) => string) => Page,
): Page | Promise<Page> {
  const name = `${list}.${model.id}`;
  const [version, offset] = after ? readCursor(name, after, 2) : [model.version, 0];
  const readFrom = (source: StoredModel): Page => read(source, offset, (next) => encodeToken(name, version, next));
  return version === model.version ? readFrom(model) : context.catalog.at(model, version).then(readFrom);
}

export function pageByRank<Part>(
  context: Context,
  list: string,
  latest: StoredModel,
  page: PageArguments,
  rank: (model: StoredModel) => readonly Part[],
): Connection<InModel<Part>> | Promise<Connection<InModel<Part>>> {
  const size = pageSize(page.first);
  return resume(context, list, latest, page.after, (model, offset, cursorFor) => {
    const parts = rank(model);
    const nodes = allInModel(model, parts.slice(offset, offset + size));
    return new Connection(nodes, offset, parts.length, (index) => cursorFor(offset + index + 1));
  });
}

export function pageById<Part extends { readonly id: number }>(
  list: string,
  model: StoredModel,
  parts: readonly Part[],
  page: PageArguments,
): Connection<InModel<Part>> {
  return pageByKey(`${list}.${model.id}`, parts, page, ({ id }) => id).map((part) => ({ model, part }));
}
