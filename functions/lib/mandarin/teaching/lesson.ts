// A lesson is checked by reading its text twice: as the model stands, and with the lesson's marks.
import { badInput, checkLimit, LIMITS } from '../../core/index.ts';
import type { Lesson, Memory } from '../../gunimem/index.ts';
import { BUILT_IN_VERSION } from '../assets.ts';
import { choose, exerciseInstances, type FormExercise } from '../choosing/index.ts';
import {
  type Doc,
  inContent,
  inText,
  type LessonMark,
  moveMark,
  normalize,
  type Source,
  type Span,
  textAt,
  toSpan,
} from '../doc/index.ts';
import type { Encoder } from '../encoder/index.ts';
import { type CheckedMark, digestText, type MarkedText, writeNotes } from '../lessons/index.ts';
import { createLinker, isDenied, locateMark, type Reading, readAll } from '../linking/index.ts';
import { argumentFunction, isSameSite, markedPhrase, verbAt, zeroAt } from '../mentions/index.ts';
import { type ReadOptions, readDoc, textSource } from '../pipeline.ts';
import { agreesWith, explainRefusal, listZeros } from './checking.ts';
import { deriveForms, deriveLinks, findExercise } from './deriving.ts';
import { quoteSites, type SitedInstance } from './instances.ts';
import { type LessonInput, readLesson } from './marks.ts';

/** Each form is checked by choosing it, which goes through the whole text. In code points. */
const MAX_FORM_READING = 100_000;

export interface CheckedLesson extends Lesson {
  readonly marks: readonly CheckedMark[];
}

/** Checks a lesson against a memory, which is not changed: `memory.teach` takes the result. */
export async function prepareLesson(encoder: Encoder, input: LessonInput, memory: Memory): Promise<CheckedLesson> {
  const marked = readLesson(input);
  const nothing = 'The lesson teaches nothing. Mark an anaphor and what it refers to.';
  if (marked.marks.length === 0) throw badInput(nothing);
  const lesson = await checkLesson(encoder, marked, memory, 'markup' in input);
  if (lesson.marks.some(({ outcome }) => outcome !== 'NOT_TAKEN')) return lesson;
  throw badInput(`No mark of the lesson can be taken. ${lesson.marks[0].reason}`);
}

/** `teachesForms`: each link also says how its anaphor is written. */
export async function checkLesson(
  network: Encoder,
  { text, marks: sent, complete }: MarkedText,
  memory: Memory,
  teachesForms: boolean,
): Promise<CheckedLesson> {
  const encoder = rememberWindows(network);
  const source = textSource(text);
  const linker = createLinker({ memory });
  const before = readAll(await readDoc(encoder, source, { memory }), linker);
  const settled = sent.map((mark) => settleMark(before.doc, mark));
  const marks = settled.filter((mark) => mark !== undefined);
  marks.push(...denyUnmarked(before, marks, complete));

  const tried = { text, complete, marks: marks.map((mark) => toContent(source, mark)) };
  const after = readAll(await readDoc(encoder, source, { memory, tried }), linker);
  const forms = marks.filter(({ kind }) => kind === 'FORM');
  checkLimit('forms in a lesson of this length', forms.length, Math.floor(MAX_FORM_READING / source.content.length));
  const askable = forms.filter(
    ({ span, antecedents }) => verbAt(after.doc, span) && markedPhrase(after.doc, antecedents[0]),
  );
  const chosen = await findChosen(encoder, after.doc, askable, { memory });
  const chosenNow = await findChosen(encoder, after.doc, askable, { memory, tried });
  const holds = (mark: LessonMark): boolean =>
    chosenNow.has(mark) || (mark.kind !== 'FORM' && agreesWith(after, mark, marks));
  const held = (mark: LessonMark): boolean =>
    chosen.has(mark) || (mark.kind !== 'FORM' && agreesWith(before, mark, marks));
  const taken = marks.filter(holds);

  const report = (mark: LessonMark): CheckedMark => {
    if (!taken.includes(mark))
      return { ...toContent(source, mark), outcome: 'NOT_TAKEN', reason: explainRefusal(after.doc, mark) };
    const [site] = (teachesForms && findExercise(after.doc, mark)) || [];
    const written = site?.verb && {
      form: site.form,
      predicate: toSpan(site.verb),
      function: argumentFunction(site) ?? undefined,
    };
    return { ...toContent(source, { ...mark, ...written }), outcome: held(mark) ? 'ALREADY_RIGHT' : 'LEARNED' };
  };
  const checked = [
    ...settled.map(
      (mark, index): CheckedMark =>
        mark
          ? report(mark)
          : { ...sent[index], outcome: 'NOT_TAKEN', reason: 'It covers no word, or is in no Chinese clause.' },
    ),
    ...marks.filter((mark) => !settled.includes(mark)).map(report),
  ];

  const denials = taken.filter(({ kind }) => kind === 'NO_ZERO');
  const denied = listZeros(before)
    .filter((gap) => denials.some((mark) => isDenied(before.doc, gap, mark)))
    .flatMap((gap) => locateMark(after.doc, { span: gap, function: gap.scores.function }) ?? [])
    .filter((site) => site.form === 'ZERO');
  const derived = [
    ...deriveLinks(after.doc, taken, complete, denied, linker),
    ...(teachesForms ? await deriveForms(encoder, after.doc, taken, linker) : []),
  ];
  for (const mark of chosenNow)
    for (const instance of await exerciseInstances(encoder, toExercise(source, mark), linker))
      derived.push(
        quoteSites(after.doc, instance, { start: mark.span.start, end: mark.span.start }, mark.antecedents[0]),
      );
  checkLimit('instances in one lesson', derived.length, LIMITS.instancesInMutation);
  const ordered = teachesForms ? checked.toSorted((a, b) => a.span.start - b.span.start) : checked;
  const sites = derived.map(({ instance, site }) => ({ ...site, digest: digestText(instance.text) }));
  return {
    text,
    marks: ordered,
    notes: writeNotes({ text, marks: ordered, complete, extractorVersion: BUILT_IN_VERSION, sites }),
    instances: derived.map(({ instance }) => instance),
  };
}

