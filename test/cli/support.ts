import { EventEmitter } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable, Writable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { afterAll, expect } from 'vitest';
import { run } from '../../cli/program.ts';

export const SAMPLE = fileURLToPath(new URL('../../examples/sample.csv', import.meta.url));

export interface RunOptions {
  stdin?: string | Uint8Array | AsyncIterable<Uint8Array>;
  env?: Record<string, string>;
  terminal?: boolean;
  /** Stands in for the process's signals, and hears of its exit. */
  signals?: EventEmitter;
}

function screen(isTTY: boolean) {
  const chunks: Buffer[] = [];
  const stream = new Writable({ write: (chunk, _, done) => done(void chunks.push(chunk)) });
  return Object.assign(stream, { isTTY, bytes: () => Buffer.concat(chunks) });
}

/** Runs a command line in this process. */
export async function gunimem(
  args: string[],
  { stdin = '', env = {}, terminal = false, signals = new EventEmitter() }: RunOptions = {},
) {
  const source = typeof stdin === 'string' || stdin instanceof Uint8Array ? [Buffer.from(stdin)] : stdin;
  const [stdout, stderr] = [screen(terminal), screen(terminal)];
  const input = Object.assign(Readable.from(source), { isTTY: terminal });
  const host = Object.assign(signals, {
    stdin: input,
    stdout,
    stderr,
    env,
    exit: (code) => signals.emit('exit', code),
  });
  const code = await run(args, host, () => Promise.reject(new Error('These tests serve no explorer.')));
  return { code, stdout: stdout.bytes().toString(), stderr: stderr.bytes().toString(), bytes: stdout.bytes() };
}

/** Each line of JSON that a run which must succeed printed. */
export function jsonLines({ code, stdout, stderr }: Awaited<ReturnType<typeof gunimem>>) {
  expect(code, stderr).toBe(0);
  return stdout
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

export function useFolder() {
  const path = mkdtempSync(join(tmpdir(), 'gunimem-cli-'));
  afterAll(() => rmSync(path, { recursive: true, force: true }));
  return {
    path,
    write(name: string, content: string | Uint8Array) {
      writeFileSync(join(path, name), content);
      return join(path, name);
    },
  };
}
