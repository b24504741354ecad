import { Command, type Option } from 'commander';
import type { Session } from '../session.ts';
import { choice, modelVersion } from './options.ts';

/** A command, with shorthand for what most of ours have. */
export class Definition extends Command {
  readonly #session: () => Session;

  constructor(name: string | undefined, session: () => Session) {
    super(name);
    this.#session = session;
  }

  override createCommand(name?: string): Definition {
    return new Definition(name, this.#session);
  }

  define(usage: string, description: string, { isDefault = false } = {}): Definition {
    return this.command(usage, { isDefault }).description(description);
  }

  add(...options: Option[]): this {
    for (const option of options) this.addOption(option);
    return this;
  }

  choice(flags: string, description: string, values: readonly string[]): this {
    return this.add(choice(flags, description, values));
  }

  readsModel(): this {
    return this.option('-m, --model <name>', 'the model', 'mandarin').add(modelVersion());
  }

  /** Adds the options that a `Destination` takes. */
  writesFile(): this {
    this.option('-o, --output <file>', 'written whole or not at all (default: standard output)');
    return this.option('--force', 'replace the file if it exists');
  }

  examples(...lines: string[]): this {
    return this.addHelpText('after', `\nExamples:\n${lines.map((line) => `  ${line}`).join('\n')}`);
  }

  /** Loads the command's code only when it runs, and gives it the session before what was parsed. */
  runs<Parsed extends unknown[]>(load: () => Promise<(session: Session, ...parsed: Parsed) => Promise<void>>): this {
    return this.action(async (...parsed) => (await load())(this.#session(), ...(parsed as Parsed)));
  }
}
