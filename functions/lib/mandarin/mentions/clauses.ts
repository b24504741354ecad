import {
  type Block,
  type CastName,
  type Clause,
  type Connection,
  type Encoding,
  endsSubordinateClause,
  findChild,
  firstTokenUnder,
  type HeldMark,
  isInRelative,
  isPunctuation,
  isSubject,
  isVerbal,
  lastTokenUnder,
  listAncestors,
  lookUpCoordinator,
  lookUpSubordinator,
  type Phrase,
  type Sentence,
  type Token,
} from '../doc/index.ts';
import { boundsByClause, mendPhrases } from './mending.ts';
import { findPhrases } from './phrases.ts';
import { type ClauseWords, splitClauses } from './splitting.ts';

const KEPT_SUBTYPES = /^(?:obl:(?:tmod|patient|agent)|nsubj:pass|compound:vv)$/;

/** Turns dependency trees into clauses, each with its predicate and its noun phrases. */
export function findClauses(
  sentences: readonly Sentence[],
  blocks: readonly Block[],
  encoding: Encoding,
  names: readonly CastName[],
  marks: readonly HeldMark[] = [],
): Clause[] {
  const namesByEnd = new Map(names.map((name) => [name.end, name]));
  const split = splitClauses(sentences, blocks);
  const bounds = boundsByClause(split, marks);
  return split.map(({ indexes, ...place }, index) => {
    const tokens = linkTokens({ indexes, tree: place.tree });
    const predicate = findPredicate(tokens);
    const opening = tokens.slice(0, predicate ? Math.max(1, predicate.index) : 1);
    const clause = {
      ...place,
      start: tokens[0].start,
      end: tokens[tokens.length - 1].end,
      index,
      tokens,
      predicate,
      subordination: findSubordination(opening, tokens),
      connective: opening.find(({ form }) => lookUpSubordinator(form) ?? lookUpCoordinator(form))?.form ?? null,
      mentions: [] as Phrase[],
      subject: null as Phrase | null,
    };
    clause.mentions = mendPhrases(clause, findPhrases(clause, encoding, namesByEnd), bounds[index], encoding);
    const subjects = clause.mentions.filter(({ part }) => part === 'subject');
    clause.subject =
      subjects.find(({ verb }) => verb === predicate) ??
      subjects[0] ??
      clause.mentions.find(({ part }) => part === 'attribute') ??
      null;
    return clause;
  });
}

/** The clause's words, with the arcs that stay inside it. */
function linkTokens({ tree, indexes }: Pick<ClauseWords, 'tree' | 'indexes'>): Token[] {
  const tokens = indexes.map((position, index) => {
    const { start, end, form, tag, relation: label, noun, frame } = tree.words[position];
    const relation = KEPT_SUBTYPES.test(label) ? label : label.split(':')[0];
    const children: Token[] = [];
    return { start, end, form, tag, relation, noun, frame, head: null as Token | null, children, index };
  });
  for (const token of tokens) {
    const head = tokens[indexes.indexOf(tree.words[indexes[token.index]].head)];
    if (!head || head === token || listAncestors(head).includes(token)) continue;
    token.head = head;
    head.children.push(token);
  }
  return tokens;
}

/** The verb that governs most of the clause or, when a noun is its head, its first free verb. */
function findPredicate(tokens: readonly Token[]): Token | null {
  const predicates = (token: Token): boolean =>
    isVerbal(token) || token.children.some(isSubject) || !!findChild(token, 'cop');
  const width = (token: Token): number => lastTokenUnder(token).index - firstTokenUnder(token).index;
  const roots = tokens.filter((token) => !token.head && !isPunctuation(token) && predicates(token));
  if (roots.length > 0) return roots.reduce((best, root) => (width(root) > width(best) ? root : best));
  return tokens.find((token) => token.tag === 'VERB' && !isInRelative(token)) ?? null;
}

function findSubordination(opening: readonly Token[], tokens: readonly Token[]): Connection | null {
  const marked = opening.map(({ form }) => lookUpSubordinator(form)).find(Boolean);
  return marked ?? (endsSubordinateClause(tokens[tokens.length - 1].form) ? 'time' : null);
}
