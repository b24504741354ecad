import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useMemo, useState } from 'react';
import { FetchedHierarchy } from '../../../../client/index.ts';
import { client, read } from '../api.ts';
import { go, linkWith, useRoute } from '../route.ts';
import { linkedVersion, type Model } from '../shell/workspace.ts';
import { Export } from '../widgets/export.tsx';
import { Heading, Tabs } from '../widgets/layout.tsx';
import { Empty, Failure, NothingLearned, Spinner } from '../widgets/states.tsx';
import { counted } from '../wording.ts';
import { type Growth, growTree, growthSince, type Openings, type Path, type Tree } from './branches.ts';
import { NodeDetails } from './node-details.tsx';
import { DETAILS } from './operations.ts';
import { Question, usePrediction } from './question.tsx';
import { TreeCanvas } from './tree-canvas.tsx';
import { Step, VersionStepper } from './version-stepper.tsx';

/** How many of a prediction's rules light up, weightiest first. */
const LIT_RULES = 3;

export function HierarchyView({ model }: { model: Model }) {
  const { name } = model;
  const { params } = useRoute();
  const version = linkedVersion(model, params);
  const selected = params.get('node');
  const asks = params.has('ask') || params.has('predict');
  const [openings, setOpenings] = useState<Openings>(new Map());

  const details = useQuery(read(DETAILS, selected ? { id: selected, version } : null));
  const prediction = usePrediction(model, version);
  const node = details.data?.node?.__typename === 'HierarchyNode' ? details.data.node : undefined;
  const rulePaths = (prediction.data?.rules ?? [])
    .slice(0, LIT_RULES)
    .map((rule): Path => [...rule.node.ancestors, rule.node]);
  const paths = node ? [...rulePaths, [...node.ancestors, node]] : rulePaths;

  const source = useMemo(() => new FetchedHierarchy(client, { name, version }), [name, version]);
  const loading = useQuery({
    queryKey: ['tree', model.id, version, [...openings], paths.map((path) => path.at(-1)?.id)],
    queryFn: () => growTree(source, openings, paths),
    placeholderData: keepPreviousData,
    structuralSharing: false,
    gcTime: 0,
  });
  const tree = loading.data;
  const growth = useGrowth(tree);

  if (model.instanceCount === 0 && model.version === 0) return <NothingLearned />;
  return (
    <>
      <Heading title="Hierarchy" of={name} tools={<Export what="hierarchy" of={{ name, version }} />}>
        {tree && `${counted(tree.summary.nodeCount, 'node')} from ${counted(tree.summary.instanceCount, 'instance')}. `}
        Each holds what the instances under it share.
      </Heading>
      {model.version > 0 && !model.builtIn && (
        <VersionStepper version={version} latest={model.version} settled={!loading.isFetching && !loading.error} />
      )}
      <Failure error={loading.error} onRetry={() => loading.refetch()} />
      <div className="with-panel">
        {tree ? (
          <TreeCanvas
            root={tree.root}
            selected={selected}
            lit={new Set(rulePaths.flat().map(({ id }) => id))}
            target={selected ?? rulePaths.at(0)?.at(-1)?.id}
            growth={growth}
            busy={loading.isFetching}
            onSelect={(id) => go(linkWith({ node: id }), 'replace')}
            onOpen={(id, children) => setOpenings(new Map(openings).set(id, children))}
          />
        ) : (
          <div className="tree-frame card">{loading.isFetching && <Spinner what="the hierarchy" />}</div>
        )}
        <aside className="card panel stack" aria-label="Details">
          <Tabs
            label="Details"
            tabs={[
              { text: 'Node', link: linkWith({ predict: null, ask: null }), current: !asks },
              { text: 'Predict', link: linkWith({ predict: 1 }), current: asks },
            ]}
          />
          {asks && (
            <Question
              model={model}
              prediction={prediction}
              onAsk={() => setOpenings(new Map([...openings].filter(([, count]) => count > 0)))}
            />
          )}
          {selected && <NodeDetails details={details} version={version} />}
          {!selected && !asks && version > 0 && !model.builtIn && <Step name={name} version={version} />}
          {!selected && !asks && (
            <Empty title="Pick a node">See the rule that it gives, and the instances behind it.</Empty>
          )}
        </aside>
      </div>
    </>
  );
}

/** What changed since the version that was on show before this one, if that was earlier. */
function useGrowth(tree: Tree | undefined): Growth | undefined {
  const [state, setState] = useState<{ tree?: Tree; growth?: Growth }>({});
  if (tree && tree !== state.tree) {
    const step = tree.summary.version - (state.tree ?? tree).summary.version;
    const grown = state.tree && step > 0 ? growthSince(state.tree.root, tree.root) : undefined;
    setState({ tree, growth: step === 0 ? state.growth : grown });
  }
  return state.growth;
}
