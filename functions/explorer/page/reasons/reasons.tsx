import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { FeatureInput, VerdictFragment } from '../../generated/api.ts';
import { client } from '../api.ts';
import { modelState, useWorkspace } from '../shell/workspace.ts';
import { Bar } from '../widgets/layout.tsx';
import { Loaded } from '../widgets/states.tsx';
import { chance, counted } from '../wording.ts';
import { EvidenceList } from './evidence-list.tsx';
import { CAUSE_EXAMPLES, RULE_EXAMPLES } from './operations.ts';

type Evidence = VerdictFragment['evidence'][number];

const EXAMPLES_SHOWN = 3;
/** An example's text leads up to its anaphor, so its end is what matters. In code points. */
const EXAMPLE_LENGTH = 60;

interface Props {
  readonly verdict: VerdictFragment;
  /** The verdict is on one of several candidates: weights are for or against it, and the prior is the same for all. */
  readonly ofCandidate?: boolean;
}

export function Reasons({ verdict: { evidence, answer }, ofCandidate = false }: Props) {
  const { viewer } = useWorkspace();
  const [goal] = answer ?? [];
  const telling = evidence.filter(({ kind }) => !ofCandidate || kind !== 'PRIOR');
  if (telling.length === 0) return <p className="note">No rule applies.</p>;
  return (
    <EvidenceList evidence={telling} deciding={telling.find(({ rule }) => rule)}>
      {(item, share) => {
        const isFor = item.weight >= 0 !== (ofCandidate && goal?.value === 'no');
        const favoured = ofCandidate ? { value: isFor ? 'yes' : 'no' } : isFor && {};
        return (
          <li key={item.description} data-tone={isFor ? 'for' : 'against'}>
            <div>
              <p>{putInWords(item)}</p>
              {viewer.scopes.includes('READ') && (item.rule || (item.kind === 'CAUSE' && goal && favoured)) && (
                <Examples evidence={item} goal={{ ...goal, ...favoured }} />
              )}
            </div>
            <span className="weight" title={`Weight ${Math.abs(item.weight).toFixed(2)}`}>
              {isFor ? 'for' : 'against'}
              <Bar share={share} />
            </span>
          </li>
        );
      }}
    </EvidenceList>
  );
}

/** Why a model prefers a form. The paper's models call a zero `nil`. */
export function FormReasons({ verdict }: { verdict: VerdictFragment }) {
  const [answer] = verdict.answer ?? [];
  return (
    <section className="stack tight">
      {answer && (
        <h3>
          For and against a {answer.value === 'nil' ? 'zero' : answer.value} ({chance(verdict.probability ?? 0)})
        </h3>
      )}
      <Reasons verdict={verdict} />
    </section>
  );
}

function putInWords({ kind, reason, description }: Evidence): string {
  if (kind === 'PIN') return 'You corrected this very case.';
  if (kind === 'PRIOR') return 'How common this answer is in general.';
  return reason ?? `${description[0].toUpperCase()}${description.slice(1)}.`;
}

/** The sentences behind a rule, or those in which a single cause went with `goal`. They are fetched when opened. */
function Examples({ evidence: { rule, features }, goal }: { evidence: Evidence; goal: FeatureInput }) {
  const { model, modelName } = useWorkspace();
  const [isOpen, setOpen] = useState(false);
  const having = [goal, ...features];
  const texts = useQuery({
    queryKey: ['examples', modelState(model), rule?.id ?? having],
    enabled: isOpen,
    queryFn: async () => {
      const source = rule
        ? (await client.read(RULE_EXAMPLES, { id: rule.id })).node
        : (await client.read(CAUSE_EXAMPLES, { model: modelName, having })).model;
      const nodes = source && 'instances' in source ? source.instances.nodes : [];
      const shortestFirst = nodes.flatMap(({ text }) => text || []).sort((a, b) => a.length - b.length);
      return [...new Set(shortestFirst.map(shorten))].slice(0, EXAMPLES_SHOWN);
    },
  });
  return (
    <details className="examples-behind" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{rule ? `A rule from ${counted(rule.confidence, 'example')}` : 'Examples'}</summary>
      {isOpen && (
        <Loaded from={texts} what="examples">
          {(found) =>
            found.length === 0 ? (
              <p className="note">Their sentences do not come with the model.</p>
            ) : (
              found.map((text) => (
                <blockquote key={text} lang="zh">
                  {text}
                </blockquote>
              ))
            )
          }
        </Loaded>
      )}
    </details>
  );
}

function shorten(text: string): string {
  const points = [...text];
  return points.length > EXAMPLE_LENGTH ? `…${points.slice(-EXAMPLE_LENGTH).join('')}` : text;
}
