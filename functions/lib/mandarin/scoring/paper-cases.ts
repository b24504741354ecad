import type { Instance } from '../../gunimem/index.ts';
import type { Doc, Site } from '../doc/index.ts';
import { taiFunction } from '../linking/index.ts';
import { type Answer, askQuestions, paperInstances, type Question } from '../teaching/index.ts';

/** Tai's features alone (subject or object, human or not), or the mixed ones of the paper's Table 2. */
export type FeatureSet = 'TAI' | 'MIXED';

/** One anaphor whose antecedent is an argument of the clause before, described in both ways. */
export interface PaperCase {
  readonly instances: Readonly<Record<FeatureSet, Instance>>;
  /** Which of that clause's arguments are the antecedent. */
  readonly isAntecedent: readonly boolean[];
}

export function describePaperCases(doc: Doc, answers: ReadonlyMap<Site, Answer>): PaperCase[] {
  return Array.from(askQuestions(doc, { answers }), describeCase).flat();
}

function describeCase(question: Question): PaperCase[] {
  const { anaphor, discourse, isRight } = question;
  const firstClause = discourse.argumentsBefore(anaphor.clause);
  const functions = firstClause.map(({ site }) => taiFunction(site).toLowerCase());
  const isAntecedent = firstClause.map(isRight);
  return paperInstances(question).map(({ instance }) => {
    const mixed = { goals: instance.goals, causes: instance.causes };
    const goals = [{ name: 'ante', value: functions[isAntecedent.indexOf(true)] }, mixed.goals[1]];
    const causes = [
      ...functions.map((value, index) => ({ name: `f${index + 1}`, value })),
      { name: 'anaphor', value: taiFunction(anaphor).toLowerCase() },
      ...mixed.causes.filter(({ name }) => name === 'h'),
    ];
    return { instances: { TAI: { goals, causes }, MIXED: mixed }, isAntecedent };
  });
}
