import { ApiError, collect, type Taught } from '../../client/index.ts';
import { badInput, quote } from '../../functions/lib/core/index.ts';
import { isAboutInput, reworded, UsageError } from '../failure.ts';
import { fileInputs } from '../input.ts';
import { count, counted, table } from '../layout.ts';
import { type FileLesson, type LessonFileOptions, readLessonFile } from '../lesson-files.ts';
import { Destination, type DestinationOptions } from '../save.ts';
import type { ModelOptions, Session } from '../session.ts';
import { announce, describeModel } from './models.ts';

interface TeachOptions extends LessonFileOptions {
  readonly model?: string;
  readonly dryRun?: boolean;
  readonly skip: number;
}

interface MineOptions extends LessonFileOptions, DestinationOptions {
  readonly goals?: readonly string[];
}

const SHOWN_LENGTH = 30;

export async function teach(session: Session, files: string[], options: TeachOptions): Promise<void> {
  const { output, host } = session;
  const { model, dryRun, skip } = options;
  if (!model && !dryRun) throw new UsageError('Name the model with --model, or only check the files with --dry-run.');
  const read: FileLesson[] = [];
  for (const input of fileInputs(files, host)) read.push(...(await readLessonFile(input, options, host)));
  for (const { place, dropped } of read.filter(({ dropped }) => dropped > 0))
    output.note(`${place}: ${counted(dropped, 'mark')} left out, for a referent too far away or for crossing another.`);
  const lessons = read.filter(({ markup }) => markup !== '');
  if (lessons.length === 0) throw badInput('There is nothing marked to teach.');
  if (!model || dryRun)
    return output.result({ lessons: lessons.length }, () => [`${counted(lessons.length, 'lesson')}, all well formed.`]);

  const { client } = session;
  if (!(await client.model(model))) {
    await client.copyModel({ model: 'mandarin', name: model });
    output.note(`Created ${quote(model)} as a copy of "mandarin".`);
  }
  const tally = { lessons: 0, learned: 0, alreadyRight: 0 };
  const notTaken: { place: string; reason: string }[] = [];
  let done = skip;
  const state = (): string =>
    `${count(done)} of ${counted(lessons.length, 'lesson')} are done. Go on with --skip ${done}.`;
  const record = (place: string, { lesson }: Taught): void => {
    tally.lessons++;
    for (const { outcome, reason, span } of lesson?.marks ?? []) {
      if (outcome === 'NOT_TAKEN') notTaken.push({ place, reason: `${span.text || '∅'} at ${span.start}: ${reason}` });
      else tally[outcome === 'LEARNED' ? 'learned' : 'alreadyRight']++;
    }
  };
  await session.interruptible(state, async () => {
    for (const { place, markup, complete } of lessons.slice(skip)) {
      try {
        record(place, await client.teach({ model, markup, complete }));
      } catch (error) {
        if (!(error instanceof ApiError && isAboutInput(error)))
          throw reworded(error, (message) => `${message} ${state()}`);
        notTaken.push({ place, reason: error.message });
      }
      output.progress.show(`Teaching lesson ${count(++done)}`, done / lessons.length);
    }
  });
  const taught = await session.model({ model });
  await output.result({ model: taught, ...tally, notTaken }, () => [
    ...notTaken.map(({ place, reason }) => `${place}: not taken. ${reason}`),
    `${counted(tally.lessons, 'lesson')}: ${counted(tally.learned, 'mark')} learned, ${count(tally.alreadyRight)} already right.`,
    describeModel(taught),
  ]);
  if (tally.lessons < lessons.length - skip)
    throw badInput(`The model refused ${counted(lessons.length - skip - tally.lessons, 'lesson')}, and took the rest.`);
}

export async function list(session: Session, { model }: ModelOptions): Promise<void> {
  const lessons = await collect(session.client.lessons(model));
  const rows = lessons.map(({ id, text, marks }) => {
    const points = [...text.replace(/\s+/g, ' ')];
    const opening = points.slice(0, SHOWN_LENGTH).join('') + (points.length > SHOWN_LENGTH ? '…' : '');
    return [id, count(marks.length), opening];
  });
  await session.output.result(lessons, () => table(['id', 'marks', 'text'], rows));
}

export async function forget(session: Session, ids: string[], { model }: ModelOptions): Promise<void> {
  await announce(session, 'Rebuilt', await session.client.forgetLessons({ model, ids }, session.showing('Rebuilding')));
}

export async function rebase(session: Session, model: string): Promise<void> {
  const rebased = await session.client.rebaseModel({ model }, session.showing('Rebasing'));
  await session.output.result(rebased, () => [
    ...rebased.leftBehind.map(({ text, reason }) => `Left behind: ${quote(text)}. ${reason}`),
    `Rebased ${describeModel(rebased.model)}`,
  ]);
}

export async function mine(session: Session, files: string[], options: MineOptions): Promise<void> {
  const { client, host, output } = session;
  const destination = new Destination(session, options);
  let count = 0;
  async function* lines(): AsyncGenerator<string> {
    for (const input of fileInputs(files, host)) {
      for (const { place, markup } of await readLessonFile(input, options, host)) {
        if (markup === '') continue;
        const instances = await client.instancesOf({ markup, goals: options.goals }).catch((error) => {
          throw reworded(error, (message) => `${place}: ${message}`);
        });
        count += instances.length;
        for (const { goals, causes, text, group } of instances)
          yield `${JSON.stringify({ goals, causes, text, group })}\n`;
      }
    }
  }
  await destination.write(lines());
  output.note(`Mined ${counted(count, 'instance')}.`);
}
