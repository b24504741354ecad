import { badInput, checkLimit, GunimemError, quote } from '../../core/index.ts';
import {
  expiryAt,
  type Item,
  idFor,
  Payloads,
  partitions,
  payloadAttributes,
  sortable,
  type Table,
} from '../table/index.ts';
import { inMebibytes } from './limits.ts';

const UPLOAD_FORMAT = 1;
const KEPT_MS = 24 * 3_600_000;
const MOST_PARTS = 1_000;
const UPLOAD = 'UPLOAD#';

/** An account's archives on their way in, a part to a request. */
export class Uploads {
  private readonly pk: string;
  private readonly payloads: Payloads;

  constructor(
    private readonly table: Table,
    accountId: string,
  ) {
    this.pk = partitions.uploads(accountId);
    this.payloads = new Payloads(table, this.pk);
  }

  /** Replaces an earlier part of that number. `maxBytes` bounds all that the account has waiting. */
  async stage(uploadId: string, index: number, bytes: Uint8Array, maxBytes: number): Promise<void> {
    const details = { field: ['part'] };
    if (!Number.isInteger(index) || index < 0)
      throw badInput(`Parts are counted from 0, so ${index} is none.`, details);
    checkLimit('parts in an archive', index + 1, MOST_PARTS, details);
    const sk = uploadPrefix(uploadId) + sortable(index);
    const staged = await this.table.query(this.pk, { prefix: UPLOAD });
    const others = staged.filter((item) => item.sk !== sk && isCurrent(item));
    checkLimit('archive parts waiting to be restored', others.length + 1, MOST_PARTS);
    if (others.reduce((sum, item) => sum + item.number('size'), bytes.length) > maxBytes) {
      const message = `Too much is waiting to be restored. The limit is ${inMebibytes(maxBytes)}; parts expire in a day.`;
      throw new GunimemError('LIMIT_EXCEEDED', message, { field: ['data'] });
    }
    await this.remove(staged.filter((item) => item.sk === sk || !isCurrent(item)));
    const expiresAt = expiryAt(Date.now() + KEPT_MS);
    const data = payloadAttributes('data', await this.payloads.write(bytes, { expiresAt }));
    await this.table.put({ pk: this.pk, sk, format: UPLOAD_FORMAT, size: bytes.length, expiresAt, ...data });
  }

  async join(uploadId: string, partCount: number): Promise<Uint8Array> {
    const details = { field: ['partCount'] };
    if (!Number.isInteger(partCount) || partCount < 1) throw badInput('An archive has at least one part.', details);
    checkLimit('parts in an archive', partCount, MOST_PARTS, details);
    const prefix = uploadPrefix(uploadId);
    const items = (await this.table.query(this.pk, { prefix })).filter(isCurrent);
    for (let index = 0; index < partCount; index++) {
      if (items[index]?.sk === prefix + sortable(index)) continue;
      throw badInput(`Part ${index} of ${quote(uploadId)} has not been uploaded, or has expired.`, {
        field: ['upload'],
      });
    }
    const chunks: Uint8Array[] = [];
    for (const item of items.slice(0, partCount)) chunks.push(await this.payloads.read(item.payload('data')));
    return Buffer.concat(chunks);
  }

  async delete(uploadId: string): Promise<void> {
    await this.remove(await this.table.query(this.pk, { prefix: uploadPrefix(uploadId) }));
  }

  async deleteAll(): Promise<void> {
    await this.table.deleteRange(this.pk, { prefix: UPLOAD });
    await this.payloads.discardAll();
  }

  private async remove(items: readonly Item[]): Promise<void> {
    await this.table.deleteMany(items);
    for (const item of items) await this.payloads.discard(item.payload('data'));
  }
}

function uploadPrefix(uploadId: string): string {
  return `${UPLOAD}${idFor(uploadId)}#`;
}

function isCurrent(item: Item): boolean {
  return item.number('expiresAt') > expiryAt(Date.now());
}
