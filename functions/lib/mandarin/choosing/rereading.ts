// The second and third readings of a draft. Each is one pass of the encoder over the sentences around the changes.
import type { Memory } from '../../gunimem/index.ts';
import { type Doc, firstEndingAfter, type Gap, inContent, inText, type Site, type Span } from '../doc/index.ts';
import type { Encoder } from '../encoder/index.ts';
import {
  Discourse,
  inReadingOrder,
  isParticipant,
  type Linker,
  MIN_ZERO_PROBABILITY,
  type Occurrence,
  type Referent,
  type Target,
  TaughtSites,
} from '../linking/index.ts';
import { asProposed, phraseAt, zeroAt } from '../mentions/index.ts';
import { readDoc } from '../pipeline.ts';
import type { Opening } from './openings.ts';
import { rewriteAround } from './rewriting.ts';
import type { Draft, Repeat } from './rivals.ts';
import { findTaughtForm } from './taught-forms.ts';
import type { Wording } from './wordings.ts';

export interface Proposal extends Wording {
  readonly repeat: Repeat;
}

export interface Scored extends Pick<Opening, 'gap' | 'pointed'> {
  readonly taught?: ReturnType<typeof findTaughtForm>;
}

/** By how much the meant referent must be likelier than any other. */
const MIN_MARGIN = 0.2;
/** An anaphor of the draft is checked if its link was this likely, and has changed if it now trails by this much. */
const NEIGHBOUR = { minProbability: 0.65, maxDeficit: 0.3 };
/** How many clauses after an edit the draft's own anaphors are checked. */
const INFLUENCE = 3;

/** Reads a text whose referents are already known, so that one misread mention does not mislead at the next. */
export class GuidedReading {
  readonly discourse: Discourse;
  readonly #latest = new Map<Referent, Occurrence>();
  readonly #known = new Map<Referent, Referent>();

  constructor(doc: Doc) {
    this.discourse = new Discourse(doc);
  }

  latest(known: Referent): Occurrence | undefined {
    return this.#latest.get(known);
  }

  known({ referent }: Occurrence): Referent | undefined {
    return this.#known.get(referent);
  }

  record(site: Site, known: Referent | undefined): void {
    const outside = known?.reference === 'IN_TEXT' ? undefined : known?.reference;
    const occurrence = this.discourse.record(site, (known && this.latest(known)) ?? outside);
    if (!known || !occurrence) return;
    this.#latest.set(known, occurrence);
    this.#known.set(occurrence.referent, known);
  }
}

/** What an occurrence stands for. Words that surely repeat others overrule the first reading's link. */
export function findReferent({ phrase, referent }: Occurrence, { identities }: Draft): Referent {
  return (phrase && identities.get(phrase)?.referent) ?? referent;
}

function findGap(doc: Doc, gap: Gap): Gap | undefined {
  // An object at the end of a line lies before the line feed.
  const { start, end } = inText(doc.source, { start: gap.start - Number(gap.part === 'object'), end: gap.start });
  return zeroAt(doc, gap.part === 'object' ? end : start, undefined, gap.scores.function);
}

/** From each mention back to the one before it, and for a chain of zeros to the last one that stays written. */
function findReaches(repeats: readonly Repeat[]): Span[] {
  return repeats.map(({ phrase, previous }) => ({ start: previous.start, end: phrase.end }));
}

/** What the encoder makes of each mention's place, once they are all taken out. */
export async function scoreOpenings(
  encoder: Encoder,
  draft: Draft,
  repeats: readonly Repeat[],
  memory: Memory | undefined,
): Promise<Map<Repeat, Scored>> {
  const { doc } = draft;
  const removals = repeats.map(({ gap }) => ({ span: gap, replacement: '' }));
  const bare = await readDoc(encoder, rewriteAround(doc, removals, findReaches(repeats)), {
    cast: doc.cast,
    drafted: true,
    memory,
  });
  return new Map(
    repeats.map((repeat): [Repeat, Scored] => {
      const { gap, phrase, identity } = repeat;
      const found = findGap(bare, gap);
      if (!found) return [repeat, { gap, pointed: 0 }];
      const { scores } = found;
      let pointed = 0;
      for (const [end, share] of bare.encoding.point(scores).ends)
        if (findDraftReferent(draft, inContent(bare.source, { start: end - 1, end })) === identity.referent)
          pointed += share;
      const taught = findTaughtForm(bare, { gap: found, phrase });
      return [repeat, { gap: { ...gap, scores: { ...scores, position: gap.start } }, pointed, taught }];
    }),
  );
}

/**
 * The edits that a reader of the edited text takes as they were meant, by a clear margin, and that change the reading
 * of no other anaphor. An edit that fails is left out alone: its noun then stands again, which misleads nobody.
 */
