import { type Account, KeyStore, type Plan, type Table, type UsageLine, UsageStore } from '../store/index.ts';
import { MINUTE_MS, monthEnd } from './calendar.ts';
import { ROOT_KEY_ID, ROOT_KEY_NAME } from './caller.ts';
import { planIn } from './plan.ts';

type UsageDimension = 'DAY' | 'KEY' | 'MODEL';

/** A dimension that was not asked for is null. */
export interface UsageGroup {
  readonly day: string | null;
  readonly keyId: string | null;
  /** Revoked keys keep theirs. */
  readonly keyName: string | null;
  readonly model: string | null;
  readonly predictions: number;
}

/** Amounts are in the currency's minor units. */
export type Statement = Awaited<ReturnType<MonthlyUsage['statement']>>;

const EVERY_DIMENSION: readonly UsageDimension[] = ['DAY', 'KEY', 'MODEL'];
/** A request that began in the month may be billed a little after its end. */
const SETTLING_MS = 5 * MINUTE_MS;

/** Tells groups apart, and orders them. */
export function groupName({ day, keyId, model }: Pick<UsageGroup, 'day' | 'keyId' | 'model'>): string {
  return [day, keyId, model].join(' ');
}

/** An account's usage in one month, read when first asked for. */
export class MonthlyUsage {
  readonly plan: Plan;
  private keyNames?: Promise<Map<string, string>>;
  private tallied?: Promise<number>;
  private reading?: Promise<{ total: number; lines: UsageLine[] }>;

  constructor(
    private readonly table: Table,
    private readonly account: Account,
    readonly month: string,
    private readonly now: number,
  ) {
    this.plan = planIn(account, month);
  }

  /** One read, however many lines there are. */
  total(): Promise<number> {
    const period = { accountId: this.account.id, month: this.month };
    this.tallied ??= new UsageStore(this.table).tally(period).then((tally) => tally?.total ?? 0);
    return this.tallied;
  }

  async remaining(): Promise<number | null> {
    const { monthlyQuota } = this.plan;
    return monthlyQuota === null ? null : Math.max(0, monthlyQuota - (await this.total()));
  }

  /** Sorted by day, key and model. */
  async breakdown(by: readonly UsageDimension[]): Promise<UsageGroup[]> {
    const groups = new Map<string, UsageGroup>();
    if (by.includes('KEY')) this.keyNames ??= new KeyStore(this.table).names(this.account.id);
    const [{ lines }, names] = await Promise.all([this.read(), this.keyNames]);
    for (const line of lines) {
      const day = by.includes('DAY') ? line.day : null;
      const keyId = by.includes('KEY') ? line.keyId : null;
      const keyName = keyId === ROOT_KEY_ID ? ROOT_KEY_NAME : (names?.get(keyId ?? '') ?? null);
      const model = by.includes('MODEL') ? line.model : null;
      const name = groupName({ day, keyId, model });
      groups.set(name, { day, keyId, keyName, model, predictions: (groups.get(name)?.predictions ?? 0) + line.units });
    }
    return [...groups].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, group]) => group);
  }

  async statement() {
    const { total } = await this.read();
    const { currency, pricePerMillion } = this.plan;
    const freePredictions = Math.min(total, this.plan.freePredictions);
    const billablePredictions = total - freePredictions;
    return {
      accountId: this.account.id,
      accountName: this.account.name,
      month: this.month,
      final: this.account.deletedAt !== undefined || this.now >= monthEnd(this.month) + SETTLING_MS,
      predictions: total,
      freePredictions,
      billablePredictions,
      currency,
      pricePerMillion,
      // Whole numbers throughout, rounded down once.
      amount: Number((BigInt(billablePredictions) * BigInt(pricePerMillion)) / 1_000_000n),
      lines: await this.breakdown(EVERY_DIMENSION),
    };
  }

  private read(): Promise<{ total: number; lines: UsageLine[] }> {
    this.reading ??= new UsageStore(this.table).read({ accountId: this.account.id, month: this.month });
    return this.reading;
  }
}
