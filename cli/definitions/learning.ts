import { Option } from 'commander';
import { LIMITS } from '../../functions/lib/core/index.ts';
import type { Definition } from './definition.ts';
import {
  commaList,
  encoding,
  hierarchy,
  minProbability,
  names,
  ruleStatus,
  share,
  strategy,
  wholeNumber,
} from './options.ts';

const PROTOCOLS = ['cross-validation', 'held-out', 'test-then-train', 'training-data'];

export function defineLearningCommands(program: Definition): void {
  program
    .define('predict', 'predict goals from features')
    .readsModel()
    .argument('[query...]', "NAME=VALUE pairs, or a query in the paper's notation (default: standard input)")
    .option('-a, --ask <names>', 'the goals to predict from pairs', names)
    .option('--file <file>', 'read one query a line')
    .add(encoding(), strategy(), minProbability())
    .option('--explain', 'show the rules and evidence that decided')
    .examples(
      'gunimem predict -m mine --ask ante f1=agent f2=theme anaphor=agent --explain',
      "gunimem predict -m mine '[(g,type(*)),(g,ante(theme)),(c,f1(theme))]'",
      'gunimem predict -m mine --json < queries.txt',
    )
    .runs(async () => (await import('../commands/predict.ts')).predict);

  program
    .define('rules', "list a model's rules, or their conflicts")
    .readsModel()
    .add(ruleStatus())
    .option('--having <pairs>', 'only those with all of these NAME=VALUE features', names)
    .add(new Option('--conflicts', 'list the conflicts, and what separates them').conflicts('status'))
    .add(new Option('--disputed', 'list only the conflicts that matter, worst first').conflicts('status'))
    .option('-n, --limit <count>', 'list no more than this many', wholeNumber(1))
    .examples('gunimem rules -m mine --having type=nil', 'gunimem rules -m mine --conflicts')
    .runs(async () => (await import('../commands/rules.ts')).rules);

  program
    .define('tree', "draw a model's hierarchy")
    .readsModel()
    .option('--from <id>', 'the node to start from (default: the root)')
    .option('--depth <levels>', 'how far to go down', wholeNumber(0), 4)
    .option('--width <count>', 'how many children of a node to show, most confident first', wholeNumber(1), 8)
    .add(new Option('--all', 'show every node').conflicts(['depth', 'width']))
    .option('--ids', "show the nodes' ids")
    .examples('gunimem tree -m mine --all', 'gunimem tree --depth 2 --ids')
    .runs(async () => (await import('../commands/tree.ts')).tree);

  program
    .define('evaluate', 'measure how well a model predicts a goal, beside baselines')
    .readsModel()
    .option('-g, --goal <name>', 'the goal; needed when the model has several')
    .option('--withhold <names>', 'features to hide when testing', names)
    .choice('--protocol <name>', 'what is learned and tested', PROTOCOLS)
    .option('--folds <count>', 'for cross-validation (default: 5)', wholeNumber(2, 100))
    .option('--seed <number>', 'decides every random choice (default: 1)', wholeNumber(0))
    .add(new Option('--test <file>', 'test on this file of instances').conflicts(['testModel', 'testShare']))
    .add(new Option('--test-model <name>', "test on this model's instances").conflicts('testShare'))
    .option('--test-share <share>', "test on this share of the model's own instances", share)
    .add(encoding(), strategy())
    .add(hierarchy(), minProbability())
    .option('--curve', 'add a learning curve')
    .option('--sizes <counts>', "the curve's sizes (default: each quarter)", commaList(wholeNumber(1)))
    .option('--test-contingent', "add the paper's t-test of the contingent features")
    .option('--misses <count>', 'list this many wrong answers', wholeNumber(1, LIMITS.pageSize))
    .examples(
      'gunimem evaluate -m mine --goal ante --withhold type --curve',
      'gunimem evaluate -m mine --goal type --test new.csv --misses 10',
    )
    .runs(async () => (await import('../commands/evaluate.ts')).evaluate);
}
