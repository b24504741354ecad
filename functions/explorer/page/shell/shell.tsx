import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { Activity, useEffect, useRef, useState } from 'react';
import type { ModelQuery } from '../../generated/api.ts';
import { live, refresh } from '../api.ts';
import { linkTo, type Route, RouteContext, useAddress } from '../route.ts';
import { Empty, Loaded, NeedsScope } from '../widgets/states.tsx';
import { Header } from './header.tsx';
import { MODEL, MODELS } from './operations.ts';
import { rememberModel, usePlaces } from './places.ts';
import { VIEWS, type View } from './views.tsx';
import { BUILT_IN, useWorkspace, type Viewer, type Workspace, WorkspaceContext } from './workspace.ts';

const NEWS_MS = 8000;

export function Shell({ viewer, onSignOut }: { viewer: Viewer; onSignOut(): void }) {
  const route = useAddress();
  const view = VIEWS.get(route.view);
  const modelName = route.params.get('model') ?? BUILT_IN;
  const reads = viewer.scopes.includes('READ');
  const models = useQuery({ ...MODELS, enabled: reads });
  const model = useQuery(live(MODEL, reads ? { name: modelName } : null));
  const places = usePlaces(route, modelName);
  const [news, setNews] = useState<{ text: string }>();
  const main = useRef<HTMLElement>(null);

  useEffect(() => {
    document.title = `${view?.title ?? 'Not found'} · gunimem`;
    scrollTo(0, 0);
  }, [view]);
  useEffect(() => {
    const timer = news && setTimeout(() => setNews(undefined), NEWS_MS);
    return () => clearTimeout(timer);
  }, [news]);

  const loadedName = model.data?.model?.name;
  useEffect(() => {
    if (loadedName) rememberModel(loadedName);
  }, [loadedName]);

  const workspace: Workspace = {
    viewer,
    modelName,
    models: models.data ?? [],
    model: model.data?.model ?? undefined,
    changed: (text) => {
      refresh();
      setNews({ text });
    },
  };
  return (
    <WorkspaceContext value={workspace}>
      <button type="button" className="skip button" onClick={() => main.current?.focus()}>
        Skip to the content
      </button>
      <Header
        view={route.view}
        places={places}
        onRelist={models.isLoadingError ? () => models.refetch() : undefined}
        onSignOut={onSignOut}
      />
      <main ref={main} tabIndex={-1}>
        {[...VIEWS].map(([name, each]) => {
          const last = places.route(name);
          return last && <Page key={name} view={each} route={last} isCurrent={each === view} model={model} />;
        })}
        {!view && (
          <div data-view={route.view}>
            <Empty title="There is no such page">
              The link may be cut short. <a href={linkTo('try')}>Start from Try.</a>
            </Empty>
          </div>
        )}
      </main>
      <div role="status" className="news">
        {news && <p>{news.text}</p>}
      </div>
    </WorkspaceContext>
  );
}

interface PageProps {
  readonly view: View;
  readonly route: Route;
  readonly isCurrent: boolean;
  readonly model: UseQueryResult<ModelQuery>;
}

/** A view that does not need the model is hidden and never unmounted, so it keeps a pasted text or a new secret. */
function Page({ view, route, isCurrent, model: loading }: PageProps) {
  const { viewer, model } = useWorkspace();
  const reads = viewer.scopes.includes('READ');
  const waits = view.model !== 'ignores' && reads;
  return (
    <RouteContext value={route}>
      <div className="page stack" data-view={route.view} hidden={!isCurrent}>
        {isCurrent && waits && (
          <Loaded from={loading} what="the model">
            {(data) => !data.model && <NoSuchModel />}
          </Loaded>
        )}
        {view.model === 'needs' ? (
          isCurrent && (reads ? model && <view.Body key={model.id} model={model} /> : <NeedsScope scope="READ" />)
        ) : (
          <Activity mode={isCurrent && (model || !waits) ? 'visible' : 'hidden'}>
            <view.Body />
          </Activity>
        )}
      </div>
    </RouteContext>
  );
}

function NoSuchModel() {
  return (
    <Empty title={`This account has no model named “${useWorkspace().modelName}”`}>
      Links name a model but do not carry it. Pick another above, or{' '}
      <a href={linkTo('models', { model: null })}>create one</a>.
    </Empty>
  );
}
