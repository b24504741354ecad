import { type CastMember, type Doc, inText, type Source } from '../../functions/lib/mandarin/doc/index.ts';
import type { Encoder } from '../../functions/lib/mandarin/encoder/index.ts';
import { readDoc } from '../../functions/lib/mandarin/pipeline.ts';
import { type DocumentFormat, readDocument, readSegments } from '../../functions/lib/mandarin/sources/index.ts';
import type { Mark } from '../../functions/lib/mandarin/teaching/index.ts';
import { inFormat } from '../formats.ts';
import type { LabelledDocument, LabelledZero } from '../labels.ts';

/** Genres whose lines are turns. Half of their documents are read so, and half as plain lines. */
export const CONVERSATIONS = ['film', 'chat', 'service', 'forum'];

function readLines({ text, genre }: LabelledDocument): Source {
  const { source } = readSegments([text]);
  const asTurns = CONVERSATIONS.includes(genre) && text.length % 2 === 0;
  return { ...source, blocks: source.blocks.map((block) => (asTurns ? { ...block, kind: 'turn' } : block)) };
}

function zeroLabel({ entities, pronoun = '' }: LabelledZero): string {
  if (entities.length > 0) return entities.join('+');
  return pronoun.startsWith('我') ? 'speaker' : pronoun.startsWith('你') ? 'addressee' : 'generic';
}

/** A labelled document as the pipeline reads it, so that G-UNIMEM learns from the mistakes that it will meet in use. */
export async function readLabelled(
  encoder: Encoder,
  document: LabelledDocument,
  { format, cast }: { format?: DocumentFormat; cast?: CastMember[] } = {},
): Promise<{ doc: Doc; marks: Mark[] }> {
  const labelled = format ? inFormat(document, format) : document;
  const source = format ? readDocument(labelled.text, format) : readLines(document);
  const doc = await readDoc(encoder, source, { cast });
  const mentions = labelled.mentions.map(
    (mention): Mark => ({ ...inText(source, mention), label: mention.entities.join('+') }),
  );
  const zeros = labelled.zeros.map((zero): Mark => {
    const trails = zero.function === 'OBJECT' && zero.at > 0;
    const { start, end } = inText(source, { start: zero.at - Number(trails), end: zero.at });
    return { start: trails ? end : start, end, label: zeroLabel(zero), function: zero.function };
  });
  return { doc, marks: [...mentions, ...zeros] };
}
