// The instances that right answers give, each with the sentences that it is about.
import { createHash } from 'node:crypto';
import type { Instance } from '../../gunimem/index.ts';
import { type Doc, firstEndingAfter, type Gap, normalForm, type Span, textAt } from '../doc/index.ts';
import type { InstanceSite } from '../lessons/index.ts';
import { GOALS, gapFeatures, PAPER_TYPES, paperCauses, yesOrNo } from '../linking/index.ts';
import { argumentFunction, isSameGap, semanticRole } from '../mentions/index.ts';
import type { Question } from './answer-key.ts';

/** Of a longer sentence, an instance quotes this many code points on either side of its site. */
const QUOTED = 100;

export interface SitedInstance {
  readonly instance: Instance & Required<Pick<Instance, 'text' | 'group'>>;
  readonly site: InstanceSite;
}

/** Quotes the sentences of an anaphor and its antecedent. The anaphor's names the group. */
export function quoteSites(doc: Doc, instance: Instance, anaphor: Span, antecedent?: Span): SitedInstance {
  const around = ({ start, end }: Span): Span => {
    const holder = (position: number): Span =>
      doc.sentences[Math.min(doc.sentences.length - 1, firstEndingAfter(doc.sentences, position))];
    const opensSentence = start < end || holder(start).start === start;
    const [first, last] = [
      holder(opensSentence ? start : start - 1),
      holder(start === end && opensSentence ? end : end - 1),
    ];
    return {
      start: Math.min(start, Math.max(first.start, start - QUOTED)),
      end: Math.max(end, Math.min(last.end, end + QUOTED)),
    };
  };
  const [first, second] = [around(anaphor), around(antecedent ?? anaphor)].sort((a, b) => a.start - b.start);
  const skipped = second.start - first.end > QUOTED ? second.start - first.end - 1 : 0;
  const text = skipped
    ? `${textAt(doc.points, first)}…${textAt(doc.points, second)}`
    : textAt(doc.points, { start: first.start, end: Math.max(first.end, second.end) });
  const moved = ({ start, end }: Span): Span => {
    const shift = first.start + (start >= second.start ? skipped : 0);
    return { start: start - shift, end: end - shift };
  };
  const own = around(anaphor);
  const sentence = doc.sentences[firstEndingAfter(doc.sentences, own.start)] ?? own;
  const group = createHash('sha256')
    .update(normalForm(textAt(doc.points, sentence)))
    .digest('hex')
    .slice(0, 12);
  return {
    instance: { ...instance, text, group },
    site: { anaphor: moved(anaphor), antecedent: antecedent && moved(antecedent) },
  };
}

/** Whether a gap holds one of a text's zeros. */
export function zeroInstance(doc: Doc, gap: Gap, zeros: readonly Gap[]): SitedInstance {
  const goals = [{ name: GOALS.zero, value: yesOrNo(zeros.some((zero) => isSameGap(zero, gap))) }];
  return quoteSites(doc, { goals, causes: gapFeatures(gap, doc) }, gap);
}

/** One instance for each candidate, or none if the right answer is not among them. */
export function linkInstances({ anaphor, discourse, pairs, isRight }: Question): SitedInstance[] {
  if (!pairs.some(({ target }) => isRight(target))) return [];
  return pairs.map(({ target, features }) => {
    const goals = [{ name: GOALS.link[anaphor.form], value: yesOrNo(isRight(target)) }];
    const antecedent = (typeof target === 'object' && target.phrase) || undefined;
    return quoteSites(discourse.doc, { goals, causes: features }, anaphor, antecedent);
  });
}

/** The paper makes an instance of each subject or object whose antecedent is an argument of the clause before. */
export function paperInstances({ anaphor, discourse, isRight }: Question): SitedInstance[] {
  const earlier = argumentFunction(anaphor) ? discourse.argumentsBefore(anaphor.clause) : [];
  const antecedent = earlier.find(isRight);
  if (!antecedent) return [];
  const goals = [
    { name: 'ante', value: semanticRole(antecedent.site) },
    { name: 'type', value: PAPER_TYPES[anaphor.form] },
  ];
  const firstClause = earlier.map(({ site }) => site);
  const causes = paperCauses(anaphor, firstClause, antecedent.referent.profile);
  return [quoteSites(discourse.doc, { goals, causes }, anaphor, antecedent.site)];
}
