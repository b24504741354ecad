import type { Memory } from '../../functions/lib/gunimem/index.ts';
import type { Encoder } from '../../functions/lib/mandarin/index.ts';
import { describeCandidates, type Linker } from '../../functions/lib/mandarin/linking/index.ts';
import { readLabelled } from './marks.ts';
import { documentInstances, learnAll, loadRuleDocuments } from './train.ts';

/** Takes the encoder's proposals as they are, and asks no rule. */
export const ENCODER_ALONE: Linker = {
  minProbability: 0,
  weighGap: ({ scores }) => scores.missing,
  rank(anaphor, discourse, given) {
    const pairs = describeCandidates(anaphor, discourse, given).sort((a, b) => b.proposed - a.proposed);
    const candidates = pairs.map(({ target, proposed, features }) => ({
      target,
      probability: proposed,
      features,
      prediction: null,
    }));
    return { candidates, abstains: candidates.length === 0 };
  },
};

/** The encoder still supplies the trees, the gaps and the candidates, but the model never sees their scores. */
export async function trainRulesAlone(encoder: Encoder): Promise<Memory> {
  const instances = [];
  for (const document of loadRuleDocuments())
    instances.push(...documentInstances(document, await readLabelled(encoder, document)));
  return learnAll(
    instances.map(({ goals, causes }) => ({ goals, causes: causes.filter(({ name }) => !name.startsWith('encoder')) })),
  );
}
