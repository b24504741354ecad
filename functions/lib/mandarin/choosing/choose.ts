import { badInput } from '../../core/index.ts';
import type { Alternative, Feature, Prediction } from '../../gunimem/index.ts';
import { builtInMemory } from '../assets.ts';
import {
  type AnaphorForm,
  countPoints,
  type Doc,
  type ParsedText,
  type Phrase,
  replaceSpans,
  type Span,
} from '../doc/index.ts';
import type { Encoder } from '../encoder/index.ts';
import {
  createLinker,
  DEFAULT_STRATEGY,
  formsByTai,
  GOALS,
  knowsGoal,
  type Occurrence,
  type Options,
  PAPER_TYPES,
  paperCauses,
  taiFeatures,
} from '../linking/index.ts';
import { semanticRole } from '../mentions/index.ts';
import { chinesePronoun, placeSite, repeatPhrase } from '../output/index.ts';
import { readDoc, textSource } from '../pipeline.ts';
import { formFeatures, needsWord } from './form-features.ts';
import { locateMention, type MissingMention, type Opening, readOpenings } from './openings.ts';
import { findTaughtForm } from './taught-forms.ts';

export interface Choice {
  readonly form: AnaphorForm;
  readonly text: string;
  /** Where the mention stands in `text`. */
  readonly span: Span;
  readonly features: readonly Feature[];
  readonly prediction: Prediction | null;
}

interface FormRanking {
  readonly forms: readonly AnaphorForm[];
  readonly features: readonly Feature[];
  readonly prediction: Prediction | null;
}

const FORMS: readonly AnaphorForm[] = ['ZERO', 'PRONOUN', 'NOUN'];

/** Chooses the form of a mention that the text leaves out, and writes it in. */
export async function choose(
  encoder: Encoder,
  text: string | ParsedText,
  missing: MissingMention,
  options: Options = {},
): Promise<Choice> {
  const { method = 'GUNIMEM' } = options;
  if (method !== 'GUNIMEM' && method !== 'TAI') {
    throw badInput(`${method} only resolves. Choose with GUNIMEM or TAI.`, { field: ['method'] });
  }
  const doc = await readDoc(encoder, textSource(text), { ...options, drafted: true });
  const linker = createLinker({ ...options, method: 'GUNIMEM' });
  const mention = locateMention(doc, missing);
  const [[opening, , earlier]] = readOpenings(doc, [mention], linker);
  const taught = method === 'GUNIMEM' && findTaughtForm(doc, mention);
  const { forms, features, prediction } = { ...rankForms(opening, options), ...taught };
  // Chinese drops an object that is a thing, but hardly one that is a third person.
  const isPerson = opening.gap.part === 'object' && opening.profile.person === 3 && opening.profile.animacy === 'human';
  const isPossible = (form: AnaphorForm): boolean =>
    form === 'ZERO'
      ? !!prediction?.pinned || !(isPerson || needsWord(opening.gap))
      : form === 'PRONOUN' || !!findNoun(earlier);
  const form = forms.find(isPossible) ?? 'PRONOUN';
  const replacement = spellForm(form, earlier, doc);
  const span = placeSite(doc, opening.gap);
  const { start } = span;
  return {
    form,
    features,
    prediction,
    text: replaceSpans(doc.source.content, [{ span, replacement }]),
    span: { start, end: start + countPoints(replacement) },
  };
}

/**
 * The forms that the model has rules for, likeliest first. Tai's criteria decide when it abstains.
 * `nounWeight` scales the weighed evidence for a noun.
 */
export function rankForms(opening: Opening, options: Options, nounWeight = 1): FormRanking {
  const { memory = builtInMemory(), strategy = DEFAULT_STRATEGY, method } = options;
  const { gap, last } = opening;
  const byTai = formsByTai(last, gap);
  if (method === 'TAI') return { forms: byTai, features: taiFeatures(last, gap), prediction: null };

  // A model that knows only the paper's goal `type` chooses by that.
  const isPaperModel = !knowsGoal(memory, GOALS.form);
  const features = isPaperModel ? paperFeatures(opening) : formFeatures(opening);
  const prediction = memory.predict({ ask: [isPaperModel ? 'type' : GOALS.form], given: features, strategy });
  const weigh = ({ answer, probability }: Alternative): number =>
    probability * (answer[0].value === 'noun' ? nounWeight : 1);
  const isWeighed = nounWeight !== 1 && strategy === 'EVIDENCE' && !prediction.pinned;
  const alternatives = prediction.alternatives.toSorted((a, b) => (isWeighed ? weigh(b) - weigh(a) : 0));
  const forms = alternatives.flatMap(({ answer: [{ value }] }) =>
    FORMS.filter((form) => value === (isPaperModel ? PAPER_TYPES[form] : form.toLowerCase())),
  );
  return { forms: prediction.answer ? forms : byTai, features, prediction };
}

function paperFeatures({ gap, last, argumentsBefore }: Opening): Feature[] {
  return [{ name: 'ante', value: semanticRole(last) }, ...paperCauses(gap, argumentsBefore)];
}

/** The noun by which the text has named the referent, if it has. */
function findNoun({ phrase, referent }: Occurrence): Phrase | undefined {
  if (phrase?.form === 'NOUN') return phrase;
  return referent.occurrences.findLast((occurrence) => occurrence.phrase?.form === 'NOUN')?.phrase ?? undefined;
}

function spellForm(form: AnaphorForm, earlier: Occurrence, doc: Doc): string {
  if (form === 'ZERO') return '';
  const { phrase, referent } = earlier;
  const named =
    form === 'NOUN' ? findNoun(earlier) : phrase?.form === 'PRONOUN' && phrase.profile.number ? phrase : undefined;
  return named ? repeatPhrase(named, doc) : chinesePronoun(referent.profile, doc.traditional);
}
