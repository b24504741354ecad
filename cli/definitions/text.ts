import { Option } from 'commander';
import type { Definition } from './definition.ts';
import { choice, choices, encoding, enumValue, minProbability, modelVersion, strategy } from './options.ts';

const DOCUMENT_FORMATS = ['plain', 'chat', 'srt', 'vtt', 'ass', 'html', 'markdown'];

/** `text` is another word for `plain`. */
const format = (names: readonly string[]): Option =>
  choice('-f, --format <name>', 'what the input is (default: by its extension or its start)', names).argParser((name) =>
    enumValue(names)(name.replace(/^text$/i, 'plain')),
  );

const cast = (): Option => new Option('--cast <file>', 'who is in it: lines of name, gender and aliases, or JSON');

export function defineTextCommands(program: Definition): void {
  textCommand(program, 'resolve', 'find the zeros and pronouns, and what each refers to')
    .add(format([...DOCUMENT_FORMATS, 'conllu', 'bracketed']))
    .add(cast())
    .option('--title <words>', 'what it is about, where the text itself does not say')
    .add(choices('--functions <list>', 'the zeros to look for', ['subject', 'object', 'possessor']))
    .choice('--method <name>', 'what decides', ['gunimem', 'hobbs', 'history-first', 'history-last', 'tai'])
    .add(minProbability())
    .option('--restore', 'print only the text, with each sure zero written out')
    .choice('--style <name>', 'what --restore writes (default: explicit)', ['natural', 'explicit', 'standalone'])
    .option('--entities', 'list who and what it mentions')
    .choice('--annotations <format>', 'export the chains', ['corefud', 'conll-2012', 'brat'])
    .examples(
      'gunimem resolve 老张娶了个女人，很会做菜。 --explain',
      'gunimem resolve film.srt --restore --style natural --cast cast.txt -o restored.srt',
      'gunimem resolve novel.txt --entities',
      'zcat corpus.txt.gz | gunimem resolve --passage line --json',
      'gunimem resolve trees.conllu --model mine',
    )
    .runs(async () => (await import('../commands/resolve.ts')).resolve);

  textCommand(program, 'choose', 'choose zero, pronoun or noun for a mention that is left out')
    .option('-r, --referent <words>', 'the earlier mention, as its words or as code points START:END')
    .option('-p, --predicate <words>', 'the verb that the new mention is an argument of, in the same way')
    .choice('--function <name>', 'the part that the new mention plays', ['subject', 'object'])
    .choice('--method <name>', 'what decides', ['gunimem', 'tai'])
    .addHelpText(
      'after',
      `\nWithout --referent and --predicate, each line of the input is a case in JSON:
  {"text":"哥哥回到家，放下了书包。","referent":"哥哥","predicate":{"start":6,"end":8}}`,
    )
    .examples(
      'gunimem choose 哥哥回到家。妈妈在做饭。放下了书包。 -r 哥哥 -p 放下',
      'gunimem choose cases.jsonl --json',
    )
    .runs(async () => (await import('../commands/choose.ts')).choose);

  textCommand(program, 'naturalize', 'drop or pronominalize the mentions that a draft spells out')
    .add(format(DOCUMENT_FORMATS))
    .add(cast())
    .option('--edits', 'list the edits below each passage')
    .examples('gunimem naturalize 小李回到家，小李洗了澡。 --edits', 'gunimem naturalize draft.txt > natural.txt')
    .runs(async () => (await import('../commands/naturalize.ts')).naturalize);
}

function textCommand(program: Definition, name: string, description: string): Definition {
  return program
    .define(name, description)
    .writesFile()
    .argument('[input...]', 'files, or the Chinese text itself (default: standard input)')
    .option('-t, --text <text>', 'the text itself, even if it looks like the name of a file')
    .choice('--passage <unit>', 'what of plain text is read by itself', ['line', 'paragraph', 'file'])
    .add(encoding())
    .option('-m, --model <name>', 'ask this model on the server (default: the built-in one, here)')
    .add(modelVersion(), strategy())
    .option('--explain', 'show the rules and evidence that decided');
}
