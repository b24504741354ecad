import { randomUUID } from 'node:crypto';
import { badInput, LIMITS, quote } from '../../functions/lib/core/index.ts';
import { fileInputs } from '../input.ts';
import type { Session } from '../session.ts';
import { announce } from './models.ts';

const UPLOAD = /* GraphQL */ `
  mutation Upload($input: UploadArchivePartInput!) { uploadArchivePart(input: $input) { userErrors { code message } } }`;

const RESTORE = /* GraphQL */ `
  mutation Restore($input: RestoreModelInput!) { restoreModel(input: $input) { userErrors { code message } } }`;

/** In base64, it still fits a request. */
const PART_BYTES = LIMITS.requestBytes / 2;

export async function restore(session: Session, name: string, file: string | undefined): Promise<void> {
  const { client, output, host } = session;
  const [input] = fileInputs(file === undefined ? [] : [file], host);
  const upload = randomUUID();
  let partCount = 0;
  // Asked first, so that a long upload is not wasted.
  if (await client.model(name)) throw badInput(`There is a model named ${quote(name)} already. Choose another name.`);
  await input.use(async () => {
    for await (const bytes of cutIntoParts(input.chunks())) {
      await client.mutate(UPLOAD, { upload, part: partCount++, data: bytes.toString('base64') });
      output.progress.show('Uploading', input.share);
    }
    if (partCount === 0) throw badInput('It is empty.');
  });
  await client.mutate(RESTORE, { name, upload, partCount });
  await announce(session, 'Restored', await session.model({ model: name }));
}

async function* cutIntoParts(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Buffer> {
  let held = Buffer.alloc(0);
  for await (const chunk of chunks) {
    held = Buffer.concat([held, chunk]);
    for (; held.length >= PART_BYTES; held = held.subarray(PART_BYTES)) yield held.subarray(0, PART_BYTES);
  }
  if (held.length > 0) yield held;
}
