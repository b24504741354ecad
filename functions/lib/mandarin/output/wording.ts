import {
  contains,
  type Doc,
  type DroppedPronoun,
  type Gap,
  type GrammaticalFunction,
  isDemonstrative,
  type Phrase,
  type Profile,
  readArticle,
  type Site,
  textAt,
} from '../doc/index.ts';
import { type Referent, tokenAfter } from '../linking/index.ts';
import { grammaticalFunction } from '../mentions/index.ts';

type Cases = Readonly<Record<GrammaticalFunction, string>>;

const cases = (SUBJECT: string, OBJECT: string, POSSESSOR: string): Cases => ({ SUBJECT, OBJECT, POSSESSOR });

const ENGLISH: Readonly<Record<DroppedPronoun, Cases>> = {
  我: cases('I', 'me', 'my'),
  我们: cases('we', 'us', 'our'),
  你: cases('you', 'you', 'your'),
  你们: cases('you', 'you', 'your'),
  他: cases('he', 'him', 'his'),
  她: cases('she', 'her', 'her'),
  它: cases('it', 'it', 'its'),
  他们: cases('they', 'them', 'their'),
  它们: cases('they', 'them', 'their'),
  人: cases('one', 'one', "one's"),
};

/** A longer phrase is repeated without what stands before its 的. */
const MAX_REPEATED_LENGTH = 14;
/** How many of a referent's zeros are asked about a gender or number that the text leaves open. */
const WITNESSES = 6;
/** What a name's suggestion of a gender counts for, beside one zero's. */
const NAME_WEIGHT = 1;

/** Dropped objects and possessors are rarer than subjects, and the model is seldom as sure of one. */
const MIN_NEEDED = { SUBJECT: 0.5, OBJECT: 0.3, POSSESSOR: 0.3 };

function pronounFor({ person, number, animacy, gender }: Profile): DroppedPronoun {
  if (person < 3) return (['我', '你', '我们', '你们'] as const)[person - 1 + (number === 'plural' ? 2 : 0)];
  if (animacy !== 'human') return number === 'plural' ? '它们' : '它';
  return number === 'plural' ? '他们' : gender === 'female' ? '她' : '他';
}

export function inScript(words: string, traditional: boolean): string {
  return traditional ? words.replace('们', '們') : words;
}

/** A person of unknown gender is 他, as in written Chinese generally. */
export function chinesePronoun(profile: Profile, traditional: boolean): string {
  const women = profile.person === 3 && profile.number === 'plural' && profile.gender === 'female';
  return inScript(women ? '她们' : pronounFor(profile), traditional);
}

/** The pronoun for a referent. What the text does not tell of it, the encoder's reading of its zeros settles. */
export function likeliestPronoun({ reference, profile, occurrences }: Referent, site: Site): DroppedPronoun {
  // A pronoun tells more of itself than a guess at its antecedent does.
  if (site.form === 'PRONOUN' && site.profile.number) return pronounFor(site.profile);
  if (profile.person < 3) return pronounFor(profile);
  const zeros = [site, ...occurrences.slice(0, WITNESSES).map((each) => each.site)].filter(
    (each) => each.form === 'ZERO',
  );
  if (zeros.length === 0) return pronounFor(profile);
  const { animacy, number, gender, guessed } = profile;
  const suggested = gender === 'female' ? '她' : gender && '他';
  const ones: DroppedPronoun[] = !animacy
    ? ['它', '他', '她']
    : animacy !== 'human'
      ? ['它']
      : suggested && !guessed
        ? [suggested]
        : ['他', '她'];
  const several: DroppedPronoun[] = animacy === 'inanimate' ? ['它们'] : ['他们', '它们'];
  const open =
    reference === 'GENERIC'
      ? (['它', '人', '他们', '他', '她'] as const)
      : number === 'plural'
        ? several
        : number
          ? ones
          : [...ones, ...several];
  const weigh = (pronoun: DroppedPronoun): number =>
    zeros.reduce((sum, { scores }) => sum + scores.pronouns[pronoun], pronoun === suggested ? NAME_WEIGHT : 0);
  return open.reduce((best, pronoun) => (weigh(pronoun) > weigh(best) ? pronoun : best));
}

/** It takes both that a word is missing and that English would write it. */
export function isNeededInEnglish(site: Site, presence: number): boolean {
  return site.form !== 'ZERO' || presence * site.scores.neededInEnglish >= MIN_NEEDED[site.scores.function];
}

export function englishPronoun(referent: Referent, site: Site): string {
  return ENGLISH[likeliestPronoun(referent, site)][
    grammaticalFunction(site) ?? (site.part === 'bare' ? 'SUBJECT' : 'POSSESSOR')
  ];
}

/** Words as they are written into a gap, if they can be. */
export function inflect(words: string | undefined, gap: Gap): string | undefined {
  if (!words) return undefined;
  const next = tokenAfter(gap)?.form ?? '';
  // 星河广场 before 广场面积 would say it twice.
  if (gap.part !== 'object' && next.length > 1 && words.endsWith(next)) return undefined;
  return gap.scores.function === 'POSSESSOR' && !isDemonstrative(next) && next !== '的' ? `${words}的` : words;
}

/** A phrase's own words, less a long modifier. A name is never cut. */
export function ownWords(phrase: Phrase, { points }: Doc): string {
  const isLong = phrase.end - phrase.start > MAX_REPEATED_LENGTH && phrase.words[0] !== '《';
  const modifier = isLong
    ? phrase.clause.tokens.findLast(
        (token) => token.form === '的' && contains(phrase, token) && token.end <= phrase.head.start,
      )
    : undefined;
  return textAt(points, { start: modifier?.end ?? phrase.start, end: phrase.end });
}

/** An indefinite phrase without its numeral and classifier. */
export function withoutArticle(phrase: Phrase, doc: Doc): string {
  const article = phrase.shape === 'indefinite' ? readArticle(phrase.words) : undefined;
  return ownWords({ ...phrase, start: phrase.start + (article?.length ?? 0) }, doc);
}

/** The words that name a phrase's referent a second time: 一本书 becomes 那本书, since it is now known. */
export function repeatPhrase(phrase: Phrase, doc: Doc): string {
  const article = phrase.shape === 'indefinite' ? readArticle(phrase.words) : undefined;
  const determiner = !article ? '' : article.plural ? '那些' : `那${doc.points[phrase.start + article.length - 1]}`;
  return determiner + withoutArticle(phrase, doc);
}
