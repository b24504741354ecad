import type { Abstention, FeatureInput, PredictQuery, Strategy } from '../../generated/api.ts';
import { EvidenceList } from '../reasons/evidence-list.tsx';
import { linkWith } from '../route.ts';
import { Chips, RuleChips } from '../widgets/features.tsx';
import { Bar, reveal } from '../widgets/layout.tsx';
import { chance, counted, featureText } from '../wording.ts';

export type Prediction = NonNullable<PredictQuery['predict']>;

const ABSTENTIONS: Record<Abstention, string> = {
  NO_RULE: 'No rule applies. Give more causes, or weigh all evidence.',
  UNKNOWN_GOAL: 'This version has no instance with that goal. Ask for another.',
  NO_ADMISSIBLE_VALUE: 'The model’s constraints allow no value. Check the causes that you gave.',
  BELOW_THRESHOLD: 'No answer is likely enough.',
};

interface Props {
  readonly prediction: Prediction;
  readonly strategy: Strategy;
  readonly given: readonly FeatureInput[];
}

export function Answer({ prediction, strategy, given }: Props) {
  const { answer, probability, abstention, ignored, rules, evidence } = prediction;
  const weighs = strategy === 'EVIDENCE';
  const isPinned = evidence.some(({ kind }) => kind === 'PIN');
  return (
    <section ref={reveal} className="stack tight answer" aria-label="Answer">
      {answer ? (
        <p role="status" className="chips">
          <Chips features={answer} kind="GOAL" />
          {probability !== null && <strong>{chance(probability)}</strong>}
          {!weighs && <span className="note">by this rule’s record in training</span>}
        </p>
      ) : (
        <p role="status" className="caution">
          {ABSTENTIONS[abstention ?? 'NO_RULE']}
        </p>
      )}
      {ignored.length > 0 && (
        <ul className="caution lines" aria-label="Ignored">
          {ignored.map(({ feature, reason }) => (
            <li key={featureText(feature)}>
              <code>{featureText(feature)}</code> played no part: no instance has that{' '}
              {reason === 'UNKNOWN_NAME' ? 'feature' : 'value'}.
            </li>
          ))}
        </ul>
      )}
      {answer && rules.length === 0 && !isPinned && (
        <p className="note">No rule for this answer applies, so no path is lit.</p>
      )}
      {answer && <Evidence prediction={prediction} strategy={strategy} given={given} />}
    </section>
  );
}

/** The paper's strategies weigh nothing: their one rule decides. */
function Evidence({ prediction: { evidence }, strategy, given }: Props) {
  const weighs = strategy === 'EVIDENCE';
  // A rule's contingent causes have a part only when they are given, and the strategy settles conflicts by them.
  const settling = new Set(weighs || strategy === 'NONE' ? [] : given.map(featureText));
  return (
    <EvidenceList evidence={evidence} deciding={evidence.find(({ rule, weight }) => rule && weight >= 0)}>
      {({ description, weight, rule }, share) => (
        <li key={description} data-tone={weight >= 0 ? 'for' : 'against'}>
          {rule ? (
            <div>
              <RuleChips
                rule={{ ...rule, contingent: rule.contingent.filter((cause) => settling.has(featureText(cause))) }}
              />
              <small>
                <a href={linkWith({ node: rule.node.id })}>A rule from {counted(rule.confidence, 'instance')}</a>
                {weight < 0 && ', for another answer'}
              </small>
            </div>
          ) : (
            <span>{description}</span>
          )}
          {weighs && (
            <span className="weight">
              <span className="figure">
                {weight >= 0 ? '+' : '−'}
                {Math.abs(weight).toFixed(2)}
              </span>
              <Bar share={share} />
            </span>
          )}
        </li>
      )}
    </EvidenceList>
  );
}
