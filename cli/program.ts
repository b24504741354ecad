import { CommanderError } from 'commander';
import manifest from '../package.json' with { type: 'json' };
import type { LoadExplorer } from './commands/serve.ts';
import { defineAccountCommands } from './definitions/account.ts';
import { Definition } from './definitions/definition.ts';
import { defineLearningCommands } from './definitions/learning.ts';
import { defineDataCommands, defineModelCommands, defineServe } from './definitions/models.ts';
import { wholeNumber } from './definitions/options.ts';
import { defineTeachingCommands } from './definitions/teaching.ts';
import { defineTextCommands } from './definitions/text.ts';
import { EXIT_CODE_HELP, report, USAGE_EXIT_CODE } from './failure.ts';
import { printableText } from './printable.ts';
import { type Host, Session } from './session.ts';

const ENVIRONMENT_HELP = `
Environment:
  GUNIMEM_URL       the API; otherwise http://127.0.0.1 at PORT, or 4000
  GUNIMEM_KEY       the key; otherwise the one that a local server keeps
  GUNIMEM_DATA_DIR  where a local server keeps its data; otherwise .gunimem
  NO_COLOR          turns colour off`;

/** Runs one command line, and returns its exit code. */
export async function run(args: readonly string[], host: Host, loadExplorer: LoadExplorer): Promise<number> {
  const program = createProgram(host, () => session);
  // After a command, "--version 3" is a slip for --model-version, and must not seem to succeed.
  if (args.length <= 1) program.version(manifest.version);
  const session: Session = new Session(host, program.opts());

  defineTextCommands(program.commandsGroup('Chinese text (no server needed):'));
  defineServe(program.commandsGroup('The server and its models:'), loadExplorer);
  defineModelCommands(program);
  defineDataCommands(program);
  defineTeachingCommands(program);
  defineLearningCommands(program);
  defineAccountCommands(program.commandsGroup('The account:'));
  program.commandsGroup('Help:').helpCommand(true);

  try {
    await program.parseAsync(args, { from: 'user' });
    return 0;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : USAGE_EXIT_CODE;
    return report(error, session.output);
  } finally {
    session.output.progress.clear();
  }
}

function createProgram({ stdout, stderr }: Host, session: () => Session): Definition {
  return new Definition('gunimem', session)
    .description(
      'Resolves and chooses Mandarin anaphora with rules that you can read, and learns such rules from data.',
    )
    .option('--json', 'print JSON')
    .option('-q, --quiet', 'show no progress and no notes')
    .option('--url <url>', 'the API, in place of GUNIMEM_URL')
    .option('--key <key>', 'the key, in place of GUNIMEM_KEY')
    .option('--data-dir <folder>', 'in place of GUNIMEM_DATA_DIR')
    .option('--retries <count>', 'how often to retry a request (default: 5, or 2 on this machine)', wholeNumber(0))
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      writeOut: (text) => stdout.write(text),
      writeErr: (text) => stderr.write(printableText(text)),
    })
    .showHelpAfterError('Add --help to see how it is used.')
    .exitOverride()
    .examples('gunimem resolve 老张娶了个女人，很会做菜。', 'gunimem serve', 'gunimem import data.csv --model mine')
    .addHelpText('after', `${ENVIRONMENT_HELP}\n${EXIT_CODE_HELP}`);
}
