import { createHash, randomUUID } from 'node:crypto';
import { type FileHandle, mkdir, open, readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { readBlocks } from '../input.ts';

const FORMAT = 1;
/** Long enough for a monthly quota to be renewed. */
const KEPT_MS = 62 * 24 * 60 * 60 * 1000;

interface Entry {
  readonly request: string;
  readonly answer: unknown;
}

interface OpenLog {
  readonly path: string;
  readonly file: FileHandle;
  /** Tells this run's idempotency keys from any other's. */
  readonly run: string;
  /** What an earlier try was answered, until this one first asks something else. */
  lines?: AsyncIterator<string>;
  /** How many bytes of the file hold good. */
  length: number;
}

/**
 * The answers that a server gave to a run that is not yet finished, in order. The same command after a break reads them
 * back, so none is billed twice. A run is known by its first request, so a pipe resumes like a file.
 */
export class AnswerLog {
  /** How many answers came from an earlier try. */
  reused = 0;
  readonly #folder: string;
  readonly #answerer: string;
  #log: OpenLog | null | undefined;
  #count = 0;

  /** `answerer` names the server, the key and the version of the model. */
  constructor(folder: string, answerer: string) {
    this.#folder = folder;
    this.#answerer = answerer;
  }

  async once<Answer>(asked: object, send: (idempotencyKey?: string) => Promise<Answer>): Promise<Answer> {
    const request = createHash('sha256')
      .update(JSON.stringify([this.#answerer, asked]))
      .digest('hex');
    // With nowhere to write, the command still works, but cannot resume.
    if (this.#log === undefined) this.#log = await this.#open(request).catch(() => null);
    const log = this.#log;
    if (!log) return send();
    this.#count++;
    if (log.lines) {
      const { value: line = '' } = await log.lines.next();
      const entry = parse<Entry>(line);
      if (entry.request === request) {
        log.length += Buffer.byteLength(line) + 1;
        this.reused++;
        return entry.answer as Answer;
      }
      await log.lines.return?.();
      log.lines = undefined;
      await log.file.truncate(log.length);
    }
    const answer = await send(`${log.run}-${this.#count}-${request}`);
    await log.file.appendFile(`${JSON.stringify({ request, answer })}\n`);
    return answer;
  }

  /** Returns whether there are answers for another try to go on from. */
  async close(isFinished: boolean): Promise<boolean> {
    if (!this.#log) return false;
    await this.#log.lines?.return?.();
    await this.#log.file.close();
    if (isFinished) await rm(this.#log.path, { force: true });
    return !isFinished && this.#count > 1;
  }

  async #open(firstRequest: string): Promise<OpenLog> {
    await mkdir(this.#folder, { recursive: true, mode: 0o700 });
    for (const path of (await readdir(this.#folder)).map((name) => join(this.#folder, name)))
      if (Date.now() - (await stat(path)).mtimeMs > KEPT_MS) await rm(path, { force: true });
    const path = join(this.#folder, `${firstRequest}.jsonl`);
    const file = await open(path, 'a+', 0o600);
    const lines = readLines(file);
    const { value: header = '' } = await lines.next();
    const { format, run } = parse<{ format: number; run: string }>(header);
    if (format === FORMAT && run) return { path, file, run, lines, length: Buffer.byteLength(header) + 1 };
    const fresh = { format: FORMAT, run: randomUUID() };
    await file.truncate(0);
    await file.appendFile(`${JSON.stringify(fresh)}\n`);
    return { path, file, run: fresh.run, length: 0 };
  }
}

/** Only whole lines: a run that was killed may have left half of one. */
async function* readLines(file: FileHandle): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let held = '';
  for await (const block of readBlocks(file)) {
    const lines = (held + decoder.decode(block, { stream: true })).split('\n');
    held = lines.pop() ?? '';
    yield* lines;
  }
}

function parse<Fields>(line: string): Partial<Fields> {
  try {
    return Object(JSON.parse(line));
  } catch {
    return {};
  }
}
