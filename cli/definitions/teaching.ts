import type { Option } from 'commander';
import type { Definition } from './definition.ts';
import { choice, encoding, names, wholeNumber } from './options.ts';

const load = () => import('../commands/teach.ts');
const format = (): Option =>
  choice('-f, --format <name>', 'what the files are (default: detected)', ['markup', 'corefud', 'brat']);

export function defineTeachingCommands(program: Definition): void {
  program
    .define('teach', 'check files of marked text, then teach them to a copy of the built-in model')
    .argument('[files...]', 'markup with one lesson a line, CorefUD, or brat .ann (default: standard input)')
    .option('-m, --model <name>', 'the model, which is copied from "mandarin" if it is absent')
    .add(format(), encoding())
    .option('--paragraphs', 'in markup, a lesson runs to the next blank line')
    .option('--partial', 'not every zero is marked')
    .option('--skip <count>', 'go on after this many lessons', wholeNumber(0), 0)
    .option('--dry-run', 'only check the files, with no server')
    .examples(
      "echo '[老张#1]娶了[个女人#2]，[#2]很会做菜。' | gunimem teach -m mine",
      'gunimem teach corpus.conllu -m mine',
      'gunimem teach brat/*.ann -m mine',
    )
    .runs(async () => (await load()).teach);

  program
    .define('mine', 'print the instances that files of marked text would teach, as JSON Lines')
    .writesFile()
    .argument('[files...]', 'as for teach')
    .option('-g, --goals <names>', "only instances with one of these goals; ante and type are the paper's", names)
    .add(format(), encoding())
    .examples('gunimem mine marked.txt --goals ante,type -o cases.jsonl')
    .runs(async () => (await load()).mine);

  const lessons = program
    .define('lessons', "list, forget or rebase a model's lessons")
    .examples('gunimem lessons -m mine', 'gunimem lessons forget ID -m mine', 'gunimem lessons rebase mine');
  lessons
    .define('list', 'list the lessons (the default)', { isDefault: true })
    .requiredOption('-m, --model <name>', 'the model')
    .runs(async () => (await load()).list);
  lessons
    .define('forget <ids...>', 'rebuild the model without some lessons')
    .requiredOption('-m, --model <name>', 'the model')
    .runs(async () => (await load()).forget);
  lessons
    .define('rebase <name>', 'move a copy onto the current built-in model, with its lessons')
    .runs(async () => (await load()).rebase);
}
