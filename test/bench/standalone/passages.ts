// Draws passages at random from the shared documents that no label of the corpus touches.
import { seededRandom, shuffled } from '../../../functions/lib/core/index.ts';
import { countPoints, type Span } from '../../../functions/lib/mandarin/doc/index.ts';
import { loadCorpus } from '../../../training/corpus.ts';
import { type SharedDocument, sharedCollection } from '../../../training/shared-text.ts';

export const SETS = ['studied', 'held-out'] as const;
export const COLLECTIONS = ['service', 'wikipedia'] as const;

const SEED = 1;
const PASSAGES_A_DOCUMENT = 3;
const TURN = /(?<=^[甲乙]：).+/gmu;
const SENTENCE = /[^。！？\n]+[。！？]+[”」』）]*/gu;

export function isChat({ id }: SharedDocument): boolean {
  return id.startsWith('service');
}

/** The file that is resolved, in which all spans count. */
export function contentOf(document: SharedDocument): string {
  return document.segments.map((line, index) => (isChat(document) ? `${'甲乙'[index % 2]}：${line}` : line)).join('\n');
}

/** Documents go to the two sets in turn. */
export function drawPassages(collection: string, set: (typeof SETS)[number]): { id: string; passage: Span }[] {
  const random = seededRandom(SEED);
  const labelled = new Set(loadCorpus().map(({ id }) => id));
  return shuffled([...sharedCollection(collection).values()], random).flatMap((document, index) => {
    const content = contentOf(document);
    const spans = Array.from(content.matchAll(isChat(document) ? TURN : SENTENCE), ({ 0: words, index: offset }) => {
      const start = countPoints(content.slice(0, offset));
      return { start, end: start + countPoints(words) };
    });
    const drawn = shuffled(spans, random).slice(0, PASSAGES_A_DOCUMENT);
    const isKept = SETS[index % SETS.length] === set && !labelled.has(document.id);
    return isKept ? drawn.sort((a, b) => a.start - b.start).map((passage) => ({ id: document.id, passage })) : [];
  });
}
