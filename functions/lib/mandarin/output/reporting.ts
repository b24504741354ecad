import {
  contains,
  type Doc,
  firstEndingAfter,
  type GrammaticalFunction,
  inContent,
  type Replacement,
  replaceSpans,
  type Site,
  type Span,
  textAt,
} from '../doc/index.ts';
import type { Chain, Link, Reading, Reference, Target } from '../linking/index.ts';
import { grammaticalFunction, headSpan } from '../mentions/index.ts';
import { type Annotation, type AnnotationFormat, writeAnnotations } from './annotations/index.ts';
import { type Restoration, type RestoreStyle, restorations } from './restoring.ts';
import type { Anaphor, Document, Entity, Mention, Passage, Resolution } from './results.ts';
import { byPassage, placeSite, type Understanding, understand } from './understanding.ts';
import { chinesePronoun, englishPronoun, isNeededInEnglish } from './wording.ts';

export interface ReportOptions {
  /** The zeros to report and to write. */
  readonly functions: readonly GrammaticalFunction[];
  /** Report this anaphor alone. */
  readonly only?: Site;
  /** The content before this code point is only context. */
  readonly from?: number;
  /** Report only the anaphors that start at this code point of the content. */
  readonly at?: number;
  /** Stretches of the content, in each of which spans count from 0. */
  readonly segments?: readonly Span[];
}

/** Puts a reading in the caller's terms. */
export class Report {
  readonly #text: Understanding;
  readonly #segments: readonly Span[];
  readonly #from: number;
  readonly #entities = new Map<Chain, Entity>();
  readonly #restorations = new Map<RestoreStyle, Restoration[][]>();

