import { resolve } from 'node:path';
import type { ModelFragment } from '../../client/generated/operations.ts';
import { badInput, GunimemError, quote } from '../../functions/lib/core/index.ts';
import { type InstanceFormat, namesKnownTo } from '../../functions/lib/formats/index.ts';
import { UsageError } from '../failure.ts';
import type { NamesQuery } from '../generated/operations.ts';
import { checkInputs } from '../import/check.ts';
import { send } from '../import/send.ts';
import { Spool } from '../import/spool.ts';
import { fileInputs, type Input } from '../input.ts';
import { aligned, counted } from '../layout.ts';
import type { Session } from '../session.ts';
import { describeModel, type SettingsOptions } from './models.ts';

interface ImportOptions extends SettingsOptions {
  readonly model?: string;
  readonly format?: InstanceFormat;
  readonly goals?: string[];
  readonly encoding?: string;
  readonly create: boolean;
  readonly dryRun?: boolean;
  readonly restart?: boolean;
  readonly batchSize: number;
}

const NAMES = /* GraphQL */ `query Names($name: String!) { model(name: $name) { vocabulary { name kind } } }`;

export async function importFiles(session: Session, files: string[], options: ImportOptions): Promise<void> {
  const { output } = session;
  const { model: name, format, goals, encoding, hierarchy, contingent, batchSize, restart } = options;
  const inputs = fileInputs(files, session.host);
  if (options.dryRun) return survey(session, inputs, options);
  if (name === undefined) throw new UsageError('Name the model with --model, or only check the input with --dry-run.');

  const existing = options.create ? await session.client.model(name) : await session.model({ model: name });
  if (existing) checkTarget(existing, options);
  const known = existing ? (await session.readModel<NamesQuery>(NAMES, { name })).vocabulary : [];

  const spool = await Spool.open();
  try {
    const reading = { format, goals, encoding, ...namesKnownTo(known) };
    const check = (): Promise<void> => checkInputs(inputs, reading, output, (instance) => spool.add(instance));
    await session.interruptible(() => 'This run stored nothing.', check);
    const target = existing ?? (await session.client.createModel({ name, hierarchy, contingent }));
    const sources = inputs.map(({ path }) => (path === null ? '-' : resolve(path)));
    const resumed = await send(session, { model: target, spool, sources, batchSize, restart });

    const model = await session.model({ model: name });
    const added = spool.size - resumed;
    const earlier = resumed > 0 ? `, after ${counted(resumed, 'instance')} that an earlier run stored` : '';
    await output.result({ added, resumed, created: !existing, model }, () => [
      `Imported ${counted(added, 'instance')}${earlier}.`,
      `${existing ? 'Now' : 'Created'} ${describeModel(model)}`,
    ]);
  } finally {
    await spool.close();
  }
}

function checkTarget(model: ModelFragment, { hierarchy = model.hierarchy, contingent }: SettingsOptions): void {
  if (model.builtIn) {
    const advice = `Import into a copy: gunimem models copy ${model.name} NAME`;
    throw new GunimemError('FORBIDDEN', `The built-in model is read-only. ${advice}`);
  }
  const asSet = (names: readonly string[]): string => JSON.stringify([...new Set(names)].sort());
  if (hierarchy === model.hierarchy && asSet(contingent ?? model.contingent) === asSet(model.contingent)) return;
  throw badInput(`${quote(model.name)} exists with other settings. Change them with "gunimem models configure".`);
}

/** Says what the inputs would teach. */
async function survey({ output }: Session, inputs: Input[], options: ImportOptions): Promise<void> {
  const [goals, causes] = [new Set<string>(), new Set<string>()];
  let instances = 0;
  await checkInputs(inputs, options, output, (instance) => {
    instances++;
    for (const { name } of instance.goals) goals.add(name);
    for (const { name } of instance.causes) causes.add(name);
  });
  await output.result({ instances, goals: [...goals], causes: [...causes] }, () => [
    `Found ${counted(instances, 'instance')} and no errors. Nothing was imported.`,
    ...aligned([
      ['goals', [...goals].join(', ')],
      ['causes', [...causes].join(', ')],
    ]),
  ]);
}
