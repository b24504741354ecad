import { useState } from 'react';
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

export function InstanceSummary({ instance: { text, goals, causes } }: { instance: InstanceFragment }) {
  const { model } = useWorkspace();
  const [whole, setWhole] = useState(false);
  const contingent = causes.filter(({ name }) => model?.contingent.includes(name));
  const shown = whole ? contingent : contingent.slice(0, CONTINGENT_SHOWN);
  return (
    <div className="stack tight">
      <Sentence text={text} />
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
