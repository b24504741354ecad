import { badInput, quote, quoteSome } from '../core/index.ts';
import { type Memory, nameKey, type VocabularyEntry } from '../gunimem/index.ts';
import type { EvaluationOptions } from './options.ts';
import type { Question } from './trial-runner.ts';

/** What to ask of a memory's instances, or why nothing can be measured on them. */
export function questionFor(memory: Memory, options: Pick<EvaluationOptions, 'goal' | 'withhold'>): Question {
  if (memory.size < 2) {
    const message = `Too few instances to evaluate: the model has ${memory.size}. Add more, with different answers.`;
    throw badInput(message, { field: ['model'] });
  }
  const vocabulary = memory.vocabulary();
  const { name: goal, values } = findGoal(vocabulary, options.goal && spell(vocabulary, options.goal));
  if (values.length < 2) {
    const message = `The goal ${quote(goal)} has only one value, ${quote(values[0].value)}, so every answer would be right. Add instances with another value.`;
    throw badInput(message, { field: ['goal'] });
  }
  const withhold = (options.withhold ?? []).map((name) => spell(vocabulary, name));
  const known = new Set(vocabulary.map(({ name }) => name));
  const unknown = withhold.find((name) => !known.has(name));
  if (unknown !== undefined) {
    const message = `No instance has a feature named ${quote(unknown)} to withhold. The names are ${quoteSome([...known])}.`;
    throw badInput(message, { field: ['withhold'] });
  }
  return { goal, withhold };
}

/** A name as the model spells it, since names match in any letter case. */
function spell(vocabulary: readonly VocabularyEntry[], name: string): string {
  const names = vocabulary.map((entry) => entry.name);
  return names.includes(name) ? name : (names.find((known) => nameKey(known) === nameKey(name)) ?? name);
}

function findGoal(vocabulary: readonly VocabularyEntry[], name: string | undefined): VocabularyEntry {
  const goals = vocabulary.filter(({ kind }) => kind === 'GOAL');
  const found = goals.find((goal) => (name === undefined ? goals.length === 1 : goal.name === name));
  if (found) return found;
  const fault = name === undefined ? 'The model has several goals.' : `Unknown goal ${quote(name)}.`;
  throw badInput(`${fault} Set "goal" to one of ${quoteSome(goals.map((goal) => goal.name))}.`, { field: ['goal'] });
}
