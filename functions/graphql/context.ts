import type { Caller } from '../lib/accounts/index.ts';
import { Catalog, type Services } from '../lib/service/index.ts';
import { RequestBudget } from './guards/request-budget.ts';
import { UnitLedger } from './units.ts';

/** Everything that lasts for one request. */
export interface Context {
  readonly services: Services;
  readonly caller: Caller;
  readonly catalog: Catalog;
  readonly budget: RequestBudget;
  readonly ledger: UnitLedger;
  /** Await it before work that is billed. With no quota left, it refuses the whole request. */
  requireQuota(): Promise<void>;
  /** The Idempotency-Key header. */
  readonly idempotencyKey: string | undefined;
  /** What the response amounts to, for the meter. Apollo clones the context, so this is shared by reference. */
  readonly outcome: {
    units: ReadonlyMap<string, number>;
    /** Whether a repeat of the request may be answered with a stored copy of this response. */
    replayable: boolean;
  };
}

interface RequestTerms {
  readonly caller: Caller;
  readonly idempotencyKey: string | undefined;
  /** In epoch milliseconds. */
  readonly deadline: number;
  readonly acceptsGzip: boolean;
  requireQuota(): Promise<void>;
}

export function createContext(services: Services, terms: RequestTerms): Context {
  const { caller, idempotencyKey, deadline, acceptsGzip } = terms;
  const ledger = new UnitLedger();
  const budget = new RequestBudget({ deadline, acceptsGzip, units: () => ledger.total });
  return {
    services,
    caller,
    catalog: new Catalog(services, caller.accountId),
    budget,
    ledger,
    requireQuota: () => terms.requireQuota().catch((error: unknown) => budget.refuse(error)),
    idempotencyKey,
    outcome: { units: new Map(), replayable: true },
  };
}