export interface InstancesOptions {
  /** Only instances with one of these goals. */
  readonly goals?: readonly string[];
}

const ALL_GOALS = ['zero', 'zeroLink', 'pronounLink', 'nounLink', 'form', 'ante', 'type'];

/** The instances of a marked text. No model's lessons bear on them. */
export async function instancesOf(
  network: Encoder,
  markup: string,
  { goals = ALL_GOALS }: InstancesOptions = {},
): Promise<SitedInstance[]> {
  const unknown = goals.findIndex((goal) => !ALL_GOALS.includes(goal));
  if (unknown >= 0) {
    const message = `A text gives no instances of ${JSON.stringify(goals[unknown].slice(0, 60))}. Its goals are ${ALL_GOALS.join(', ')}.`;
    throw badInput(message, { field: ['goals', String(unknown)] });
  }
  const { text, marks: sent, complete } = readLesson({ markup });
  const [encoder, source] = [rememberWindows(network), textSource(text)];
  const plain = await readDoc(encoder, source);
  const marks = sent.flatMap((mark) => settleMark(plain, mark) ?? []);
  const doc = await readDoc(encoder, source, {
    tried: { text, complete, marks: marks.map((mark) => toContent(source, mark)) },
  });
  const forms = goals.includes('form') ? await deriveForms(encoder, doc, marks, createLinker({})) : [];
  return [...deriveLinks(doc, marks, complete, []), ...forms].filter(({ instance }) =>
    instance.goals.some(({ name }) => goals.includes(name)),
  );
}

/** A text's second reading runs the same windows. */
export function rememberWindows({ layout, run }: Encoder): Encoder {
  const outputs = new Map<string, Promise<Float32Array>>();
  return {
    layout,
    run(tokens, drafted) {
      const key = `${drafted} ${tokens.join(' ')}`;
      const output = outputs.get(key) ?? run(tokens, drafted);
      outputs.set(key, output);
      return output;
    },
  };
}

/** A mark in the running text: a phrase without the spaces around it, and a zero in its very gap, with its function. */
function settleMark(doc: Doc, sent: LessonMark): LessonMark | undefined {
  let isWorded = true;
  const mark = moveMark(sent, (span): Span => {
    const placed = inText(doc.source, span);
    if (span.start === span.end) {
      // At the end of a line, a place lies before the line feed and not after it.
      const endsLine = /[\r\n]/.test(doc.source.content[span.start] ?? '\n') && doc.points[placed.start - 1] === '\n';
      return endsLine ? { start: placed.start - 1, end: placed.start - 1 } : placed;
    }
    const characters = normalize(textAt(doc.points, placed));
    isWorded &&= characters.length > 0;
    return { start: placed.start + (characters[0]?.start ?? 0), end: placed.start + (characters.at(-1)?.end ?? 0) };
  });
  if (!isWorded || doc.clauses.length === 0) return undefined;
  if (mark.kind !== 'LINK' || mark.span.start < mark.span.end) return mark;
  const gap = zeroAt(doc, mark.span.start, mark.function ? undefined : mark.predicate, mark.function);
  const isNear =
    gap && (mark.predicate || Math.max(gap.clause.start - mark.span.start, mark.span.start - gap.clause.end) <= 2);
  return gap && isNear ? { ...mark, span: toSpan(gap), function: gap.scores.function } : undefined;
}

function toContent(source: Source, mark: LessonMark): LessonMark {
  return moveMark(mark, (span) => inContent(source, span, mark.function === 'OBJECT'));
}

/** A mark for each zero that the model finds and a complete lesson leaves out. */
function denyUnmarked(reading: Reading, marks: readonly LessonMark[], complete: MarkedText['complete']): LessonMark[] {
  const marked = marks.flatMap((mark) => (mark.kind === 'LINK' && locateMark(reading.doc, mark)) || []);
  return listZeros(reading)
    .filter((gap) => complete.includes(gap.scores.function))
    .filter((gap) => !marked.some((site) => isSameSite(site, gap)))
    .map((gap) => ({ kind: 'NO_ZERO', span: toSpan(gap), antecedents: [], function: gap.scores.function }));
}

function toExercise(source: Source, mark: LessonMark): FormExercise {
  const { span: predicate, antecedents, function: part, form = 'ZERO' } = toContent(source, mark);
  const text = source.content.join('');
  return { text, referent: antecedents[0], predicate, function: part === 'OBJECT' ? part : 'SUBJECT', form };
}

/** The marks whose form `choose` writes. */
async function findChosen(
  encoder: Encoder,
  { source }: Doc,
  forms: readonly LessonMark[],
  options: ReadOptions,
): Promise<Set<LessonMark>> {
  const chosen = new Set<LessonMark>();
  for (const mark of forms) {
    const exercise = toExercise(source, mark);
    const { form, span } = await choose(encoder, exercise.text, exercise, options);
    if (form === exercise.form && (form === 'ZERO') === (span.start === span.end)) chosen.add(mark);
  }
  return chosen;
}
