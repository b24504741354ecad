import { useState } from 'react';
import { client } from '../api.ts';
import { go, linkTo, linkWith, type Route } from '../route.ts';
import { VIEWS } from './views.tsx';
import { BUILT_IN } from './workspace.ts';

const LAST_MODEL = 'gunimem.model';

export type Places = ReturnType<typeof usePlaces>;

/** A text is worth comparing across models; nodes, versions, filters and jobs belong to one. */
function placeKey(view: string, model: string): string {
  return VIEWS.get(view)?.model === 'needs' ? `${view}/${model}` : view;
}

/** Where the user was in each view. */
export function usePlaces(current: Route, currentModel: string) {
  const [routes, setRoutes] = useState<ReadonlyMap<string, Route>>(new Map());
  const key = placeKey(current.view, currentModel);
  if (routes.get(key) !== current) setRoutes(new Map(routes).set(key, current));
  return {
    /** The view's last route. */
    route: (view: string) => (view === current.view ? current : routes.get(placeKey(view, currentModel))),
    /** A link back to the view as it was left. */
    link: (view: string, model: string) =>
      linkTo(view, { ...Object.fromEntries(routes.get(placeKey(view, model))?.params ?? []), model }),
  };
}

export function rememberModel(name: string): void {
  localStorage.setItem(LAST_MODEL, name);
}

/** A visit that starts from no link goes on with the model of the last, if the account still has it. */
export async function recallModel(): Promise<void> {
  const name = localStorage.getItem(LAST_MODEL) ?? BUILT_IN;
  if (name === BUILT_IN || location.hash.includes('=')) return;
  if (await client.model(name).catch(() => null)) go(linkWith({ model: name }), 'replace');
}
