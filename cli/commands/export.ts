import { extname } from 'node:path';
import type { ExportInput, Model } from '../../client/index.ts';
import { badInput, quote } from '../../functions/lib/core/index.ts';
import { csvToTsv } from '../../functions/lib/formats/index.ts';
import type { RuleStatus } from '../../functions/lib/gunimem/index.ts';
import { UsageError } from '../failure.ts';
import type { ExportArchiveQuery } from '../generated/operations.ts';
import { counted, spelled } from '../layout.ts';
import { Destination, type DestinationOptions } from '../save.ts';
import type { ModelOptions, Session } from '../session.ts';

type Export = 'instances' | 'rules' | 'hierarchy' | 'archive';
type Format = ExportInput['format'] | 'TSV' | 'JSON' | 'ARCHIVE';

interface ExportOptions extends ModelOptions, DestinationOptions {
  readonly format?: Format;
  readonly status?: RuleStatus[];
  readonly from?: string;
  readonly depth?: number;
}

const ARCHIVE = /* GraphQL */ `
  query ExportArchive($name: String!, $version: Int!, $part: Int!) {
    model(name: $name, version: $version) { archive(part: $part) { data partCount } }
  }`;

/** The default format comes first. */
const FORMATS = new Map<Export, readonly Format[]>([
  ['instances', ['NOTATION', 'CSV', 'TSV', 'JSONL', 'JSON', 'ARFF']],
  ['rules', ['PROLOG', 'CSV', 'TSV']],
  ['hierarchy', ['DOT', 'MERMAID']],
  ['archive', ['ARCHIVE']],
]);

const EXTENSIONS = new Map<string, Format>([
  ['.notation', 'NOTATION'],
  ['.csv', 'CSV'],
  ['.tsv', 'TSV'],
  ['.jsonl', 'JSONL'],
  ['.ndjson', 'JSONL'],
  ['.json', 'JSON'],
  ['.arff', 'ARFF'],
  ['.pl', 'PROLOG'],
  ['.dot', 'DOT'],
  ['.gv', 'DOT'],
  ['.mmd', 'MERMAID'],
  ['.gunimem', 'ARCHIVE'],
]);
/** These promise no format. */
const PLAIN_EXTENSIONS = ['', '.txt'];

const APPLIES_TO: readonly [keyof ExportOptions, readonly Export[]][] = [
  ['format', ['instances', 'rules', 'hierarchy']],
  ['status', ['rules']],
  ['from', ['hierarchy']],
  ['depth', ['hierarchy']],
];

export async function exportModel(session: Session, named: Export | undefined, options: ExportOptions): Promise<void> {
  const { output } = session;
  const { status = ['ACTIVE', 'CONFLICTING'], from, depth } = options;
  const destination = new Destination(session, options);
  const { file } = destination;
  const wantsJson = output.isJson && !file;
  if (wantsJson && named && named !== 'instances') {
    throw new UsageError(`"export ${named}" has no JSON form. Name a file with -o.`);
  }
  const { what, format } = chooseFormat(named, options.format ?? (wantsJson ? 'JSONL' : undefined), file);
  const [misplaced] = APPLIES_TO.find(([name, kinds]) => options[name] !== undefined && !kinds.includes(what)) ?? [];
  if (misplaced) throw new UsageError(`--${misplaced} does not apply to "export ${what}".`);
  if (what === 'archive' && !file && output.isTerminal)
    throw new UsageError('An archive is binary. Name a file with -o.');

  const { client } = session;
  const model = await session.model(options);
  if (file && what === 'instances' && model.instanceCount === 0) {
    throw badInput(`${quote(model.name)} has no instances, so ${file} was not written.`);
  }
  async function* pieces(): AsyncGenerator<string | Uint8Array> {
    const wanted = { name: model.name, version: model.version, status, from, depth };
    if (what === 'archive' || format === 'ARCHIVE') yield* downloadArchive(session, model);
    else if (format === 'JSON') yield* toJsonArray(client.export(what, { ...wanted, format: 'JSONL' }));
    else if (format !== 'TSV') yield* client.export(what, { ...wanted, format });
    else for await (const piece of client.export(what, { ...wanted, format: 'CSV' })) yield csvToTsv(piece);
  }
  const bytes = await destination.write(pieces(), { isTable: format === 'CSV' || format === 'TSV' });
  if (!file) return;
  await output.result({ file, bytes, model: model.name, version: model.version }, () => [
    `Wrote the ${what} of ${quote(model.name)}, version ${model.version}, to ${file}: ${counted(bytes, 'byte')}.`,
  ]);
}

/** A file never gets a format that its extension denies, unless --format names one. */
function chooseFormat(
  named: Export | undefined,
  asked: Format | undefined,
  file = '',
): { what: Export; format: Format } {
  const extension = extname(file).toLowerCase();
  const wanted = asked ?? EXTENSIONS.get(extension);
  if (!wanted && named !== 'archive' && !PLAIN_EXTENSIONS.includes(extension)) {
    throw new UsageError(
      `No format has the extension ${extension}. Use --format, or one of: ${[...EXTENSIONS.keys()].join(' ')}`,
    );
  }
  const what = named ?? [...FORMATS].find(([, formats]) => wanted && formats.includes(wanted))?.[0] ?? 'instances';
  const formats = FORMATS.get(what) ?? [];
  const format = wanted ?? formats[0];
  if (formats.includes(format)) return { what, format };
  throw new UsageError(
    `"export ${what}" cannot write ${spelled(format)}. Use one of: ${formats.map(spelled).join(', ')}.`,
  );
}

async function* downloadArchive(session: Session, { name, version }: Model): AsyncGenerator<Uint8Array> {
  for (let part = 0, partCount = 1; part < partCount; part++) {
    const { archive } = await session.readModel<ExportArchiveQuery>(ARCHIVE, { name, version, part });
    partCount = archive.partCount;
    yield Buffer.from(archive.data, 'base64');
  }
}

async function* toJsonArray(pieces: AsyncIterable<string>): AsyncGenerator<string> {
  let separator = '';
  yield '[';
  for await (const piece of pieces) {
    if (piece === '') continue;
    yield `${separator}\n${piece.trimEnd().replaceAll('\n', ',\n')}`;
    separator = ',';
  }
  yield '\n]\n';
}
