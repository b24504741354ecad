import { type Doc, overlap, type Site } from '../../functions/lib/mandarin/doc/index.ts';
import {
  joinChains,
  type Link,
  type Linker,
  type Reading,
  readAll,
  type Target,
} from '../../functions/lib/mandarin/linking/index.ts';
import { isSameSite } from '../../functions/lib/mandarin/mentions/index.ts';
import { locateMarks, type Mark } from '../../functions/lib/mandarin/teaching/index.ts';

export interface Score {
  /** Marked zeros, and third-person pronouns with an antecedent. */
  anaphors: number;
  /** Of those, the ones that were found and given the right referent, with no hint. */
  right: number;
  zerosMarked: number;
  zerosReported: number;
  zerosFound: number;
  /** Found anaphors whose answer was shown at 90% or more, and the right ones among them. */
  sure: number;
  sureRight: number;
}

export function emptyScore(): Score {
  return { anaphors: 0, right: 0, zerosMarked: 0, zerosReported: 0, zerosFound: 0, sure: 0, sureRight: 0 };
}

const OUTSIDE: Readonly<Record<string, string>> = { speaker: 'SPEAKER', addressee: 'ADDRESSEE', generic: 'GENERIC' };

/** Adds one document's answers to a score. An abstention, and a zero that is not found, count as wrong. */
export function scoreDocument(score: Score, doc: Doc, marks: readonly Mark[], linker: Linker): void {
  const reading = readAll(doc, linker);
  const sites = locateMarks(doc, marks);
  const isRight = judge(reading, marks);
  score.zerosReported += reading.links.filter(({ anaphor }) => anaphor.form === 'ZERO').length;
  for (const mark of marks) {
    const site = sites.get(mark);
    const isZero = mark.start === mark.end;
    const refersBack = marks.some(
      (other) => other.start < other.end && other.end < mark.end && mark.label.split('+').includes(other.label),
    );
    if (!isZero && !(refersBack && /^[他她它]们?$/u.test(doc.points.slice(mark.start, mark.end).join('')))) continue;
    const link = site && reading.links.find(({ anaphor }) => isSameSite(anaphor, site));
    const right = Number(!!link && isRight(link, mark.label));
    score.anaphors++;
    score.right += right;
    score.zerosMarked += Number(isZero);
    score.zerosFound += Number(isZero && !!link);
    if ((link?.candidates[0]?.probability ?? 0) < 0.9) continue;
    score.sure++;
    score.sureRight += right;
  }
}

/** The antecedent itself must be marked as the same entity. */
function judge({ discourse }: Reading, marks: readonly Mark[]): (link: Link, label: string) => boolean {
  const { byReferent } = joinChains(discourse);
  const isMarked = (site: Site | null, label: string): boolean =>
    !!site &&
    site.form !== 'ZERO' &&
    marks.some((mark) => mark.label === label && overlap(mark, site.head) && Math.abs(mark.end - site.end) <= 2);
  const outside = (target: Target): string | undefined =>
    typeof target === 'object' ? [undefined, 'SPEAKER', 'ADDRESSEE'][target.referent.profile.person] : target;
  return ({ target }, label) => {
    if (label in OUTSIDE || typeof target !== 'object') return label in OUTSIDE && outside(target) === OUTSIDE[label];
    const members = byReferent.get(target.referent)?.members;
    if (!members) return isMarked(target.phrase, label);
    return (
      label.includes('+') &&
      label
        .split('+')
        .every((each) => members.some(({ occurrences }) => occurrences.some(({ site }) => isMarked(site, each))))
    );
  };
}
