import {
  type DocumentAnaphor,
  type DocumentEntity,
  type DocumentMention,
  type DocumentPart,
  DocumentReader,
  joinEntities,
  joinParts,
  moveMention,
} from '../../functions/lib/documents/index.ts';
import type {
  AnnotationFormat,
  DocumentFormat,
  GrammaticalFunction,
  Reference,
  RestoreStyle,
} from '../../functions/lib/mandarin/index.ts';
import { atLine, UsageError } from '../failure.ts';
import { aligned, count, explanationLines, percent, spelled, table } from '../layout.ts';
import { faint, type Line, marked } from '../output.ts';
import type { Session } from '../session.ts';
import { Corpus, type CorpusOptions, markedLines } from '../text/corpus.ts';
import type { Resolution } from '../text/engine.ts';
import { moveSpan, readExcerpts } from '../text/excerpts.ts';
import type { Passage } from '../text/passages.ts';
import { readTreePassages, type TreeFormat } from '../text/tree-passages.ts';

interface ResolveOptions extends CorpusOptions {
  readonly restore?: boolean;
  readonly style?: RestoreStyle;
  readonly title?: string;
  readonly functions?: readonly GrammaticalFunction[];
  readonly entities?: boolean;
  readonly annotations?: AnnotationFormat;
}

/** A passage of the input, and the answers for it as they come. */
type Reading = [passage: Passage, parts: AsyncIterable<DocumentPart>];

/** How much plain text is held at once, in UTF-16 units. Entities carry on from one such piece to the next. */
const PIECE_LENGTH = 200_000;
const WINDOW_SIZE = 4_000;
const RIVALS_SHOWN = 3;

export function resolve(session: Session, args: string[], options: ResolveOptions): Promise<void> {
  const restores = Boolean(options.restore || options.style) && !session.output.isJson;
  if (options.entities && (restores || options.annotations) && options.output === undefined)
    throw new UsageError('--entities prints a list. Name a file for the rest with --output.');
  if (options.annotations && (options.restore || options.style || options.passage))
    throw new UsageError(
      '--annotations exports a whole input, and goes with none of --restore, --style and --passage.',
    );

  return Corpus.each(session, args, options, async (corpus) => {
    const { format, pieces } = await corpus.open();
    if (format === 'CONLLU' || format === 'BRACKETED') return resolveTrees(corpus, pieces, format, options, restores);

    const entities: Map<number, DocumentEntity[]> = new Map();
    const readings = read(corpus, pieces, format, options, entities);
    const style = options.style ?? 'EXPLICIT';
    if (options.annotations) {
      for await (const [, parts] of readings)
        await corpus.run.results.content((await joinParts(parts, options.annotations)).annotations ?? '');
    } else if (restores) await corpus.rewrite(restore(readings, style));
    else {
      const unit = format !== 'PLAIN' ? 'PASSAGE' : options.passage || corpus.input.isTyped ? 'WHOLE' : 'PARAGRAPH';
      for await (const [passage, parts] of readings) {
        for await (const { line, offset, ...excerpt } of readExcerpts(passage.text, parts, unit, style)) {
          if (!excerpt.text || options.entities) continue;
          const place = { line: passage.line + line - 1, offset: passage.offset + offset };
          await corpus.print(place, excerpt, () => describe(excerpt));
        }
      }
    }
    const listing = restores || options.annotations ? session.output : corpus.run.results;
    for (const [line, found] of entities) {
      const all = joinEntities(found);
      await listing.result({ file: corpus.input.path, line, entities: all }, () => describeEntities(all));
    }
  });
}

