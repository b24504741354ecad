import { PassThrough } from 'node:stream';
import type { CastMember, DocumentFormat } from '../../functions/lib/mandarin/index.ts';
import { formatByExtension } from '../../functions/lib/mandarin/sources/index.ts';
import { UsageError } from '../failure.ts';
import { type Input, textInputs } from '../input.ts';
import { counted } from '../layout.ts';
import { faint, type Line, Output, OutputClosed, type Styled } from '../output.ts';
import { Destination, type DestinationOptions } from '../save.ts';
import type { Session } from '../session.ts';
import { readCast } from './cast-file.ts';
import type { Engine, EngineOptions } from './engine.ts';
import { type Passage, type PassageUnit, readPassages } from './passages.ts';
import { detectFormat, readText, readWhole, type TextFormat, type TextMarks } from './source.ts';

export interface CorpusOptions extends EngineOptions, DestinationOptions {
  readonly text?: string;
  readonly format?: TextFormat;
  readonly passage?: PassageUnit;
  readonly encoding?: string;
  readonly cast?: string;
}

/** What the inputs of one command share. */
interface Run {
  readonly session: Session;
  readonly options: CorpusOptions;
  readonly engine: Engine;
  readonly cast: readonly CastMember[] | undefined;
  /** Standard output, or the file that `--output` names. */
  readonly results: Output;
}

/** One input of a text command: how it is read, and how the results for its passages are printed. */
export class Corpus {
  readonly input: Input;
  readonly run: Run;
  readonly #marks: TextMarks = { hasByteOrderMark: false, isUtf8: true };
  #printed = 0;
  #decoded = 0;

  private constructor(input: Input, run: Run) {
    this.input = input;
    this.run = run;
  }

  static async each(
    session: Session,
    args: readonly string[],
    options: CorpusOptions,
    work: (corpus: Corpus) => Promise<void>,
  ): Promise<void> {
    const inputs = textInputs(args, options.text, session.host);
    const destination = new Destination(session, options);
    const cast = await readCast(options.cast, session.host);
    const engine = await openEngine(session, options, !inputs[0].isTyped);
    let isFinished = false;
    try {
      await withResults(session, destination, async (results) => {
        const run = { session, options, engine, cast, results };
        for (const input of inputs) await input.use(() => work(new Corpus(input, run)));
      });
      isFinished = true;
    } catch (error) {
      isFinished = error instanceof OutputClosed;
      throw error;
    } finally {
      session.output.progress.clear();
      await engine.close?.(isFinished);
    }
  }

