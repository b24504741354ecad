import { randomBytes } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { GunimemError, sum } from '../core/index.ts';
import {
  backOff,
  type Charge,
  isFull,
  isThrottle,
  isUnavailable,
  nextFloor,
  type Period,
  type Tally,
  type UsageStore,
  unavailable,
} from '../store/index.ts';
import { type Clock, epochMinute, utcDay, utcMonth } from './calendar.ts';
import type { Caller } from './caller.ts';
import { overQuota, overRate } from './plan.ts';

const MAX_FAULTS = 6;
const WAITS_BEFORE_HELPING = 4;
const LEAST_PATIENCE_MS = 1_000;
/** Well within the life of a receipt, without which a repeated charge could be applied twice. */
const DEBT_LIFE_MS = 30 * 60_000;
const KNOWN_ACCOUNTS = 10_000;

interface Writer {
  readonly writer: string;
  stamp: number;
}

/** One charge on its way. */
interface Attempt {
  readonly charge: Charge;
  readonly writer: Writer;
  readonly now: number;
  /** Whether a write has been sent and the tally not read since. */
  unchecked: boolean;
  /** Whether a write timed out, and so may still arrive. */
  straggler: boolean;
  abandoned: boolean;
  waits: number;
}

/** What this instance knows of an account's month. */
interface Standing {
  /** Never above the true total, which only rises. */
  billed: number;
  /** Units that this instance answered and could not bill. They count against the quota here. */
  unbilled: number;
  /** Charges that were answered unconfirmed. */
  readonly debts: Attempt[];
  collecting?: Promise<void>;
}

export function totalUnits(units: ReadonlyMap<string, number>): number {
  return sum([...units.values()]);
}

/**
 * Bills each charge exactly once. It returns when the answer may be sent, and throws when it must not be, in which case
 * nothing is billed. If storage fails so that nobody can tell, it returns: better a free answer than a charge
 * for none. It then answers that account no more until it has confirmed the charge.
 */
export class Charger {
  /** A Lambda serves one request at a time and so has one writer; the local server has one for each in flight. */
  private readonly idle: Writer[] = [];
  private readonly standings = new LRUCache<string, Standing>({ max: KNOWN_ACCOUNTS });

  constructor(
    private readonly store: UsageStore,
    private readonly clock: Clock,
    private readonly onDoubt: (units: number) => void,
  ) {}

  /** Throws before any work if not one more unit could be billed. It reads only when what it knows is not enough. */
  async admit(caller: Caller, deadline: number, reread = false): Promise<void> {
    const period = { accountId: caller.accountId, month: utcMonth(this.clock()) };
    if (caller.plan.monthlyQuota !== null && (reread || !this.standings.has(periodKey(period))))
      await this.readTally(period);
    await this.checkStanding(period, caller.plan.monthlyQuota, 1, deadline);
  }

  /** Gives up at `deadline`, in epoch milliseconds. */
  async bill(
    { accountId, keyId, plan }: Caller,
    unitsByModel: ReadonlyMap<string, number>,
    deadline: number,
  ): Promise<void> {
    const units = totalUnits(unitsByModel);
    if (units === 0) return;
    const now = this.clock();
    const when = { month: utcMonth(now), day: utcDay(now), minute: epochMinute(now) };
    const limits = { quota: plan.monthlyQuota, requestsPerMinute: plan.requestsPerMinute };
    const charge = { accountId, keyId, unitsByModel, units, ...when, ...limits };
    await this.checkStanding(charge, charge.quota, units, deadline);
    const writer = this.idle.pop() ?? { writer: randomBytes(6).toString('base64url'), stamp: 0 };
    writer.stamp = Math.max(now, writer.stamp + 1);
    const attempt = { charge, writer, now, unchecked: false, straggler: false, abandoned: false, waits: 0 };
    const billed = await this.persistUntil(deadline, attempt).finally(() => {
      // A writer whose charge may still be in flight must make no other.
      if (!attempt.abandoned) this.idle.push(writer);
    });
    if (billed) return;
    if (!attempt.unchecked && !attempt.straggler) throw unavailable();
    this.standing(charge).debts.push(attempt);
    this.onDoubt(units);
  }

  private async checkStanding(period: Period, quota: number | null, units: number, deadline: number): Promise<void> {
    const standing = this.standing(period);
    if (standing.debts.length > 0) {
      standing.collecting ??= this.collectDebts(standing, deadline).finally(() => {
        standing.collecting = undefined;
      });
      await standing.collecting;
    }
    if (quota === null || standing.billed + standing.unbilled + units <= quota) return;
    await this.readTally(period);
    throw overQuota(quota, standing.billed + standing.unbilled, units, this.clock());
  }

