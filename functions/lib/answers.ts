// What this process works out, as the plain data that the client gets from a server. It keeps no encoder output alive.
import { countUnits, IndexedText } from './core/index.ts';
import {
  type DocumentAnaphor,
  type DocumentMention,
  type EntityName,
  type Explanation,
  mapStyles,
  type ResolvedDocument,
  type WindowRequest,
} from './documents/index.ts';
import { toHorn } from './formats/index.ts';
import type { Prediction } from './gunimem/index.ts';
import { giveReason } from './mandarin/glossary/index.ts';
import {
  type Anaphor,
  type AnnotationFormat,
  type Document,
  type Encoder,
  type Entity,
  type Mention,
  type Options,
  readDocument,
  resolveSource,
} from './mandarin/index.ts';

/** Puts the results for one text in the API's terms. */
export class AnswerWriter {
  constructor(
    private readonly text: IndexedText,
    private readonly explains = false,
  ) {}

  document(document: Document, annotations?: AnnotationFormat): ResolvedDocument {
    return {
      passages: document.passages.map((passage) => ({
        span: this.text.describe(passage.span),
        speaker: nameEntity(passage.speaker),
        restored: mapStyles((style) => passage.restored(style)),
      })),
      anaphors: document.anaphors.map((anaphor) => this.anaphor(anaphor)),
      entities: document.entities.map((entity) => ({
        ...entity,
        mentions: entity.mentions.map((mention) => this.mention(mention)),
      })),
      restored: mapStyles((style) => document.restored(style)),
      ...(annotations && { annotations: document.annotations(annotations) }),
      units: countUnits(document.anaphors),
    };
  }

  anaphor(anaphor: Anaphor): DocumentAnaphor {
    const { form, reference, presence, probability, englishPronoun, neededInEnglish } = anaphor;
    const place = (mention: Mention | null): (DocumentMention & { segment: number }) | null =>
      mention && { ...this.mention(mention), segment: mention.segment };
    return {
      form,
      span: this.text.describe(anaphor.span),
      predicate: anaphor.predicate && this.text.describe(anaphor.predicate),
      function: anaphor.function,
      reference,
      presence,
      probability,
      englishPronoun,
      neededInEnglish,
      antecedent: place(anaphor.antecedent),
      entity: nameEntity(anaphor.entity),
      ...(this.explains && {
        candidates: anaphor.candidates.map((each) => ({
          reference: each.reference,
          mention: place(each.mention),
          probability: each.probability,
        })),
      }),
      ...this.explanation(anaphor),
    };
  }

  mention({ span, head }: Mention): DocumentMention {
    return { span: this.text.describe(span), head: this.text.describe(head) };
  }

  /** A prediction is worked out when it is read, so it is read only if wanted. */
  explanation(answer: { readonly prediction: Prediction | null }): { prediction?: Explanation | null } {
    if (!this.explains) return {};
    const { prediction } = answer;
    return {
      prediction: prediction && {
        pinned: prediction.pinned,
        rules: prediction.rules().map((rule) => ({ horn: toHorn(rule), confidence: rule.confidence })),
        evidence: prediction.evidence().map((each) => ({
          kind: each.kind,
          description: each.description,
          reason: giveReason(each) ?? null,
          weight: each.weight,
        })),
      },
    };
  }
}

function nameEntity(entity: Entity | null): EntityName | null {
  return entity && { id: entity.id, name: entity.name };
}

/** Answers one window of a document in this process. */
export async function resolveWindow(
  encoder: Encoder,
  window: WindowRequest,
  options: Options & { readonly explain?: boolean },
): Promise<ResolvedDocument> {
  const document = await resolveSource(encoder, readDocument(window.content, window.format), { ...options, ...window });
  return new AnswerWriter(new IndexedText(window.content), options.explain).document(document, window.annotations);
}
