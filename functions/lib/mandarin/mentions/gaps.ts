import {
  type Clause,
  type Doc,
  firstTokenUnder,
  type Gap,
  type GapScores,
  type GrammaticalFunction,
  isFormula,
  isInRelative,
  isNominal,
  isPassiveMarker,
  isPunctuation,
  isVerbal,
  listAncestors,
  type Part,
  precedesObject,
  precedesSubject,
  pronounProfile,
  roleAfter,
  type Site,
  type Span,
  spellWords,
  type Token,
} from '../doc/index.ts';

/** The encoder's gaps are put to G-UNIMEM from this probability. */
const MIN_PROPOSED = 0.04;
const MIN_INSIDE_WORD = 0.3;
/** A gap whose place is in doubt draws its probability from this many characters on either side. */
const DOUBT = { SUBJECT: 7, OBJECT: 2, POSSESSOR: 3 };

export function gapFunction({ part }: Pick<Gap, 'part'>): GrammaticalFunction {
  return part === 'object' ? 'OBJECT' : part === 'owner' || part === 'possessor' ? 'POSSESSOR' : 'SUBJECT';
}

/** Every place in a clause where the encoder thinks that a zero might stand, in text order. */
export function proposeGaps(doc: Doc, clause: Clause, functions: readonly GrammaticalFunction[]): Gap[] {
  if (clause.block.kind === 'label' || isFormula(spellWords(clause.tokens))) return [];
  const gaps: Gap[] = [];
  for (const grammaticalFunction of functions) {
    for (const scores of findPeaks(doc, clause, grammaticalFunction)) {
      const gap = placeGap(clause, scores);
      if (canHoldZero(gap) && !gaps.some((other) => isSameGap(other, gap))) gaps.push(gap);
    }
  }
  return gaps.sort((a, b) => a.start - b.start);
}

/** A fronted prepositional phrase and the weather have no subject, 没有人 or 前者 is one already, and a pronoun has no owner. */
function canHoldZero({ clause: { tokens, predicate, subject }, start, part, verb }: Gap): boolean {
  const after = tokens.filter((token) => token.start >= start);
  if (gapFunction({ part }) === 'POSSESSOR')
    return !pronounProfile(after[0]?.form ?? '') && !after[0]?.form.startsWith('其');
  if (part === 'object') return !verb || lacksObject(verb, start, tokens);
  // The verb of a parenthesis does not part a subject from its own: 刘芳（…是…）_住在西安.
  if (part !== 'subject') return !subject || verb !== predicate;
  if (verb?.frame?.predicateClass === 'weather') return false;
  if (/^(?:关于|对于|至于|根据|按照)$/u.test(tokens[0].form) && (!predicate || tokens.length < 4)) return false;
  return !/^(?:没有?人|无人|有人|每个|谁|[前后]者)/u.test(spellWords(after.slice(0, 2)));
}

/** Few verbs that have an object take another, and 想了想 is only a pause for thought. */
function lacksObject(verb: Token, position: number, tokens: readonly Token[]): boolean {
  const takesTwo = /^(?:.?给|送|还|借|教|问|告诉|通知|叫)$/u.test(verb.form);
  const before = tokens.find(({ end }) => end === position);
  if (before && (isNominal(before) || before.tag === 'NUM')) return false;
  if (verb.children.some(({ relation, end }) => relation === 'obj' && (end <= position || !takesTwo))) return false;
  return verb.frame?.predicateClass !== 'cognition' || !/(.)[了一]\1$/u.test(spellWords(tokens));
}

/** Whether two gaps are for the same word. */
export function isSameGap(a: Gap, b: Gap): boolean {
  if (a.clause !== b.clause || gapFunction(a) !== gapFunction(b)) return false;
  return a.start === b.start || (a.part === b.part && (a.part === 'subject' || (!!a.verb && a.verb === b.verb)));
}

export function isSameSite(a: Site, b: Site): boolean {
  return a.form === 'ZERO' && b.form === 'ZERO' ? isSameGap(a, b) : a === b;
}

/** Likeliest first. Each takes the probability of the places around it that no verb parts from it. */
function findPeaks({ encoding }: Doc, clause: Clause, grammaticalFunction: GrammaticalFunction): GapScores[] {
  const left = new Map<number, number>();
  for (let position = clause.start; position <= clause.end; position++)
    left.set(position, encoding.missingAt(position, grammaticalFunction));
  const edges = clause.tokens
    .filter((token) => !isPunctuation(token) || token.form === '《')
    .map(({ start, end }) => (grammaticalFunction === 'OBJECT' ? end : start));
  // The encoder may be surer of a gap than of the word around it: 摇了摇_头.
  for (const [position, probability] of left)
    if (probability > MIN_INSIDE_WORD && position < clause.end) edges.push(position);
  const peaks: GapScores[] = [];
  for (const position of edges.sort((a, b) => (left.get(b) ?? 0) - (left.get(a) ?? 0))) {
    if (!left.has(position)) continue;
    let total = 0;
    for (const [other, probability] of left) {
      const between = { start: Math.min(position, other), end: Math.max(position, other) };
      if (between.end - between.start > DOUBT[grammaticalFunction]) continue;
      if (clause.tokens.some(({ tag, start, end }) => tag === 'VERB' && start >= between.start && end <= between.end))
        continue;
      total += probability;
      left.delete(other);
    }
    if (total >= MIN_PROPOSED)
      peaks.push({ ...encoding.gapAt(position, grammaticalFunction), missing: Math.min(1, total) });
  }
  return peaks;
}

