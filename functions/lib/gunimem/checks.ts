import { badInput, checkLimit, type ErrorDetails, LIMITS, quote } from '../core/index.ts';
import type { Feature, Instance, Lesson, Pin, Query, Settings } from './types.ts';

const MAX_CONTINGENT_NAMES = 10_000;
export const MAX_CONSTRAINTS = 16;

/** Every reason to refuse an instance. After this, learning it cannot fail. */
export function checkInstance(instance: Instance, details?: ErrorDetails): void {
  const { goals, causes, text, group } = instance;
  if (goals.length === 0) throw badInput('An instance needs at least one goal.', details);
  checkFeatures('an instance', [...goals, ...causes], details);
  if (text !== undefined) checkLength("an instance's text", text, LIMITS.textLength, details);
  if (group !== undefined) checkLength("an instance's group", group, LIMITS.featureLength, details);
}

export function checkLesson({ text, instances }: Lesson): void {
  checkLength("a lesson's text", text, LIMITS.textLength);
  checkLimit('instances in one lesson', instances.length, LIMITS.instancesInMutation);
  for (const instance of instances) checkInstance(instance);
}

export function checkPin({ given, answer }: Pin, details?: ErrorDetails): void {
  if (answer.length === 0) throw badInput('A pin needs at least one feature in its answer.', details);
  checkFeatures('a pin', [...answer, ...given], details);
}

export function checkSettings(settings: Partial<Settings>, details?: ErrorDetails): void {
  const { hierarchy = 'GOAL_CAUSE', contingent = [], constraints = [] } = settings;
  if (hierarchy !== 'GOAL_CAUSE' && hierarchy !== 'CAUSE_GOAL') {
    throw badInput(`Unknown hierarchy ${quote(String(hierarchy))}. Use GOAL_CAUSE or CAUSE_GOAL.`, details);
  }
  checkLimit('contingent names', contingent.length, MAX_CONTINGENT_NAMES, details);
  for (const name of contingent) checkName('a contingent name', name, details);
  checkLimit('constraints', constraints.length, MAX_CONSTRAINTS, details);
  const goals = new Set<string>();
  for (const { goal, causePrefix } of constraints) {
    checkName("a constraint's goal", goal, details);
    checkName("a constraint's cause prefix", causePrefix, details);
    if (goals.has(goal)) throw badInput(`The goal ${quote(goal)} has two constraints. Keep one.`, details);
    goals.add(goal);
  }
}

/** Checks all but the features given, which are checked as they are looked up. */
export function checkQuery({ ask, given, minProbability }: Query): void {
  if (ask.length === 0) throw badInput('A query must ask for at least one goal.');
  checkLimit('features in a query', ask.length + given.length, LIMITS.featuresInInstance);
  for (const [index, name] of ask.entries()) {
    checkName('the name of a goal', name);
    if (ask.indexOf(name) < index) throw badInput(`The goal ${quote(name)} is asked twice.`);
    if (given.some((feature) => feature.name === name)) {
      throw badInput(`${quote(name)} is both asked and given. Leave it out of one.`);
    }
  }
  checkProbability(minProbability);
}

export function checkProbability(least = 0, details?: ErrorDetails): void {
  if (!(least >= 0 && least <= 1)) throw badInput(`The least probability must be from 0 to 1, not ${least}.`, details);
}

export function checkFeatures(holder: string, features: readonly Feature[], details?: ErrorDetails): void {
  checkLimit(`features in ${holder}`, features.length, LIMITS.featuresInInstance, details);
  const names = new Set<string>();
  for (const feature of features) {
    checkFeature(feature, details);
    if (names.has(feature.name)) {
      throw badInput(`${quote(feature.name)} occurs twice in ${holder}. A name can have only one value.`, details);
    }
    names.add(feature.name);
  }
}

export function checkFeature({ name, value }: Feature, details?: ErrorDetails): void {
  checkName("a feature's name", name, details);
  if (value === '') throw badInput(`${quote(name)} has an empty value. Leave out a feature that is missing.`, details);
  if (value.length > LIMITS.featureLength) {
    checkLength(`the value of ${quote(name)}`, value, LIMITS.featureLength, details);
  }
}

function checkName(what: string, name: string, details?: ErrorDetails): void {
  if (name === '') throw badInput(`${what[0].toUpperCase()}${what.slice(1)} cannot be empty.`, details);
  checkLength(what, name, LIMITS.featureLength, details);
}

function checkLength(what: string, text: string, limit: number, details?: ErrorDetails): void {
  if (text.length <= limit) return;
  let codePoints = 0;
  for (const _ of text) codePoints++;
  checkLimit(`characters in ${what}`, codePoints, limit, details);
}
