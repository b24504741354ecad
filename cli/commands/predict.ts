import type { PredictInput, PredictionFragment, Strategy } from '../../client/generated/operations.ts';
import { ApiError } from '../../client/index.ts';
import { badInput, LIMITS } from '../../functions/lib/core/index.ts';
import { parseQuery } from '../../functions/lib/formats/index.ts';
import { checkFeatures, checkQuery } from '../../functions/lib/gunimem/index.ts';
import { atLine, UsageError } from '../failure.ts';
import { fileInputs, type Input } from '../input.ts';
import { counted, explanationLines, parsePair, percent, spelled, terms } from '../layout.ts';
import { faint, type Line, strong } from '../output.ts';
import type { ModelOptions, Session } from '../session.ts';
import { readLines, readText } from '../text/source.ts';

interface PredictOptions extends ModelOptions {
  readonly ask?: string[];
  readonly file?: string;
  readonly encoding?: string;
  readonly strategy?: Strategy;
  readonly minProbability?: number;
  readonly explain?: boolean;
}

interface NumberedQuery {
  readonly line: number;
  readonly input: PredictInput;
}

const NOTATION = /^\s*[[［]/;
const COMMENT_OR_BLANK = /^\s*(?:[%#]|\/\/|$)/;
/** With up to twenty alternatives each, or their evidence, this many answers fit a response. */
const BATCH = { plain: 500, explained: 50 };
const RIVALS_SHOWN = 3;

export async function predict(session: Session, words: string[], options: PredictOptions): Promise<void> {
  if (words.length > 0 && options.file !== undefined) throw new UsageError('Give either a query or --file, not both.');
  if (words.length === 0) {
    const [input] = fileInputs(options.file === undefined ? [] : [options.file], session.host);
    return input.use(() => predictLines(session, input, options));
  }
  const prediction = await session.client.predict(parseInput(words, options), { explain: options.explain });
  await session.output.result(prediction, () => describe(prediction));
}

async function predictLines(session: Session, input: Input, options: PredictOptions): Promise<void> {
  for await (const batch of queryBatches(input, options)) {
    const inputs = batch.map((query) => query.input);
    const answers = await session.client.predictMany(inputs, { explain: options.explain });
    for (const [index, answer] of answers.entries()) {
      const { line } = batch[index];
      if (answer instanceof ApiError) await atLine(line, () => Promise.reject(answer));
      else await session.output.result({ line, ...answer }, () => describe(answer));
    }
    session.output.progress.show(`${counted(batch[batch.length - 1].line, 'line')} read`, input.share);
  }
}

/** Queries are checked here, so that a bad one stops the run before its batch is billed. */
async function* queryBatches(source: Input, options: PredictOptions): AsyncGenerator<NumberedQuery[]> {
  let batch: NumberedQuery[] = [];
  let bytes = 0;
  for await (const { text, number: line } of readLines(readText(source, options.encoding))) {
    if (COMMENT_OR_BLANK.test(text)) continue;
    const input = await atLine(line, () =>
      parseInput(NOTATION.test(text) ? [text] : text.trim().split(/\s+/), options),
    );
    batch.push({ line, input });
    bytes += Buffer.byteLength(JSON.stringify(input));
    if (batch.length < BATCH[options.explain ? 'explained' : 'plain'] && bytes < LIMITS.requestBytes / 2) continue;
    yield batch;
    [batch, bytes] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

function parseInput(words: readonly string[], options: PredictOptions): PredictInput {
  const { model, modelVersion: version, ask = [], strategy, minProbability } = options;
  const isNotation = NOTATION.test(words[0]);
  if (isNotation && ask.length > 0) throw badInput('A query in notation asks with "*". Leave out --ask.');
  const query = isNotation ? parseQuery(words.join(' ')) : { ask, given: words.map(parsePair) };
  if (query.ask.length === 0) throw badInput('Name the goals to predict with --ask.');
  checkQuery(query);
  checkFeatures('a query', query.given);
  return { model, version, strategy, minProbability, ...query };
}

function describe(prediction: PredictionFragment): Line[] {
  const { answer, probability, abstention, pinned, alternatives, ignored } = prediction;
  const verdict = answer
    ? [strong(terms(answer)), `  ${pinned ? 'pinned' : percent(probability)}`]
    : [`no answer: ${spelled(abstention ?? '').replaceAll('-', ' ')}`];
  const rivals = alternatives
    .slice(answer ? 1 : 0)
    .slice(0, RIVALS_SHOWN)
    .map((rival) => `${terms(rival.answer)} ${percent(rival.probability)}`);
  const unused = ignored.length > 0 ? `  ignored, as never seen: ${terms(ignored.map(({ feature }) => feature))}` : '';
  return [
    [...verdict, faint(rivals.length > 0 ? `  (${rivals.join(', ')})` : ''), unused],
    ...explanationLines(prediction),
  ];
}
