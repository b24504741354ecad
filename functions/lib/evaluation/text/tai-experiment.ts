import { DEFAULT_SETTINGS, Memory, type Strategy } from '../../gunimem/index.ts';
import type { PaperCase } from '../../mandarin/index.ts';
import { countRules } from '../scoring.ts';

/**
 * The paper's section 4: G-UNIMEM trained on Tai's features alone, beside the mixed features of its Table 2. Unlike
 * the paper, it tests on other cases.
 */
export function taiExperiment(
  training: readonly PaperCase[],
  test: readonly PaperCase[],
  strategy: Strategy = 'FIRST',
) {
  return (['TAI', 'MIXED'] as const).map((features) => {
    const memory = new Memory({ ...DEFAULT_SETTINGS, hierarchy: 'CAUSE_GOAL' });
    for (const { instances } of training) memory.learn(instances[features]);
    const outcomes = test.map(({ instances, isAntecedent }) => {
      const { goals, causes } = instances[features];
      const [ante, type] = goals;
      const role = memory.predict({ ask: [ante.name], given: [type, ...causes], strategy }).answer?.[0].value;
      const form = memory.predict({ ask: [type.name], given: [ante, ...causes], strategy }).answer?.[0].value;
      return {
        // Right when the answer names the antecedent and no other argument before it.
        resolves: isAntecedent[causes.findIndex(({ value }) => value === role)] ?? false,
        chooses: form === type.value,
      };
    });
    return {
      features,
      ...countRules(memory),
      resolving: outcomes.map(({ resolves }) => resolves),
      choosing: outcomes.map(({ chooses }) => chooses),
    };
  });
}
