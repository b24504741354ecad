import { type Doc, inText, isReflexive, type Site } from '../doc/index.ts';
import { type Discourse, isParticipant, joinChains, type Link, type Reading, type Target } from '../linking/index.ts';
import { isSameSite } from '../mentions/index.ts';
import { type Answer, isRightTarget, locateMarks, type Mark, readAnswers } from '../teaching/index.ts';

/** A passage's marks, laid over its analysis. */
export class Key {
  /** By mark, in the running text. */
  readonly sites: ReadonlyMap<Mark, Site>;
  readonly answers: ReadonlyMap<Site, Answer>;
  /** The marked sites that `resolve` should report. */
  readonly anaphors: readonly Site[];
  /** The zeros and pronouns among them that have an antecedent in the text. */
  readonly tested: readonly Site[];
  readonly #marks: readonly Mark[];
  /** Most people do not mark dropped possessors, so these count only in a passage that marks one. */
  readonly #marksPossessors: boolean;

  constructor(doc: Doc, marks: readonly Mark[]) {
    this.#marks = marks.map((mark) => ({ ...mark, ...inText(doc.source, mark) }));
    this.sites = locateMarks(doc, this.#marks);
    this.answers = readAnswers(this.sites);
    this.anaphors = [...this.answers].flatMap(([site, answer]) => {
      const isBound = site.form !== 'ZERO' && (isParticipant(site) || isReflexive(site.words));
      return isBound || (site.form === 'NOUN' && answer === 'UNDECIDED') ? [] : site;
    });
    this.tested = this.anaphors.filter((site) => site.form !== 'NOUN' && typeof this.answers.get(site) === 'object');
    this.#marksPossessors = this.anaphors.some(isDroppedPossessor);
  }

  isAnaphor(site: Site): boolean {
    return this.anaphors.some((marked) => isSameSite(marked, site));
  }

  findLink({ links }: Reading, site: Site): Link | undefined {
    return links.find(({ anaphor }) => isSameSite(anaphor, site));
  }

  /** The links of a reading that the marks can be held against. */
  judged({ links }: Reading): Link[] {
    return links.filter(({ anaphor }) => this.#isJudged(anaphor));
  }

  /** The antecedent itself must be marked as the same thing: a chain that went wrong earlier earns nothing. */
  isRight(site: Site, target: Target | undefined, discourse: Discourse): boolean {
    const answer = this.answers.get(site);
    return !!answer && !!target && isRightTarget(target, answer, discourse, (phrase, found) => phrase === found.phrase);
  }

  /** Chains of two mentions or more, as in the CoNLL-2012 task. A mark stands for the phrase that has its head. */
  compareChains({ discourse }: Reading): { key: number[][]; response: number[][] } {
    const numbered = this.#marks.map((mark) => this.sites.get(mark));
    const number = (site: Site): number => {
      const known = numbered.findIndex((other) => other && isSameSite(other, site));
      return known >= 0 ? known : numbered.push(site) - 1;
    };
    const key = new Map<string, number[]>();
    for (const [index, { label }] of this.#marks.entries())
      if (/^\d/.test(label)) key.set(label, [...(key.get(label) ?? []), index]);
    const taken = new Set<number>();
    const response = joinChains(discourse).all.map(({ occurrences }) =>
      occurrences
        .filter(({ site }) => this.#isJudged(site))
        .map(({ site }) => number(site))
        .filter((mention) => !taken.has(mention) && taken.add(mention)),
    );
    const isChain = (mentions: readonly number[]): boolean => mentions.length > 1;
    return { key: [...key.values()].filter(isChain), response: response.filter(isChain) };
  }

  #isJudged(site: Site): boolean {
    return this.#marksPossessors || !isDroppedPossessor(site);
  }
}

function isDroppedPossessor(site: Site): boolean {
  return site.form === 'ZERO' && site.scores.function === 'POSSESSOR';
}
