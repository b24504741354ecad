import { type ChildProcess, fork } from 'node:child_process';
import { createRequire } from 'node:module';
import { extname } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { type BirpcReturn, createBirpc } from 'birpc';
import type { JobMessage } from '../../functions/lib/store/index.ts';

const MAX_INSTANCES = 4;
const IDLE_MS = 5 * 60_000;

export interface InstanceSettings {
  readonly role: 'graphql' | 'worker';
  readonly endpoint: string;
  readonly tableName: string;
  readonly corsOrigins: readonly string[];
}

export interface InstanceApi<Handler> {
  readonly invoke: Handler;
  ready(): void;
  forgetAccount(accountId: string): void;
}

export interface ServerApi {
  enqueue(message: JobMessage): Promise<void>;
  accountChanged(accountId: string): void;
}

interface Instance<Event, Result> {
  readonly child: ChildProcess;
  readonly rpc: BirpcReturn<InstanceApi<(event: Event) => Promise<Result>>, ServerApi>;
  readonly idleTimer: NodeJS.Timeout;
  /** Undefined for a spare. */
  accountId?: string;
  calls: number;
}

/**
 * Runs one Lambda handler in child processes. Each account gets its own while there are enough, so that its work
 * holds up no other's and its models stay cached.
 */
export class InstancePool<Event, Result> {
  /** Least recently used first. */
  private readonly instances = new Set<Instance<Event, Result>>();

  constructor(
    private readonly settings: InstanceSettings,
    private readonly server: ServerApi,
  ) {}

  /** Has an instance ready for the next account, so that it does not wait for a process to start. */
  async warm(): Promise<void> {
    const hasSpare = [...this.instances].some(({ accountId }) => accountId === undefined);
    if (!hasSpare && this.instances.size < MAX_INSTANCES) await this.start().rpc.ready();
  }

  /** Rejects if the process dies, as when it runs out of memory. */
  async invoke(accountId: string, event: Event): Promise<Result> {
    const instance = this.choose(accountId);
    if (instance.calls++ === 0) instance.accountId = accountId;
    this.instances.delete(instance);
    this.instances.add(instance);
    try {
      return await instance.rpc.invoke(event);
    } finally {
      instance.calls--;
      instance.idleTimer.refresh();
    }
  }

  forgetAccount(accountId: string): void {
    for (const { rpc } of this.instances) void rpc.forgetAccount.asEvent(accountId);
  }

  stop(): void {
    for (const instance of this.instances) this.end(instance);
  }

  private choose(accountId: string): Instance<Event, Result> {
    const all = [...this.instances];
    const own = all.find((one) => one.accountId === accountId) ?? all.find((one) => one.accountId === undefined);
    if (own) return own;
    return all.length < MAX_INSTANCES ? this.start() : all.sort((a, b) => a.calls - b.calls)[0];
  }

  private start(): Instance<Event, Result> {
    const child = forkInstance(this.settings);
    const instance: Instance<Event, Result> = {
      child,
      rpc: createBirpc(this.server, {
        post: (data) => child.send(data),
        on: (listener) => child.on('message', listener),
        timeout: -1,
      }),
      idleTimer: setTimeout(() => {
        const isLastForRequests = this.settings.role === 'graphql' && this.instances.size === 1;
        if (instance.calls === 0 && !isLastForRequests) this.end(instance);
      }, IDLE_MS).unref(),
      calls: 0,
    };
    for (const event of ['exit', 'error']) child.on(event, () => this.end(instance));
    this.instances.add(instance);
    return instance;
  }

  private end(instance: Instance<Event, Result>): void {
    if (!this.instances.delete(instance)) return;
    instance.rpc.$close(new Error(`The ${this.settings.role} process ended.`));
    instance.child.kill('SIGKILL');
  }
}

/** The package has `instance.js` beside this code, and a clone runs the sources. */
function forkInstance(settings: InstanceSettings): ChildProcess {
  const extension = extname(import.meta.url);
  const execArgv = process.execArgv.filter((flag) => flag.startsWith('--max-'));
  // Unlike the arguments, the environment is hidden from other users, and the endpoint is a secret.
  const env: NodeJS.ProcessEnv = { ...process.env, GUNIMEM_INSTANCE: JSON.stringify(settings) };
  if (extension === '.ts') {
    execArgv.push('--import', pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href);
    env.TSX_TSCONFIG_PATH = fileURLToPath(new URL('../../tsconfig.json', import.meta.url));
  }
  const entry = fileURLToPath(new URL(`instance${extension}`, import.meta.url));
  return fork(entry, { execArgv, env, serialization: 'advanced', stdio: ['ignore', 'inherit', 'inherit', 'ipc'] });
}
