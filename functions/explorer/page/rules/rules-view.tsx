import type { FeatureInput, RuleFragment, RuleStatus } from '../../generated/api.ts';
import { found, usePages } from '../api.ts';
import { featuresParam, linkTo, linkWith, oneOf, parseFeatures, useRoute } from '../route.ts';
import type { Model } from '../shell/workspace.ts';
import { LinkSelect } from '../widgets/controls.tsx';
import { Export } from '../widgets/export.tsx';
import { FeatureFilter } from '../widgets/feature-picker.tsx';
import { Legend, RuleChips } from '../widgets/features.tsx';
import { Heading, Tabs } from '../widgets/layout.tsx';
import { Empty, NothingLearned, PagedList } from '../widgets/states.tsx';
import { counted, enumText } from '../wording.ts';
import { ConflictSummary, Conflicts } from './conflicts.tsx';
import { RULES } from './operations.ts';

const FIRING: readonly RuleStatus[] = ['ACTIVE', 'CONFLICTING'];
const STATUSES: readonly RuleStatus[] = [...FIRING, 'USELESS', 'ILL_FORMED'];
const STATUS_OPTIONS = [
  ['', 'Those that fire'],
  ...STATUSES.map((each) => [each, enumText(each)] as const),
  ['ALL', 'All'],
] as const;

function ruleFilter(params: URLSearchParams): { status: readonly RuleStatus[]; having: FeatureInput[] } {
  const chosen = oneOf(STATUSES, params.get('status'));
  const status = params.get('status') === 'ALL' ? STATUSES : chosen ? [chosen] : FIRING;
  return { status, having: parseFeatures(params.get('having')) };
}

export function RulesView({ model }: { model: Model }) {
  const { name, version } = model;
  const { params } = useRoute();
  const showsConflicts = params.get('show') === 'conflicts';
  const exporter = <Export what="rules" of={{ name, version, ...ruleFilter(params) }} isFiltered />;
  if (model.instanceCount === 0) return <NothingLearned />;
  return (
    <>
      <Heading title="Rules" of={name} tools={!showsConflicts && exporter}>
        Each node of the hierarchy gives one rule: the goals on its path, given the causes on its path.
      </Heading>
      <div className="row spread">
        <Tabs
          label="Lists"
          tabs={[
            { text: 'All rules', link: linkWith({ show: null }), current: !showsConflicts },
            { text: 'Conflicts', link: linkWith({ show: 'conflicts' }), current: showsConflicts },
          ]}
        />
        <Legend />
      </div>
      <ConflictSummary model={model} />
      {showsConflicts ? <Conflicts model={model} /> : <Rules model={model} />}
    </>
  );
}

function Rules({ model }: { model: Model }) {
  const { params } = useRoute();
  const filter = ruleFilter(params);
  const status = oneOf([...STATUSES, 'ALL'], params.get('status')) ?? '';
  const rules = usePages(RULES, { name: model.name, ...filter }, (data) => found(data.model, 'The model').rules);
  return (
    <>
      <div className="row top">
        <LinkSelect label="Status" param="status" value={status} options={STATUS_OPTIONS} />
        <FeatureFilter model={model} having={filter.having} />
      </div>
      <PagedList
        from={rules}
        noun="rule"
        empty={
          <Empty title="No rule matches">
            A rule forms once two instances share a goal and a cause.{' '}
            <a href={linkTo('rules', { status: 'ALL' })}>Show every rule.</a>
          </Empty>
        }
      >
        {(rule) => (
          <li key={rule.id} className="entry">
            <div className="stack tight">
              <RuleChips rule={rule} />
              {rule.reason && (
                <p className="note">
                  {rule.reason} {rule.status === 'CONFLICTING' && <a href={linkToConflicts(rule)}>Compare them</a>}
                </p>
              )}
            </div>
            <div className="entry-side">
              <span className="badge" data-status={rule.status}>
                {enumText(rule.status)}
              </span>
              <a href={linkTo('hierarchy', { node: rule.node.id })}>{counted(rule.confidence, 'instance')}</a>
            </div>
          </li>
        )}
      </PagedList>
    </>
  );
}

function linkToConflicts({ goals, causes }: RuleFragment): string {
  return linkTo('rules', { show: 'conflicts', which: 'all', having: featuresParam([...goals, ...causes]) });
}
