import { mean, sum } from '../../core/index.ts';
import type * as Mandarin from '../../mandarin/index.ts';
import type { OnProgress } from '../options.ts';
import { wilsonInterval } from '../statistics.ts';
import { scoreCoreference } from './coreference.ts';
import { taiExperiment } from './tai-experiment.ts';

const FOLDS = 5;
const FORMS: readonly Mandarin.AnaphorForm[] = ['ZERO', 'PRONOUN', 'NOUN'];

/** The fields mean what they do in schema/evaluation.graphql. A stored one may lack `misses` and `coreference`. */
export type TextEvaluation = Awaited<ReturnType<typeof evaluateText>>;

/** Scores a model and the paper's other methods a passage at a time, so that intervals can allow for passages. */
export async function evaluateText(
  encoder: Mandarin.Encoder,
  passages: readonly Mandarin.MarkedPassage[],
  options: Pick<Mandarin.Options, 'memory' | 'strategy'> = {},
  onProgress?: OnProgress,
) {
  // No other evaluation needs the code that reads text.
  const { METHODS, scorePassage } = await import('../../mandarin/index.ts');
  const written = passages.filter(({ text }) => text.trim()).length;
  const folds = written < 2 ? 0 : Math.min(FOLDS, written);
  const total = written + folds;
  const scores: Mandarin.PassageOutcomes[] = [];
  const misses: (Mandarin.TextMiss & { readonly passage: number })[] = [];
  for (const [index, passage] of passages.entries()) {
    if (!passage.text.trim()) continue;
    const outcomes = await scorePassage(encoder, passage, options);
    misses.push(...outcomes.misses.map((miss) => ({ ...miss, passage: index })));
    scores.push(outcomes);
    await onProgress?.(scores.length, total);
  }

  const experiments: ReturnType<typeof taiExperiment>[] = [];
  for (let fold = 0; fold < folds; fold++) {
    const [training, test] = [false, true].map((isTest) =>
      scores.flatMap(({ paperCases }, index) => ((index % folds === fold) === isTest ? paperCases : [])),
    );
    experiments.push(taiExperiment(training, test, options.strategy));
    await onProgress?.(written + fold + 1, total);
  }

  const detect = (side: 'reported' | 'marked', form: Mandarin.AnaphorForm) =>
    tally(scores.map((score) => score[side].filter((each) => each.form === form).map(({ isMatched }) => isMatched)));
  return {
    methods: METHODS.map((method, index) => {
      const outcomes = scores.map(({ methods }) => methods[index]);
      const choices = outcomes.flatMap(({ choosing }) => (choosing ? [choosing] : []));
      return {
        method,
        resolving: tally(outcomes.map(({ resolving }) => resolving)),
        unaided: tally(outcomes.map(({ unaided }) => unaided)),
        choosing: choices.length > 0 ? tally(choices) : null,
        coreference: scoreCoreference(outcomes),
      };
    }),
    alwaysZero: tally(scores.map(({ alwaysZero }) => alwaysZero)),
    detection: FORMS.map((form) => ({ form, precision: detect('reported', form), recall: detect('marked', form) })),
    featureSets: (experiments[0] ?? []).map(({ features }, index) => {
      const rows = experiments.map((fold) => fold[index]);
      return {
        features,
        resolving: tally(rows.map(({ resolving }) => resolving)),
        choosing: tally(rows.map(({ choosing }) => choosing)),
        rules: mean(rows.map(({ rules }) => rules)),
        conflictsLeft: mean(rows.map(({ conflictsLeft }) => conflictsLeft)),
      };
    }),
    misses,
  };
}

/** Of outcomes in groups, such as passages, whose members may fare alike. */
function tally(outcomes: readonly (readonly boolean[])[]) {
  const groups = outcomes.map((group) => ({ tested: group.length, correct: group.filter(Boolean).length }));
  const tested = sum(groups.map((group) => group.tested));
  const correct = sum(groups.map((group) => group.correct));
  if (tested === 0) return { tested, correct, accuracy: null, interval: null };
  return { tested, correct, accuracy: correct / tested, interval: wilsonInterval(groups) };
}