  constructor(reading: Reading, { functions, only, from = 0, at, segments }: ReportOptions) {
    const { doc } = reading;
    const isReported = ({ anaphor }: Link): boolean =>
      only
        ? anaphor === only
        : isOwn(doc, anaphor, from) &&
          (at === undefined || placeSite(doc, anaphor).start === at) &&
          (anaphor.form !== 'ZERO' || functions.includes(anaphor.scores.function));
    const links = reading.links.filter(isReported).sort((a, b) => a.anaphor.start - b.anaphor.start);
    this.#from = from;
    this.#segments = segments ?? [{ start: 0, end: doc.source.content.length }];
    this.#text = understand({ ...reading, links });
    for (const chain of this.#text.chains.all)
      if (chain.occurrences.length > 1 || (this.#text.naming(chain).isProper && !isPieceOfName(chain)))
        this.#entities.set(chain, this.#describeChain(chain));
  }

  /** One for each segment. */
  resolutions(): Resolution[] {
    const { doc, links } = this.#text;
    const anaphors = this.#segments.map((): Anaphor[] => []);
    for (const link of links) anaphors[this.#segmentOf(link.anaphor)].push(this.#describeLink(link));
    const entities = this.#segments.map(() => new Set<Entity>());
    for (const entity of this.#entities.values())
      for (const { segment } of entity.mentions) entities[segment].add(entity);
    const replacements = this.#segments.map((): Replacement[] => []);
    for (const { site, ...replacement } of restorations(this.#text, 'EXPLICIT'))
      replacements[this.#segmentOf(site)].push(replacement);
    return this.#segments.map((segment, index) => ({
      text: textAt(doc.source.content, segment),
      anaphors: anaphors[index],
      entities: [...entities[index]],
      restoredText: replaceSpans(doc.source.content, replacements[index], segment),
    }));
  }

  document(): Document {
    const { doc, links, chains, passages } = this.#text;
    const { content } = doc.source;
    return {
      passages: passages.flatMap(({ start, end, content: span }, index): Passage | [] => {
        if (span.start < this.#from || span.start === span.end) return [];
        const speaker = doc.clauses
          .slice(firstEndingAfter(doc.clauses, start), firstEndingAfter(doc.clauses, end) + 1)
          .map((clause) => clause.start < end && chains.speakers.get(clause.voice))
          .find(Boolean);
        return {
          span,
          speaker: (speaker && this.#entities.get(speaker)) || null,
          restored: (style) => replaceSpans(content, this.restorations(style)[index], span),
        };
      }),
      anaphors: links.map((link) => this.#describeLink(link)),
      entities: [...this.#entities.values()],
      restored: (style) => replaceSpans(content, this.restorations(style).flat()),
      annotations: (format) => this.#annotate(format),
    };
  }

  /** What a style writes into each passage. */
  restorations(style: RestoreStyle = 'NATURAL'): Restoration[][] {
    const lists =
      this.#restorations.get(style) ?? byPassage(this.#text, restorations(this.#text, style), ({ site }) => site);
    this.#restorations.set(style, lists);
    return lists;
  }

  /** Every reported zero, and every phrase of an entity. */
  #annotate(format: AnnotationFormat): string {
    const { doc, links, chains } = this.#text;
    const entityIds = new Map<Site, string>();
    for (const [{ occurrences }, { id }] of this.#entities)
      for (const { site } of occurrences) if (isOwn(doc, site, this.#from)) entityIds.set(site, id);
    const zeros = links.filter(({ anaphor }) => anaphor.form === 'ZERO');
    const references = [
      ...zeros.map(({ anaphor, target }) => ({ site: anaphor, reference: referenceTo(target) })),
      ...[...entityIds.keys()].flatMap((site) => (site.form === 'ZERO' ? [] : { site, reference: 'IN_TEXT' as const })),
    ];
    const annotations = references
      .map((each): Annotation => ({ ...each, entityId: entityIds.get(each.site) }))
      .sort((a, b) => a.site.start - b.site.start || a.site.end - b.site.end);
    const speakerAt = (position: number): string | undefined => {
      const clause = doc.clauses[firstEndingAfter(doc.clauses, position)];
      const speaker = clause?.start <= position ? chains.speakers.get(clause.voice) : undefined;
      return speaker && this.#text.naming(speaker).name;
    };
    return writeAnnotations(format, { doc, annotations, from: this.#from, speakerAt });
  }

  #segmentOf({ clause }: Site): number {
    return Math.min(
      this.#segments.length - 1,
      firstEndingAfter(this.#segments, inContent(this.#text.doc.source, clause).start),
    );
  }

  #within(site: Site, { start, end }: Span): Span {
    const offset = this.#segments[this.#segmentOf(site)].start;
    return { start: start - offset, end: end - offset };
  }

  #mention(site: Site): Mention {
    const { doc } = this.#text;
    const span = this.#within(site, placeSite(doc, site));
    return {
      span,
      head: site.form === 'ZERO' ? span : this.#within(site, inContent(doc.source, headSpan(site))),
      segment: this.#segmentOf(site),
    };
  }

  #describeChain(chain: Chain): Entity {
    const { doc, naming } = this.#text;
    const { name, aliases, properAliases, isProper } = naming(chain);
    const sites = chain.occurrences.map(({ site }) => site).filter((site) => isOwn(doc, site, this.#from));
    return {
      id: `e${this.#entities.size + 1}`,
      name: name ?? chinesePronoun(chain.profile, doc.traditional),
      aliases,
      properAliases,
      gender: tellGender(chain),
      named: isProper,
      mentions: sites.map((site) => this.#mention(site)),
    };
  }

  #describeLink({ anaphor, presence, candidates, target, occurrence }: Link): Anaphor {
    const { doc, chains } = this.#text;
    const place = (span: Span): Span => this.#within(anaphor, inContent(doc.source, span));
    const mentionAt = (at: Target): Mention | null =>
      typeof at === 'object' && at.phrase && isInContent(doc, at.phrase) ? this.#mention(at.phrase) : null;
    const [best] = candidates;
    // A pronoun with no antecedent still says what English needs.
    const speaks = target !== 'UNDECIDED' || anaphor.form === 'PRONOUN';
    const chain = occurrence && target !== 'UNDECIDED' ? chains.byReferent.get(occurrence.referent) : undefined;
    return {
      form: anaphor.form,
      span: this.#mention(anaphor).span,
      clause: place(anaphor.clause),
      predicate: anaphor.verb && place(anaphor.verb),
      function: grammaticalFunction(anaphor),
      reference: referenceTo(target),
      antecedent: mentionAt(target),
      entity: (chain && this.#entities.get(chain)) ?? null,
      presence,
      probability: best?.target === target ? best.probability : null,
      candidates: candidates
        // With nothing else on offer, "something unnamed" is no candidate.
        .filter((candidate) => candidate.target !== 'UNDECIDED' || candidates.length > 1)
        .map((candidate) => ({
          reference: referenceTo(candidate.target),
          mention: mentionAt(candidate.target),
          probability: candidate.probability,
          features: candidate.features,
          get prediction() {
            return candidate.prediction;
          },
        })),
      features: best?.features ?? [],
      englishPronoun: occurrence && speaks ? englishPronoun(occurrence.referent, anaphor) : null,
      neededInEnglish: isNeededInEnglish(anaphor, presence),
      get prediction() {
        return best?.prediction ?? null;
      },
    };
  }
}

/** The 北京 of 北京大学, mentioned nowhere else. */
function isPieceOfName({ occurrences: [only], cast, speakerName }: Chain): boolean {
  if (!only || cast || speakerName) return false;
  const { site } = only;
  return site.clause.mentions.some((other) => other !== site && other.shape === 'name' && contains(other, site));
}

/** False for the caller's title. */
function isInContent({ source }: Doc, { clause }: Site): boolean {
  const { start, end } = inContent(source, clause);
  return start < end;
}

/** False in the title, and in the context before `from`. */
function isOwn(doc: Doc, site: Site, from: number): boolean {
  return isInContent(doc, site) && placeSite(doc, site).start >= from;
}

function referenceTo(target: Target): Reference {
  return typeof target === 'object' ? 'IN_TEXT' : target;
}

function tellGender({ cast, profile: { animacy, gender, guessed } }: Chain): Entity['gender'] {
  if (cast?.gender && cast.gender !== 'UNKNOWN') return cast.gender;
  if (gender && !guessed) return gender === 'male' ? 'MALE' : 'FEMALE';
  return animacy && animacy !== 'human' ? 'NEUTER' : 'UNKNOWN';
}
