import {
  agrees,
  contains,
  type Doc,
  firstEndingAfter,
  type Gap,
  inContent,
  isDemonstrative,
  isQuantified,
  type Phrase,
  type Replacement,
  type Site,
  type Span,
  sharesSubject,
} from '../doc/index.ts';
import { type Chain, type Chains, type Link, type Occurrence, type Reading, tokenAfter } from '../linking/index.ts';
import { type Naming, needsContext } from './naming.ts';
import { chinesePronoun, inScript, isNeededInEnglish, likeliestPronoun, repeatPhrase } from './wording.ts';

export type RestoreStyle = 'NATURAL' | 'EXPLICIT' | 'STANDALONE';

/** A wrong word is worse than a gap: one is written only when the zero and its link are both this likely. */
const MIN_TO_WRITE = { presence: { SUBJECT: 0.5, OBJECT: 0.65, POSSESSOR: 0.6 }, link: 0.5 };
/** A passage that lacks its topic is of no use alone, so STANDALONE takes every zero reported, and a less likely link. */
const MIN_STANDALONE_LINK = 0.4;

/** A text that has been read, with its entities and its passages, which count in the running text. */
export interface Understanding extends Reading {
  readonly chains: Chains;
  readonly naming: (chain: Chain) => Naming;
  readonly passages: readonly Span[];
}

export interface Restoration extends Replacement {
  readonly site: Site;
}

/** Where a site lies in the content. A dropped object clings to its verb. */
export function placeSite(doc: Doc, site: Site): Span {
  return inContent(doc.source, site, site.part === 'object');
}

/** What a style writes into the content, in order and escaped for it. */
export function restorations(text: Understanding, style: RestoreStyle): Restoration[] {
  const { doc, links } = text;
  const write =
    style === 'EXPLICIT' ? explicitWriter(text) : style === 'NATURAL' ? naturalWriter(text) : standaloneWriter(text);
  const replacements: Restoration[] = [];
  for (const link of links.toSorted((a, b) => a.anaphor.start - b.anaphor.start || a.anaphor.end - b.anaphor.end)) {
    const span = placeSite(doc, link.anaphor);
    const last = replacements.at(-1)?.span;
    // Markup inside a phrase would be lost with it, and two words in one gap read as neither.
    const isWhole = span.end - span.start === link.anaphor.end - link.anaphor.start;
    if (
      !link.occurrence ||
      !isWhole ||
      !isSure(link, style) ||
      (last && (span.start < last.end || span.start === last.start))
    )
      continue;
    const words = write(link.anaphor, link.occurrence, link.presence);
    const replacement = words && doc.source.escape(words, span);
    if (replacement && doc.source.accepts?.(span, replacement) !== false)
      replacements.push({ site: link.anaphor, span, replacement });
  }
  return replacements;
}

function isSure({ anaphor, presence, target, candidates: [best], occurrence }: Link, style: RestoreStyle): boolean {
  if (typeof target !== 'object' && target !== 'SPEAKER' && target !== 'ADDRESSEE') return false;
  const minPresence =
    style === 'STANDALONE' || anaphor.form !== 'ZERO' ? 0 : MIN_TO_WRITE.presence[anaphor.scores.function];
  const minLink = style === 'STANDALONE' ? MIN_STANDALONE_LINK : MIN_TO_WRITE.link;
  if (presence < minPresence || (best?.probability ?? 1) < minLink) return false;
  // A speaker gives no orders to 我, so such a link is likelier a slip.
  if (best?.features.some(({ name, value }) => name === 'mood' && value === 'speaker+command')) return false;
  if (occurrence?.phrase && isBoundVariable(occurrence.phrase)) return false;
  return anaphor.form !== 'ZERO' || leavesRoom(anaphor);
}

/** 每个学生, or the 人 of 没有人: repeating either would say something else. */
function isBoundVariable({ words, clause, start }: Phrase): boolean {
  const before = clause.tokens.findLast(({ end }) => end <= start)?.form ?? '';
  return isQuantified(words) || isQuantified(before + words);
}

/** No subject can stand beside 并 or 以, and no object after a verb that takes none. */
function leavesRoom(gap: Gap): boolean {
  if (gap.scores.function !== 'SUBJECT') return gap.part !== 'object' || gap.verb?.frame?.transitive !== false;
  const next = gap.clause.tokens.findIndex(({ start }) => start >= gap.start);
  const joins = ({ form, tag }: { form: string; tag: string }): boolean =>
    sharesSubject(form) && (tag !== 'ADP' || form !== '以');
  return !gap.clause.tokens.slice(Math.max(0, next - 1), next + 1).some(joins);
}

