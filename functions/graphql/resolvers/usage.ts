import { groupName, monthEnd, statementCsv, statementJson } from '../../lib/accounts/index.ts';
import type { Resolvers } from '../generated/resolvers.ts';
import { pageByKey } from '../paging.ts';

export const usage: Resolvers = {
  Query: {
    usage: async (_, { month }, { services, caller }) =>
      services.meter.usage(await services.accounts.managed(caller), month ?? undefined),
  },

  Account: {
    usage: (account, { month }, { services }) => services.meter.usage(account, month ?? undefined),
    statement: (account, { month }, { services }) => services.meter.usage(account, month ?? undefined).statement(),
  },

  Usage: {
    predictions: (usage) => usage.total(),
    quota: ({ plan }) => plan.monthlyQuota,
    remaining: (usage) => usage.remaining(),
    resetsAt: ({ month }) => new Date(monthEnd(month)).toISOString(),
    breakdown: async (usage, { by, ...page }) => pageByKey('usage', await usage.breakdown(by), page, groupName),
  },

  Statement: { csv: statementCsv, json: statementJson },
};
