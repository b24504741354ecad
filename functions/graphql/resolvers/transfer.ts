import { badInput, LIMITS } from '../../lib/core/index.ts';
import { exportColumns, writeHierarchy, writeInstances, writeRules } from '../../lib/formats/index.ts';
import type { Memory } from '../../lib/gunimem/index.ts';
import { archivePart, type StoredModel } from '../../lib/store/index.ts';
import type { FilePage, InstanceFormat, Resolvers } from '../generated/resolvers.ts';
import { selects } from '../guards/selections.ts';
import { mutation } from '../mutations.ts';
import { pageSize, resume } from '../paging.ts';
import { findNode, selectInstances } from './instances.ts';
import { selectRules } from './rules.ts';

/** Escaped twice, for the response and for Lambda, a page this large still fits. */
const PAGE_BYTES = 2_000_000;
const RULES_IN_PAGE = 10_000;

export const transfer: Resolvers = {
  Model: {
    exportInstances(latest, { format, first, after, ...filter }, context, info) {
      const size = pageSize(first ?? LIMITS.instancesInMutation, LIMITS.instancesInMutation);
      return resume(context, `export.instances.${format}`, latest, after, (model, offset, cursorFor) => {
        const hasContent = selects(info, 'content');
        const ids = hasContent || Object.values(filter).some(Boolean) ? selectInstances(model, filter) : undefined;
        return filePage(ids?.length ?? model.memory.size, offset, size, cursorFor, (end) =>
          ids && hasContent ? writeInstancePage(model, format, ids.slice(offset, end), offset === 0) : '',
        );
      });
    },
    exportRules: (latest, { format, after, ...filter }, context) =>
      resume(context, `export.rules.${format}`, latest, after, ({ memory }, offset, cursorFor) => {
        const rules = selectRules(memory, filter);
        return filePage(rules.length, offset, RULES_IN_PAGE, cursorFor, (end) =>
          writeRules(rules.slice(offset, end), format, { header: offset === 0 }),
        );
      }),
    exportHierarchy(latest, { format, from, maxDepth, after }, context) {
      if ((maxDepth ?? 0) < 0) throw badInput(`"maxDepth" is ${maxDepth}. Use 0 or more.`, { field: ['maxDepth'] });
      return resume(context, `export.hierarchy.${format}`, latest, after, (model, offset, cursorFor) => {
        const diagram = writeHierarchy(model.memory, format, {
          from: findNode(model, from, 'from'),
          maxDepth: maxDepth ?? undefined,
        });
        const lines = diagram.split(/(?<=\n)/);
        return filePage(lines.length, offset, lines.length, cursorFor, (end) => lines.slice(offset, end).join(''));
      });
    },
    archive(model, { part }) {
      const { data, partCount } = archivePart(model, part);
      return { partCount, data: Buffer.from(data).toString('base64') };
    },
  },

  Mutation: {
    uploadArchivePart: mutation(async ({ upload, part, data }, { services, caller }) => {
      await services.models.stageArchivePart(caller.accountId, upload, part, decodeBase64(data));
      return {};
    }),
    restoreModel: mutation(async ({ name, upload, partCount }, { catalog }) => ({
      model: await catalog.restore(name, upload, partCount),
    })),
  },
};

/** Finding a table's columns reads every instance, and each page of an export needs them. */
const knownColumns = new WeakMap<Memory, { version: number; columns: ReturnType<typeof exportColumns> }>();

function writeInstancePage(
  { memory, version }: StoredModel,
  format: InstanceFormat,
  ids: readonly number[],
  header: boolean,
): string {
  if ((format === 'CSV' || format === 'ARFF') && knownColumns.get(memory)?.version !== version) {
    knownColumns.set(memory, { version, columns: exportColumns(memory.instances()) });
  }
  const instances = ids.flatMap((id) => memory.instance(id) ?? []);
  return writeInstances(instances, format, knownColumns.get(memory)?.columns, { header });
}

/** Writes up to `size` items from `offset`, and fewer if their text would not fit a response. */
function filePage(
  total: number,
  offset: number,
  size: number,
  cursorFor: (offset: number) => string,
  write: (end: number) => string,
): FilePage {
  let count = Math.max(0, Math.min(size, total - offset));
  let content = write(offset + count);
  while (count > 1 && Buffer.byteLength(JSON.stringify(content)) > PAGE_BYTES) {
    count = Math.ceil(count / 2);
    content = write(offset + count);
  }
  const end = offset + count;
  const endCursor = count > 0 ? cursorFor(end) : null;
  const startCursor = count > 0 ? cursorFor(offset + 1) : null;
  return { content, pageInfo: { hasPreviousPage: offset > 0, hasNextPage: end < total, startCursor, endCursor } };
}

/** Node's decoder passes over what it cannot read, which would turn a bad upload into a damaged archive. */
function decodeBase64(data: string): Buffer {
  if (/[^\w+/=\s-]/.test(data)) throw badInput('"data" is not base64.', { field: ['data'] });
  return Buffer.from(data, 'base64');
}