  /** Sends each unconfirmed charge again under its own receipt, so that it is billed once. Throws if one stays in doubt. */
  private async collectDebts(standing: Standing, deadline: number): Promise<void> {
    for (const { debts } = standing; debts.length > 0; debts.shift()) {
      const { charge, writer, now } = debts[0];
      debts[0] = {
        ...debts[0],
        charge: { ...charge, requestsPerMinute: null },
        writer: { ...writer },
        abandoned: false,
      };
      try {
        if (this.clock() - now > DEBT_LIFE_MS) standing.unbilled += charge.units;
        else if (!(await this.persistUntil(deadline, debts[0]))) throw unavailable();
      } catch (error) {
        if (!(error instanceof GunimemError && error.code === 'QUOTA_EXCEEDED')) throw error;
        standing.unbilled += charge.units;
      }
    }
  }

  private standing(period: Period): Standing {
    const standing = this.standings.get(periodKey(period)) ?? { billed: 0, unbilled: 0, debts: [] };
    this.standings.set(periodKey(period), standing);
    return standing;
  }

  private noteTotal(period: Period, total: number): void {
    const standing = this.standing(period);
    standing.billed = Math.max(standing.billed, total);
  }

  private async readTally(period: Period): Promise<Tally | undefined> {
    const tally = await this.store.tally(period);
    this.noteTotal(period, tally?.total ?? 0);
    return tally;
  }

  private async persistUntil(deadline: number, attempt: Attempt): Promise<boolean> {
    const billed = await within(Math.max(LEAST_PATIENCE_MS, deadline - this.clock()), this.persist(attempt));
    attempt.abandoned = !billed;
    return billed;
  }

  /** Whether it was billed before too many faults. */
  private async persist(attempt: Attempt): Promise<boolean> {
    for (let faults = 0; faults < MAX_FAULTS && !attempt.abandoned; ) {
      try {
        if (await this.tryOnce(attempt)) return true;
      } catch (error) {
        if (!isUnavailable(error)) throw error;
        await backOff(faults++);
      }
    }
    return false;
  }

  /** True if billed, false if worth another try. */
  private async tryOnce(attempt: Attempt): Promise<boolean> {
    const { charge, writer, now } = attempt;
    let fault: unknown;
    attempt.unchecked = true;
    try {
      const total = await this.store.charge(charge, writer);
      if (total !== undefined) {
        this.noteTotal(charge, total);
        return true;
      }
    } catch (error) {
      if (!isUnavailable(error)) throw error;
      fault = error;
      attempt.straggler ||= !(error instanceof Error && isThrottle(error.cause));
    }
    // Neither a refusal nor a fault says whether the write happened: the SDK may have sent it more than once.
    const tally = await this.readTally(charge);
    if (tally && (await this.store.wasApplied(charge, tally, writer))) return true;
    attempt.unchecked = false;
    checkLimits(charge, tally, now);
    if (fault) throw fault;
    await (tally ? this.makeWay(attempt, tally) : this.store.open(charge));
    return false;
  }

  private async makeWay(attempt: Attempt, tally: Tally): Promise<void> {
    const { charge, writer, now } = attempt;
    const full = isFull(tally);
    // Only a stamp that can no longer be accepted is given up for a new one.
    const floor = full ? nextFloor(tally) : tally.floor;
    if (writer.stamp <= floor) writer.stamp = Math.max(this.clock(), floor + 1);
    if (!full) return;
    // Whoever made the last turn is probably still writing its rows, and a crowd that helped would multiply the writes.
    if (tally.outbox.size > 0 && attempt.waits < WAITS_BEFORE_HELPING) await backOff(++attempt.waits);
    else await this.store.turn(charge, tally, now);
  }
}

function periodKey({ accountId, month }: Period): string {
  return `${accountId} ${month}`;
}

/** Both counts only rise, so a charge that fails here can never be applied by a late write. */
function checkLimits({ units, quota, minute, requestsPerMinute }: Charge, tally: Tally | undefined, now: number): void {
  const used = tally?.total ?? 0;
  if (quota !== null && used + units > quota) throw overQuota(quota, used, units, now);
  const requests = tally?.requestsByMinute.get(String(minute)) ?? 0;
  if (requestsPerMinute !== null && requests >= requestsPerMinute) throw overRate(requestsPerMinute, now);
}

/** The outcome, or false if it takes longer. */
function within(milliseconds: number, outcome: Promise<boolean>): Promise<boolean> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, milliseconds, false);
    outcome.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
