// Parsers of values, and the options that several commands have.
import { InvalidArgumentError, Option } from 'commander';

const MAX_INT = 2 ** 31 - 1;

export function wholeNumber(least: number, most = MAX_INT): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Use a whole number from ${least}${most < MAX_INT ? ` to ${most}` : ''}.`);
  };
}

export function share(text: string): number {
  if (text.trim() !== '' && Number(text) >= 0 && Number(text) <= 1) return Number(text);
  throw new InvalidArgumentError('Use a number from 0 to 1.');
}

/** Items come between commas, or from repeating the option. */
export function commaList<Item>(parse: (text: string) => Item): (text: string, earlier?: Item[]) => Item[] {
  return (text, earlier = []) => {
    const items = text.split(/[,，]/).map((item) => item.trim());
    return [...earlier, ...items.filter((item) => item !== '').map(parse)];
  };
}

export const names = commaList(String);

/** Takes `goal-cause` in any spelling, and gives the API's `GOAL_CAUSE`. */
export function enumValue(choices: readonly string[]): (text: string) => string {
  return (text) => {
    const choice = text.toLowerCase().replaceAll('_', '-');
    if (!choices.includes(choice)) throw new InvalidArgumentError(`Use one of: ${choices.join(', ')}.`);
    return choice.toUpperCase().replaceAll('-', '_');
  };
}

export function choice(flags: string, description: string, choices: readonly string[]): Option {
  return new Option(flags, `${description}: ${choices.join(', ')}`).argParser(enumValue(choices));
}

export function choices(flags: string, description: string, values: readonly string[]): Option {
  return new Option(flags, `${description}: ${values.join(', ')}`).argParser(commaList(enumValue(values)));
}

export const strategy = (): Option =>
  choice('--strategy <name>', 'how rules become an answer', ['evidence', 'first', 'specific', 'none']);

export const hierarchy = (): Option =>
  choice('--hierarchy <order>', 'what is generalized first', ['goal-cause', 'cause-goal']);

export const contingent = (): Option =>
  new Option('--contingent <names>', 'the causes that do not shape the hierarchy').argParser(names);

const RULE_STATUSES = ['active', 'conflicting', 'useless', 'ill-formed'];

export const ruleStatus = (): Option =>
  choices('--status <list>', 'only these rules (default: those that fire)', RULE_STATUSES);

export const minProbability = (): Option =>
  new Option('--min-probability <p>', 'abstain when the best answer is less likely than this').argParser(share);

export const encoding = (): Option =>
  new Option('--encoding <name>', 'such as gb18030, big5 or utf-16le (default: detected)');

export const modelVersion = (): Option =>
  new Option('--model-version <number>', 'an earlier version of the model').argParser(wholeNumber(0));
