import { createServer } from 'node:http';
import { afterAll, beforeAll, beforeEach } from 'vitest';
import { adapt } from '../../infra/local/http-adapter.ts';
import { type Listening, listen } from '../../infra/local/listen.ts';
import { startGateway } from '../client/gateway.ts';
import { ROOT_KEY, useDeployment } from '../support/api.ts';
import { gunimem, jsonLines, type RunOptions, useFolder } from './support.ts';

/** The real handlers in this process, behind a gateway that can fail, and the command pointed at them. */
export function useServer() {
  const folder = useFolder();
  const deployment = useDeployment();
  let gateway: Awaited<ReturnType<typeof startGateway>>;
  let server: Listening;
  folder.write('key', ROOT_KEY);
  beforeAll(async () => {
    server = await listen(createServer(adapt(deployment.api.handler)), 0);
    gateway = await startGateway(server.url);
  });
  beforeEach(() => {
    Object.assign(gateway, { seen: [], fault: () => undefined });
  });
  afterAll(() => gateway.stop().then(server.stop));

  const env = () => ({ GUNIMEM_URL: gateway.url, GUNIMEM_DATA_DIR: folder.path, XDG_STATE_HOME: folder.path });
  const command = (args: string[], options: RunOptions = {}) =>
    gunimem(args, { ...options, env: { ...env(), ...options.env } });
  return {
    folder,
    key: ROOT_KEY,
    get gateway() {
      return gateway;
    },
    gunimem: command,
    json: async (args: string[], options?: RunOptions) => jsonLines(await command([...args, '--json'], options))[0],
  };
}
