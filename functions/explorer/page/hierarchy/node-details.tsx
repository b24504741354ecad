import type { UseQueryResult } from '@tanstack/react-query';
import type { DetailsFragment, DetailsQuery } from '../../generated/api.ts';
import { featuresParam, linkTo, linkWith } from '../route.ts';
import { InstanceSummary, RuleChips } from '../widgets/features.tsx';
import { Empty, Loaded } from '../widgets/states.tsx';
import { counted, enumText } from '../wording.ts';

export function NodeDetails({ details, version }: { details: UseQueryResult<DetailsQuery>; version: number }) {
  return (
    <Loaded from={details} what="the node">
      {({ node }) =>
        node?.__typename === 'HierarchyNode' ? (
          <Details node={node} version={version} />
        ) : (
          <Empty title="That node is not in this version">
            It formed later, or the memory was rebuilt. Pick another.
          </Empty>
        )
      }
    </Loaded>
  );
}

function Details({ node, version }: { node: DetailsFragment; version: number }) {
  const { id, rule, confidence, brood, instances } = node;
  return (
    <>
      <section className="stack tight">
        <div className="row spread">
          <h2>{rule ? 'Its rule' : 'The root'}</h2>
          {rule && (
            <span className="badge" data-status={rule.status}>
              {enumText(rule.status)}
            </span>
          )}
        </div>
        {rule && <RuleChips rule={rule} />}
        <p className="note">
          {counted(confidence, 'instance')}, {counted(brood.totalCount, 'child', 'children')}. {rule?.reason}
        </p>
      </section>
      <section className="stack tight">
        <h3>First instances</h3>
        <ul className="list flush">
          {instances.nodes.map((instance) => (
            <li key={instance.id} className="stack tight">
              <InstanceSummary instance={instance} />
              <a
                className="note"
                href={linkWith({ ask: instance.goals[0].name, given: featuresParam(instance.causes), node: null })}
              >
                Predict from its causes
              </a>
            </li>
          ))}
        </ul>
        <a href={linkTo('instances', { under: id, version })}>List its {counted(confidence, 'instance')}</a>
      </section>
    </>
  );
}
