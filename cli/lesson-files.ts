// Files of marked text, as the lessons that the API takes.

import { extname } from 'node:path';
import { text as readAll } from 'node:stream/consumers';
import { badInput } from '../functions/lib/core/index.ts';
import { readBrat, readCorefud } from '../functions/lib/mandarin/sources/index.ts';
import {
  MAX_MARKS,
  type Mark,
  type Passage,
  parseMarkup,
  writeMarkup,
} from '../functions/lib/mandarin/teaching/markup.ts';
import { atLine, UsageError } from './failure.ts';
import { Input } from './input.ts';
import type { Host } from './session.ts';
import { readText } from './text/source.ts';

export interface LessonFileOptions {
  readonly format?: 'MARKUP' | 'COREFUD' | 'BRAT';
  readonly encoding?: string;
  readonly paragraphs?: boolean;
  readonly partial?: boolean;
}

export interface FileLesson {
  /** The file, and the line or document in it. */
  readonly place: string;
  readonly markup: string;
  readonly complete: boolean;
  /** How many marks were left out: zeros whose referent is in another lesson, and phrases that cross others. */
  readonly dropped: number;
}

/** A document is cut into lessons of about this many code points, each of which is taught well within a request's time. */
const LESSON_LENGTH = 2_000;
const CONLLU_ROW = /^\d+\t.*\t.*\t/m;

export function readLessonFile(input: Input, options: LessonFileOptions, host: Host): Promise<FileLesson[]> {
  const read = (file: Input): Promise<string> => readAll(readText(file, options.encoding));
  return input.use(async () => {
    const content = await read(input);
    const isBrat = extname(input.path ?? '').toLowerCase() === '.ann';
    const format = options.format ?? (isBrat ? 'BRAT' : CONLLU_ROW.test(content) ? 'COREFUD' : 'MARKUP');
    if (format === 'MARKUP') return readMarkup(input.name, content, options);
    if (format === 'BRAT' && !isBrat)
      throw new UsageError('Name the .ann file of a brat pair. Its .txt file lies beside it.');
    const passages =
      format === 'BRAT'
        ? [readBrat(await read(Input.named(`${input.name.slice(0, -4)}.txt`, host)), content)]
        : readCorefud(content);
    // Many corpora mark no zeros at all, which does not say that there are none.
    const complete = !options.partial && passages.some(({ marks }) => marks.some(({ start, end }) => start === end));
    return passages.flatMap((passage, index) =>
      cutPassage(passage, complete, passages.length > 1 ? `${input.name}: Document ${index + 1}` : input.name),
    );
  });
}

async function readMarkup(name: string, content: string, options: LessonFileOptions): Promise<FileLesson[]> {
  const { paragraphs, partial } = options;
  const lessons: FileLesson[] = [];
  let line = 1;
  for (const block of content.replace(/\r\n?/g, '\n').split(paragraphs ? /(?<=\n)(?=[^\S\n]*\n)/ : /(?<=\n)/)) {
    const blank = /^\s*\n/.exec(block)?.[0] ?? '';
    const first = line + blank.split('\n').length - 1;
    const markup = block.slice(blank.length).trimEnd();
    line += block.split('\n').length - 1;
    if (markup === '' || (!paragraphs && markup.startsWith('#'))) continue;
    const passage = await atLine(first, () => {
      const parsed = parseMarkup(markup);
      if (parsed.marks.length === 0) throw badInput('It marks nothing. Mark an anaphor as in [老张#1]来了，[#1]坐下。');
      return parsed;
    });
    lessons.push(...cutPassage(passage, !partial, `${name}: Line ${first}`));
  }
  return lessons;
}

/** Cuts at the ends of sentences. */
function cutPassage({ text, marks }: Passage, complete: boolean, place: string): FileLesson[] {
  const points = [...text];
  const lessons: FileLesson[] = [];
  for (let [start, first] = [0, 0]; first < marks.length; ) {
    const most = Math.min(start + LESSON_LENGTH, (marks[first + MAX_MARKS]?.end ?? Infinity) - 1);
    const stop = points
      .slice(start, most)
      .findLastIndex((point, at) => /[。！？\n]/u.test(point) && points[start + at + 1] !== '”');
    const end = most >= points.length ? points.length : stop >= 0 ? start + stop + 1 : Math.max(most, start + 1);
    const count = marks.slice(first).findIndex((mark) => end < points.length && (mark.end > end || mark.start >= end));
    const own = marks.slice(first, count < 0 ? undefined : first + count);
    const kept = keepWritable(own.filter((mark) => mark.start >= start).slice(0, MAX_MARKS));
    const moved = kept.map((mark) => ({ ...mark, start: mark.start - start, end: mark.end - start }));
    const markup = writeMarkup({ text: points.slice(start, end).join(''), marks: moved });
    const dropped = own.length - kept.length;
    if (own.length > 0)
      lessons.push({ place, markup: kept.length > 0 ? markup : '', complete: complete && dropped === 0, dropped });
    [start, first] = [end, first + own.length];
  }
  return lessons;
}

function keepWritable(marks: readonly Mark[]): Mark[] {
  const phrases: Mark[] = [];
  for (const mark of marks) {
    const crosses = phrases.some(({ start, end }) => start < mark.start && mark.start < end && end < mark.end);
    if (mark.start < mark.end && /^\d/.test(mark.label) && !crosses) phrases.push(mark);
  }
  const named = new Set(phrases.map(({ label }) => label));
  const refers = ({ label }: Mark): boolean =>
    !/^\d/.test(label) || named.has(label) || label.split('+').every((each) => named.has(each));
  return marks.filter((mark) => (mark.start === mark.end ? refers(mark) : phrases.includes(mark)));
}
