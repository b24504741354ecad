import {
  type Clause,
  findChild,
  isCommandWord,
  isDisposalMarker,
  isPassiveMarker,
  isPersonalPlace,
  isQuestionWord,
  lookUpCoordinator,
  lookUpSubordinator,
  type Profile,
  type Site,
  showsQuality,
  showsVolition,
  type Token,
} from '../doc/index.ts';
import { classifyPredicate, isPassive } from '../mentions/index.ts';

const FUNCTION_TAGS = new Set(['ADV', 'ADP', 'AUX', 'SCONJ', 'CCONJ', 'PART', 'DET']);

export type Fit = 'good' | 'bad' | 'unknown';

/** A function word itself, and any other word by its tag. */
export function wordOrTag(token: Token | undefined): string {
  if (!token) return 'none';
  const { form, tag } = token;
  return FUNCTION_TAGS.has(tag) || lookUpSubordinator(form) || lookUpCoordinator(form) ? form : tag;
}

/** The first word after a site, in its clause. */
export function tokenAfter(site: Site): Token | undefined {
  // Where exactly a caller puts a zero, before or after a time phrase, must not change the answer.
  const from = site.form === 'ZERO' && site.start === site.end ? site.scores.position : site.end;
  return site.clause.tokens.find((token) => token.start >= from);
}

export function readConnection({ subordination, connective }: Clause): string {
  return subordination ?? lookUpCoordinator(connective ?? '') ?? 'none';
}

export function readMood({ tokens, question }: Clause): string {
  if (question || tokens.some(({ form }) => isQuestionWord(form))) return 'question';
  return tokens.some(({ form }) => isCommandWord(form)) ? 'command' : 'statement';
}

/** The verbs that share a site as their subject: its own, and those in series with it. */
function verbsInSeries({ verb }: Site): Token[] {
  if (!verb) return [];
  const inSeries = ({ tag, relation }: Token): boolean =>
    (tag === 'VERB' || tag === 'ADJ') && (relation === 'xcomp' || relation === 'advcl' || relation === 'conj');
  return verb.frame?.predicateClass === 'causative' ? [verb] : [verb, ...verb.children.filter(inSeries)];
}

/** Whether a thing is a usual subject of what the site's clause says. */
export function judgeFit(site: Site, { nounClass, animacy }: Profile): Fit {
  const kind = nounClass ?? (animacy === 'inanimate' ? 'artefact' : undefined);
  if (!kind || !site.verb || isPassive(site.verb)) return 'unknown';
  const fits = verbsInSeries(site).flatMap(({ frame }) => frame?.subjects.has(kind) ?? []);
  if (fits.length === 0) return 'unknown';
  return fits[0] && fits.filter(Boolean).length * 2 > fits.length - 1 ? 'good' : 'bad';
}

/** What the clause asks of its subject, apart from the verb's own demands. */
export function subjectDemand({ clause, verb }: Site): string {
  const forms = clause.tokens.map(({ form }) => form);
  if (clause.subject?.part === 'attribute' || isPersonalPlace(forms[0])) return 'body';
  if (forms.some(isPassiveMarker)) return 'passive';
  if (forms.some((form) => showsVolition(form) || form === '地')) return 'will';
  if (clause.tokens.some(({ form, tag }) => isDisposalMarker(form) && tag === 'ADP')) return 'disposal';
  if (verb?.form === '是' && forms.at(-1) === '的') return 'description';
  if (!verb?.frame?.transitive) return 'none';
  return findChild(verb, 'obj', 'ccomp', 'xcomp') ? 'has-object' : 'lacks-object';
}

/** Whether the predicate takes only people and the like, only things, or either. */
export function subjectsTakenBy(verb: Token | null): string {
  const subjects = verb?.frame?.subjects;
  if (!subjects) return 'unknown';
  if (subjects.size === 0) return 'nothing';
  if (!subjects.has('person')) return 'things';
  return subjects.has('artefact') ? 'anything' : 'agents';
}

/** Whether the clause tells of an event that happened, or describes. */
export function verbAspect({ verb }: Site): string {
  if (!verb) return 'none';
  const marker = verb.children.find(({ relation, tag }) => relation === 'aux' || tag === 'AUX');
  if (marker) return marker.index > verb.index ? marker.form : 'modal';
  return verb.tag === 'ADJ' ? 'adjective' : 'none';
}

/** A clause that says what something is like or can do tends to be about what was just introduced. */
export function clauseManner(site: Site): 'describes' | 'narrates' | 'either' {
  const { clause, verb } = site;
  const first = tokenAfter(site)?.form ?? '';
  if (verbAspect(site) === '了' || lookUpCoordinator(first) || clause.tokens.some(({ form }) => showsVolition(form)))
    return 'narrates';
  const verbClass = classifyPredicate(verb);
  const describes =
    verbClass === 'state' || verbClass === 'copular' || clause.tokens.some(({ form }) => showsQuality(form));
  return describes && verbClass !== 'emotion' ? 'describes' : 'either';
}

export function tellKind({ person, animacy }: Profile): string {
  return person === 1 ? 'speaker' : person === 2 ? 'addressee' : (animacy ?? 'unknown');
}
