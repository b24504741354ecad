import { BUILT_IN, remainingIds, undoImport } from '../../lib/service/index.ts';
import type { Resolvers } from '../generated/resolvers.ts';
import { encodeToken } from '../ids.ts';
import { mutation } from '../mutations.ts';
import { Connection, pageSize, readCursor } from '../paging.ts';
import { pageInstances } from './instances.ts';

const CHANGE_KINDS = {
  learn: 'LEARN',
  unpin: 'UNPIN',
  remove: 'REMOVE',
  correct: 'CORRECT',
  configure: 'CONFIGURE',
  teach: 'LEARN',
  forget: 'FORGET',
  rebase: 'REBASE',
} as const;

export const history: Resolvers = {
  Model: {
    async changes(model, { first, after, newestFirst }, { catalog }) {
      const totalCount = model.id === BUILT_IN ? 0 : model.version;
      const [seen] = after ? readCursor('changes', after, 1) : [newestFirst ? totalCount + 1 : 0];
      const offset = newestFirst ? Math.max(0, totalCount + 1 - seen) : seen;
      const limit = Math.min(pageSize(first), totalCount - offset);
      const page = { after: newestFirst ? totalCount - offset - limit : offset, limit };
      const changes = limit > 0 ? await catalog.history(model, page) : [];
      const nodes = (newestFirst ? changes.reverse() : changes).map((change) => ({
        ...change,
        kind: CHANGE_KINDS[change.kind],
        import: change.imported && { ...change.imported, remaining: remainingIds(model, change).length },
      }));
      return new Connection(nodes, offset, totalCount, (index) => encodeToken('changes', nodes[index].version));
    },
    async removedInstances(model, { since, ...page }, { catalog }) {
      const earlier = await catalog.at(model, Math.min(since, model.version));
      const ids = earlier.memory.instanceIds().filter((id) => !model.memory.hasInstance(id));
      return pageInstances(earlier, ids, page);
    },
  },

  Mutation: {
    undoImport: mutation((input, { catalog }, idempotency) => undoImport(catalog, input, idempotency)),
  },
};
