import type { Idempotency } from '../accounts/index.ts';
import { GunimemError } from '../core/index.ts';
import { namesKnownTo, type ReadOptions, readInstances } from '../formats/index.ts';
import { isRepeatedImport } from '../gunimem/index.ts';
import type { ChangeResult, ChangeSummary, StoredModel } from '../store/index.ts';
import type { Catalog } from './catalog.ts';

const REPEATED = 'The model had these instances already, in the same order, and now counts each twice.';
const UNCONSTRAINED = 'An "ante" here is none of its f1, f2, ..., so the model no longer limits its answers to those.';

interface Import extends Pick<ReadOptions, 'format' | 'goals'> {
  readonly model: string;
  readonly content: string;
  readonly name?: string;
  readonly offset?: number;
}

export async function importInstances(
  catalog: Catalog,
  { model, content, format, goals, name, offset = 0 }: Import,
  idempotency?: Idempotency,
): Promise<ChangeResult & { warnings: string[] }> {
  const { memory } = await catalog.writable(model);
  const known = namesKnownTo(memory.vocabulary());
  const { instances, errors, warnings } = readInstances(content, { format, goals, ...known });
  if (errors.length > 0) throw new AggregateError(errors);
  const wasConstrained = memory.size > 0 && memory.settings.constraints.length > 0;
  const source = { name: name || undefined, offset };
  const result = await catalog.change(model, { kind: 'learn', instances, source }, idempotency);
  const after = result.model.memory;
  if (isRepeatedImport(after, instances, result.instanceIds[0])) warnings.push(REPEATED);
  if (wasConstrained && after.settings.constraints.length === 0) warnings.push(UNCONSTRAINED);
  return { ...result, warnings };
}

export async function undoImport(
  catalog: Catalog,
  { model: name, fromVersion, toVersion }: { model: string; fromVersion: number; toVersion: number },
  idempotency?: Idempotency,
): Promise<ChangeResult> {
  const model = await catalog.writable(name);
  const page = { after: fromVersion - 1, limit: toVersion - fromVersion + 1 };
  const exist = fromVersion > 0 && fromVersion <= toVersion && toVersion <= model.version;
  const changes = exist ? await catalog.history(model, page) : [];
  if (!changes.some(({ imported }) => imported)) {
    const message = `Versions ${fromVersion} to ${toVersion} are not those of an import. The model's changes list its imports.`;
    throw new GunimemError('NOT_FOUND', message, { field: ['fromVersion'] });
  }
  const ids = changes.flatMap((change) => remainingIds(model, change));
  return catalog.change(name, { kind: 'remove', ids }, idempotency);
}

/** The instances of an imported batch that the model still holds. */
export function remainingIds({ memory }: StoredModel, { imported, count }: ChangeSummary): number[] {
  if (!imported) return [];
  return Array.from({ length: count }, (_, index) => imported.firstId + index).filter((id) => memory.hasInstance(id));
}
