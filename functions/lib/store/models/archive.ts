import { badInput, GunimemError } from '../../core/index.ts';
import type { Memory } from '../../gunimem/index.ts';
import { inMebibytes, STORE_LIMITS } from './limits.ts';
import { packMemory, unpackMemory } from './packed-memory.ts';

const MAGIC = Buffer.from('GUNIMEM-ARCHIVE');
const ARCHIVE_FORMAT = 1;
/** In base64 it fits a request, so each part can be uploaded as it was downloaded. */
const PART_BYTES = 2 * 1024 * 1024;

/** A whole model in one file: a signature, a format number, and the memory, compressed and checksummed. */
export function writeArchive(memory: Memory): Uint8Array {
  return Buffer.concat([MAGIC, Uint8Array.of(ARCHIVE_FORMAT), packMemory(memory)]);
}

/** The bytes come from a caller. Unpacking stops at `maxBytes`, and the learner checks all that it reads. */
export function readArchive(bytes: Uint8Array, maxBytes = STORE_LIMITS.modelBytes): Memory {
  const details = { field: ['upload'] };
  if (bytes.length <= MAGIC.length || !MAGIC.equals(bytes.subarray(0, MAGIC.length))) {
    throw badInput('This is not a model archive. Check that its parts are whole and in order.', details);
  }
  const format = bytes[MAGIC.length];
  if (format !== ARCHIVE_FORMAT) {
    throw badInput(`The archive has format ${format}, and this release reads format ${ARCHIVE_FORMAT}.`, details);
  }
  try {
    return unpackMemory(bytes.subarray(MAGIC.length + 1), maxBytes).readMemory();
  } catch (cause) {
    if (cause instanceof RangeError && 'code' in cause && cause.code === 'ERR_BUFFER_TOO_LARGE') {
      const message = `The archive unpacks past the limit of ${inMebibytes(maxBytes)}.`;
      throw new GunimemError('LIMIT_EXCEEDED', message, details);
    }
    if (cause instanceof GunimemError) throw badInput(cause.message, { ...details, cause });
    throw badInput('The archive is damaged. Check that its parts are whole and in order.', { ...details, cause });
  }
}

/** Only the last, since a download asks for the parts of one archive in a row. */
let lastArchive: { memory: WeakRef<Memory>; version: number; bytes: Uint8Array } | undefined;

/** Every handler cuts the same archive from the same version, so the parts may come from different ones. */
export function archivePart(
  { memory, version }: { readonly memory: Memory; readonly version: number },
  index: number,
): { data: Uint8Array; partCount: number } {
  if (lastArchive?.version !== version || lastArchive.memory.deref() !== memory) {
    lastArchive = { memory: new WeakRef(memory), version, bytes: writeArchive(memory) };
  }
  const { bytes } = lastArchive;
  const partCount = Math.ceil(bytes.length / PART_BYTES);
  if (index < 0 || index >= partCount) {
    throw badInput(`The archive has no part ${index}. Its parts run from 0 to ${partCount - 1}.`, { field: ['part'] });
  }
  return { data: bytes.subarray(index * PART_BYTES, (index + 1) * PART_BYTES), partCount };
}
