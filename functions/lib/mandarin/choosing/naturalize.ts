import type { Prediction } from '../../gunimem/index.ts';
import {
  type AnaphorForm,
  type CastMember,
  type Clause,
  checkTextLength,
  countPoints,
  type Doc,
  inContent,
  isReflexive,
  type Phrase,
  replaceSpans,
  type Site,
  type Span,
  textAt,
} from '../doc/index.ts';
import type { Encoder } from '../encoder/index.ts';
import { createLinker, type Linker, type Options, readAll } from '../linking/index.ts';
import { createGap, grammaticalFunction, headSpan } from '../mentions/index.ts';
import type { Mention } from '../output/index.ts';
import { readDoc } from '../pipeline.ts';
import { type DocumentFormat, readDocument } from '../sources/index.ts';
import { rankForms } from './choose.ts';
import { findIdentities, type Identity } from './identity.ts';
import { canReplace, findVerbatim, hideMarks } from './markup.ts';
import { createOpening } from './openings.ts';
import { isWhole, readPart, verbAfter } from './positions.ts';
import { findReferent, GuidedReading, keepUnderstood, type Proposal, type Scored, scoreOpenings } from './rereading.ts';
import type { Draft, Repeat } from './rivals.ts';
import { findWordings, type Wording } from './wordings.ts';

export interface NaturalizeOptions extends Pick<Options, 'memory' | 'strategy'> {
  /** PLAIN unless given. */
  readonly format?: DocumentFormat;
  readonly cast?: readonly CastMember[];
  /** The text before this code point is only context. */
  readonly from?: number;
}

export interface Edit {
  /** In the draft. */
  readonly span: Span;
  readonly replacement: string;
  readonly form: AnaphorForm;
  /** The nearest earlier mention that stays as it was. */
  readonly antecedent: Mention;
  readonly prediction: Prediction | null;
}

export interface Naturalization {
  readonly text: string;
  readonly edits: readonly Edit[];
  /** How many mentions could safely be lighter, and so had their form chosen. */
  readonly mentionsWeighed: number;
}

interface Chosen extends Proposal {
  readonly prediction: Prediction | null;
}

/** Writers keep a noun mostly where a lighter form would mislead, and those places never reach the model. */
const NOUN_WEIGHT = 0.25;

/** Writes the mentions that a draft spells out as zeros, pronouns and short nouns, wherever the meaning stays. */
export async function naturalize(
  encoder: Encoder,
  text: string,
  options: NaturalizeOptions = {},
): Promise<Naturalization> {
  const { format = 'PLAIN', from = 0 } = options;
  const source = readDocument(text, format);
  checkTextLength(countPoints(source.text), 'text');
  const linker = createLinker({ memory: options.memory, strategy: options.strategy });
  const draft = readDraft(await readDoc(encoder, format === 'PLAIN' ? hideMarks(source) : source, options), linker);
  const choices = findChoices(draft, from);
  if (choices.size === 0) return { text, edits: [], mentionsWeighed: 0 };
  const scores = await scoreOpenings(encoder, draft, [...choices.keys()], options.memory);
  const chosen = chooseWordings(draft, choices, scores, options);
  const edits = describeEdits(await keepUnderstood(encoder, draft, chosen, linker, options.memory), draft.doc);
  return { text: replaceSpans(source.content, edits), edits, mentionsWeighed: choices.size };
}

function readDraft(doc: Doc, linker: Linker): Draft {
  const reading = readAll(doc, linker);
  return { ...reading, identities: findIdentities(reading) };
}

/** The mentions that could safely be lighter, in text order, each with the ways to write it. */
function findChoices(draft: Draft, from: number): Map<Repeat, Wording[]> {
  const { doc } = draft;
  const isVerbatim = findVerbatim(doc);
  const repeats = [...new Set(draft.identities.values())].flatMap((identity) => {
    const phrases = identity.phrases.filter((phrase) => !isVerbatim(phrase));
    return phrases.slice(1).flatMap((phrase, index) => toRepeat(phrase, phrases[index], identity, doc) ?? []);
  });
  const choices = new Map<Repeat, Wording[]>();
  let end = 0;
  for (const repeat of repeats.sort((a, b) => a.gap.start - b.gap.start || b.phrase.end - a.phrase.end)) {
    if (repeat.gap.start < end || inContent(doc.source, repeat.gap).start < from) continue;
    const wordings = findWordings(repeat, draft).filter((wording) => canReplace(doc.source, wording));
    if (wordings.length === 0) continue;
    choices.set(repeat, wordings);
    end = repeat.gap.end;
  }
  return choices;
}

