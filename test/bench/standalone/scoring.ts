// Scores STANDALONE against passages that were judged before its output was seen.
import { overlap, replaceSpans, type Span, textAt } from '../../../functions/lib/mandarin/doc/index.ts';
import { type Encoder, readDoc, readDocument } from '../../../functions/lib/mandarin/index.ts';
import { ALL_FUNCTIONS, createLinker, readAll } from '../../../functions/lib/mandarin/linking/index.ts';
import { Report } from '../../../functions/lib/mandarin/output/index.ts';
import { withTitle } from '../../../functions/lib/mandarin/sources/index.ts';
import { readJsonLines, sharedCollection } from '../../../training/shared-text.ts';
import { contentOf, isChat, type SETS } from './passages.ts';

interface Judgement {
  readonly id: string;
  readonly passage: Span;
  /**
   * For each thing that the passage must name, the words that name it, counted in the content followed by a line feed
   * and the title. Null where it cannot be read alone and no name would mend that.
   */
  readonly needs: readonly (readonly Span[])[] | null;
}

export interface Outcome {
  readonly needs: readonly (readonly string[])[] | null;
  readonly restored: string;
  /** `gap`: a needed name is missing. `wrong`: something else was written, whether false or redundant. */
  readonly verdict: 'right' | 'gap' | 'wrong';
}

const AFTER_NAME = /[的之》」”]+$/u;

export async function scoreSet(
  encoder: Encoder,
  set: (typeof SETS)[number],
  collection: string,
  hasTitle: boolean,
): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  let last: { id: string; report: Report } | undefined;
  for (const { id, passage, needs } of readJsonLines<Judgement>(new URL(`${set}.jsonl`, import.meta.url))) {
    const shared = sharedCollection(collection).get(id);
    if (!shared) continue;
    const content = contentOf(shared);
    if (last?.id !== id) {
      const source = readDocument(content, isChat(shared) ? 'CHAT' : 'PLAIN');
      const doc = await readDoc(encoder, withTitle(source, (hasTitle && shared.title) || ''));
      last = { id, report: new Report(readAll(doc, createLinker({})), { functions: ALL_FUNCTIONS }) };
    }
    const points = [...`${content}\n${shared.title ?? ''}`];
    const names = needs?.map((spans) => spans.map((span) => textAt(points, span))) ?? null;
    outcomes.push({ needs: names, ...judge(last.report, points, passage, names ?? []) });
  }
  return outcomes;
}

/** A phrase ends in its head, so each stretch that was written must end in a needed name. */
function judge(
  report: Report,
  points: readonly string[],
  passage: Span,
  needs: readonly (readonly string[])[],
): Omit<Outcome, 'needs'> {
  const changes = report
    .restorations('STANDALONE')
    .flat()
    .filter(
      ({ span, site }) => passage.start <= span.start && span.start < passage.end + Number(site.part === 'object'),
    );
  const restored = replaceSpans(points, changes, passage);
  const written = changes.map(({ span, replacement }, index): Span => {
    const start = replaceSpans(points, changes.slice(0, index), { ...passage, end: span.start }).length;
    return { start, end: start + replacement.replace(AFTER_NAME, '').length };
  });
  const places = needs.map((names) => names.flatMap((name) => findAll(restored, name)));
  const endsInName = ({ end }: Span): boolean => places.flat().some((name) => name.start < end && end <= name.end);
  const isNamed = places.every((names) => names.some((name) => written.some((span) => overlap(span, name))));
  return { restored, verdict: !written.every(endsInName) ? 'wrong' : isNamed ? 'right' : 'gap' };
}

function findAll(text: string, words: string): Span[] {
  const spans: Span[] = [];
  for (let start = text.indexOf(words); start >= 0; start = text.indexOf(words, start + 1))
    spans.push({ start, end: start + words.length });
  return spans;
}
