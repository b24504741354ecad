// The client, and how TanStack Query keeps each kind of answer.
import {
  focusManager,
  QueryClient,
  skipToken,
  type UseInfiniteQueryResult,
  type UseQueryOptions,
  useInfiniteQuery,
} from '@tanstack/react-query';
import { ApiError, collect, GunimemClient, type Operation, type Page } from '../../../client/index.ts';
import { storedKey } from '../stored-key.ts';

/** Someone is watching, and can try again, so a fault shows within a second. */
const RETRIES = 2;
const ANSWERS_KEPT_MS = 30 * 60_000;

/** Set by `connect`, before any view is shown. */
export let client: GunimemClient;

/** Finds the key that requests will carry. False if there is none. */
export function connect(): boolean {
  const key = storedKey();
  if (key) client = new GunimemClient({ url: location.origin, key, retries: RETRIES });
  return Boolean(key);
}

/** A value that the API leaves null when there is no such thing. `what` starts a sentence. */
export function found<Value>(value: Value | null | undefined, what: string): Value {
  if (value !== null && value !== undefined) return value;
  const message = `${what} was not found. It may have been deleted, or belong to another account.`;
  throw new ApiError([{ code: 'NOT_FOUND', message }]);
}

export const queryClient = new QueryClient({
  // The client retries by itself, and a local server answers when the machine is offline.
  defaultOptions: {
    queries: { retry: false, networkMode: 'always', refetchOnWindowFocus: false },
    mutations: { networkMode: 'always' },
  },
});

// A model may be changed from a terminal or from GraphiQL's frame, and neither hides the tab.
focusManager.setEventListener((onFocus) => {
  const listener = (): void => onFocus();
  addEventListener('focus', listener);
  return () => removeEventListener('focus', listener);
});

/** A free query. Null variables fetch nothing. */
export function read<Data, Variables extends object>(
  operation: Operation<Data, Variables>,
  variables: NoInfer<Variables> | null,
): UseQueryOptions<Data> {
  return {
    queryKey: [operation, variables],
    queryFn: variables ? ({ signal }) => client.read(operation, variables, { signal }) : skipToken,
  };
}

/** A free query of something that changes: it is fetched again when the user comes back, and by `refresh`. */
export function live<Data, Variables extends object>(
  operation: Operation<Data, Variables>,
  variables: NoInfer<Variables> | null,
): UseQueryOptions<Data> {
  return { ...read(operation, variables), queryKey: ['live', operation, variables], refetchOnWindowFocus: true };
}

/** All of a list that changes. */
export function liveList<Item>(name: string, list: () => AsyncIterable<Item>): UseQueryOptions<Item[]> {
  return { queryKey: ['live', name], queryFn: () => collect(list()), refetchOnWindowFocus: true };
}

export function refresh(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: ['live'] });
}

/** A query that is billed. It is never cancelled or repeated, so going back is free while `modelState` stays. */
export function billed<Data, Variables extends object>(
  operation: Operation<Data, Variables>,
  variables: NoInfer<Variables> | null,
  modelState: string,
): UseQueryOptions<Data> {
  return {
    queryKey: [operation, variables, modelState],
    queryFn: variables ? () => client.request(operation, variables) : skipToken,
    staleTime: 'static',
    gcTime: ANSWERS_KEPT_MS,
  };
}

interface Connection<Item> extends Page {
  readonly nodes: readonly Item[];
  readonly totalCount: number;
}

export type Pages<Item> = UseInfiniteQueryResult<Omit<Connection<Item>, 'pageInfo'>>;

/** The connection that `pick` finds, as one list that grows by a page at a time. A refresh keeps its length. */
export function usePages<Data, Variables extends object, Item>(
  operation: Operation<Data, Variables>,
  variables: NoInfer<Variables>,
  pick: (data: Data) => Connection<Item>,
): Pages<Item> {
  return useInfiniteQuery({
    queryKey: ['live', operation, variables],
    refetchOnWindowFocus: true,
    gcTime: 0,
    queryFn: async ({ pageParam, signal }) =>
      pick(await client.read(operation, { ...variables, after: pageParam }, { signal })),
    initialPageParam: null as string | null,
    getNextPageParam: ({ pageInfo }) => (pageInfo.hasNextPage ? pageInfo.endCursor : null),
    select: ({ pages }) => ({ nodes: pages.flatMap(({ nodes }) => nodes), totalCount: pages[0].totalCount }),
  });
}