function placeGap(clause: Clause, scores: GapScores): Gap {
  const { position } = scores;
  const { tokens, predicate, subject } = clause;
  const gap = (part: Part, verb: Token | null, at = position): Gap => ({
    form: 'ZERO',
    start: at,
    end: at,
    clause,
    part,
    verb,
    scores,
  });
  if (scores.function === 'POSSESSOR') return gap(subject && position <= subject.start ? 'owner' : 'possessor', null);
  if (scores.function === 'OBJECT') {
    const before = tokens.filter(({ end }) => end <= position);
    return gap(
      'object',
      before.findLast(({ tag, relation }) => tag === 'VERB' && relation !== 'compound:vv') ?? predicate,
    );
  }
  const later = tokens.filter(
    (token) => token.start >= position && isVerbal(token) && token.tag !== 'AUX' && !isInRelative(token),
  );
  const hasOwnVerb = tokens.some((token) => token.end <= position && token.tag === 'VERB' && !isInRelative(token));
  if (!hasOwnVerb && (!predicate || position <= predicate.start)) {
    // 然后你, and never 你然后.
    const [first, second] = tokens;
    const followsOpener = position === first.start && second && first !== predicate && precedesSubject(first.form);
    return gap('subject', predicate, followsOpener ? second.start : position);
  }
  return gap('embedded', later.find((verb) => !listAncestors(verb).some((above) => later.includes(above))) ?? null);
}

/** A gap that a caller names. It has the scores of the likeliest place within `reach`. */
export function createGap(
  doc: Doc,
  position: number,
  clause: Clause,
  part: Part,
  verb: Token | null,
  reach: Span = { start: position, end: position },
): Gap {
  const grammaticalFunction = gapFunction({ part });
  let [best, total] = [position, 0];
  for (let other = Math.min(position, reach.start); other <= Math.max(position, reach.end); other++) {
    const probability = doc.encoding.missingAt(other, grammaticalFunction);
    total += probability;
    if (probability > doc.encoding.missingAt(best, grammaticalFunction)) best = other;
  }
  const scores = { ...doc.encoding.gapAt(best, grammaticalFunction), missing: Math.min(1, total) };
  return { form: 'ZERO', start: position, end: position, clause, part, verb, scores };
}

/** The gap for the subject of any verb of a clause. Serial verbs share the subject of the first. */
export function subjectGap(doc: Doc, clause: Clause, verb: Token | null = clause.predicate): Gap {
  for (let link = verb; link?.head; link = link.head)
    if (link.relation === 'ccomp' || (link.relation === 'acl' && isInRelative(link)))
      return embeddedGap(doc, clause, link);
  const own = clause.predicate ?? verb;
  const position = subjectPosition(clause, 0, own);
  return createGap(doc, position, clause, 'subject', own, { start: clause.start, end: own?.start ?? position });
}

export function embeddedGap(doc: Doc, clause: Clause, verb: Token): Gap {
  const position = subjectPosition(clause, firstTokenUnder(verb).index, verb);
  return createGap(doc, position, clause, 'embedded', verb, { start: position, end: verb.start });
}

/** After a preposition that lacks its object (把 _ 拿走), or else after the verb and what clings to it. */
export function objectGap(doc: Doc, clause: Clause, verb: Token): Gap {
  let last = strandedPreposition(clause, verb) ?? verb;
  const clings = (next: Token | undefined): next is Token => !!next && precedesObject(next.form);
  if (last === verb) while (clings(clause.tokens[last.index + 1])) last = clause.tokens[last.index + 1];
  // A final 了 after a longer verb ends the sentence, and follows the object: 找到他了.
  const final = last.form === '了' && last.index === clause.tokens.length - 1 && last.start - verb.start > 1;
  return createGap(doc, final ? last.start : last.end, clause, 'object', verb, {
    start: Math.min(verb.end, last.end),
    end: last.end,
  });
}

function strandedPreposition({ tokens }: Clause, verb: Token): Token | undefined {
  return tokens.findLast(({ form, index }) => {
    if (index >= verb.index || !roleAfter(form) || isPassiveMarker(form)) return false;
    const next = tokens[index + 1];
    if (form === '在' || form === '将') return form === '将' && tokens[index].tag === 'ADP' && next === verb;
    return next === verb || next.tag === 'ADV' || next.tag === 'ADP';
  });
}

function subjectPosition({ tokens }: Clause, from: number, verb: Token | null): number {
  let index = from;
  const opens = ({ form }: Token): boolean => precedesSubject(form) || form === '等' || form === '可';
  while (index < (verb?.index ?? 0) && opens(tokens[index])) index++;
  return tokens[index].start;
}
