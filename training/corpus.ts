import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { parseMarkup } from '../functions/lib/mandarin/teaching/markup.ts';
import type { LabelledDocument } from './labels.ts';
import { type Mark, readMarks, splitDocuments, splitMarks } from './markup.ts';
import { readJsonLines, sharedText } from './shared-text.ts';

/** G-UNIMEM learns from documents that the encoder has not seen, or it would trust the encoder too much. */
export type Split = 'encoder' | 'rules' | 'held-out';

const PERCENT = { heldOut: 10, rules: 8, rulesOfPassages: 35 };

export function assignSplit({ id, complete }: Pick<LabelledDocument, 'id' | 'complete'>): Split {
  const percentile = createHash('sha256').update(id).digest().readUInt32BE() % 100;
  if (percentile < PERCENT.heldOut) return 'held-out';
  return percentile < PERCENT.heldOut + (complete ? PERCENT.rules : PERCENT.rulesOfPassages) ? 'rules' : 'encoder';
}

/** Every labelled document. Those that label shared text are left out where that text is absent. */
export function loadCorpus(split?: Split): LabelledDocument[] {
  const documents = [
    ...filesIn('written').flatMap(readWritten),
    ...filesIn('offsets').flatMap(readOffsets),
    ...filesIn('passages').flatMap(readPassages),
  ];
  return documents.filter((document) => !split || assignSplit(document) === split);
}

function filesIn(folder: string): URL[] {
  const url = new URL(`corpus/${folder}/`, import.meta.url);
  return readdirSync(url)
    .sort()
    .map((name) => new URL(name, url));
}

function readWritten(file: URL): LabelledDocument[] {
  return splitDocuments(readFileSync(file, 'utf8')).map(({ id, genre, marked }) => {
    const { text, marks } = splitMarks(marked);
    return readMarks(id, genre, text, marks);
  });
}

function readOffsets(file: URL): LabelledDocument[] {
  return readJsonLines<{ id: string; genre: string; length: number; marks: Mark[] }>(file).flatMap(
    ({ id, genre, length, marks }) => {
      const text = sharedText(id);
      return text ? readMarks(id, genre, [...text].slice(0, length).join(''), marks) : [];
    },
  );
}

const OUTSIDE_TEXT: Readonly<Record<string, string>> = { speaker: '我', addressee: '你', generic: '人' };
const PERSONAL = /^[我你他她它]们?$/u;
const PARTICIPANT = /^(?:[我你咱]们?|您)$/u;

/** Short passages in the markup of `teach`, which gives a zero neither function nor pronoun. */
function readPassages(file: URL): LabelledDocument[] {
  const name = file.pathname.replace(/^.*\/|\.txt$/gu, '');
  const lines = readFileSync(file, 'utf8')
    .split('\n')
    .filter((line) => line.trim() && !line.startsWith('//'));
  return lines.map((line, index) => {
    const { text, marks } = parseMarkup(line);
    const points = [...text];
    const written = marks
      .filter(({ start, end }) => start < end)
      .map((mark) => ({ ...mark, words: points.slice(mark.start, mark.end).join('') }));
    const participants = new Set(written.filter(({ words }) => PARTICIPANT.test(words)).map(({ label }) => label));
    const entities = (label: string): number[] => (label in OUTSIDE_TEXT || participants.has(label) ? [] : [+label]);
    const zeros = marks
      .filter(({ start, end }) => start === end)
      .map(({ start, label }) => ({
        at: start,
        function: /^[了吗吧呢啊]?(?:\p{P}|$)/u.test(points.slice(start, start + 2).join(''))
          ? ('OBJECT' as const)
          : ('SUBJECT' as const),
        pronoun:
          OUTSIDE_TEXT[label] ?? written.find((mark) => mark.label === label && PERSONAL.test(mark.words))?.words,
        entities: entities(label),
      }));
    const mentions = written
      .filter(({ label }) => !participants.has(label))
      .map(({ start, end, label }) => ({ start, end, entities: entities(label) }));
    return { id: `${name}/${index + 1}`, genre: 'passage', text, mentions, zeros, quotations: [], complete: false };
  });
}
