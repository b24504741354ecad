import { sum } from '../../core/index.ts';
import { type Attributes, expiryAt, IF_ABSENT, type Item, type Key, partitions, type Table } from '../table/index.ts';
import { ACCOUNT_FORMAT, checkFormat, numbers } from './account-store.ts';

/** An account and a month, as `2026-12`. */
export interface Period {
  readonly accountId: string;
  readonly month: string;
}

export interface UsageLine {
  /** As `2026-12-25`. */
  readonly day: string;
  readonly keyId: string;
  /** Null for the models of one request past the first `MODELS_IN_CHARGE`. */
  readonly model: string | null;
  readonly units: number;
}

/** Names one charge. A writer has one charge in flight at a time, and its stamps only rise. */
interface Receipt {
  readonly writer: string;
  readonly stamp: number;
}

export interface Charge extends Period {
  readonly day: string;
  /** Counted from the epoch. */
  readonly minute: number;
  readonly keyId: string;
  readonly unitsByModel: ReadonlyMap<string, number>;
  readonly units: number;
  readonly quota: number | null;
  readonly requestsPerMinute: number | null;
}

/** The one item that a period's charges are written to. */
export interface Tally {
  readonly total: number;
  /** How many times it has been emptied. */
  readonly turn: number;
  /** The stamp of each writer's last charge in this turn. */
  readonly stamps: ReadonlyMap<string, number>;
  /** The highest stamp of earlier turns. No charge at or below it is accepted. */
  readonly floor: number;
  readonly requestsByMinute: ReadonlyMap<string, number>;
  /** This turn's units, by day, key and model. */
  readonly lines: ReadonlyMap<string, number>;
  /** The last turn's lines, until each is known to be in its row. */
  readonly outbox: ReadonlyMap<string, number>;
}

/** A tally with this many entries in any map is full. They keep it to a few KB, as a write is priced by the KB. */
const ROOM = { stamps: 96, lines: 32, minutes: 32 } as const;
/** As many as fit in an update expression of 4 KB. */
const MODELS_IN_CHARGE = 50;
const RECEIPT_LIFE_MS = 60 * 60 * 1000;
const READ_ATTEMPTS = 4;
const NOTHING: ReadonlyMap<string, number> = new Map();

const HAS_ROOM = 'size(#stamps) < :stamps AND size(#lines) < :lines AND size(#minutes) < :minutes';
const IS_NEW = '#floor < :stamp AND (attribute_not_exists(#stamps.#writer) OR #stamps.#writer < :stamp)';
const WITHIN_QUOTA = '#total <= :highestTotal';
const WITHIN_RATE = '(attribute_not_exists(#minutes.#minute) OR #minutes.#minute < :rate)';

export function isFull({ stamps, lines, requestsByMinute }: Tally): boolean {
  return stamps.size >= ROOM.stamps || lines.size >= ROOM.lines || requestsByMinute.size >= ROOM.minutes;
}

export function nextFloor({ floor, stamps }: Tally): number {
  return Math.max(floor, ...stamps.values());
}

/**
 * A charge is one conditional update of the tally, which checks the quota and the rate, adds the units and leaves a
 * receipt, so that a repeat of it is refused. A full tally refuses every charge and so cannot change; whoever finds it
 * full empties it: the receipts go to a short-lived item, and the lines to one row each.
 */
export class UsageStore {
  constructor(private readonly table: Table) {}

  /** The new total. Undefined if it was refused, perhaps because it had been applied already. `tally` tells why. */
  async charge(charge: Charge, { writer, stamp }: Receipt): Promise<number | undefined> {
    const { units, quota, requestsPerMinute: rate } = charge;
    const names: Record<string, string> = { writer, minute: String(charge.minute) };
    const values: Record<string, number> = { ...ROOM, stamp, units, zero: 0, one: 1 };
    const assignments = ['#total = #total + :units', '#stamps.#writer = :stamp'];
    const conditions = ['attribute_exists(pk)', HAS_ROOM, IS_NEW];
    for (const [index, [line, lineUnits]] of [...chargeLines(charge)].entries()) {
      names[`l${index}`] = line;
      values[`l${index}`] = lineUnits;
      assignments.push(increase(`#lines.#l${index}`, `:l${index}`));
    }
    if (quota !== null) {
      values.highestTotal = quota - units;
      conditions.push(WITHIN_QUOTA);
    }
    if (rate !== null) {
      values.rate = rate;
      conditions.push(WITHIN_RATE);
      assignments.push(increase('#minutes.#minute', ':one'));
    }
    const expressions = { condition: conditions.join(' AND '), names, values };
    return (await this.table.update(tallyKey(charge), `SET ${assignments.join(', ')}`, expressions))?.number('total');
  }

  async tally(period: Period): Promise<Tally | undefined> {
    const item = await this.table.get(tallyKey(period));
    return item && toTally(item);
  }

  /** Starts the period's tally, unless it has one. */
  async open(period: Period): Promise<void> {
    await this.table.put(emptyTally(period), IF_ABSENT);
  }

  /** Whether the charge had been applied when `tally` was read. */
  async wasApplied(period: Period, tally: Tally, { writer, stamp }: Receipt): Promise<boolean> {
    if (stamp > tally.floor) return tally.stamps.get(writer) === stamp;
    const between = [receiptsKey(period, stamp).sk, receiptsKey(period, tally.floor).sk] as const;
    // Only the first turn whose floor reached the stamp can hold it.
    const [receipts] = await this.table.query(partitions.usage(period.accountId), { between, limit: 1 });
    return receipts !== undefined && numbers(checkFormat(receipts), 'stamps').get(writer) === stamp;
  }

