import { LRUCache } from 'lru-cache';
import type { Account, Provenance, Table } from '../store/index.ts';
import { ReplayStore, type StoredResponse, UsageStore } from '../store/index.ts';
import { type Clock, checkMonth, epochMinute, utcMonth } from './calendar.ts';
import type { Caller } from './caller.ts';
import { Charger, totalUnits } from './charger.ts';
import { overRate } from './plan.ts';
import { type Idempotency, Replays } from './replays.ts';
import { MonthlyUsage } from './usage.ts';

export interface MeteredResponse extends StoredResponse, Partial<Provenance> {
  /** The predictions in the response, by model name. */
  readonly units: ReadonlyMap<string, number>;
  /** False if it must not be stored for replay, because it shows a secret or a fault that may pass. */
  readonly keep: boolean;
}

interface Settlement extends StoredResponse {
  readonly replayed: boolean;
}

interface MeterOptions {
  /** Told of units that were answered although storage could not confirm their charge. */
  readonly onDoubt?: (units: number) => void;
  /** Told of a failure to store a response for replay, which does not fail its request. */
  readonly onFault?: (error: unknown) => void;
  readonly clock?: Clock;
}

const BILL_WITHIN_MS = 27_000;
const COUNTED_ACCOUNTS = 10_000;

export class Meter {
  private readonly charger: Charger;
  private readonly replays: Replays;
  private readonly clock: Clock;
  private readonly requests = new LRUCache<string, { minute: number; count: number }>({ max: COUNTED_ACCOUNTS });

  constructor(
    private readonly table: Table,
    { onDoubt = () => {}, onFault = () => {}, clock = Date.now }: MeterOptions = {},
  ) {
    this.charger = new Charger(new UsageStore(table), clock, onDoubt);
    this.replays = new Replays(new ReplayStore(table), clock, onFault);
    this.clock = clock;
  }

  /**
   * Runs one request and bills its response, or replays the response to an earlier one with the same key. `run` awaits
   * `requireQuota` before work that is billed. A charge that hung until Lambda ended the request could be billed and not
   * answered, so it is given up at `billBy`.
   */
  async settle(
    caller: Caller,
    idempotency: Idempotency | undefined,
    run: (requireQuota: () => Promise<void>) => Promise<MeteredResponse>,
    billBy = this.clock() + BILL_WITHIN_MS,
  ): Promise<Settlement> {
    this.admit(caller, this.clock());
    const begun = idempotency && (await this.replays.begin(caller, idempotency));
    if (begun && 'response' in begun) return { ...begun.response, replayed: true };
    let paid = begun?.claim.paid ?? 0;
    let kept: (StoredResponse & Provenance) | undefined;
    let admitted = paid > 0 ? Promise.resolve() : undefined;
    const requireQuota = (): Promise<void> => (admitted ??= this.charger.admit(caller, billBy));
    try {
      const { status, body, units, keep, modelIds = [], isMutation = false } = await run(requireQuota);
      await this.charger.bill(caller, unpaid(units, paid), billBy);
      paid = Math.max(paid, totalUnits(units));
      if (keep) kept = { status, body, modelIds, isMutation };
      return { status, body, replayed: false };
    } finally {
      if (begun) await this.replays.end({ ...begun.claim, paid }, kept);
    }
  }

  /** Throws if a job could not be billed. Workers bill jobs, so what this instance knows may be old. */
  admitJob(caller: Caller): Promise<void> {
    return this.charger.admit(caller, this.clock() + BILL_WITHIN_MS, true);
  }

  /** For predictions that a job made. */
  bill(payer: Caller, units: ReadonlyMap<string, number>): Promise<void> {
    return this.charger.bill(payer, units, this.clock() + BILL_WITHIN_MS);
  }

  /** Of the current month unless one is named. */
  usage(account: Account, month = utcMonth(this.clock())): MonthlyUsage {
    return new MonthlyUsage(this.table, account, checkMonth(month), this.clock());
  }

  /** Billed requests are counted across instances, in their charge. Free ones make no write, so each counts its own. */
  private admit({ accountId, plan: { requestsPerMinute } }: Caller, now: number): void {
    if (requestsPerMinute === null) return;
    const minute = epochMinute(now);
    const seen = this.requests.get(accountId);
    const count = seen?.minute === minute ? seen.count : 0;
    if (count >= requestsPerMinute) throw overRate(requestsPerMinute, now);
    this.requests.set(accountId, { minute, count: count + 1 });
  }
}

/** What is left of `units` after the first `paid`. */
function unpaid(units: ReadonlyMap<string, number>, paid: number): Map<string, number> {
  const left = new Map<string, number>();
  let credit = paid;
  for (const [model, count] of units) {
    if (count > credit) left.set(model, count - credit);
    credit = Math.max(0, credit - count);
  }
  return left;
}
