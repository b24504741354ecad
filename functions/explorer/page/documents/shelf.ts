// The documents that this browser keeps, with their casts. Nothing here is sent to a server.
import { createStore, del, get, set, values } from 'idb-keyval';
import type { CastMember, DocumentFormat } from '../../../lib/mandarin/index.ts';

const VERSION = 1;

export interface OpenDocument {
  /** A hash of the content, so that a file opened again finds its cast. */
  readonly id: string;
  /** The file's name; null for a text that is short enough to live in the link. */
  readonly name: string | null;
  readonly content: string;
  readonly format: DocumentFormat;
  readonly title: string;
  readonly cast: readonly CastMember[];
  /** Its downloads start with a byte order mark: the file had one, or was not UTF-8. */
  readonly needsByteOrderMark: boolean;
}

interface KeptDocument extends OpenDocument {
  readonly version: number;
  /** Whose it is. Another key on the same browser does not see it. */
  readonly keyId: string;
  readonly keptAt: string;
}

const STORE = createStore('gunimem', 'documents');

export async function hashContent(content: string): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', new TextEncoder().encode(content)));
  return Array.from(digest.subarray(0, 12), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

export async function keepDocument(keyId: string, document: OpenDocument): Promise<void> {
  const kept: KeptDocument = { ...document, version: VERSION, keyId, keptAt: new Date().toISOString() };
  await set([keyId, document.id], kept, STORE);
}

/** A browser that refuses storage has kept nothing. */
export async function findDocument(keyId: string, id: string): Promise<KeptDocument | undefined> {
  const kept = await get<KeptDocument>([keyId, id], STORE).catch(() => undefined);
  return kept?.version === VERSION ? kept : undefined;
}

/** The latest first. */
export async function listDocuments(keyId: string): Promise<KeptDocument[]> {
  const all = await values<KeptDocument>(STORE).catch(() => []);
  return all
    .filter((kept) => kept.version === VERSION && kept.keyId === keyId)
    .sort((a, b) => b.keptAt.localeCompare(a.keptAt));
}

export function dropDocument(keyId: string, id: string): Promise<void> {
  return del([keyId, id], STORE);
}
