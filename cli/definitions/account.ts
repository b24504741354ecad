import { Option } from 'commander';
import type { Definition } from './definition.ts';
import { choice, choices, wholeNumber } from './options.ts';

const SCOPES = ['predict', 'read', 'write', 'admin', 'operate'];

const load = () => import('../commands/keys.ts');
const account = (): Option => new Option('--account <id>', "another account, for an operator's key");

export function defineAccountCommands(program: Definition): void {
  const keys = program
    .define('keys', 'list, create, rotate and revoke keys')
    .examples('gunimem keys', 'gunimem keys create website --scopes predict', 'gunimem keys rotate ID --grace 3600');
  keys
    .define('list', 'list the keys (the default)', { isDefault: true })
    .add(account())
    .runs(async () => (await load()).list);
  keys
    .define('create <name>', 'create a key, and print its secret this once')
    .add(choices('--scopes <list>', 'what it may do', SCOPES).makeOptionMandatory())
    .add(account())
    .runs(async () => (await load()).create);
  keys
    .define('rotate <id>', 'give a key a new secret, and print it this once')
    .option('--grace <seconds>', 'how long the old secret goes on working', wholeNumber(0), 0)
    .add(account())
    .runs(async () => (await load()).rotate);
  keys
    .define('revoke <id>', 'delete a key')
    .add(account())
    .runs(async () => (await load()).revoke);

  program
    .define('usage', "show a month's predictions, or print its statement")
    .writesFile()
    .option('--month <month>', 'a month of UTC, as 2027-01 (default: this one)')
    .add(choices('--by <list>', 'what to split it by (default: model)', ['day', 'key', 'model']))
    .add(choice('--statement <format>', "print the month's bill instead", ['csv', 'json']).conflicts('by'))
    .examples('gunimem usage --by day,key', 'gunimem usage --month 2027-01 --statement csv -o bill.csv')
    .runs(async () => (await import('../commands/usage.ts')).usage);
}
