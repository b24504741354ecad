import { createInterface } from 'node:readline/promises';
import type { Hierarchy, ModelFragment } from '../../client/generated/operations.ts';
import { collect } from '../../client/index.ts';
import { badInput, quote } from '../../functions/lib/core/index.ts';
import { UsageError } from '../failure.ts';
import type { VocabularyQuery } from '../generated/operations.ts';
import { aligned, count, counted, spelled, table } from '../layout.ts';
import { printable } from '../printable.ts';
import type { ModelOptions, Session } from '../session.ts';

export interface SettingsOptions {
  readonly hierarchy?: Hierarchy;
  readonly contingent?: string[];
  readonly makeDominant?: string[];
}

type VersionOptions = Omit<ModelOptions, 'model'>;

const VOCABULARY = /* GraphQL */ `
  query Vocabulary($name: String!, $version: Int!) {
    model(name: $name, version: $version) { vocabulary { name kind valueCount values(first: 5) { value count } } }
  }`;

export async function list({ client, output }: Session): Promise<void> {
  const models = await collect(client.models());
  const rows = models.map(({ name, createdAt }) => [name, createdAt ?? 'built in']);
  await output.result(models, () => table(['name', 'created'], rows));
}

export async function show(session: Session, name: string, { modelVersion }: VersionOptions): Promise<void> {
  const model = await session.model({ model: name, modelVersion });
  const { vocabulary } = await session.readModel<VocabularyQuery>(VOCABULARY, { name, version: model.version });
  const constraints = model.constraints.map(({ goal, causePrefix }) => `${goal} from ${causePrefix}N`);
  const features = vocabulary.map(({ name: feature, kind, valueCount, values }) => {
    const commonest = values.map((entry) => `${entry.value} ${count(entry.count)}`);
    return [feature, spelled(kind), count(valueCount), commonest.join(', ')];
  });
  await session.output.result({ ...model, vocabulary }, () => [
    describeModel(model),
    ...aligned([
      ['hierarchy', spelled(model.hierarchy)],
      ['contingent', model.contingent.join(', ') || 'none'],
      ['constraints', constraints.join(', ') || 'none'],
    ]),
    ...(features.length > 0 ? ['', ...table(['feature', 'kind', 'values', 'commonest'], features)] : []),
  ]);
}

export async function create(session: Session, name: string, settings: SettingsOptions): Promise<void> {
  await announce(session, 'Created', await session.client.createModel({ name, ...settings }));
}

export async function copy(session: Session, model: string, name: string, options: VersionOptions): Promise<void> {
  await announce(session, 'Created', await session.client.copyModel({ model, name, version: options.modelVersion }));
}

export async function configure(session: Session, model: string, settings: SettingsOptions): Promise<void> {
  if (Object.keys(settings).length === 0) throw new UsageError('Name a setting to change. --help lists them.');
  const rebuilt = await session.client.configureModel({ model, ...settings }, session.showing('Rebuilding'));
  await announce(session, 'Rebuilt', rebuilt);
}

export async function remove(session: Session, model: string, { yes }: { readonly yes?: boolean }): Promise<void> {
  if (!yes) await confirmDeletion(session, model);
  await session.client.deleteModel({ model });
  await session.output.result({ deleted: model }, () => [`Deleted ${quote(model)}.`]);
}

export function announce({ output }: Session, verb: string, model: ModelFragment): Promise<void> {
  return output.result(model, () => [`${verb} ${describeModel(model)}`]);
}

export function describeModel({ name, version, instanceCount, nodeCount }: ModelFragment): string {
  return `${quote(name)}: version ${version}, ${counted(instanceCount, 'instance')}, ${counted(nodeCount, 'node')}.`;
}

async function confirmDeletion(session: Session, model: string): Promise<void> {
  const { stdin, stderr } = session.host;
  if (!stdin.isTTY) throw new UsageError('Deleting cannot be undone. Add --yes to go ahead.');
  stderr.write(`${printable(describeModel(await session.model({ model })))}\nDelete it for good? [y/N] `);
  for await (const answer of createInterface({ input: stdin })) {
    stdin.pause();
    if (/^y(es)?$/i.test(answer.trim())) return;
    break;
  }
  throw badInput('Nothing was deleted.');
}
