// Spells out every zero and pronoun of 100 held-out passages, naturalizes them, and counts the forms that return to
// the author's. `--edits` prints each passage with its edits, to be read for changes of meaning. `--rules` takes
// the passages from the split of that name, which is the one to tune on.

import { seededRandom, shuffled } from '../../functions/lib/core/index.ts';
import { readArticle, replaceSpans, textAt } from '../../functions/lib/mandarin/doc/index.ts';
import {
  type AnaphorForm,
  type CastMember,
  type Encoder,
  loadEncoder,
  type NaturalizeOptions,
  naturalize,
  readDocument,
  resolveSource,
  type Span,
} from '../../functions/lib/mandarin/index.ts';
import { loadCorpus, type Split } from '../../training/corpus.ts';
import type { LabelledDocument } from '../../training/labels.ts';
import { sharedText } from '../../training/shared-text.ts';

const PASSAGES = 100;
/** A passage ends with the first sentence that takes it past this many code points. */
const MIN_LENGTH = 100;
const PRONOUN = /^(?:[他她它]们?|其|伊|自己)$/u;
const CONVERSATIONS = ['chat', 'service'];

interface Passage {
  readonly format: 'PLAIN' | 'CHAT';
  readonly draft: string;
  /** The people whose gender the author's pronouns told. */
  readonly cast: readonly CastMember[];
  /** The draft's mentions that refer back, each with the author's form. */
  readonly mentions: readonly (Span & { readonly form: AnaphorForm })[];
}

function cutPassages({ text }: LabelledDocument): Span[] {
  const spans: Span[] = [];
  let [start, depth] = [0, 0];
  for (const [at, point] of [...text].entries()) {
    depth = point === '\n' ? 0 : depth + Number('“「'.includes(point)) - Number('”」'.includes(point));
    if (depth > 0 || at - start < MIN_LENGTH || !'。\n'.includes(point)) continue;
    spans.push({ start, end: at + 1 });
    start = at + 1;
  }
  return spans;
}

/** The words for each entity that has a noun of its own: its first, made definite. */
function nameEntities({ mentions }: LabelledDocument, points: readonly string[]): Map<string, string> {
  const names = new Map<string, string>();
  for (const mention of mentions.toReversed()) {
    const words = textAt(points, mention);
    const article = readArticle(words);
    const determiner = !article ? '' : article.plural ? '那些' : `那${article.classifier}`;
    if (!/[他她它其伊]|自己|^[这那][个里儿些]?$/u.test(words))
      names.set(`${mention.entities}`, determiner + words.slice(article?.length));
  }
  return names;
}

function spellOut(document: LabelledDocument, within: Span): Passage {
  const points = [...document.text];
  const names = nameEntities(document, points);
  const zeros = document.zeros.map(({ at, entities, pronoun = '', function: role }) => {
    const name = /^[我你]/u.test(pronoun) ? pronoun : names.get(`${entities}`);
    return {
      start: at,
      end: at,
      form: 'ZERO' as const,
      key: `${entities}` || pronoun,
      words: name && name + (role === 'POSSESSOR' ? '的' : ''),
    };
  });
  const written = document.mentions.map(({ start, end, entities }) => {
    const [own, name] = [textAt(points, { start, end }), names.get(`${entities}`)];
    const words = PRONOUN.test(own) ? name && name + (own === '其' ? '的' : '') : own;
    return {
      start,
      end,
      form: PRONOUN.test(own) ? ('PRONOUN' as const) : ('NOUN' as const),
      key: `${entities}`,
      words,
    };
  });
  const sites = [...zeros, ...written].filter(({ start }) => within.start <= start && start < within.end);
  const [mentions, seen] = [[] as Passage['mentions'][number][], new Set<string>()];
  let [draft, position] = [[] as string[], within.start];
  for (const site of sites.sort((a, b) => a.start - b.start || a.end - b.end)) {
    if (!site.words || site.start < position) continue;
    draft = [...draft, ...points.slice(position, site.start)];
    const thisLine = draft.slice(draft.lastIndexOf('\n') + 1).join('');
    if (/^[我你]/u.test(site.key) ? thisLine.includes(site.key) : seen.has(site.key))
      mentions.push({ start: draft.length, end: draft.length + [...site.words].length, form: site.form });
    seen.add(site.key);
    draft.push(...site.words);
    position = site.end;
  }
  // Talk calls a hotel 他家, which does not make it a man.
  const people = document.mentions
    .filter((each) => /[mfh]/u.test(each.class ?? ''))
    .map(({ entities }) => `${entities}`);
  const genders = written.flatMap(({ key, start, end }) => {
    const [name, pronoun] = [names.get(key), textAt(points, { start, end })];
    return name && people.includes(key) && /^[他她]$/u.test(pronoun)
      ? [[name, pronoun === '他' ? 'MALE' : 'FEMALE'] as const]
      : [];
  });
  const cast = Array.from(new Map(genders), ([name, gender]) => ({ name, gender }));
  return { format: 'PLAIN', draft: [...draft, ...points.slice(position, within.end)].join(''), cast, mentions };
}

