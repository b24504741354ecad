import { createHash } from 'node:crypto';
import { nodes } from '../../client/index.ts';
import type { Feature, Instance } from '../../functions/lib/gunimem/index.ts';
import type { ChangesQuery } from '../generated/operations.ts';
import type { Session } from '../session.ts';

const CHANGES = /* GraphQL */ `
  query Changes($name: String!, $after: String) {
    model(name: $name) {
      changes(first: 500, after: $after) { nodes { version kind count } pageInfo { hasNextPage endCursor } }
    }
  }`;

/**
 * The version after `since` that learned exactly this batch, if one did. The server forgets an idempotency key in a day,
 * but never a version.
 */
export async function versionThatLearned(
  session: Session,
  name: string,
  batch: readonly string[],
  since: number,
): Promise<number | undefined> {
  const changes = nodes(async (after) => (await session.readModel<ChangesQuery>(CHANGES, { name, after })).changes);
  for await (const { version, kind, count } of changes) {
    if (version <= since || kind !== 'LEARN' || count !== batch.length) continue;
    let newest: string[] = [];
    for await (const piece of session.client.export('instances', { name, version, format: 'JSONL' })) {
      newest = [...newest, ...piece.split('\n').filter(Boolean)].slice(-count);
      session.output.progress.show('Looking for the batch that was under way');
    }
    if (hashInstances(newest) === hashInstances(batch)) return version;
  }
  return undefined;
}

/** The same for the same instances, whatever the order of their features. */
function hashInstances(lines: readonly string[]): string {
  const sorted = (features: readonly Feature[]): string[] =>
    features.map(({ name, value }) => JSON.stringify([name, value])).sort();
  const hash = createHash('sha256');
  for (const line of lines) {
    const { goals, causes, text, group }: Instance = JSON.parse(line);
    hash.update(JSON.stringify([sorted(goals), sorted(causes), text || '', group || '']));
  }
  return hash.digest('hex');
}