export async function keepUnderstood<Edit extends Proposal>(
  encoder: Encoder,
  draft: Draft,
  edits: readonly Edit[],
  linker: Linker,
  memory: Memory | undefined,
): Promise<Edit[]> {
  if (edits.every(({ isBound }) => isBound)) return [...edits];
  const reaches = findReaches(edits.map(({ repeat }) => repeat));
  const doc = await readDoc(encoder, rewriteAround(draft.doc, edits, reaches), { cast: draft.doc.cast, memory });
  const isRead = ({ start }: Span): boolean =>
    doc.source.places[inText(doc.source, { start, end: start }).start]?.start === start;
  const place = (site: Site, form = site.form): Site | undefined => {
    if (form !== 'ZERO' || site.form !== 'ZERO') return phraseAt(doc, inText(doc.source, site));
    const gap = findGap(doc, site);
    return gap && asProposed(doc, gap);
  };

  const meant = new Map<Site, Referent>();
  for (const occurrence of draft.discourse.occurrences) {
    const { site } = occurrence;
    const moved = site.form === 'ZERO' && isRead(site) ? place(site) : undefined;
    if (moved) meant.set(moved, findReferent(occurrence, draft));
  }
  const failed = new Set<Edit>();
  const checks = new Map<Site, { edit: Edit; isOwn: boolean }>();
  const spans = edits.map(({ span }) => span);
  for (const { anaphor, target, candidates } of draft.links) {
    const edit = edits[firstEndingAfter(spans, anaphor.start) - 1];
    const isNear = edit && anaphor.clause.index - edit.repeat.phrase.clause.index <= INFLUENCE;
    const isClear = typeof target === 'object' && (candidates[0].probability ?? 0) >= NEIGHBOUR.minProbability;
    const site = isNear && isClear && anaphor.form !== 'NOUN' && isRead(anaphor) ? place(anaphor) : undefined;
    if (site?.form === anaphor.form) checks.set(site, { edit, isOwn: false });
  }
  for (const edit of edits) {
    const { gap, phrase, identity } = edit.repeat;
    const site = place(edit.form === 'ZERO' ? gap : phrase);
    if (site) meant.set(site, identity.referent);
    if (edit.isBound) continue;
    if (site?.form === edit.form && (site.form !== 'ZERO' || isNoticed(site, gap, doc, linker)))
      checks.set(site, { edit, isOwn: true });
    else failed.add(edit);
  }

  const reading = new GuidedReading(doc);
  const findMeant = (site: Site): Referent | undefined =>
    meant.get(site) ?? (site.form === 'ZERO' ? undefined : findDraftReferent(draft, inContent(doc.source, site)));
  for (const site of inReadingOrder(doc, [...meant.keys(), ...checks.keys()])) {
    const [referent, check] = [findMeant(site), checks.get(site)];
    if (check && referent && !isParticipant(site)) {
      const identify = (target: Target): Referent | Target | undefined =>
        typeof target === 'object' ? (reading.known(target) ?? findMeant(target.site) ?? target) : target;
      const margin = measureMargin(site, referent, reading.discourse, linker, identify);
      if (margin < (check.isOwn ? MIN_MARGIN : -NEIGHBOUR.maxDeficit)) failed.add(check.edit);
    }
    reading.record(site, referent);
  }
  return edits.filter((edit) => !failed.has(edit));
}

/** A clause shows that it lacks its start. A later word may go unmissed, and its meaning with it: 喜欢(北京的)天气. */
function isNoticed(zero: Gap, { part }: Gap, doc: Doc, { weighGap }: Linker): boolean {
  if (TaughtSites.of(doc).denies(zero)) return false;
  return part === 'subject' || part === 'owner' || weighGap(zero, doc) >= MIN_ZERO_PROBABILITY;
}

function findDraftReferent(draft: Draft, { start, end }: Span): Referent | undefined {
  const { doc, discourse } = draft;
  const { mentions = [] } = doc.clauses[firstEndingAfter(doc.clauses, start)] ?? {};
  const phrase = mentions.find((other) => other.start === start && other.end === end);
  const occurrence = phrase ? discourse.occurrenceOf(phrase) : discourse.endingAt(end);
  return occurrence && findReferent(occurrence, draft);
}

/** The reader's probability for the referent, less that of its best rival. */
function measureMargin(
  site: Site,
  referent: Referent,
  discourse: Discourse,
  linker: Linker,
  identify: (target: Target) => Referent | Target | undefined,
): number {
  const ranking = linker.rank(site, discourse, true);
  const { candidates, abstains } = TaughtSites.of(discourse.doc).overrule(site, discourse, ranking);
  const participant = [undefined, 'SPEAKER', 'ADDRESSEE'][referent.profile.person];
  let [own, rival] = [0, 0];
  for (const { target, probability } of abstains ? [] : candidates) {
    const identity = identify(target);
    if (identity === referent || identity === participant) own += probability ?? 0;
    else rival = Math.max(rival, probability ?? 0);
  }
  return own - rival;
}
