import { quote } from '../../../core/index.ts';
import { type GrammaticalFunction, type Span, textAt } from '../../doc/index.ts';
import { fault } from '../faults.ts';
import { type FileMention, labelChains, type MarkedText } from './chains.ts';

interface TextBound {
  readonly line: number;
  readonly type: string;
  readonly fragments: readonly Span[];
  readonly words: string;
}

const TEXT_BOUND = /^(T\S*)\s+(\S+) (\d+ \d+(?:;\d+ \d+)*)(?:\s(.*))?$/s;
const LINK = /^(?:R\S*|\*)\s+(\S+)\s(.*)/s;
const NOTE = /^#\S*\s+\S+ (T\S*)\s(.*)/s;
/** Projects name their own types, so these go by what the names contain. */
const COREFERENCE = /coref|anaph|antec|ident|equiv|alias|same|指/i;
const ZERO = /^zero|^零/i;
const FUNCTIONS: readonly [RegExp, GrammaticalFunction][] = [
  [/subj|主/i, 'SUBJECT'],
  [/obj|宾|賓/i, 'OBJECT'],
  [/poss|领|領/i, 'POSSESSOR'],
];

/** Reads the coreference of a brat .ann file and its .txt file. */
export function readBrat(text: string, annotations: string): MarkedText {
  const bounds = new Map<string, TextBound>();
  const links: { line: number; ids: string[] }[] = [];
  const notes = new Map<string, string>();
  for (const [index, raw] of annotations.split(/\r\n?|\n/).entries()) {
    const [entry, line] = [raw.trim(), index + 1];
    const [, id, type, offsets, words = ''] = TEXT_BOUND.exec(entry) ?? [];
    const [, linkType, ends] = LINK.exec(entry) ?? [];
    const [, noted, note] = NOTE.exec(entry) ?? [];
    if (id && bounds.has(id)) throw fault(line, `The id ${quote(id)} is used twice.`);
    if (id) bounds.set(id, { line, type, fragments: offsets.split(';').map(readSpan), words });
    else if (noted) notes.set(noted, note.trim());
    else if (linkType) {
      const ids = ends
        .trim()
        .split(/\s+/)
        .map((end) => end.replace(/^.*:/, ''));
      if (COREFERENCE.test(linkType)) links.push({ line, ids });
    } else if (!/^(?:[EAMN#]\S*\s|$)/.test(entry))
      throw fault(line, `${quote(entry)} is no brat annotation. A mention is written as in "T1\tMention 0 2\t老张".`);
  }

  const chains = new Map([...bounds.keys()].map((id) => [id, [id]]));
  for (const { line, ids } of links) {
    const [largest, ...others] = [...new Set(ids)]
      .map((id) => {
        const chain = chains.get(id);
        if (!chain) throw fault(line, `No mention has the id ${quote(id)}.`);
        return chain;
      })
      .sort((a, b) => b.length - a.length);
    for (const id of [...new Set(others)].filter((other) => other !== largest).flat()) {
      largest.push(id);
      chains.set(id, largest);
    }
  }
  const mentions = Array.from(bounds, ([id, bound]) => ({
    ...placeMention(bound),
    chain: chains.get(id)?.[0],
    reference: notes.get(id),
  }));
  return labelChains(matchText(text, [...bounds.values()]), mentions);
}

function readSpan(offsets: string): Span {
  const [start, end] = offsets.split(' ').map(Number);
  return { start, end };
}

/** A zero is an empty span, or marks the character after it. A zero object marks the one before. */
function placeMention({ type, fragments }: TextBound): Omit<FileMention, 'chain'> {
  const start = fragments.reduce((least, fragment) => Math.min(least, fragment.start), Infinity);
  const end = fragments.reduce((most, fragment) => Math.max(most, fragment.end), 0);
  if (start < end && !ZERO.test(type)) return { start, end };
  const role = FUNCTIONS.find(([pattern]) => pattern.test(type))?.[1];
  const position = role === 'OBJECT' ? end : start;
  return { start: position, end: position, function: role };
}

/** The text as it was annotated: an editor may since have changed its line ends or added a byte-order mark. */
function matchText(text: string, bounds: readonly TextBound[]): string {
  const spell = (points: readonly string[], { fragments }: TextBound): string =>
    fragments
      .map((fragment) => textAt(points, fragment))
      .join(' ')
      .trim();
  const findMismatch = (points: readonly string[]): TextBound | undefined =>
    bounds.find(
      (bound) =>
        bound.fragments.some(({ start, end }) => start > end || end > points.length) ||
        spell(points, bound) !== bound.words.trim(),
    );
  const spellings = [text, text.replace(/^\ufeff/, '')].flatMap((each) => [
    each,
    each.replace(/\r\n?/g, '\n'),
    each.replace(/\r?\n/g, '\r\n'),
  ]);
  const mismatch = findMismatch([...text]);
  if (!mismatch) return text;
  const matching = spellings.find((each) => !findMismatch([...each]));
  if (matching !== undefined) return matching;
  const found = spell([...text], mismatch);
  throw fault(
    mismatch.line,
    `The text has ${quote(found)} at these offsets, not ${quote(mismatch.words)}. Offsets count code points from 0.`,
  );
}
