import { planIn, scopesIn, utcMonth } from '../../lib/accounts/index.ts';
import { deleteAccount } from '../../lib/service/index.ts';
import type { Context } from '../context.ts';
import type { Resolvers } from '../generated/resolvers.ts';
import { mutation } from '../mutations.ts';
import { type Connection, type PageArguments, pageByKey } from '../paging.ts';

export const accounts: Resolvers = {
  Query: {
    viewer: (_, __, { caller }) => ({ accountId: caller.accountId, keyId: caller.keyId, scopes: [...caller.scopes] }),
    account: async (_, { id }, { services, caller }) => (await services.accounts.find(caller, id ?? undefined)) ?? null,
    accounts: async (_, { deleted, ...page }, { services }) =>
      oldestFirst('accounts', await services.accounts.list({ deleted }), page),
  },

  Mutation: {
    createAccount: mutation(({ name, plan }, context) =>
      showOnce(context, context.services.accounts.create(name, plan ?? {})),
    ),
    changePlan: mutation(async ({ account, plan }, { services: { accounts }, caller }) => ({
      account: await accounts.changePlan(await accounts.managed(caller, account), plan),
    })),
    deleteAccount: mutation((input, { services, caller }) => deleteAccount(services, caller, input)),
    createKey: mutation(async ({ account, name, scopes }, context) => {
      const id = await managedId(context, account);
      return showOnce(context, context.services.accounts.keys.create(context.caller, id, name, scopes));
    }),
    rotateKey: mutation(async ({ account, id: keyId, graceSeconds }, context) => {
      const id = await managedId(context, account);
      return showOnce(context, context.services.accounts.keys.rotate(context.caller, id, keyId, graceSeconds));
    }),
    revokeKey: mutation(async ({ account, id }, context) => {
      await context.services.accounts.keys.revoke(context.caller, await managedId(context, account), id);
      return { revokedId: id };
    }),
  },

  Account: {
    deleting: ({ deleting, deletedAt }) => deleting && deletedAt === undefined,
    deletedAt: ({ deletedAt }) => deletedAt ?? null,
    plan: (account) => planIn(account, utcMonth(Date.now())),
    keys: async ({ id }, page, { services }) => oldestFirst('keys', await services.accounts.keys.list(id), page),
  },

  Key: {
    scopes: ({ scopes }) => scopesIn(scopes),
    rotatedAt: ({ rotation }) => rotation?.at ?? null,
  },
};

async function managedId({ services, caller }: Context, account?: string | null): Promise<string> {
  return (await services.accounts.managed(caller, account ?? undefined)).id;
}

/** Keeps a response that shows a secret out of the store. */
async function showOnce<Issued>({ outcome }: Context, issuing: Promise<Issued>): Promise<Issued> {
  const issued = await issuing;
  outcome.replayable = false;
  return issued;
}

function oldestFirst<Item extends { id: string; createdAt: string }>(
  list: string,
  items: Item[],
  page: PageArguments,
): Connection<Item> {
  const sortKey = ({ createdAt, id }: Item): string => `${createdAt} ${id}`;
  const sorted = items.sort((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1));
  return pageByKey(list, sorted, page, sortKey);
}
