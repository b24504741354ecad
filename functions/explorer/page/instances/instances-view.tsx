import { useMutation } from '@tanstack/react-query';
import type { InstanceFragment } from '../../generated/api.ts';
import { client, found, usePages } from '../api.ts';
import { go, linkTo, linkWith, parseFeatures, useRoute } from '../route.ts';
import { linkedVersion, type Model, useWorkspace } from '../shell/workspace.ts';
import { Button, DraftField } from '../widgets/controls.tsx';
import { Export } from '../widgets/export.tsx';
import { FeatureFilter } from '../widgets/feature-picker.tsx';
import { InstanceSummary } from '../widgets/features.tsx';
import { Heading, Tabs } from '../widgets/layout.tsx';
import { Empty, Failure, PagedList } from '../widgets/states.tsx';
import { DropZone } from './drop-zone.tsx';
import { History } from './history.tsx';
import { INSTANCES } from './operations.ts';

function readFilter(model: Model, params: URLSearchParams) {
  const under = params.get('under');
  // A node belongs to a version.
  const version = under ? linkedVersion(model, params) : null;
  return { text: params.get('search'), having: parseFeatures(params.get('having')), under, version };
}

export function InstancesView({ model }: { model: Model }) {
  const { name } = model;
  const { params } = useRoute();
  const writes = useWorkspace().viewer.scopes.includes('WRITE');
  const changes = writes && !model.builtIn;
  const showsHistory = params.get('show') === 'history' && !model.builtIn;
  const filter = readFilter(model, params);
  const { text, having, under, version } = filter;
  const isEmpty = model.instanceCount === 0 && !under;
  const isFiltered = Boolean(text || having.length > 0 || under);
  const exporter = (
    <Export what="instances" of={{ ...filter, name, version: version ?? model.version }} isFiltered={isFiltered} />
  );
  return (
    <>
      <Heading title="Instances" of={name} tools={!isEmpty && !showsHistory && exporter}>
        The cases that the model learned from, oldest first.
      </Heading>
      {writes && <DropZone model={model} />}
      {!model.builtIn && model.version > 0 && (
        <Tabs
          label="Lists"
          tabs={[
            { text: 'All instances', link: linkWith({ show: null }), current: !showsHistory },
            { text: 'Imports and changes', link: linkWith({ show: 'history' }), current: showsHistory },
          ]}
        />
      )}
      {showsHistory ? (
        <History model={model} undoable={changes} />
      ) : isEmpty ? (
        <Empty title="No instances yet">
          {writes
            ? 'Drop a file above: a table with a header row and one case a line will do.'
            : 'Importing needs a key with the WRITE scope.'}
        </Empty>
      ) : (
        <Instances model={model} removable={changes} />
      )}
    </>
  );
}

function Instances({ model, removable }: { model: Model; removable: boolean }) {
  const filter = readFilter(model, useRoute().params);
  const variables = { name: model.name, ...filter };
  const instances = usePages(INSTANCES, variables, (data) => found(data.model, 'The model').instances);
  const { under, version } = filter;
  return (
    <>
      <div className="row top">
        <DraftField
          type="search"
          label="Text contains"
          value={filter.text ?? ''}
          onChange={(search) => go(linkWith({ search }))}
        >
          <Button submit>Search</Button>
        </DraftField>
        <FeatureFilter model={model} having={filter.having} />
      </div>
      {under && (
        <p className="note">
          Only those under <a href={linkTo('hierarchy', { node: under, version })}>one node</a> of version {version}.{' '}
          <a href={linkWith({ under: null, version: null })}>List the whole model.</a>
        </p>
      )}
      <PagedList
        from={instances}
        noun="instance"
        empty={
          <Empty title="No instance matches">
            <a href={linkTo('instances')}>Clear the filters.</a>
          </Empty>
        }
      >
        {(instance) => <Entry key={instance.id} instance={instance} version={version} removable={removable} />}
      </PagedList>
    </>
  );
}

interface EntryProps {
  readonly instance: InstanceFragment;
  readonly version: number | null;
  readonly removable: boolean;
}

function Entry({ instance, version, removable }: EntryProps) {
  const { modelName, changed } = useWorkspace();
  const remove = useMutation({
    mutationFn: async () => {
      await client.removeInstances({ model: modelName, ids: [instance.id] });
      changed('Removed the instance.');
    },
  });
  const confirmRemoval = (): void => {
    if (confirm('Remove this instance and rebuild the memory? Earlier versions keep it.')) remove.mutate();
  };
  return (
    <li className="entry">
      <div className="stack tight">
        <InstanceSummary instance={instance} />
        <Failure error={remove.error} />
      </div>
      <div className="entry-side">
        <a href={linkTo('hierarchy', { node: instance.node.id, version })}>Its node</a>
        {remove.isSuccess && <span className="badge">Removed</span>}
        {removable && !remove.isSuccess && (
          <Button look="quiet" busy={remove.isPending} onClick={confirmRemoval}>
            Remove
          </Button>
        )}
      </div>
    </li>
  );
}
