import { Damaged } from './faults.ts';
import type { Attributes, Key, Parts, Payload } from './item.ts';
import { newId, partitions } from './layout.ts';
import type { Table } from './table.ts';

const INLINE_BYTES = 32 * 1024;
/** Below the item limit even in base64, which is how some servers that stand in for DynamoDB count it. */
const PART_BYTES = 288 * 1024;
const PARALLEL_READS = 8;
const MANIFEST = 'PARTS#';

interface Manifest extends Parts {
  readonly writtenAt: number;
  /** The model's version then. Only a later log entry can name the parts. */
  readonly afterVersion: number;
  /** A log entry is known to name them. */
  readonly permanent: boolean;
}

/**
 * The payloads of one owner. Each part has a partition of its own, so that a large write throttles nothing. A manifest
 * in the owner's partition is written before the parts and deleted after them, so no crash leaves parts out of reach.
 */
export class Payloads {
  constructor(
    private readonly table: Table,
    private readonly owner: string,
    private readonly inlineBytes = INLINE_BYTES,
  ) {}

  async write(bytes: Uint8Array, terms: { afterVersion?: number; expiresAt?: number } = {}): Promise<Payload> {
    if (bytes.length <= this.inlineBytes) return bytes;
    const { afterVersion = -1, expiresAt } = terms;
    const parts = { id: newId(), count: Math.ceil(bytes.length / PART_BYTES) };
    const manifest = { count: parts.count, writtenAt: Date.now(), afterVersion, expiresAt };
    await this.table.put({ ...this.manifestKey(parts), ...manifest });
    const slicePart = (index: number): Uint8Array => bytes.subarray(index * PART_BYTES, (index + 1) * PART_BYTES);
    await this.table.putMany(partKeys(parts).map((key, index) => ({ ...key, data: slicePart(index), expiresAt })));
    return parts;
  }

  async read(payload: Payload): Promise<Uint8Array> {
    if (payload instanceof Uint8Array) return payload;
    const keys = partKeys(payload);
    const chunks: Uint8Array[] = [];
    for (let start = 0; start < keys.length; start += PARALLEL_READS) {
      const items = await Promise.all(keys.slice(start, start + PARALLEL_READS).map((key) => this.table.get(key)));
      for (const item of items) {
        if (!item) throw new Damaged(`A part of payload ${payload.id} is missing.`);
        chunks.push(item.bytes('data'));
      }
    }
    return Buffer.concat(chunks);
  }

  async discard(payload: Payload | undefined): Promise<void> {
    if (payload === undefined || payload instanceof Uint8Array) return;
    await this.table.deleteMany(partKeys(payload));
    await this.table.delete(this.manifestKey(payload));
  }

  async manifests(limit?: number): Promise<Manifest[]> {
    return (await this.table.query(this.owner, { prefix: MANIFEST, limit })).map((item) => ({
      id: item.sk.slice(MANIFEST.length),
      count: item.number('count'),
      writtenAt: item.number('writtenAt'),
      afterVersion: item.number('afterVersion'),
      permanent: item.has('permanent'),
    }));
  }

  async markPermanent(parts: Parts): Promise<void> {
    const expressions = { condition: 'attribute_exists(pk)', values: { yes: true } };
    await this.table.update(this.manifestKey(parts), 'SET #permanent = :yes', expressions);
  }

  async discardAll(): Promise<void> {
    for (const manifest of await this.manifests()) await this.discard(manifest);
  }

  private manifestKey({ id }: Parts): Key {
    return { pk: this.owner, sk: MANIFEST + id };
  }
}

function partKeys({ id, count }: Parts): Key[] {
  return Array.from({ length: count }, (_, index) => ({ pk: partitions.part(id, index), sk: 'PART' }));
}

export function payloadAttributes(name: string, payload: Payload | undefined): Attributes {
  if (payload === undefined || payload instanceof Uint8Array) return { [name]: payload };
  return { [`${name}Id`]: payload.id, [`${name}Parts`]: payload.count };
}

export function partsId(payload: Payload): string | undefined {
  return payload instanceof Uint8Array ? undefined : payload.id;
}
