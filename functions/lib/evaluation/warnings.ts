import { quote, quoteSome } from '../core/index.ts';
import type { Memory } from '../gunimem/index.ts';
import type { EvaluationOptions } from './options.ts';
import type { Plan } from './plan.ts';
import type { Data } from './protocols.ts';
import { valueIn } from './trial-runner.ts';

const FEW_CASES = 30;

/** What could mislead a reader of the figures. */
export function warningsFor(memory: Memory, options: EvaluationOptions, plan: Plan, tested: number): string[] {
  const { data, protocol, manner } = plan;
  const pool = data.heldOut.length > 0 ? data.heldOut : data.own;
  const untestable = pool.filter(({ goals }) => valueIn(goals, data.goal) === undefined).length;
  const leaked = countLeaked(data);
  const strange = namesNotLearned(memory, data);
  const untested = manner.strategy === 'NONE' ? 'NONE ignores contingent features' : 'no contingent feature is given';
  return [
    protocol === 'TRAINING_DATA' &&
      'These figures come from testing on training data. Cross-validate to see new cases.',
    tested < FEW_CASES && `Few cases were tested (${tested}), so read the interval rather than the accuracy.`,
    untestable > 0 && `Instances that lack the goal ${quote(data.goal)} were not tested (${untestable}).`,
    data.copies > 0 &&
      `Instances repeat an earlier import (${data.copies}). Each was kept with its original, but counts twice. Remove them.`,
    leaked > 0 && `Held-out instances that share a group or a text with the model's are not quite new (${leaked}).`,
    strange.length > 0 && `The model has learned nothing of these held-out features: ${quoteSome(strange)}.`,
    memory.pins().length > 0 && "The model's pins were left out, since they are not learned.",
    options.testContingent === true && !plan.contingentTest && `The t-test was not run: ${untested}.`,
  ].filter((warning) => warning !== false);
}

function namesNotLearned(memory: Memory, { heldOut }: Data): string[] {
  const names = new Set<string>();
  for (const { causes } of heldOut) for (const { name } of causes) names.add(name);
  for (const { name } of memory.vocabulary()) names.delete(name);
  return [...names];
}

function countLeaked({ own, heldOut }: Data): number {
  const groups = new Set(own.map(({ group }) => group));
  const texts = new Set(own.map(({ text }) => text));
  return heldOut.filter(({ group, text }) => (group && groups.has(group)) || (text && texts.has(text))).length;
}
