import { useQuery } from '@tanstack/react-query';
import type { ConflictFragment, ConflictResolution } from '../../generated/api.ts';
import { found, live, usePages } from '../api.ts';
import { linkTo, oneOf, parseFeatures, useRoute } from '../route.ts';
import { goalNames, type Model } from '../shell/workspace.ts';
import { LinkSelect } from '../widgets/controls.tsx';
import { FeatureFilter } from '../widgets/feature-picker.tsx';
import { Chips } from '../widgets/features.tsx';
import { Bar } from '../widgets/layout.tsx';
import { Empty, PagedList } from '../widgets/states.tsx';
import { counted, featureText, number } from '../wording.ts';
import { CONFLICT_COUNTS, CONFLICTS } from './operations.ts';

const RESOLUTIONS: readonly ConflictResolution[] = ['EXCLUSIVE', 'PARTIAL', 'UNRESOLVED'];
const OUTCOMES: Record<ConflictResolution, string> = {
  EXCLUSIVE: 'Separated',
  PARTIAL: 'Separated with exceptions',
  UNRESOLVED: 'Not separated',
};

const ANY = ['', 'Any'] as const;
const WHICH: readonly (readonly [string, string])[] = [
  ['', 'Those that matter'],
  ['minor', 'Minor ones'],
  ['all', 'All'],
];

export function ConflictSummary({ model: { name } }: { model: Model }) {
  const counts = useQuery(live(CONFLICT_COUNTS, { name })).data?.model;
  if (!counts?.all.totalCount) return null;
  const { all, mattering } = counts;
  return (
    <p className="note">
      <a href={linkTo('rules', { show: 'conflicts' })}>
        {number(mattering.totalCount)} of {counted(all.totalCount, 'conflict')}{' '}
        {mattering.totalCount === 1 ? 'matters' : 'matter'}
      </a>
      . In a minor one, a rule is clearly the stronger, a contingent cause settles it, or few instances are at stake.
    </p>
  );
}

export function Conflicts({ model }: { model: Model }) {
  const { params } = useRoute();
  const which = oneOf(['minor', 'all'], params.get('which')) ?? '';
  const resolution = oneOf(RESOLUTIONS, params.get('outcome'));
  const goal = oneOf(goalNames(model), params.get('goal'));
  const having = parseFeatures(params.get('having'));
  const matters = which === 'all' ? null : which === '';
  const variables = { name: model.name, matters, goal, resolution: resolution && [resolution], having };
  const conflicts = usePages(CONFLICTS, variables, (data) => found(data.model, 'The model').conflicts);
  return (
    <>
      <div className="row top">
        <LinkSelect label="Show" param="which" value={which} options={WHICH} />
        <LinkSelect label="Goal" param="goal" value={goal ?? ''} options={[ANY, ...goalNames(model)]} />
        <LinkSelect
          label="Outcome"
          param="outcome"
          value={resolution ?? ''}
          options={[ANY, ...Object.entries(OUTCOMES)]}
        />
        <FeatureFilter model={model} having={having} />
      </div>
      <PagedList
        from={conflicts}
        noun="conflict"
        empty={
          <Empty title="No conflict matches">
            Two rules conflict when they have the same causes and different values for a goal.{' '}
            <a href={linkTo('rules', { show: 'conflicts', which: 'all' })}>Show every conflict.</a>
          </Empty>
        }
      >
        {(conflict, index) => <Conflict key={index} conflict={conflict} />}
      </PagedList>
    </>
  );
}

function Conflict({ conflict }: { conflict: ConflictFragment }) {
  const { rules, goal, resolution, separators, disputed, matters } = conflict;
  return (
    <li className="conflict stack tight">
      <div className="row spread">
        <p className="chips">
          <em className="muted">If</em>
          <Chips features={rules[0].causes} kind="DOMINANT" />
          <em className="muted">
            then which <bdi>{goal}</bdi>?
          </em>
        </p>
        <p className="chips">
          <span className={matters ? 'note wrong' : 'note'}>
            {number(disputed)} of {counted(rules[0].confidence + rules[1].confidence, 'instance')} get the wrong rule
          </span>
          <span className="badge" data-status={resolution}>
            {OUTCOMES[resolution]}
          </span>
        </p>
      </div>
      <div className="sides">
        {rules.map((rule) => (
          <div key={rule.id} className="side stack tight">
            <p className="chips">
              <Chips features={rule.goals} kind="GOAL" />
              <a className="note" href={linkTo('hierarchy', { node: rule.node.id })}>
                {counted(rule.confidence, 'instance')}
              </a>
            </p>
            <p lang="zh" className="sentence example">
              {rule.instances.nodes.at(0)?.text}
            </p>
          </div>
        ))}
      </div>
      {separators.map(({ feature, rule: favoured, counts }) => (
        <div key={featureText(feature)} className="separator">
          <span className="separator-feature">
            <Chips features={[feature]} kind="CONTINGENT" />
          </span>
          {rules.map(({ id, confidence }, side) => (
            <span key={id} className="separator-count">
              <Bar share={counts[side] / confidence} tone={id === favoured.id ? 'for' : 'neutral'} />
              <span>
                {number(counts[side])} of {number(confidence)}
              </span>
            </span>
          ))}
        </div>
      ))}
      {separators.length === 0 && (
        <p className="note">
          No contingent cause tells these apart. Add one to the data, or correct the instances that are wrong.
        </p>
      )}
    </li>
  );
}
