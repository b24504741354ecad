// Scores STANDALONE against passages that were judged before its output was seen.
import { diffChars } from 'diff';
import { overlap, type Span, textAt } from '../../../functions/lib/mandarin/doc/index.ts';
import { type Document, type Encoder, readDocument, resolveSource } from '../../../functions/lib/mandarin/index.ts';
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
  const resolved = new Map<string, Document>();
  for (const { id, passage, needs } of readJsonLines<Judgement>(new URL(`${set}.jsonl`, import.meta.url))) {
    const shared = sharedCollection(collection).get(id);
    if (!shared) continue;
    const content = contentOf(shared);
    const document =
      resolved.get(id) ??
      (await resolveSource(encoder, readDocument(content, isChat(shared) ? 'CHAT' : 'PLAIN'), {
        title: hasTitle ? shared.title : undefined,
      }));
    resolved.set(id, document);
    const points = [...`${content}\n${shared.title ?? ''}`];
    const passages = document.passages.filter(({ span }) => overlap(span, passage));
    const original = passages.map(({ span }) => textAt(points, span)).join('');
    const restored = passages.map((each) => each.restored('STANDALONE')).join('');
    const names = needs?.map((spans) => spans.map((span) => textAt(points, span))) ?? null;
    outcomes.push({ needs: names, restored, verdict: judge(original, restored, names ?? []) });
  }
  return outcomes;
}

/** A phrase ends in its head, so each stretch that was written must end in a needed name. */
function judge(original: string, restored: string, needs: readonly (readonly string[])[]): Outcome['verdict'] {
  const written: Span[] = [];
  let start = 0;
  for (const { value, added, removed } of diffChars(original, restored)) {
    const { length } = value.replace(AFTER_NAME, '');
    if (added && length > 0) written.push({ start, end: start + length });
    if (!removed) start += value.length;
  }
  const places = needs.map((names) => names.flatMap((name) => findAll(restored, name)));
  const endsInName = ({ end }: Span): boolean => places.flat().some((name) => name.start < end && end <= name.end);
  if (!written.every(endsInName)) return 'wrong';
  return places.every((names) => names.some((name) => written.some((span) => overlap(span, name)))) ? 'right' : 'gap';
}

function findAll(text: string, words: string): Span[] {
  const spans: Span[] = [];
  for (let start = text.indexOf(words); start >= 0; start = text.indexOf(words, start + 1))
    spans.push({ start, end: start + words.length });
  return spans;
}
