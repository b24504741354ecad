import { agrees, type Gap, overlap, type Replacement, type Site, sharesSubject } from '../doc/index.ts';
import { type Link, type Occurrence, tokenAfter } from '../linking/index.ts';
import { isBoundVariable } from './naming.ts';
import { writeStandalone } from './standalone.ts';
import { placeSite, type Understanding } from './understanding.ts';
import { chinesePronoun, inflect, inScript, isNeededInEnglish, likeliestPronoun, repeatPhrase } from './wording.ts';

export type RestoreStyle = 'NATURAL' | 'EXPLICIT' | 'STANDALONE';

/** A wrong word is worse than a gap: one is written only when the zero and its link are both this likely. */
const MIN_TO_WRITE = { presence: { SUBJECT: 0.5, OBJECT: 0.65, POSSESSOR: 0.6 }, link: 0.5 };

export interface Restoration extends Replacement {
  readonly site: Site;
}

/** What a style writes into the content, in order and escaped for it. */
export function restorations(text: Understanding, style: RestoreStyle): Restoration[] {
  const { doc, links } = text;
  const written = doc.clauses.map((): Restoration[] => []);
  const write = (site: Site, words: string | undefined): boolean => {
    const span = placeSite(doc, site);
    // Markup inside a phrase would be lost with it, and two words in one gap read as neither.
    const isWhole = span.end - span.start === site.end - site.start;
    const isTaken = written
      .slice(Math.max(0, site.clause.index - 1), site.clause.index + 2)
      .some((near) => near.some((other) => overlap(other.span, span) || other.span.start === span.start));
    if (!words || !isWhole || isTaken || (site.form === 'ZERO' && !leavesRoom(site))) return false;
    const replacement = doc.source.escape(words, span);
    if (doc.source.accepts?.(span, replacement) === false) return false;
    written[site.clause.index].push({ site, span, replacement });
    return true;
  };
  if (style === 'STANDALONE') writeStandalone(text, write);
  else {
    const word = style === 'EXPLICIT' ? explicitWriter(text) : naturalWriter(text);
    for (const link of links) {
      const { anaphor, occurrence, presence } = link;
      if (anaphor.form === 'ZERO' && occurrence && isSure(anaphor, link))
        write(anaphor, inflect(word(anaphor, occurrence, presence), anaphor));
    }
  }
  return written.flat().sort((a, b) => a.span.start - b.span.start);
}

function isSure(gap: Gap, { presence, target, candidates, occurrence }: Link): boolean {
  const [best] = candidates;
  if (typeof target !== 'object' && target !== 'SPEAKER' && target !== 'ADDRESSEE') return false;
  if (presence < MIN_TO_WRITE.presence[gap.scores.function] || (best?.probability ?? 1) < MIN_TO_WRITE.link)
    return false;
  // A speaker gives no orders to 我, so such a link is likelier a slip.
  if (best?.features.some(({ name, value }) => name === 'mood' && value === 'speaker+command')) return false;
  if (occurrence?.phrase) return !isBoundVariable(occurrence.phrase);
  // After 没有人 or 每个人, the sentence may well go on about them, and not about a 我 or 你 that it never wrote.
  return !candidates.some(
    ({ target: rival }) =>
      typeof rival === 'object' &&
      rival.phrase?.clause.sentence === gap.clause.sentence &&
      isBoundVariable(rival.phrase),
  );
}

/** No subject can stand beside 并 or 以, and no object after a verb that takes none. */
function leavesRoom(gap: Gap): boolean {
  if (gap.scores.function !== 'SUBJECT') return gap.part !== 'object' || gap.verb?.frame?.transitive !== false;
  const next = gap.clause.tokens.findIndex(({ start }) => start >= gap.start);
  const joins = ({ form, tag }: { form: string; tag: string }): boolean =>
    sharesSubject(form) && (tag !== 'ADP' || form !== '以');
  return !gap.clause.tokens.slice(Math.max(0, next - 1), next + 1).some(joins);
}

type Writer = (gap: Gap, occurrence: Occurrence, presence: number) => string | undefined;

function explicitWriter({ doc, chains, naming }: Understanding): Writer {
  return (gap, { phrase, referent }) => {
    const { profile } = referent;
    const chain = chains.byReferent.get(referent);
    if (chain && chains.speakers.get(gap.clause.voice) === chain)
      return chinesePronoun({ ...profile, person: profile.person === 2 ? 2 : 1 }, doc.traditional);
    if (!phrase) return chinesePronoun(profile, doc.traditional);
    if (chain?.members) return naming(chain).name;
    return phrase.words === '其'
      ? inScript(likeliestPronoun(referent, gap), doc.traditional)
      : repeatPhrase(phrase, doc);
  };
}

function naturalWriter(text: Understanding): Writer {
  const { doc, discourse, chains, naming } = text;
  const order = new Map(discourse.occurrences.map((occurrence, index) => [occurrence, index]));
  return (gap, occurrence, presence) => {
    if (!isNeededInEnglish(gap, presence)) return undefined;
    const { referent } = occurrence;
    const pronoun = likeliestPronoun(referent, gap);
    if (referent.profile.person < 3) return inScript(pronoun, doc.traditional);
    // 它 reads badly between a verb and its complement: 修了它一上午.
    if (gap.part === 'object' && pronoun.startsWith('它') && !['PART', 'AUX', undefined].includes(tokenAfter(gap)?.tag))
      return undefined;
    const index = order.get(occurrence) ?? 0;
    const earlier = discourse.occurrences.slice(Math.max(0, index - RIVAL_REACH), index).reverse();
    const chain = chains.byReferent.get(referent);
    const name = chain && naming(chain).name;
    return name && wouldMislead(occurrence, earlier) ? name : inScript(pronoun, doc.traditional);
  };
}

const RIVAL_REACH = 12;

/** A pronoun misleads when it asserts a gender that nothing tells, or suits another that is more in mind. */
function wouldMislead({ site, referent }: Occurrence, earlier: readonly Occurrence[]): boolean {
  const { profile } = referent;
  if (profile.animacy === 'human' && profile.number !== 'plural' && (!profile.gender || profile.guessed)) return true;
  const pronoun = {
    ...profile,
    animacy: profile.animacy === 'human' ? profile.animacy : 'inanimate',
    number: profile.number ?? 'singular',
  } as const;
  const suiting = earlier.filter((other) => other.referent === referent || agrees(pronoun, other.referent.profile));
  const isOwnSubject = (other: Occurrence): boolean => other.site.clause === site.clause && site.part === 'object';
  const foremost = suiting.find(
    (other) => other.referent === referent || (other.site.part === 'subject' && !isOwnSubject(other)),
  );
  return foremost?.referent !== referent;
}
