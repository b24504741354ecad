import type { CreateKeyInput, Scope } from '../../client/generated/operations.ts';
import { collect, type IssuedKey } from '../../client/index.ts';
import { spelled, table } from '../layout.ts';
import type { Session } from '../session.ts';

interface KeyOptions {
  readonly account?: string;
}

export async function list({ client, output }: Session, { account }: KeyOptions): Promise<void> {
  const keys = await collect(client.keys(account));
  const rows = keys.map((key) => [key.id, key.name, listScopes(key.scopes), key.createdAt, key.rotatedAt ?? '']);
  await output.result(keys, () =>
    rows.length > 0 ? table(['id', 'name', 'scopes', 'created', 'rotated'], rows) : ['No keys.'],
  );
}

export async function create(session: Session, name: string, { scopes, account }: CreateKeyInput): Promise<void> {
  await showSecret(session, await session.client.createKey({ name, scopes, account }));
}

export async function rotate(session: Session, id: string, options: KeyOptions & { grace: number }): Promise<void> {
  const input = { id, graceSeconds: options.grace, account: options.account };
  await showSecret(session, await session.client.rotateKey(input));
}

export async function revoke({ client, output }: Session, id: string, { account }: KeyOptions): Promise<void> {
  await client.revokeKey({ id, account });
  await output.result({ revoked: id }, () => [`Revoked ${id}. It stops working within 30 seconds.`]);
}

/** The secret stands alone on standard output, for a script to capture. */
function showSecret({ output }: Session, key: IssuedKey): Promise<void> {
  output.note(`The key ${key.id} may: ${listScopes(key.scopes)}. Its secret is shown only this once.`);
  return output.result(key, () => [key.secret]);
}

function listScopes(scopes: readonly Scope[]): string {
  return scopes.map(spelled).join(',');
}