/** With `--entities`, gathers those of each document under its first line. Their spans count in the whole input. */
async function* read(
  corpus: Corpus,
  pieces: AsyncIterable<string>,
  format: DocumentFormat,
  { title, style, annotations, passage: unit = 'FILE', ...options }: ResolveOptions,
  entities: Map<number, DocumentEntity[]>,
): AsyncGenerator<Reading> {
  const { engine, cast } = corpus.run;
  const functions =
    options.functions ?? (format === 'PLAIN' && !style && !annotations ? (['SUBJECT', 'OBJECT'] as const) : undefined);
  const createReader = (): DocumentReader =>
    new DocumentReader(engine.resolveWindow, { format, title, cast, functions, annotations });
  const shared = unit === 'FILE' ? createReader() : undefined;
  let utf16Offset = 0;

  async function* answer({ text, line, offset }: Passage, utf16Start: number): AsyncGenerator<DocumentPart> {
    if (text === '') return;
    const parts = (shared ?? createReader()).read(text, { windowSize: Math.min(WINDOW_SIZE, engine.maxLength) });
    const next = (): Promise<IteratorResult<DocumentPart>> =>
      format === 'PLAIN' && !shared ? atLine(line, () => parts.next()) : parts.next();
    const found = entities.get(shared ? 1 : line) ?? [];
    if (options.entities) entities.set(shared ? 1 : line, found);
    for (let step = await next(); !step.done; step = await next()) {
      for (const entity of options.entities ? step.value.entities : []) {
        const mentions = entity.mentions.map((each) => moveMention(each, (span) => moveSpan(span, offset, utf16Start)));
        found.push({ ...entity, mentions });
      }
      yield step.value;
      corpus.showProgress(offset + step.value.span.end);
    }
  }

  // An export counts its offsets and sentences from the very start.
  const passages = annotations
    ? corpus.whole(pieces)
    : corpus.passages({ format, unit, maxLength: PIECE_LENGTH }, pieces);
  for await (const passage of passages) {
    yield [passage, answer(passage, utf16Offset)];
    utf16Offset += passage.text.length + passage.after.length;
  }
}

async function* restore(readings: AsyncIterable<Reading>, style: RestoreStyle): AsyncGenerator<string> {
  for await (const [{ after }, parts] of readings) {
    for await (const { restored } of parts) yield restored[style];
    yield after;
  }
}

async function resolveTrees(
  corpus: Corpus,
  pieces: AsyncIterable<string>,
  format: TreeFormat,
  options: ResolveOptions,
  restores: boolean,
): Promise<void> {
  const { engine, results } = corpus.run;
  const unfit = (['style', 'title', 'cast', 'entities', 'annotations'] as const).find((name) => options[name]);
  if (unfit) throw new UsageError(`--${unfit} is for text, and ${corpus.input.name} holds trees.`);
  let done = 0;
  for await (const { trees, line } of readTreePassages(pieces, format, engine.maxLength)) {
    const resolution = await atLine(line, () => engine.resolveTrees({ trees, format, functions: options.functions }));
    if (restores) await results.content(`${resolution.restoredText}\n`);
    else await corpus.print({ line }, resolution, () => describe(resolution));
    done += trees.length;
    corpus.showProgress(done);
  }
}

function describe({ text, anaphors }: Resolution): Line[] {
  const marks = anaphors.map((anaphor) => ({
    at: anaphor.span.utf16End,
    mark: marked(`${anaphor.form === 'ZERO' ? '∅' : ''}[${nameReferent(anaphor)}]`),
  }));
  const rows = aligned(
    anaphors.map((anaphor) => [
      `${anaphor.span.start}:${anaphor.span.end}`,
      spelled(anaphor.form),
      anaphor.span.text || '∅',
      `→ ${nameReferent(anaphor)}`,
      percent(anaphor.probability, 0),
      anaphor.englishPronoun ?? '',
    ]),
  );
  const details = anaphors.flatMap((anaphor, index) => [
    `  ${rows[index]}`,
    ...listRivals(anaphor),
    ...explanationLines(anaphor.prediction),
  ]);
  return [...markedLines(text, marks), ...(anaphors.length > 0 ? details : [[faint('  no anaphors')]])];
}

function describeEntities(entities: readonly DocumentEntity[]): Line[] {
  const rows = entities
    .toSorted((a, b) => b.mentions.length - a.mentions.length)
    .map((each) => [each.id, each.name, spelled(each.gender), count(each.mentions.length), each.aliases.join(', ')]);
  return rows.length > 0 ? table(['id', 'name', 'gender', 'mentions', 'aliases'], rows) : [[faint('no entities')]];
}

function listRivals({ candidates = [] }: DocumentAnaphor): Line[] {
  const rivals = candidates
    .slice(1, 1 + RIVALS_SHOWN)
    .map(({ reference, mention, probability }) => `${spellMention(reference, mention)} ${percent(probability, 0)}`);
  return rivals.length > 0 ? [[faint(`       over  ${rivals.join(', ')}`)]] : [];
}

/** The entity, and not the last mention of it, which may be just another 他. */
function nameReferent({ form, span, entity, reference, antecedent }: DocumentAnaphor): string {
  const name = entity?.name ?? spellMention(reference, antecedent);
  return form === 'PRONOUN' && name === span.text ? ['unnamed', entity?.id].join(' ').trim() : name;
}

function spellMention(reference: Reference, mention: DocumentMention | null): string {
  return mention?.span.text.replace(/\s*[\r\n]\s*/g, '') ?? spelled(reference);
}
