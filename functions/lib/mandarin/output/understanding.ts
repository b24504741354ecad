import { type Doc, firstEndingAfter, inContent, type Site, type Span, toSpan } from '../doc/index.ts';
import { type Chain, type Chains, joinChains, type Reading } from '../linking/index.ts';
import { type Naming, nameChain } from './naming.ts';

/** A turn, a cue or a sentence. The span counts in the running text. */
export interface PassagePlace extends Span {
  readonly content: Span;
}

/** A text that has been read, with its entities and its passages. */
export interface Understanding extends Reading {
  readonly chains: Chains;
  readonly naming: (chain: Chain) => Naming;
  readonly passages: readonly PassagePlace[];
}

export function understand(reading: Reading): Understanding {
  const namings = new Map<Chain, Naming>();
  const naming = (chain: Chain): Naming => {
    const known = namings.get(chain) ?? nameChain(chain, reading.doc);
    namings.set(chain, known);
    return known;
  };
  return { ...reading, chains: joinChains(reading.discourse), naming, passages: findPassages(reading.doc) };
}

/** Where a site lies in the content. A dropped object clings to its verb. */
export function placeSite(doc: Doc, site: Site): Span {
  return inContent(doc.source, site, site.part === 'object');
}

/** Things that have a site, in one list for each passage. */
export function byPassage<Item>(
  { passages }: Understanding,
  items: readonly Item[],
  siteOf: (item: Item) => Site,
): Item[][] {
  const lists = passages.map((): Item[] => []);
  for (const item of items) lists[firstEndingAfter(passages, siteOf(item).clause.start)]?.push(item);
  return lists;
}

/** The turns and cues that the source marks, and elsewhere the sentences. */
function findPassages({ source, sentences }: Doc): PassagePlace[] {
  const passages: PassagePlace[] = [];
  let next = 0;
  for (const { start, end, passage } of source.blocks) {
    const last = passages.at(-1);
    if (passage && last?.content.start === passage.start) passages[passages.length - 1] = { ...last, end };
    else if (passage) passages.push({ start, end, content: passage });
    for (; next < sentences.length && sentences[next].start < end; next++)
      if (!passage) passages.push({ ...toSpan(sentences[next]), content: inContent(source, sentences[next]) });
  }
  return passages;
}
