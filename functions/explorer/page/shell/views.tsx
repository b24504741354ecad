import type { ReactNode } from 'react';
import { AccountView } from '../account/account-view.tsx';
import { EvaluateView } from '../evaluate/evaluate-view.tsx';
import { HierarchyView } from '../hierarchy/hierarchy-view.tsx';
import { InstancesView } from '../instances/instances-view.tsx';
import { ModelsView } from '../models/models-view.tsx';
import { RulesView } from '../rules/rules-view.tsx';
import { TryView } from '../try/try-view.tsx';
import type { Model } from './workspace.ts';

/** A view that `needs` a model is shown only once it has loaded; one that merely `uses` it works without READ. */
export type View = { readonly title: string } & (
  | { readonly model: 'needs'; readonly Body: (props: { model: Model }) => ReactNode }
  | { readonly model: 'uses' | 'ignores'; readonly Body: () => ReactNode }
);

function GraphiqlView() {
  return (
    <>
      <h1 className="visually-hidden">GraphiQL</h1>
      <p className="note">
        Each tab is an example, sent with your key. The editor is large, so it takes a moment to open the first time.
        Ctrl+M lets Tab leave it.
      </p>
      <iframe className="graphiql card" title="GraphiQL" src="/graphiql/index.html" />
    </>
  );
}

export const VIEWS: ReadonlyMap<string, View> = new Map<string, View>([
  ['try', { title: 'Try', model: 'uses', Body: TryView }],
  ['hierarchy', { title: 'Hierarchy', model: 'needs', Body: HierarchyView }],
  ['rules', { title: 'Rules', model: 'needs', Body: RulesView }],
  ['instances', { title: 'Instances', model: 'needs', Body: InstancesView }],
  ['evaluate', { title: 'Evaluate', model: 'needs', Body: EvaluateView }],
  ['models', { title: 'Models', model: 'ignores', Body: ModelsView }],
  ['account', { title: 'Usage and keys', model: 'ignores', Body: AccountView }],
  ['graphiql', { title: 'GraphiQL', model: 'ignores', Body: GraphiqlView }],
]);
