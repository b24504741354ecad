export interface Page {
  readonly pageInfo: { readonly hasNextPage: boolean; readonly endCursor: string | null };
}

/** Every page of a connection or an export, each fetched when it is needed. */
export async function* pages<Fetched extends Page>(
  fetchPage: (after: string | null) => Promise<Fetched>,
): AsyncGenerator<Fetched> {
  let page = await fetchPage(null);
  yield page;
  while (page.pageInfo.hasNextPage) {
    page = await fetchPage(page.pageInfo.endCursor);
    yield page;
  }
}

/** Every item of a connection. */
export async function* nodes<Item>(
  fetchPage: (after: string | null) => Promise<Page & { readonly nodes: readonly Item[] }>,
): AsyncGenerator<Item> {
  for await (const page of pages(fetchPage)) yield* page.nodes;
}

/** The first `limit` items, after which no more are fetched. */
export async function collect<Item>(items: AsyncIterable<Item>, limit = Infinity): Promise<Item[]> {
  const taken: Item[] = [];
  for await (const item of items) if (taken.push(item) === limit) break;
  return taken;
}
