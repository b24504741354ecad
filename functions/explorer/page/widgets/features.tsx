import { Fragment, useState } from 'react';
import type { FeatureInput, FeatureKind, InstanceFragment, RuleFragment } from '../../generated/api.ts';
import { useWorkspace } from '../shell/workspace.ts';
import { Sentence } from './layout.tsx';

export function Chips({ features, kind }: { features: readonly FeatureInput[]; kind: FeatureKind }) {
  return features.map(({ name, value }) => (
    <span key={`${name}(${value})`} className="chip" data-kind={kind}>
      <bdi>{name}</bdi>
      <wbr />(<bdi className="chip-value">{value}</bdi>)
    </span>
  ));
}

export function Legend() {
  return (
    <p className="chips legend">
      <span className="chip" data-kind="GOAL">
        goal
      </span>
      <span className="chip" data-kind="DOMINANT">
        cause
      </span>
      <span className="chip" data-kind="CONTINGENT">
        contingent cause
      </span>
    </p>
  );
}

export function RuleChips({ rule: { goals, causes, contingent } }: { rule: RuleFragment }) {
  return (
    <p className="chips">
      {goals.length > 0 ? <Chips features={goals} kind="GOAL" /> : <span className="muted">no goal</span>}
      <em className="muted">if</em>
      {causes.length > 0 ? <Chips features={causes} kind="DOMINANT" /> : <span className="muted">no cause</span>}
      <Chips features={contingent} kind="CONTINGENT" />
    </p>
  );
}

const CONTINGENT_SHOWN = 6;

/** Its anaphor is highlighted, or shown as ∅, and its antecedent is underlined. */
function InstanceSentence({ instance: { text, anaphor, antecedent } }: { instance: InstanceFragment }) {
  if (!text || !anaphor) return <Sentence text={text} />;
  const spans = antecedent ? [anaphor, antecedent] : [anaphor];
  const edges = spans.flatMap(({ utf16Start, utf16End }) => [utf16Start, utf16End]);
  const cuts = [...new Set([0, ...edges, text.length])].sort((a, b) => a - b);
  return (
    <p lang="zh" className="sentence">
      {cuts.map((start, index) => {
        const within = spans.find(({ utf16Start, utf16End }) => utf16Start <= start && start < utf16End);
        const Words = !within ? Fragment : within === anaphor ? 'mark' : 'u';
        return (
          <Fragment key={start}>
            {start === anaphor.utf16Start && start === anaphor.utf16End && <mark>∅</mark>}
            <Words>{text.slice(start, cuts[index + 1])}</Words>
          </Fragment>
        );
      })}
    </p>
  );
}

export function InstanceSummary({ instance }: { instance: InstanceFragment }) {
  const { goals, causes } = instance;
  const { model } = useWorkspace();
  const [whole, setWhole] = useState(false);
  const contingent = causes.filter(({ name }) => model?.contingent.includes(name));
  const shown = whole ? contingent : contingent.slice(0, CONTINGENT_SHOWN);
  return (
    <div className="stack tight">
      <InstanceSentence instance={instance} />
      <p className="chips">
        <Chips features={goals} kind="GOAL" />
        <Chips features={causes.filter((cause) => !contingent.includes(cause))} kind="DOMINANT" />
        <Chips features={shown} kind="CONTINGENT" />
        {contingent.length > CONTINGENT_SHOWN && (
          <button type="button" className="link" aria-expanded={whole} onClick={() => setWhole(!whole)}>
            {whole ? 'fewer' : `${contingent.length - shown.length} more`}
          </button>
        )}
      </p>
    </div>
  );
}
