import { compareText } from '../features.ts';
import type { Gbm } from '../gbm.ts';
import type { Finding } from '../prediction.ts';
import type { Given } from '../query.ts';
import type { RuleBook } from '../rule-book.ts';
import type { Name } from '../storage/feature-table.ts';
import { ABSENT } from '../storage/pair-map.ts';
import type { Alternative, Feature } from '../types.ts';
import { matchingBodies } from './conditions.ts';
import { type Choice, Explainer } from './explainer.ts';
import type { EvidenceState } from './state.ts';
import { type Weighing, weigh } from './weighing.ts';

/** A value for each of the goals decided so far. */
interface Draft {
  readonly choices: readonly Choice[];
  readonly answer: readonly Feature[];
  readonly logProbability: number;
  readonly score: number;
}

/** How many partial answers go on to the next goal, when several are asked. */
const BEAM = 32;
const MAX_ALTERNATIVES = 500;
const START: Draft = { choices: [], answer: [], logProbability: 0, score: 0 };

/** The EVIDENCE strategy. Several goals are decided in turn, each given the values of those before it. */
export class Predictor {
  private readonly explainer: Explainer;

  constructor(
    private readonly gbm: Gbm,
    private readonly state: EvidenceState,
    book: RuleBook,
  ) {
    this.explainer = new Explainer(gbm, state.bodies, book);
  }

  predict(ask: readonly Name[], given: Given): Finding | 'NO_ADMISSIBLE_VALUE' {
    const { features } = this.gbm;
    const bodies = matchingBodies(features, this.state.bodies, given);
    let drafts = [START];
    // A fixed order of goals, so that the order of asking does not change the answer.
    for (const goal of ask.length === 1 ? ask : ask.toSorted((a, b) => compareText(a.text, b.text))) {
      const extended: Draft[] = [];
      for (const draft of drafts.slice(0, BEAM)) {
        const weighing = weigh(features, this.state, goal, withChoices(given, draft), bodies);
        if (!weighing) return 'NO_ADMISSIBLE_VALUE';
        for (let index = 0; index < weighing.candidates.length; index++) extended.push(extend(draft, weighing, index));
      }
      drafts = extended.sort(likeliestFirst).slice(0, MAX_ALTERNATIVES);
    }
    const alternatives = drafts.map(
      ({ choices, answer, logProbability, score }): Alternative => ({
        answer: ask.length === 1 ? answer : ask.flatMap(({ text }) => answer.filter(({ name }) => name === text)),
        probability: Math.min(1, Math.exp(logProbability)),
        score,
        evidence: () => this.explainer.explain(choices),
      }),
    );
    return { alternatives, backedOff: () => this.explainer.backedOff(ask, given) };
  }
}

function extend(draft: Draft, weighing: Weighing, index: number): Draft {
  const score = weighing.scores[index];
  const logProbability = score - weighing.normalizer;
  return {
    choices: [...draft.choices, { weighing, index }],
    answer: [...draft.answer, { name: weighing.goal.text, value: weighing.candidates[index].value }],
    logProbability: draft.logProbability + logProbability,
    // Later goals are weighed once for each draft, so only their normalized scores can be compared.
    score: draft.score + (draft === START ? score : logProbability),
  };
}

function withChoices(given: Given, { choices, answer }: Draft): Given {
  if (choices.length === 0) return given;
  const goals = choices.map(({ weighing }) => weighing.goal);
  return {
    features: [...given.features, ...answer],
    names: [...given.names, ...goals],
    ids: [...given.ids, ...goals.map((goal, i) => goal.values.get(answer[i].value) ?? ABSENT)],
  };
}

function likeliestFirst(a: Draft, b: Draft): number {
  if (a.logProbability !== b.logProbability) return b.logProbability - a.logProbability;
  return a.answer.reduce((order, { value }, i) => order || compareText(value, b.answer[i].value), 0);
}