  /** Empties a full tally. Any number of callers may do so at once, and any may die at any step. */
  async turn(charge: Charge, full: Tally, now: number): Promise<void> {
    const { total, stamps, lines, turn } = full;
    const floor = nextFloor(full);
    const expiresAt = expiryAt(now + RECEIPT_LIFE_MS);
    await this.drain(charge, full);
    await this.table.put({ ...receiptsKey(charge, floor), format: ACCOUNT_FORMAT, stamps, expiresAt });
    const minutes = new Map([...full.requestsByMinute].filter(([minute]) => Math.abs(+minute - charge.minute) <= 1));
    const emptied = { ...emptyTally(charge), total, turn: turn + 1, floor, minutes, outbox: lines };
    if (await this.table.put(emptied, { condition: '#turn = :turn', values: { turn } })) {
      await this.drain(charge, { turn: turn + 1, outbox: lines });
    }
  }

  /** The period's usage. The lines add up to the total, unless charges come so fast that no reading is still. */
  async read(period: Period): Promise<{ total: number; lines: UsageLine[] }> {
    for (let attempt = 1; ; attempt++) {
      // Rows first: a turn between the two reads then hides units, which shows, and never counts them twice.
      const prefix = rowKey(period, '').sk;
      const rows = await this.table.query(partitions.usage(period.accountId), { prefix });
      const tally = await this.tally(period);
      if (!tally) return { total: 0, lines: [] };
      const lines = merge(new Map(rows.map((row) => [row.sk.slice(prefix.length), checkFormat(row)])), tally);
      if (sum([...lines.values()]) === tally.total || attempt === READ_ATTEMPTS) {
        return { total: tally.total, lines: [...lines].map(([line, units]) => toLine(period, line, units)) };
      }
    }
  }

  deleteAll(accountId: string): Promise<void> {
    return this.table.deleteRange(partitions.usage(accountId));
  }

  /** A row remembers the last turn added to it, so adding a turn again does nothing. */
  private async drain(period: Period, { turn, outbox }: Pick<Tally, 'turn' | 'outbox'>): Promise<void> {
    if (outbox.size === 0) return;
    const add = ([line, units]: [string, number]): Promise<unknown> =>
      this.table.update(rowKey(period, line), 'SET #format = :format, #turn = :turn ADD #units :units', {
        condition: 'attribute_not_exists(pk) OR #turn < :turn',
        values: { format: ACCOUNT_FORMAT, turn, units },
      });
    await Promise.all([...outbox].map(add));
    const expressions = { condition: '#turn = :turn', values: { turn, nothing: NOTHING } };
    await this.table.update(tallyKey(period), 'SET #outbox = :nothing', expressions);
  }
}

function tallyKey({ accountId, month }: Period): Key {
  return { pk: partitions.usage(accountId), sk: `${month}#TALLY` };
}

function rowKey({ accountId, month }: Period, line: string): Key {
  return { pk: partitions.usage(accountId), sk: `${month}#ROW#${line}` };
}

function receiptsKey({ accountId, month }: Period, floor: number): Key {
  return { pk: partitions.usage(accountId), sk: `${month}#RECEIPTS#${String(floor).padStart(16, '0')}` };
}

function emptyTally(period: Period): Key & Attributes {
  const maps = { stamps: NOTHING, minutes: NOTHING, lines: NOTHING, outbox: NOTHING };
  return { ...tallyKey(period), format: ACCOUNT_FORMAT, total: 0, turn: 0, floor: 0, ...maps };
}

function toTally(item: Item): Tally {
  return {
    total: checkFormat(item).number('total'),
    turn: item.number('turn'),
    stamps: numbers(item, 'stamps'),
    floor: item.number('floor'),
    requestsByMinute: numbers(item, 'minutes'),
    lines: numbers(item, 'lines'),
    outbox: numbers(item, 'outbox'),
  };
}

function increase(path: string, amount: string): string {
  return `${path} = if_not_exists(${path}, :zero) + ${amount}`;
}

/** A line is named `DD/KEY/MODEL`. */
function chargeLines({ day, keyId, unitsByModel }: Charge): Map<string, number> {
  const lines = new Map<string, number>();
  for (const [model, units] of unitsByModel) {
    const line = `${day.slice(-2)}/${keyId}/${lines.size < MODELS_IN_CHARGE ? model : ''}`;
    lines.set(line, (lines.get(line) ?? 0) + units);
  }
  return lines;
}

function toLine({ month }: Period, line: string, units: number): UsageLine {
  const [day, keyId, ...model] = line.split('/');
  return { day: `${month}-${day}`, keyId, model: model.join('/') || null, units };
}

function merge(rows: ReadonlyMap<string, Item>, { turn, lines, outbox }: Tally): Map<string, number> {
  const merged = new Map([...rows].map(([line, row]) => [line, row.number('units')]));
  const unsent = [...outbox].filter(([line]) => (rows.get(line)?.number('turn') ?? 0) < turn);
  for (const [line, units] of [...unsent, ...lines]) merged.set(line, (merged.get(line) ?? 0) + units);
  return merged;
}
