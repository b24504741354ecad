import type { ReactNode } from 'react';
import { ApiError } from '../../../../client/index.ts';
import type { Scope } from '../../generated/api.ts';
import type { Pages } from '../api.ts';
import { linkTo } from '../route.ts';
import { counted, number } from '../wording.ts';
import { Button } from './controls.tsx';

const UNREACHABLE = 'The server cannot be reached. Check that it is running, and your connection.';

interface FailureProps {
  readonly error: Error | null | undefined;
  /** What failed, as a sentence. */
  readonly lead?: string;
  onRetry?(): void;
}

export function Failure({ error, lead, onRetry }: FailureProps) {
  if (!error) return null;
  const code = error instanceof ApiError ? error.code : 'UNAVAILABLE';
  return (
    <div role="alert" className="failure">
      <p>
        {lead && code === 'UNAVAILABLE' && <strong>{lead} </strong>}
        {code === 'UNAVAILABLE' && error.cause ? UNREACHABLE : error.message}
      </p>
      {code === 'UNAUTHENTICATED' && <Button onClick={() => location.reload()}>Sign in again</Button>}
      {code === 'QUOTA_EXCEEDED' && <a href={linkTo('account')}>See your usage</a>}
      {onRetry && (code === 'UNAVAILABLE' || code === 'QUOTA_EXCEEDED') && <Button onClick={onRetry}>Try again</Button>}
    </div>
  );
}

export function Empty({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="empty">
      <h2>{title}</h2>
      <p>{children}</p>
    </div>
  );
}

export function NeedsScope({ scope }: { scope: Scope }) {
  return (
    <Empty title={`This needs a key with the ${scope} scope`}>
      Ask the account’s administrator for one, then sign in with it.
    </Empty>
  );
}

export function NothingLearned() {
  return (
    <Empty title="This model has learned nothing yet">
      <a href={linkTo('instances')}>Import a file of instances</a>, and come back.
    </Empty>
  );
}

interface LoadedProps<Data> {
  readonly from: { readonly data: Data | undefined; readonly error: Error | null; refetch(): unknown };
  /** Completes "Loading". */
  readonly what: string;
  children(data: Data): ReactNode;
}

/** A refresh that fails leaves the data on show, since a view may be in the middle of an import. */
export function Loaded<Data>({ from: { data, error, refetch }, what, children }: LoadedProps<Data>) {
  return (
    <>
      <Failure
        error={error}
        lead={`Could not ${data === undefined ? 'load' : 'refresh'} ${what}.`}
        onRetry={() => refetch()}
      />
      {data === undefined ? !error && <Spinner what={what} /> : children(data)}
    </>
  );
}

export function Spinner({ what }: { what: string }) {
  return (
    <p role="status" className="loading">
      Loading {what}…
    </p>
  );
}

interface PagedProps<Item> {
  readonly from: Pages<Item>;
  readonly noun: string;
  readonly plural?: string;
  readonly empty: ReactNode;
  children(item: Item, index: number): ReactNode;
}

export function PagedList<Item>({ from, noun, plural = `${noun}s`, empty, children }: PagedProps<Item>) {
  return (
    <Loaded from={from.isFetchNextPageError ? { ...from, error: null } : from} what={plural}>
      {({ nodes, totalCount }) =>
        totalCount === 0 ? (
          empty
        ) : (
          <section className="stack tight" aria-label={plural}>
            <p role="status" className="note">
              {from.hasNextPage && `${number(nodes.length)} of `}
              {counted(totalCount, noun, plural)}
            </p>
            <ul className="list card">{nodes.map(children)}</ul>
            {from.isFetchNextPageError && <Failure error={from.error} />}
            {from.hasNextPage && (
              <div className="row centred">
                <Button busy={from.isFetchingNextPage} onClick={() => from.fetchNextPage()}>
                  Show more
                </Button>
              </div>
            )}
          </section>
        )
      }
    </Loaded>
  );
}
