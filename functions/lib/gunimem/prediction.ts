import type { Abstention, Alternative, Evidence, Feature, Ignored, Prediction, Rule } from './types.ts';

/** What a strategy found, before any threshold is applied. */
export interface Finding {
  /** Best first, and never empty. */
  readonly alternatives: readonly Alternative[];
  readonly pinned?: boolean;
  readonly backedOff?: () => boolean;
}

export function toPrediction(
  outcome: Finding | Abstention,
  ignored = (): Ignored[] => [],
  minProbability = 0,
): Prediction {
  if (typeof outcome === 'string') return new Outcome({ alternatives: [] }, outcome, ignored);
  return new Outcome(outcome, outcome.alternatives[0].probability < minProbability ? 'BELOW_THRESHOLD' : null, ignored);
}

class Outcome implements Prediction {
  readonly answer: readonly Feature[] | null;
  readonly probability: number | null;
  readonly score: number | null;
  readonly pinned: boolean;
  readonly abstention: Abstention | null;
  readonly alternatives: readonly Alternative[];
  readonly #finding: Finding;
  readonly #ignored: () => Ignored[];
  #evidence: Evidence[] | undefined;

  constructor(finding: Finding, abstention: Abstention | null, ignored: () => Ignored[]) {
    const best = abstention ? undefined : finding.alternatives[0];
    this.answer = best?.answer ?? null;
    this.probability = best?.probability ?? null;
    this.score = best?.score ?? null;
    this.pinned = finding.pinned ?? false;
    this.abstention = abstention;
    this.alternatives = finding.alternatives;
    this.#finding = finding;
    this.#ignored = ignored;
  }

  get ignored(): Ignored[] {
    return this.#ignored();
  }

  get backedOff(): boolean {
    return this.#finding.backedOff?.() ?? false;
  }

  evidence(): Evidence[] {
    this.#evidence ??= this.abstention ? [] : this.alternatives[0].evidence();
    return [...this.#evidence];
  }

  rules(): Rule[] {
    const rules = this.evidence().flatMap(({ rule, weight }) => (rule && weight >= 0 ? [rule] : []));
    return [...new Set(rules)];
  }
}
