import type { Idempotency } from '../accounts/index.ts';
import { GunimemError } from '../core/index.ts';
import type { LeftBehind } from '../mandarin/index.ts';
import { idFor, type Job, type StoredModel } from '../store/index.ts';
import { Catalog } from './catalog.ts';
import type { Services, Task } from './services.ts';

/** Lessons with more code points than this, or more of them, are read again by the worker. */
const IN_REQUEST = { text: 1_000, lessons: 50 };

interface RebaseRequest {
  readonly name: string;
  readonly idempotency?: Idempotency;
  checkTime(): void;
}

interface RebaseResult {
  readonly model: StoredModel;
  readonly job: Job | null;
  readonly leftBehind: readonly LeftBehind[] | null;
}

/** Moves a copy onto the current built-in model, or starts the job that does. */
export async function rebaseModel(services: Services, catalog: Catalog, request: RebaseRequest): Promise<RebaseResult> {
  const { name, idempotency, checkTime } = request;
  const model = await catalog.writable(name);
  const { measureRebase } = await import('../mandarin/index.ts');
  const { text, lessons } = measureRebase(model.memory);
  if (text <= IN_REQUEST.text && lessons <= IN_REQUEST.lessons)
    return { ...(await rebaseNow(services, catalog, model, { idempotency, checkTime })), job: null };
  const id = idempotency && idFor('rebase', model.id, idempotency.key);
  const job = await catalog.submit('rebase', model.id, { id, modelId: model.id });
  return { model, job, leftBehind: null };
}

export const runRebase: Task = async ({ id, accountId, request }, { services, progress }) => {
  const catalog = new Catalog(services, accountId);
  const model = await catalog.find({ id: String(request) });
  if (!model) throw new GunimemError('NOT_FOUND', 'The model has been deleted.');
  const idempotency = { key: `rebase ${id}`, requestHash: id };
  const { leftBehind } = await rebaseNow(services, catalog, model, { idempotency, progress });
  return leftBehind;
};

/** Null for any job but a rebase that has succeeded. */
export function readLeftBehind({ kind, state }: Job): readonly LeftBehind[] | null {
  return kind === 'rebase' && state.phase === 'succeeded' && Array.isArray(state.result) ? state.result : null;
}

async function rebaseNow(
  { textRunner }: Services,
  catalog: Catalog,
  { name, version: from, memory: copy }: StoredModel,
  options: { idempotency?: Idempotency; checkTime?: () => void; progress?: (done: number, total: number) => unknown },
): Promise<Omit<RebaseResult, 'job'>> {
  const { memory, leftBehind } = await textRunner.run(
    (mandarin, encoder) => mandarin.rebase(encoder, copy, options.progress),
    options.checkTime,
  );
  const { model } = await catalog.change(name, { kind: 'rebase', from, memory }, options.idempotency);
  return { model, leftBehind };
}
