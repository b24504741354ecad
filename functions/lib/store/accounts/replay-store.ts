import { gunzipSync, gzipSync } from 'node:zlib';
import { GunimemError } from '../../core/index.ts';
import type { Attributes, Item, Key } from '../table/index.ts';
import { expiryAt, partitions, type Table, tombstoneKey, unavailable } from '../table/index.ts';
import { ACCOUNT_FORMAT, checkFormat } from './account-store.ts';

export interface StoredResponse {
  readonly status: number;
  readonly body: string;
}

/** What a response was made from. */
export interface Provenance {
  /** The stored models whose data it may hold. */
  readonly modelIds: readonly string[];
  readonly isMutation: boolean;
}

/** An idempotency key, and who is answering or has answered the request that carries it. Times are epoch milliseconds. */
export interface Claim {
  readonly accountId: string;
  /** A hash of the idempotency key. */
  readonly id: string;
  /** A hash of the request. */
  readonly fingerprint: string;
  /** Random, and new for each attempt to answer. */
  readonly owner: string;
  /** Until when the owner may still be at work; 0 once it has let go. */
  readonly heldUntil: number;
  readonly keptUntil: number;
  /** Units billed by earlier attempts. */
  readonly paid: number;
}

interface FoundClaim extends Claim {
  /** Null until the request is answered. */
  readonly response: (() => Promise<StoredResponse>) | null;
}

const PART_BYTES = 256 * 1024;
/** Parts outlive their claim, so that one that is still good has them all. */
const PART_MARGIN_MS = 60 * 60 * 1000;

/** Every write here passes its condition when repeated, as the SDK may repeat it. */
export class ReplayStore {
  constructor(private readonly table: Table) {}

  /** Makes the claim if there is none, or only one that has expired, or `from` unchanged and unanswered. */
  claim(claim: Claim, now: number, from: Claim = claim): Promise<boolean> {
    const ours = '#owner = :owner OR (#owner = :from AND #heldUntil = :held)';
    const condition = `attribute_not_exists(pk) OR #keptUntil <= :now OR (attribute_not_exists(#status) AND (${ours}))`;
    const values = { now, owner: claim.owner, from: from.owner, held: from.heldUntil };
    return this.table.put(claimItem(claim), { condition, values });
  }

  async find(accountId: string, id: string): Promise<FoundClaim | undefined> {
    const item = await this.table.get({ pk: partitions.replays(accountId), sk: id });
    if (!item) return undefined;
    if (item.has('modelIds') && (await this.anyDeleted(item.strings('modelIds')))) {
      await this.erase(item, item.string('owner'), item.boolean('isMutation'));
      return this.find(accountId, id);
    }
    const claim: Claim = {
      accountId,
      id,
      fingerprint: checkFormat(item).string('fingerprint'),
      owner: item.string('owner'),
      heldUntil: item.number('heldUntil'),
      keptUntil: item.number('keptUntil'),
      paid: item.number('paid'),
    };
    return { ...claim, response: item.has('status') ? () => this.response(claim, item) : null };
  }

  /** Stores the response. What the claim's item cannot hold is written first, as parts. */
  async answer(claim: Claim, { status, body, modelIds, isMutation }: StoredResponse & Provenance): Promise<void> {
    const bytes = gzipSync(body, { level: 1 });
    const parts = Array.from({ length: Math.ceil(bytes.length / PART_BYTES) - 1 }, (_, index) => ({
      ...partKey(claim, String(index).padStart(3, '0')),
      bytes: bytes.subarray((index + 1) * PART_BYTES, (index + 2) * PART_BYTES),
      expiresAt: expiryAt(claim.keptUntil + PART_MARGIN_MS),
    }));
    await this.table.putMany(parts);
    const answered = { status, bytes: bytes.subarray(0, PART_BYTES), parts: parts.length, modelIds, isMutation };
    if (await this.rewrite(claim, answered, 'attribute_not_exists(#swept)')) return;
    // One of the account's models was deleted while the request was being answered.
    await this.rewrite(claim, answered);
    if (await this.anyDeleted(modelIds)) await this.erase(claimItem(claim), claim.owner, isMutation);
  }

  async hasMoreThan(accountId: string, count: number): Promise<boolean> {
    const found = await this.table.query(partitions.replays(accountId), { limit: count + 1, attributes: [] });
    return found.length > count;
  }

  /** Erases the responses that were made from a deleted model, and those stored without their provenance. */
  async eraseModel(accountId: string, modelId: string): Promise<void> {
    const attributes = ['status', 'owner', 'modelIds', 'isMutation'];
    for await (const page of this.table.pages(partitions.replays(accountId), { attributes })) {
      for (const found of page.filter((one) => one.has('owner'))) {
        // A request that is under way may have read the model, so it is told to look for the tombstone itself.
        const sweep = { condition: 'attribute_exists(pk)', values: { yes: true } };
        const item = found.has('status') ? found : await this.table.update(found, 'SET #swept = :yes', sweep);
        if (!item?.has('status')) continue;
        if (!item.has('modelIds')) await this.erase(item, item.string('owner'), true);
        else if (item.strings('modelIds').includes(modelId))
          await this.erase(item, item.string('owner'), item.boolean('isMutation'));
      }
    }
  }

  /** Lets the next attempt start at once. */
  async release(claim: Claim): Promise<void> {
    await this.rewrite({ ...claim, heldUntil: 0 }, {});
  }

  deleteAll(accountId: string): Promise<void> {
    return this.table.deleteRange(partitions.replays(accountId));
  }

  private async anyDeleted(modelIds: readonly string[]): Promise<boolean> {
    return (await Promise.all(modelIds.map((id) => this.table.get(tombstoneKey(id))))).some(Boolean);
  }

  /** A query may simply run again. A mutation keeps its claim, so that it is not applied twice. */
  private async erase(key: Key, owner: string, isMutation: boolean): Promise<void> {
    await this.table.deleteRange(key.pk, { prefix: `${key.sk}#${owner}#` });
    const ours = { condition: '#owner = :owner', values: { owner, none: [] } };
    if (isMutation) await this.table.update(key, 'SET #modelIds = :none REMOVE #bytes', ours);
    else await this.table.delete(key, ours);
  }

  private rewrite(claim: Claim, extra: Attributes, also?: string): Promise<boolean> {
    const condition = also ? `#owner = :owner AND ${also}` : '#owner = :owner';
    return this.table.put({ ...claimItem(claim), ...extra }, { condition, values: { owner: claim.owner } });
  }

  private async response(claim: Claim, item: Item): Promise<StoredResponse> {
    if (!item.has('bytes')) {
      const message =
        'This request was answered before, and its response was erased with a model that has been deleted.';
      throw new GunimemError('NOT_FOUND', `${message} To make it again, use a new Idempotency-Key.`);
    }
    const { pk, sk: prefix } = partKey(claim, '');
    const parts = item.number('parts') > 0 ? await this.table.query(pk, { prefix }) : [];
    if (parts.length !== item.number('parts')) throw unavailable();
    const bytes = Buffer.concat([item, ...parts].map((part) => part.bytes('bytes')));
    return { status: item.number('status'), body: gunzipSync(bytes).toString() };
  }
}

function partKey({ accountId, id, owner }: Claim, index: string): Key {
  return { pk: partitions.replays(accountId), sk: `${id}#${owner}#${index}` };
}

function claimItem({ accountId, id, ...rest }: Claim): Key & Attributes {
  const key = { pk: partitions.replays(accountId), sk: id };
  return { ...key, format: ACCOUNT_FORMAT, ...rest, expiresAt: expiryAt(rest.keptUntil) };
}
