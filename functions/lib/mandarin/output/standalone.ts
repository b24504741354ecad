// STANDALONE: each passage gets the name of each entity that it only implies, once.
import { contains, type Gap, isDemonstrative, type Phrase, type Site, textAt } from '../doc/index.ts';
import { type Chain, type Link, type Occurrence, tokenAfter } from '../linking/index.ts';
import { isBoundVariable, needsContext } from './naming.ts';
import { byPassage, type Understanding } from './understanding.ts';
import { inflect } from './wording.ts';

const TUNING = {
  /** A passage that lacks its topic is of no use alone, so it takes a less likely link than the other styles do. */
  ZERO: 0.35,
  PRONOUN: 0.4,
  NOUN: 0.4,
  /** For the anaphor and its link together. A doubtful one gives way to a later one for the same name. */
  least: 0.25,
  doubtful: 0.4,
  /** What "people in general" counts for, beside a name. */
  generic: 0.5,
  /** A noun of this length says what it means. */
  telling: 4,
  /** What the thing that a chat named last counts for, beside the others. */
  latest: 3,
};

/** Says no more than a pronoun does, or itself leans on other passages: 东西, 它家的菜, 谁的歌. */
const VAGUE = /^(?:人|东西|事情?|地方)$|^[它他她这那该此]|^其(?![他它中余])|谁|什么|哪/u;

const CLAUSES_IN_MIND = 12;

interface Proposal {
  readonly site: Site;
  readonly chain: Chain;
  readonly name: string;
  readonly probability: number;
}

/** `write` says whether the words could be written. */
export function writeStandalone(text: Understanding, write: (site: Site, words: string | undefined) => boolean): void {
  const mentions = byPassage(text, text.discourse.occurrences, ({ site }) => site);
  const isDoubtful = ({ probability }: Proposal): number => Number(probability < TUNING.doubtful);
  for (const [index, links] of byPassage(text, text.links, ({ anaphor }) => anaphor).entries()) {
    let words = textAt(text.doc.points, text.passages[index]);
    const named = new Set(mentions[index].map((mention) => chainNamedBy(text, mention)));
    const proposals = links.flatMap((link) => propose(text, link) ?? []);
    for (const { site, chain, name } of proposals.sort((a, b) => isDoubtful(a) - isDoubtful(b))) {
      const isThere = named.has(chain) || chain.members?.every((member) => named.has(member)) || words.includes(name);
      if (isThere || !write(site, wordAt(site, name))) continue;
      named.add(chain);
      words += `\n${name}`;
    }
  }
}

/** A mention's chain, if the mention tells it as well as its name would. */
function chainNamedBy({ chains, naming }: Understanding, { site, referent }: Occurrence): Chain | undefined {
  const chain = chains.byReferent.get(referent);
  if (!chain || site.form !== 'NOUN' || needsContext(site)) return undefined;
  const { name = '', isProper } = naming(chain);
  const tells = site.shape === 'name' || !isProper || site.words.includes(name) || site.words.length >= TUNING.telling;
  return tells ? chain : undefined;
}

/** The likeliest name for an anaphor, if it is likely enough. */
function propose(text: Understanding, { anaphor: site, presence, candidates, target }: Link): Proposal | undefined {
  // The caller's `minProbability` holds here too.
  if (target === 'UNDECIDED' && candidates[0]?.target !== target) return undefined;
  if (site.form === 'ZERO' ? describesSomethingNew(site) : isClearEnough(site)) return undefined;
  const owned = site.form === 'ZERO' && site.part !== 'object' ? tokenAfter(site)?.form : undefined;
  const latest = lastNamedInChat(text, site);
  const options: Proposal[] = [];
  let total = 0;
  for (const [rank, { target, probability: given }] of candidates.entries()) {
    const option = typeof target === 'object' ? nameOf(text, target) : undefined;
    const probability = (given ?? Number(rank === 0)) * (option && option.chain === latest ? TUNING.latest : 1);
    // An earlier 评分 is not what this 评分 belongs to.
    if (owned && option?.name.endsWith(owned)) continue;
    if (option) options.push({ ...option, site, probability });
    total += target === 'GENERIC' ? probability * TUNING.generic : probability;
  }
  // Where 酒店 and 海月酒店 were not joined, they still vote together. For a noun, that would only favour longer words.
  const votes = ({ name, chain }: Proposal): number =>
    options
      .filter((other) => other.chain === chain || (site.form !== 'NOUN' && isShortFor(text, other, name)))
      .reduce((sum, { probability }) => sum + probability, 0);
  const [best] = options.sort((a, b) => votes(b) - votes(a));
  // What is left of a near certainty that was set aside is no evidence.
  const share = best ? votes(best) / Math.max(total, 0.5) : 0;
  const probability = share * presence;
  return share >= TUNING[site.form] && probability >= TUNING.least ? { ...best, probability } : undefined;
}

/** In a chat, what was named last, if its turn named nothing else: the talk has likely moved on to it. */
function lastNamedInChat({ doc, chains, discourse }: Understanding, { clause, start }: Site): Chain | undefined {
  if (clause.block.kind !== 'turn') return undefined;
  const names = doc.clauses
    .slice(Math.max(0, clause.index - CLAUSES_IN_MIND), clause.index + 1)
    .flatMap(({ mentions }) =>
      mentions.filter(({ shape, part, end }) => shape === 'name' && part !== 'modifier' && end <= start),
    );
  const [only, ...others] = new Set(
    names
      .filter((name) => name.clause.block === names.at(-1)?.clause.block)
      .map((name) => chains.byReferent.get(discourse.occurrenceOf(name).referent)),
  );
  return others.length === 0 ? only : undefined;
}

function isShortFor({ naming }: Understanding, short: Proposal, name: string): boolean {
  return short.name === name || (name.endsWith(short.name) && !naming(short.chain).isProper);
}

function nameOf(
  { chains, naming }: Understanding,
  { referent, phrase }: Occurrence,
): Pick<Proposal, 'chain' | 'name'> | undefined {
  const chain = referent.profile.person === 3 ? chains.byReferent.get(referent) : undefined;
  if (!chain || (phrase && isBoundVariable(phrase))) return undefined;
  const { name, isProper } = naming(chain);
  return name && (isProper || !VAGUE.test(name)) ? { chain, name } : undefined;
}

/** In 找一家餐馆，评分要高, the 评分 is that of something that has no name yet. */
function describesSomethingNew({ clause: { tree }, scores, start }: Gap): boolean {
  return (
    scores.function === 'POSSESSOR' &&
    tree.words.some(
      ({ form, end }, at) =>
        end <= start && /^一?[个家]$/u.test(form) && !isDemonstrative(tree.words[at - 1]?.form ?? ''),
    )
  );
}

/** In 它的地址 the name goes in the pronoun's place, and neither 其 after a name nor a piece of a name needs one. */
function isClearEnough(phrase: Phrase): boolean {
  return phrase.clause.mentions.some((other) =>
    phrase.words === '其'
      ? other.shape === 'name' && other.end <= phrase.start
      : other !== phrase &&
        (other.form === 'PRONOUN' ? contains(phrase, other) : other.shape === 'name' && contains(other, phrase)),
  );
}

function wordAt(site: Site, name: string): string | undefined {
  if (site.form === 'ZERO') return inflect(name, site);
  const next = tokenAfter(site)?.form ?? '';
  const owns = site.words === '其' && ['possessor', 'owner', 'modifier'].includes(site.part) && next !== '所';
  return owns ? name + (next.length === 1 ? '之' : '的') : name;
}