/** Gives alternate lines to two speakers. */
function asChat({ draft, cast, mentions }: Passage): Passage {
  const lines = draft.trimEnd().split('\n');
  const moved = mentions.map(({ start, end, form }) => {
    const shift = 2 * textAt([...draft], { start: 0, end: start }).split('\n').length;
    return { start: start + shift, end: end + shift, form };
  });
  const turns = lines.map((line, index) => `${'甲乙'[index % 2]}：${line}`);
  return { format: 'CHAT', draft: turns.join('\n'), cast, mentions: moved };
}

export function loadPassages(split: Split, count = PASSAGES): Passage[] {
  const all = loadCorpus(split)
    .filter(({ id }) => sharedText(id))
    .flatMap((document) => {
      const passages = cutPassages(document).map((span) => spellOut(document, span));
      return CONVERSATIONS.includes(document.genre) ? passages.map(asChat) : passages;
    });
  const useful = all.filter(({ mentions }) => mentions.some(({ form }) => form !== 'NOUN'));
  return shuffled(useful, seededRandom(1)).slice(0, count);
}

async function timed<Result>(run: () => Promise<Result>): Promise<[Result, number]> {
  const before = process.cpuUsage();
  const result = await run();
  const { user, system } = process.cpuUsage(before);
  return [result, user + system];
}

export async function measure(
  encoder: Encoder,
  passages: readonly Passage[],
  options: NaturalizeOptions,
  printsEdits: boolean,
): Promise<void> {
  const rows: { format: string; authors: AnaphorForm; ours: AnaphorForm }[] = [];
  let [editCount, naturalizing, resolving] = [0, 0, 0];
  for (const [index, { format, draft, cast, mentions }] of passages.entries()) {
    const [{ edits }, time] = await timed(() => naturalize(encoder, draft, { format, cast, ...options }));
    editCount += edits.length;
    // A fifth of the passages is enough for a ratio.
    if (index % 5 === 0) {
      naturalizing += time;
      resolving += (await timed(() => resolveSource(encoder, readDocument(draft, format), { cast, ...options })))[1];
    }
    const points = [...draft];
    const marks = edits.map(({ span, replacement }) => ({
      span,
      replacement: `⟦${textAt(points, span)}→${replacement}⟧`,
    }));
    if (printsEdits && edits.length > 0) console.log(`${replaceSpans(points, marks).trim()}\n`);
    for (const { start, end, form } of mentions) {
      const edit = edits.find(({ span }) => span.start < end && start < span.end);
      rows.push({
        format,
        authors: form,
        ours: edit?.form ?? 'NOUN',
      });
    }
  }
  const score = (holds: (row: (typeof rows)[number]) => boolean) => {
    const some = rows.filter(holds);
    const percent = (count: number): number => Number(((100 * count) / some.length).toFixed(1));
    return {
      mentions: some.length,
      '% as the author': percent(some.filter(({ authors, ours }) => authors === ours).length),
      '% with no edits': percent(some.filter(({ authors }) => authors === 'NOUN').length),
    };
  };
  console.table({
    all: score(() => true),
    prose: score(({ format }) => format === 'PLAIN'),
    conversation: score(({ format }) => format === 'CHAT'),
    zeros: score(({ authors }) => authors === 'ZERO'),
    pronouns: score(({ authors }) => authors === 'PRONOUN'),
    nouns: score(({ authors }) => authors === 'NOUN'),
  });
  console.log(
    `${passages.length} passages, ${editCount} edits, ${(naturalizing / resolving).toFixed(1)} times resolve's CPU time`,
  );
}

if (import.meta.filename === process.argv[1]) {
  const passages = loadPassages(process.argv.includes('--rules') ? 'rules' : 'held-out');
  if (passages.length === 0) console.log('Skipped: ../shared/data/text is absent.');
  else await measure(await loadEncoder(), passages, {}, process.argv.includes('--edits'));
}