type Writer = (site: Site, occurrence: Occurrence, presence: number) => string | undefined;

function inflect(words: string | undefined, gap: Gap): string | undefined {
  if (!words) return undefined;
  const next = tokenAfter(gap)?.form ?? '';
  // 星河广场 before 广场面积 would say it twice.
  if (gap.part !== 'object' && next.length > 1 && words.endsWith(next)) return undefined;
  return gap.scores.function === 'POSSESSOR' && !isDemonstrative(next) && next !== '的' ? `${words}的` : words;
}

function explicitWriter({ doc, chains, naming }: Understanding): Writer {
  return (gap, { phrase, referent }) => {
    if (gap.form !== 'ZERO') return undefined;
    const chain = chains.byReferent.get(referent);
    const isOwnSpeaker = !!chain && chains.speakers.get(gap.clause.voice) === chain;
    if (!phrase || isOwnSpeaker)
      return inflect(
        chinesePronoun(
          isOwnSpeaker ? { ...referent.profile, person: referent.profile.person === 2 ? 2 : 1 } : referent.profile,
          doc.traditional,
        ),
        gap,
      );
    if (chain?.members) return inflect(naming(chain).name, gap);
    return inflect(
      phrase.words === '其' ? inScript(likeliestPronoun(referent, gap), doc.traditional) : repeatPhrase(phrase, doc),
      gap,
    );
  };
}

function naturalWriter(text: Understanding): Writer {
  const { doc, discourse, chains, naming } = text;
  const order = new Map(discourse.occurrences.map((occurrence, index) => [occurrence, index]));
  return (gap, occurrence, presence) => {
    if (gap.form !== 'ZERO' || !isNeededInEnglish(gap, presence)) return undefined;
    const { referent } = occurrence;
    const pronoun = likeliestPronoun(referent, gap);
    if (referent.profile.person < 3) return inflect(inScript(pronoun, doc.traditional), gap);
    // 它 reads badly between a verb and its complement: 修了它一上午.
    if (gap.part === 'object' && pronoun.startsWith('它') && !['PART', 'AUX', undefined].includes(tokenAfter(gap)?.tag))
      return undefined;
    const index = order.get(occurrence) ?? 0;
    const earlier = discourse.occurrences.slice(Math.max(0, index - RIVAL_REACH), index).reverse();
    const chain = chains.byReferent.get(referent);
    const name = chain && naming(chain).name;
    return inflect(name && wouldMislead(occurrence, earlier) ? name : inScript(pronoun, doc.traditional), gap);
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

/** Each passage gets an entity's name once, at its first mention there, unless the passage has the name already. */
function standaloneWriter({ doc, chains, naming, passages, discourse }: Understanding): Writer {
  const passageAt = (site: Site): number => firstEndingAfter(passages, site.clause.start);
  const named = passages.map(() => new Set<Chain>());
  for (const { site, referent } of discourse.occurrences) {
    const chain = chains.byReferent.get(referent);
    if (!chain || site.form !== 'NOUN' || needsContext(site)) continue;
    const { name = '', isProper } = naming(chain);
    if (site.shape === 'name' || !isProper || site.words.includes(name)) named[passageAt(site)]?.add(chain);
  }
  return (site, { referent }) => {
    const chain = chains.byReferent.get(referent);
    const here = named[passageAt(site)];
    if (
      !chain ||
      referent.profile.person < 3 ||
      !here ||
      here.has(chain) ||
      chain.members?.every((member) => here.has(member))
    )
      return undefined;
    const { name } = naming(chain);
    const passage = passages[passageAt(site)];
    // 人 or 东西 says no more than the pronoun did.
    if (
      !name ||
      /^(?:人|东西|事情?|地方)$/u.test(name) ||
      doc.points.slice(passage.start, passage.end).join('').includes(name)
    )
      return undefined;
    if (
      site.form !== 'ZERO' &&
      site.clause.mentions.some((other) => other !== site && contains(site, other) && other.form === 'PRONOUN')
    )
      return undefined;
    here.add(chain);
    if (site.form === 'ZERO') return inflect(name, site);
    if (site.words !== '其' || (site.part !== 'possessor' && site.part !== 'owner' && site.part !== 'modifier'))
      return name;
    return name + (tokenAfter(site)?.form.length === 1 ? '之' : '的');
  };
}
