// Which mentions of a draft are surely one entity. The reader's link is not enough: their words must say so too.
import { agrees, contains, isQuantified, isReflexive, type Phrase, readArticle } from '../doc/index.ts';
import { areDistinct, isParticipant, type Link, personName, type Reading, type Referent } from '../linking/index.ts';
import { hasLabel, isWhole, leads } from './positions.ts';

/** Mentions that are surely one thing, in text order. */
export interface Identity {
  readonly referent: Referent;
  readonly phrases: Phrase[];
  /** Those that call it something new (该馆, a short name), and so are never edited. */
  readonly renamings: Set<Phrase>;
}

/** A pronoun or a renaming joins its antecedent from this probability. */
const MIN_LINK = 0.6;
/** How many phrases back a common noun is compared. */
const REACH = 40;

const POINTER = /^(?:[这那][一]?[个位名只条张本件把辆台座间家所棵朵颗块片根支份封篇首部幅场些群种]|该)(?=.)/u;
/** Each use of these stands for someone else. */
const CONTRASTIVE = /^(?:别|另|其他|其它|其余|对方|人家|有|某|一[边方半])/u;

function stripArticle({ words }: Phrase): string {
  return words.slice(readArticle(words)?.length ?? 0).replace(POINTER, '');
}

/** 这本书 and 那本书. */
function pointApart(a: string, b: string): boolean {
  return ['这那', '那这'].includes(a[0] + b[0]);
}

function isNearThing({ profile, clause }: Phrase, earlier: Phrase): boolean {
  return profile.animacy === 'inanimate' && clause.index - earlier.clause.index <= 2;
}

/** The same name, or the same description with no other thing of its kind about. */
function repeatsWords(phrase: Phrase, earlier: Phrase, recent: readonly Phrase[], points: readonly string[]): boolean {
  if (phrase.cast || earlier.cast) return phrase.cast === earlier.cast;
  if (phrase.shape === 'name' && personName(earlier)?.words === phrase.words) return true;
  // What stands before a name describes its bearer, and a thing just named with its owner needs none: 故宫的门票, 门票.
  if ((phrase.shape === 'name' || isNearThing(phrase, earlier)) && earlier.words.endsWith(`的${phrase.words}`))
    return !hasLabel(earlier, points);
  if (phrase.shape === 'name') return phrase.words === earlier.words && !hasLabel(earlier, points);
  if (!isWhole(earlier, points) || isQuantified(earlier.words)) return false;
  const core = stripArticle(phrase);
  if (core !== stripArticle(earlier) || pointApart(phrase.words, earlier.words)) return false;
  if (phrase.words === earlier.words) return true;
  const isNamesake = (other: Phrase): boolean =>
    other.words.endsWith(core) && other.words !== phrase.words && other.words !== earlier.words;
  return (
    !recent.some(isNamesake) &&
    recent.filter((other) => readArticle(other.words) && other.words.endsWith(core)).length < 2
  );
}

/** Whether a noun points back (这家酒店), or is a longer or shorter form of another (守谦, 朱守谦). */
function renames({ words, clause }: Phrase, earlier: Phrase): boolean {
  if (words === earlier.words || words.includes('的') || clause === earlier.clause) return false;
  const isVariant = words.endsWith(earlier.words) || earlier.words.endsWith(words);
  return isVariant || (/^[这那该此本]/u.test(words) && !pointApart(words, earlier.words));
}

function isRepeatable({ words, clause, start, end }: Phrase): boolean {
  const isOpen = readArticle(words) || isQuantified(words) || CONTRASTIVE.test(words);
  return !isOpen && !clause.mentions.some((other) => isReflexive(other.words) && contains({ start, end }, other));
}

function findSureLink(link: Link | undefined): Phrase | null {
  return typeof link?.target === 'object' && (link.candidates[0].probability ?? 0) >= MIN_LINK
    ? link.target.phrase
    : null;
}

/** Gives every phrase of a draft its identity, which it may have to itself. */
export function findIdentities({ doc, discourse, links }: Reading): Map<Phrase, Identity> {
  const linkAt = new Map(links.map((link) => [link.anaphor, link]));
  const identities = new Map<Phrase, Identity>();
  const read: Phrase[] = [];
  const nounsOf = new Map<Referent, Map<string, Phrase>>();

  const findRepeated = (phrase: Phrase, referent: Referent): Phrase | null | undefined => {
    if (isParticipant(phrase) || isReflexive(phrase.words))
      return referent.occurrences.find((each) => each.phrase && each.phrase.end <= phrase.start)?.phrase;
    if (phrase.form === 'PRONOUN') {
      const antecedent = findSureLink(linkAt.get(phrase));
      return antecedent && agrees(phrase.profile, { ...antecedent.profile, gender: undefined })
        ? antecedent
        : undefined;
    }
    if (!isRepeatable(phrase) || !isWhole(phrase, doc.points)) return undefined;
    const recent = read.slice(-REACH);
    // The words alone suffice for a name, and for a thing that is being gone on about. Otherwise the reader must agree.
    const goesOn = (earlier: Phrase): boolean => isNearThing(phrase, earlier) && leads(phrase);
    const namesakes = recent
      .filter(({ words }) => words.endsWith(phrase.words))
      .slice(-1)
      .filter((earlier) => phrase.shape === 'name' || goesOn(earlier));
    return [...namesakes, ...(nounsOf.get(referent)?.values() ?? [])].findLast(
      (earlier) =>
        earlier.end <= phrase.start &&
        repeatsWords(phrase, earlier, recent, doc.points) &&
        !areDistinct(phrase, earlier, discourse),
    );
  };
  const findRenamed = (phrase: Phrase): Phrase | undefined => {
    const earlier = phrase.form === 'NOUN' && !hasLabel(phrase, doc.points) && findSureLink(linkAt.get(phrase));
    const isOne = earlier && isRepeatable(phrase) && !hasLabel(earlier, doc.points) && renames(phrase, earlier);
    return isOne && !areDistinct(phrase, earlier, discourse) ? earlier : undefined;
  };

  for (const { site: phrase, referent } of discourse.occurrences) {
    if (phrase.form === 'ZERO') continue;
    const repeated = findRepeated(phrase, referent);
    const antecedent = repeated ?? findRenamed(phrase);
    const identity = (antecedent && identities.get(antecedent)) ?? { referent, phrases: [], renamings: new Set() };
    identity.phrases.push(phrase);
    if (!repeated) identity.renamings.add(phrase);
    identities.set(phrase, identity);
    read.push(phrase);
    if (phrase.form === 'NOUN') nounsOf.set(referent, (nounsOf.get(referent) ?? new Map()).set(phrase.words, phrase));
  }
  return identities;
}
