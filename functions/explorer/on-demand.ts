import { createHash, randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createExplorerHandler, type ExplorerHandler } from './handler.ts';
import { fileAt, type Part } from './site.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const CACHE = join(ROOT, 'node_modules', '.cache', 'gunimem-explorer');

/** All that a part is built from. */
const SOURCES: Record<Part, readonly string[]> = {
  page: ['client', 'functions/explorer/page', 'functions/lib'],
  graphiql: ['functions/explorer/graphiql'],
};
const COMMON_SOURCES = ['package-lock.json', 'functions/explorer/build.ts', 'functions/explorer/stored-key.ts'];

/** The explorer of a checkout. Each part is built when it is first asked for, and kept until its sources change. */
export function createOnDemandExplorer(cache: string = CACHE): ExplorerHandler {
  const folders = new Map<Part, Promise<string>>();
  return async (event) => {
    const part = fileAt(event.rawPath)?.part;
    if (!part) return createExplorerHandler({ folder: cache })(event);
    const folder = folders.get(part) ?? ensureBuilt(part, cache);
    folders.set(part, folder);
    try {
      return await createExplorerHandler({ folder: await folder })(event);
    } catch (error) {
      folders.delete(part);
      return {
        statusCode: 500,
        headers: { 'content-type': 'text/plain; charset=utf-8' },
        body: `The explorer could not be built. Mend this and reload.\n\n${error}\n`,
      };
    }
  };
}

/** Builds aside and then renames, so that servers starting together never see half a build. */
async function ensureBuilt(part: Part, cache: string): Promise<string> {
  const folder = join(cache, hashSources([...COMMON_SOURCES, ...SOURCES[part]]));
  if (existsSync(folder)) return folder;
  const draft = join(cache, `draft-${randomUUID()}`);
  try {
    const { buildPart } = await import('./build.ts');
    await buildPart(part, join(draft, part));
    await rename(draft, folder);
  } catch (error) {
    if (!existsSync(folder)) throw error;
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
  return folder;
}

function hashSources(sources: readonly string[]): string {
  const hash = createHash('sha256');
  for (const file of sources.flatMap(filesUnder)) hash.update(`${file}\0`).update(readFileSync(join(ROOT, file)));
  return hash.digest('hex').slice(0, 16);
}

/** Without the model's assets, which are large and no part of a page. */
function filesUnder(path: string): string[] {
  if (!statSync(join(ROOT, path)).isDirectory()) return [path];
  const names = readdirSync(join(ROOT, path)).filter((name) => name !== 'assets');
  return names.sort().flatMap((name) => filesUnder(`${path}/${name}`));
}
