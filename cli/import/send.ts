import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import type { ModelFragment } from '../../client/generated/operations.ts';
import { batches, type Import, type ImportProgress } from '../../client/index.ts';
import { badInput, GunimemError, quote } from '../../functions/lib/core/index.ts';
import { reworded } from '../failure.ts';
import { count, counted } from '../layout.ts';
import type { Session } from '../session.ts';
import { type Checkpoint, Journal } from './journal.ts';
import { versionThatLearned } from './landed.ts';
import type { Spool } from './spool.ts';

interface ImportPlan extends Pick<Checkpoint, 'sources' | 'batchSize'> {
  readonly model: ModelFragment;
  readonly spool: Spool;
  readonly restart?: boolean;
}

/** Sends what an earlier run did not, and returns how many instances that run had stored. */
export async function send(session: Session, plan: ImportPlan): Promise<number> {
  const { client, output } = session;
  const { model, spool, sources, batchSize } = plan;
  const journal = new Journal(model.id, session.host.env);
  const digest = await spool.seal();
  const earlier = await resumable(journal, digest, plan);
  let checkpoint = earlier ?? { run: randomUUID(), digest, sources, batchSize, done: 0, version: model.version };
  let storedEarlier = checkpoint.done;
  if (earlier) output.note(`Going on with an unfinished import, after ${counted(earlier.done, 'instance')}.`);

  const name = sources.length === 1 && sources[0] !== '-' ? basename(sources[0]) : undefined;
  const remaining = (): Import => ({ ...checkpoint, model: model.name, name, instances: spool.instances() });
  const advance = async (progress?: ImportProgress, warnings: readonly string[] = []): Promise<void> => {
    for (const warning of warnings) output.warn(warning);
    checkpoint = { ...checkpoint, ...progress };
    await journal.record(checkpoint);
    const { done } = checkpoint;
    output.progress.show(`${count(done)} of ${counted(spool.size, 'instance')} stored`, done / spool.size);
  };

  const state = (): string =>
    `${count(checkpoint.done)} of ${counted(spool.size, 'instance')} are known to be stored. Run the same command again to go on from there.`;
  const sendRest = async (): Promise<void> => {
    await advance();
    const { value: inDoubt } = earlier ? await batches(remaining()).next() : {};
    const version = inDoubt && (await versionThatLearned(session, model.name, inDoubt, checkpoint.version));
    if (version !== undefined) {
      storedEarlier += inDoubt.length;
      await advance({ done: storedEarlier, version });
    }
    await client.importInBatches(remaining(), { onProgress: advance });
  };

  try {
    await session.interruptible(state, sendRest);
  } catch (error) {
    const wasRefused = error instanceof GunimemError && error.code !== 'UNAVAILABLE';
    if (wasRefused && !earlier && checkpoint.done === 0 && (await isUnchanged(session, model))) {
      await journal.forget(checkpoint);
      throw error;
    }
    throw reworded(error, (message) => `${message}\n${state()}`);
  }
  await journal.forget(checkpoint);
  return storedEarlier;
}

async function resumable(journal: Journal, digest: string, plan: ImportPlan): Promise<Checkpoint | undefined> {
  const unfinished = await journal.unfinished();
  const same = unfinished.find((checkpoint) => checkpoint.digest === digest);
  const related = unfinished.filter(
    (checkpoint) => checkpoint === same || checkpoint.sources.some((source) => plan.sources.includes(source)),
  );
  if (plan.restart) {
    for (const checkpoint of related) await journal.forget(checkpoint);
    return undefined;
  }
  if (same || related.length === 0) return same;
  throw badInput(
    `An import of this input into ${quote(plan.model.name)} is unfinished, with at least ` +
      `${counted(related[0].done, 'instance')} stored, but the input or the options have changed since. ` +
      'Repeat it as it was, or add --restart to import all of this beside what it stored.',
  );
}

/** A refusal can answer the retry of a request that was stored, so the model itself is asked. */
async function isUnchanged({ client }: Session, { name, version }: ModelFragment): Promise<boolean> {
  const now = await client.model(name).catch(() => undefined);
  return now?.version === version;
}
