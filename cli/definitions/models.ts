import { Argument } from 'commander';
import { LIMITS } from '../../functions/lib/core/index.ts';
import type { LoadExplorer } from '../commands/serve.ts';
import type { Definition } from './definition.ts';
import { contingent, encoding, hierarchy, modelVersion, names, ruleStatus, wholeNumber } from './options.ts';

const INSTANCE_FORMATS = ['notation', 'csv', 'jsonl', 'arff'];
const EXPORT_FORMATS = [...INSTANCE_FORMATS, 'tsv', 'json', 'prolog', 'dot', 'mermaid'];
const EXPORTS = ['instances', 'rules', 'hierarchy', 'archive'];

const load = () => import('../commands/models.ts');

export function defineServe(program: Definition, loadExplorer: LoadExplorer): void {
  program
    .define('serve', 'run the API and the explorer on this machine')
    .option('-p, --port <number>', 'in place of PORT; 0 takes any free port (default: 4000)', wholeNumber(0, 65_535))
    .examples('gunimem serve', 'gunimem serve --port 8080 --data-dir ~/gunimem-data')
    .runs(async () => (await import('../commands/serve.ts')).serveWith(loadExplorer));
}

export function defineModelCommands(program: Definition): void {
  const models = program
    .define('models', 'list, show, create, copy, configure, restore and delete models')
    .examples(
      'gunimem models',
      'gunimem models copy mandarin mine',
      'gunimem models configure mine --make-dominant h',
      'gunimem models restore again mine.gunimem',
    );
  models.define('list', 'list the models (the default)', { isDefault: true }).runs(async () => (await load()).list);
  models
    .define('show <name>', "show a model's settings and features")
    .add(modelVersion())
    .runs(async () => (await load()).show);
  models
    .define('create <name>', 'create an empty model')
    .add(hierarchy(), contingent())
    .runs(async () => (await load()).create);
  models
    .define('copy <model> <name>', 'copy a model, the built-in one too')
    .add(modelVersion())
    .runs(async () => (await load()).copy);
  models
    .define('configure <name>', 'change settings, and rebuild the memory')
    .add(hierarchy(), contingent())
    .option('--make-dominant <names>', 'causes that are no longer contingent', names)
    .runs(async () => (await load()).configure);
  models
    .define('restore <name> [archive]', 'create a model from what "export archive" wrote (default: standard input)')
    .runs(async () => (await import('../commands/restore.ts')).restore);
  models
    .define('delete <name>', 'delete a model and all its versions for good')
    .option('-y, --yes', 'do not ask first')
    .runs(async () => (await load()).remove);
}

export function defineDataCommands(program: Definition): void {
  program
    .define('import', 'check files of instances, then teach them to a model')
    .argument('[files...]', 'of any size (default: standard input)')
    .option('-m, --model <name>', 'the model, which is created if it is absent')
    .choice('-f, --format <name>', 'what the files are (default: detected)', INSTANCE_FORMATS)
    .option('-g, --goals <names>', 'the columns that are goals', names)
    .add(encoding(), hierarchy(), contingent())
    .option('--no-create', 'fail if the model is absent')
    .option('--dry-run', 'only check the files, with no server')
    .option('--restart', 'forget an unfinished import and start again; what it stored stays')
    .option('--batch-size <count>', 'instances in one request', wholeNumber(1, LIMITS.instancesInMutation), 5_000)
    .addHelpText(
      'after',
      '\nNothing is stored unless every row is good. After a break, the same command goes on from where it stopped.',
    )
    .examples(
      'gunimem import cases.csv --model mine --goals ante,type',
      'gunimem import old.csv --dry-run --encoding big5',
      'zcat cases.jsonl.gz | gunimem import -m mine',
    )
    .runs(async () => (await import('../commands/import.ts')).importFiles);

  program
    .define('export', "write a model's instances, rules or hierarchy, or an archive of it all")
    .readsModel()
    .writesFile()
    .addArgument(new Argument('[what]', 'default: by the format, or else instances').choices(EXPORTS))
    .choice('-f, --format <name>', "default: by the output's extension", EXPORT_FORMATS)
    .add(ruleStatus())
    .option('--from <id>', 'the node that a hierarchy starts from')
    .option('--depth <levels>', 'how far down a hierarchy goes', wholeNumber(0))
    .examples(
      'gunimem export -m mine -o cases.csv',
      'gunimem export rules -m mine -o rules.pl',
      'gunimem export hierarchy -m mine --depth 3 | dot -Tsvg > tree.svg',
      'gunimem export archive -m mine -o mine.gunimem    # see "models restore"',
    )
    .runs(async () => (await import('../commands/export.ts')).exportModel);
}
