import { toHorn } from '../../lib/formats/index.ts';
import type { Conflict, Feature, Memory, Rule, RuleStatus } from '../../lib/gunimem/index.ts';
import type { ModelConflictsArgs, Resolvers } from '../generated/resolvers.ts';
import { partId } from '../ids.ts';
import { pageByRank } from '../paging.ts';
import { allInModel, fromPart } from '../views.ts';
import { pageInstances } from './instances.ts';

export const rules: Resolvers = {
  Model: {
    rules: (model, args, context) =>
      pageByRank(context, 'rules', model, args, ({ memory }) => selectRules(memory, args)),
    conflicts: (model, args, context) =>
      pageByRank(context, 'conflicts', model, args, ({ memory }) => selectConflicts(memory, args)),
  },

  Rule: {
    ...fromPart('goals', 'causes', 'contingent', 'status', 'reason', 'confidence'),
    id: ({ model, part }) => partId('Rule', model, part.node.id),
    horn: ({ part }) => toHorn(part),
    node: ({ model, part }) => ({ model, part: part.node }),
    instances: ({ model, part }, page) => pageInstances(model, model.memory.instanceIds({ under: part.node }), page),
  },

  Conflict: {
    ...fromPart('goal', 'resolution', 'disputed', 'matters'),
    rules: ({ model, part }) => allInModel(model, part.rules),
    separators: ({ model, part }) => allInModel(model, part.separators),
  },

  Separator: {
    ...fromPart('feature', 'counts'),
    rule: ({ model, part }) => ({ model, part: part.rule }),
  },
};

interface RuleFilter {
  readonly status?: readonly RuleStatus[] | null;
  readonly having?: readonly Feature[] | null;
}

export function selectRules(memory: Memory, { status, having }: RuleFilter): readonly Rule[] {
  if (!status?.length && !having?.length) return memory.rules();
  const [statuses, hasAll] = [new Set(status), holdsAll(having)];
  return memory.rules().filter((rule) => (statuses.size === 0 || statuses.has(rule.status)) && hasAll(rule));
}

function selectConflicts(
  memory: Memory,
  { resolution, matters, goal, having }: Partial<ModelConflictsArgs>,
): Conflict[] {
  const [resolutions, hasAll] = [resolution && new Set(resolution), holdsAll(having)];
  const conflicts = memory
    .conflicts()
    .filter((each) => (resolutions?.has(each.resolution) ?? true) && each.rules.some(hasAll))
    .filter((each) => each.matters === (matters ?? each.matters) && each.goal === (goal ?? each.goal));
  return matters ? conflicts.sort((a, b) => b.disputed - a.disputed) : conflicts;
}

function holdsAll(features: RuleFilter['having']): (rule: Rule) => boolean {
  const wanted = [...new Map(features?.map((feature) => [JSON.stringify(feature), feature])).values()];
  return (rule) =>
    wanted.every(({ name, value }) => {
      const matches = (feature: Feature): boolean => feature.name === name && feature.value === value;
      return rule.goals.some(matches) || rule.causes.some(matches) || rule.contingent.some(matches);
    });
}