function toRepeat(phrase: Phrase, previous: Phrase, identity: Identity, doc: Doc): Repeat | undefined {
  const read = readPart(phrase);
  const role = grammaticalFunction({ ...phrase, part: read });
  const isRepeat = !identity.renamings.has(phrase) && !isReflexive(phrase.words) && previous.end <= phrase.start;
  if (!role || !isRepeat || !isWhole(phrase, doc.points)) return undefined;
  const part = role === 'OBJECT' ? 'object' : read === 'attribute' ? 'subject' : read;
  const verb = { SUBJECT: verbAfter(phrase) ?? phrase.verb, OBJECT: phrase.verb, POSSESSOR: null }[role];
  const end = phrase.end + Number(role === 'POSSESSOR' && doc.points[phrase.end] === '的');
  return { phrase, previous, identity, gap: { ...createGap(doc, phrase.start, phrase.clause, part, verb), end } };
}

/** Asks the model for each mention in turn, with the earlier ones as it has written them. */
function chooseWordings(
  draft: Draft,
  choices: ReadonlyMap<Repeat, readonly Wording[]>,
  scores: ReadonlyMap<Repeat, Scored>,
  options: NaturalizeOptions,
): Chosen[] {
  const { doc, discourse } = draft;
  const repeats = new Map([...choices.keys()].map((repeat): [Site, Repeat] => [repeat.phrase, repeat]));
  const chosen = new Map<Site, Chosen>();
  const written = new Map<Identity, Phrase['shape']>();
  const dropped = new Map<Phrase, number>();
  const pronouns = new Map<Clause, string[]>();
  const reading = new GuidedReading(doc);
  for (const occurrence of discourse.occurrences) {
    const [{ site }, referent] = [occurrence, findReferent(occurrence, draft)];
    const repeat = repeats.get(site);
    const earlier = reading.latest(referent);
    if (repeat && earlier) {
      const { phrase, previous, identity, gap } = repeat;
      const opening = createOpening(gap, earlier, reading.discourse);
      const shape = (chosen.has(previous) && written.get(identity)) || previous.shape;
      const lastForm = chosen.get(opening.last)?.form ?? opening.lastForm;
      const zerosSince = opening.zerosSince + (dropped.get(previous) ?? 0);
      const { taught, ...scored } = scores.get(repeat) ?? {};
      const wordings = choices.get(repeat) ?? [];
      const nounWeight = wordings.some(({ form }) => form === 'NOUN') ? 1 : NOUN_WEIGHT;
      const { forms, prediction } =
        taught ?? rankForms({ ...opening, ...scored, shape, lastForm, zerosSince }, options, nounWeight);
      // 他谢了他 cannot be read, however clear each pronoun would be alone.
      const taken = pronouns.get(phrase.clause) ?? phrase.clause.mentions.map((other) => textAt(doc.points, other));
      const open = wordings.filter(({ replacement }) => !taken.includes(replacement));
      const wording = pickWording(forms, open, repeat, !!prediction?.pinned, chosen.get(previous));
      if (wording) chosen.set(phrase, { ...wording, repeat, prediction });
      if (wording?.form === 'PRONOUN') pronouns.set(phrase.clause, [...taken, wording.replacement]);
      if (wording?.form === 'ZERO') dropped.set(phrase, zerosSince + 1);
      written.set(identity, wording?.form === 'ZERO' ? shape : wording?.form === 'PRONOUN' ? 'pronoun' : phrase.shape);
    }
    reading.record(site, referent);
  }
  return [...chosen.values()].sort((a, b) => a.span.start - b.span.start);
}

/** The first wording in the model's order of forms, unless the form that the mention has comes before it. */
function pickWording(
  forms: readonly AnaphorForm[],
  wordings: readonly Wording[],
  { phrase }: Repeat,
  isPinned: boolean,
  previous: Wording | undefined,
): Wording | undefined {
  const isBound = !isPinned && wordings.some((wording) => wording.isBound);
  for (const form of forms) {
    // A short noun is lighter than a name, and a writer turns to one where the name has just been used.
    const suits = (each: Wording): boolean =>
      each.form === 'NOUN'
        ? form === 'PRONOUN' || (form === 'NOUN' && !isPinned && previous?.form !== 'NOUN')
        : each.form === form;
    const wording = wordings.find(suits);
    if (wording || (form === phrase.form && !(isBound && form === 'NOUN'))) return wording;
  }
  return isBound ? wordings.findLast((wording) => wording.isBound) : undefined;
}

function describeEdits(chosen: readonly Chosen[], { source }: Doc): Edit[] {
  const antecedents = new Map<Phrase, Phrase>();
  return chosen.map(({ span, replacement, form, prediction, repeat: { phrase, previous } }) => {
    const earlier = antecedents.get(previous) ?? previous;
    antecedents.set(phrase, earlier);
    const antecedent = { span: inContent(source, earlier), head: inContent(source, headSpan(earlier)), segment: 0 };
    return { span: inContent(source, span), replacement, form, antecedent, prediction };
  });
}
