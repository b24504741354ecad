// Trains the built-in model on the documents that the encoder has not seen: `npm run train:rules`.
import { writeFileSync } from 'node:fs';
import { brotliCompressSync, constants } from 'node:zlib';
import { seededRandom, shuffled } from '../../functions/lib/core/index.ts';
import { DEFAULT_SETTINGS, type Instance, Memory } from '../../functions/lib/gunimem/index.ts';
import { BUILT_IN_ASSET } from '../../functions/lib/mandarin/assets.ts';
import { DOMINANT_FORM_FEATURES } from '../../functions/lib/mandarin/choosing/index.ts';
import type { Encoder } from '../../functions/lib/mandarin/encoder/index.ts';
import { loadEncoder } from '../../functions/lib/mandarin/index.ts';
import { type InstanceSite, writeSites } from '../../functions/lib/mandarin/lessons/index.ts';
import {
  ALL_FUNCTIONS,
  createLinker,
  DOMINANT_GAP_FEATURES,
  DOMINANT_LINK_FEATURES,
} from '../../functions/lib/mandarin/linking/index.ts';
import { proposeGaps } from '../../functions/lib/mandarin/mentions/index.ts';
import {
  askQuestions,
  linkInstances,
  locateMarks,
  paperInstances,
  readAnswers,
  zeroInstance,
} from '../../functions/lib/mandarin/teaching/index.ts';
import { loadCorpus } from '../corpus.ts';
import type { LabelledDocument } from '../labels.ts';
import { sharedText } from '../shared-text.ts';
import { documentForms } from './forms.ts';
import { CONVERSATIONS, readLabelled } from './marks.ts';

const SEED = 1;
const DOMINANT = new Set([...DOMINANT_GAP_FEATURES, ...DOMINANT_LINK_FEATURES, ...DOMINANT_FORM_FEATURES, 'anaphor']);

type Labelled = Awaited<ReturnType<typeof readLabelled>>;

/** Dialogue is dense with dropped 我 and 你. All of it would teach the rules to expect them in prose too, so a third is kept. */
export function loadRuleDocuments(): LabelledDocument[] {
  return loadCorpus('rules').filter(({ genre }, index) => !CONVERSATIONS.includes(genre) || index % 3 === 0);
}

/** One that quotes its text says where its anaphor and antecedent are in it. */
type Example = Instance & { readonly site?: InstanceSite };

export function documentInstances({ id, complete }: LabelledDocument, { doc, marks }: Labelled): Example[] {
  const sites = locateMarks(doc, marks);
  const zeros = [...sites.values()].filter((site) => site.form === 'ZERO');
  const derived = doc.clauses
    .flatMap((clause) => proposeGaps(doc, clause, complete ? ALL_FUNCTIONS : ['SUBJECT']))
    .map((gap) => zeroInstance(doc, gap, zeros));
  for (const question of askQuestions(doc, { answers: readAnswers(sites) })) {
    // The short passages leave many repeated nouns unmarked.
    if (complete || question.anaphor.form !== 'NOUN') derived.push(...linkInstances(question));
    derived.push(...paperInstances(question));
  }
  // Shared text stays where it is.
  const isShared = sharedText(id) !== undefined;
  return derived.map(({ instance, site }) => ({
    ...instance,
    ...(isShared ? { text: undefined } : { site }),
    group: id,
  }));
}

export function learnAll(instances: readonly Example[]): Memory {
  const names = new Set(instances.flatMap(({ causes }) => causes.map(({ name }) => name)));
  const contingent = [...names].filter((name) => !DOMINANT.has(name) && !/^f\d+$/.test(name)).sort();
  const memory = new Memory({ ...DEFAULT_SETTINGS, hierarchy: 'CAUSE_GOAL', contingent });
  const order = shuffled(instances, seededRandom(SEED));
  for (const instance of order) memory.learn(instance);
  return memory.asBase(writeSites(order));
}

/** Links come first: forms are learned from drafts as the linking rules read them. */
export async function corpusInstances(encoder: Encoder, documents: readonly LabelledDocument[]): Promise<Example[]> {
  const read = new Map<LabelledDocument, Labelled>();
  for (const document of documents) read.set(document, await readLabelled(encoder, document));
  const instances = [...read].flatMap(([document, labelled]) => documentInstances(document, labelled));
  const linker = createLinker({ memory: learnAll(instances) });
  for (const [{ id }, labelled] of read)
    instances.push(...(await documentForms(encoder, labelled, linker)).map((form) => ({ ...form, group: id })));
  return instances;
}

if (import.meta.filename === process.argv[1]) {
  const memory = learnAll(await corpusInstances(await loadEncoder(), loadRuleDocuments()));
  writeFileSync(
    BUILT_IN_ASSET,
    brotliCompressSync(memory.serialize(), { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } }),
  );
  console.log(`${memory.size} instances, ${memory.rules().length} rules`);
}