  /** What `--format` or the file's extension says it is. */
  get #namedFormat(): TextFormat | undefined {
    const path = this.input.path ?? '';
    const named = this.run.options.format ?? (/\.conllu?$/i.test(path) ? 'CONLLU' : formatByExtension(path));
    // Trees are often saved as .txt.
    return named === 'PLAIN' && !this.run.options.format ? undefined : named;
  }

  /** Its text, and the format that it is named as, or else that it begins like. */
  async open(): Promise<{ format: TextFormat; pieces: AsyncIterable<string> }> {
    return this.#namedFormat ? { format: this.#namedFormat, pieces: this.text() } : detectFormat(this.text());
  }

  async *text(): AsyncGenerator<string> {
    let isBlank = true;
    for await (const piece of readText(this.input, this.run.options.encoding, this.#marks)) {
      isBlank &&= piece.trim() === '';
      for (const _ of piece) this.#decoded++;
      yield piece;
    }
    if (isBlank) this.run.session.output.warn(`${this.input.name} is empty.`);
  }

  /** Plain text in passages of `--passage`, or else of `unit`. A file in any other format is one passage. */
  async *passages(
    { format = 'PLAIN', unit = 'PARAGRAPH', maxLength = this.run.engine.maxLength }: PassageOptions = {},
    pieces: AsyncIterable<string> = this.text(),
  ): AsyncGenerator<Passage> {
    const { passage } = this.run.options;
    if (format === 'PLAIN') yield* readPassages(pieces, passage ?? (this.input.isTyped ? 'FILE' : unit), maxLength);
    else if (passage && passage !== 'FILE') throw new UsageError('--passage is for plain text. Add --format plain.');
    else yield* this.whole(pieces);
  }

  async *whole(pieces: AsyncIterable<string>): AsyncGenerator<Passage> {
    yield { text: await readWhole(pieces), after: '', line: 1, offset: 0 };
  }

  /** Prints the input again, as `rewritten` gives it, with the byte-order mark that it had. */
  async rewrite(rewritten: AsyncIterable<string>): Promise<void> {
    const { results } = this.run;
    let last: string | undefined;
    for await (const text of rewritten) {
      // A page that declares another charset would be misread as UTF-8 without the mark.
      const needsMark = this.#marks.hasByteOrderMark || (this.#namedFormat === 'HTML' && !this.#marks.isUtf8);
      await results.content(last === undefined && needsMark && !results.isTerminal ? `\ufeff${text}` : text);
      this.#printed++;
      last = text || last || '';
    }
    if ((this.input.isTyped || results.isTerminal) && last && !last.endsWith('\n')) await results.content('\n');
  }

  async print(
    { line, offset }: { line: number; offset?: number },
    result: object,
    describe: () => Line[],
  ): Promise<void> {
    const { path } = this.input;
    const gap: Line[] = this.#printed++ > 0 ? [''] : [];
    const heading: Line[] = path === null ? [] : [[faint(`${path}:${line}`)]];
    await this.run.results.result({ file: path, line, offset, ...result }, () => [...gap, ...heading, ...describe()]);
  }

  /** `done` counts the code points that are answered, since the file is read far ahead of that. */
  showProgress(done: number): void {
    // On a terminal, the results themselves show it.
    if (this.run.results.isTerminal && this.#printed > 0) return;
    const { share } = this.input;
    const answered = share === undefined ? undefined : (share * done) / Math.max(1, this.#decoded);
    this.run.session.output.progress.show(`${counted(done, 'character')} done`, answered);
  }
}

interface PassageOptions {
  readonly format?: DocumentFormat;
  readonly unit?: PassageUnit;
  readonly maxLength?: number;
}

async function withResults(
  { host, options, output }: Session,
  destination: Destination,
  write: (results: Output) => Promise<void>,
): Promise<void> {
  if (destination.file === undefined) return write(output);
  const stdout = new PassThrough();
  // The work starts once the file is open, so that a wrong path costs nothing.
  async function* written(): AsyncGenerator<Uint8Array> {
    write(new Output({ stdout, stderr: host.stderr, env: host.env }, options)).then(
      () => stdout.end(),
      (error) => stdout.destroy(error),
    );
    yield* stdout;
  }
  await destination.write(written(), { showsProgress: false });
}

/** The lines of a text, with `marks` put in at their UTF-16 offsets. */
export function markedLines(text: string, marks: readonly { at: number; mark: Styled }[]): Line[] {
  let line: (string | Styled)[] = [];
  const lines = [line];
  let position = 0;
  for (const { at, mark } of [...marks.toSorted((a, b) => a.at - b.at), { at: text.length, mark: '' }]) {
    const [first, ...rest] = text
      .slice(position, at)
      .replaceAll('\t', ' ')
      .split(/\r\n?|\n/);
    line.push(first);
    for (const part of rest) {
      line = [part];
      lines.push(line);
    }
    line.push(mark);
    position = at;
  }
  return lines;
}

/** `resumes`: the input may take many requests, so their answers are kept until the last. */
async function openEngine(session: Session, options: EngineOptions, resumes: boolean): Promise<Engine> {
  const { model, modelVersion } = options;
  if (model !== undefined)
    return (await import('./remote-engine.ts')).createRemoteEngine(session, { ...options, model }, resumes);
  if (modelVersion !== undefined) throw new UsageError('--model-version needs --model.');
  return (await import('./local-engine.ts')).createLocalEngine(options);
}
