import { createContext, use, useMemo, useSyncExternalStore } from 'react';
import type { FeatureInput, Strategy } from '../generated/api.ts';
import { STRATEGIES } from './wording.ts';

/** Everything worth sharing is in the URL's fragment, which keeps users' text out of server logs. */
export interface Route {
  readonly view: string;
  readonly params: URLSearchParams;
}

/** An empty or absent value leaves the parameter out. */
type Changes = Readonly<Record<string, string | number | null | undefined>>;

function parse(hash: string): Route {
  const [, view = '', query = ''] = /^#\/([^?]*)\??(.*)$/s.exec(hash) ?? [];
  return { view: view || 'try', params: new URLSearchParams(query) };
}

function format(view: string, changes: Changes): string {
  const entries = Object.entries(changes).flatMap(([name, value]) =>
    value || value === 0 ? [[name, `${value}`]] : [],
  );
  return `#/${view}${entries.length > 0 ? `?${new URLSearchParams(entries)}` : ''}`;
}

function subscribe(listener: () => void): () => void {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

/** What the address says. Views use `useRoute`. */
export function useAddress(): Route {
  const hash = useSyncExternalStore(subscribe, () => location.hash);
  return useMemo(() => parse(hash), [hash]);
}

export const RouteContext = createContext(parse(''));

/** The view's own route, which stays as it was while another view is on show. */
export function useRoute(): Route {
  return use(RouteContext);
}

/** A link to a view of the current model. */
export function linkTo(view: string, changes: Changes = {}): string {
  return format(view, { model: parse(location.hash).params.get('model'), ...changes });
}

/** A link to the current view with some parameters changed. */
export function linkWith(changes: Changes): string {
  const { view, params } = parse(location.hash);
  return format(view, { ...Object.fromEntries(params), ...changes });
}

/** `replace` is for small steps, such as a selection, that the Back button should skip. */
export function go(link: string, history: 'push' | 'replace' = 'push'): void {
  if (history === 'push') location.assign(link);
  else location.replace(link);
}

export function oneOf<Value extends string>(values: readonly Value[], text: string | null): Value | undefined {
  return values.find((value) => value === text);
}

export function featuresParam(features: readonly FeatureInput[]): string {
  return features.length > 0 ? JSON.stringify(features.map(({ name, value }) => [name, value])) : '';
}

/** A link that was cut short or mistyped gives no features. */
export function parseFeatures(param: string | null): FeatureInput[] {
  try {
    const pairs: unknown[][] = JSON.parse(param ?? '[]');
    return pairs.map(([name, value]) => ({ name: String(name), value: String(value) }));
  } catch {
    return [];
  }
}

export function linkedStrategy(params: URLSearchParams): Strategy {
  return STRATEGIES.find(([name]) => name === params.get('by'))?.[0] ?? 'EVIDENCE';
}
