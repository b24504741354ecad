import type { HttpHandler } from '../../infra/local/http-adapter.ts';
import { serve } from '../../infra/local/server.ts';
import { readLocalSettings } from '../../infra/local/settings.ts';
import type { Session } from '../session.ts';

/** A clone builds the explorer on demand, and the package has it built. */
export type LoadExplorer = () => Promise<HttpHandler>;

export function serveWith(loadExplorer: LoadExplorer) {
  return async ({ host: { env }, options }: Session, { port }: { readonly port?: number }): Promise<void> => {
    const settings = readLocalSettings({
      ...env,
      PORT: port?.toString() ?? env.PORT,
      GUNIMEM_DATA_DIR: options.dataDir ?? env.GUNIMEM_DATA_DIR,
      GUNIMEM_KEY: options.key ?? env.GUNIMEM_KEY,
    });
    await serve(settings, await loadExplorer());
  };
}
