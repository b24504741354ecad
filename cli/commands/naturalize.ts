import type { Naturalization } from '../../client/index.ts';
import { IndexedText } from '../../functions/lib/core/index.ts';
import { cutWindows } from '../../functions/lib/mandarin/sources/index.ts';
import { atLine } from '../failure.ts';
import { aligned, explanationLines } from '../layout.ts';
import { faint, type Line } from '../output.ts';
import type { Session } from '../session.ts';
import { Corpus, type CorpusOptions, markedLines } from '../text/corpus.ts';

interface NaturalizeOptions extends CorpusOptions {
  readonly edits?: boolean;
}

/** A draft is read more than once, and must still be answered within a request's time. */
const WINDOW_SIZE = 4_000;

export function naturalize(session: Session, args: string[], options: NaturalizeOptions): Promise<void> {
  const reports = options.edits || options.explain || session.output.isJson;
  return Corpus.each(session, args, options, async (corpus) => {
    const drafts = naturalizeAll(corpus);
    if (!reports) return corpus.rewrite(rewrite(drafts));
    for await (const { place, naturalization } of drafts)
      if (naturalization) await corpus.print(place, naturalization, () => describe(naturalization));
  });
}

/** A part of the input. With `before` and `after`, the parts make up all of it. */
interface Part {
  readonly place: { readonly line: number; readonly offset: number };
  readonly before: string;
  /** The code points at the start of the draft that only open its markup again. */
  readonly from: number;
  readonly naturalization?: Naturalization;
  readonly after: string;
}

/** Each paragraph or window is edited by itself, so no edit leans on a mention that another took out. */
async function* naturalizeAll(corpus: Corpus): AsyncGenerator<Part> {
  const { engine, cast } = corpus.run;
  const detected = await corpus.open();
  const format = detected.format === 'CONLLU' || detected.format === 'BRACKETED' ? 'PLAIN' : detected.format;
  const size = Math.min(WINDOW_SIZE, engine.maxLength);
  for await (const { text, after, ...start } of corpus.passages({ format, maxLength: size }, detected.pieces)) {
    const indexed = new IndexedText(text);
    let [done, line] = [0, start.line];
    for (const { content, from, span, shift } of text ? cutWindows(text, format, { size, context: 0 }) : []) {
      const naturalization = await atLine(line, () => engine.naturalize({ text: content, format, cast }));
      const before = indexed.describe({ start: done, end: span.start }).text;
      yield { place: { line, offset: start.offset + shift }, before, from, naturalization, after: '' };
      line += indexed.describe({ start: done, end: span.end }).text.match(/\r\n?|\n/g)?.length ?? 0;
      done = span.end;
      corpus.showProgress(start.offset + done);
    }
    yield { place: start, before: indexed.describe({ start: done, end: indexed.length }).text, from: 0, after };
  }
}

async function* rewrite(parts: AsyncIterable<Part>): AsyncGenerator<string> {
  for await (const { before, from, naturalization, after } of parts)
    yield before + [...(naturalization?.text ?? '')].slice(from).join('') + after;
}

function describe({ text, edits }: Naturalization): Line[] {
  const rows = aligned(
    edits.map(({ span, replacement, antecedent }) => [
      `${span.start}:${span.end}`,
      span.text,
      `→ ${replacement || '∅'}`,
      `refers to ${antecedent.span.text}`,
    ]),
  );
  const details = edits.flatMap(({ prediction }, index) => [`  ${rows[index]}`, ...explanationLines(prediction)]);
  return [...markedLines(text, []), ...(edits.length > 0 ? details : [[faint('  no edits')]])];
}
