import { IndexedText, type TextSpan } from '../core/index.ts';
import { cutWindows, type DocumentWindow } from '../mandarin/sources/index.ts';
import { EntityRegister } from './entity-register.ts';
import { mapStyles, moveAnaphor, moveMention } from './results.ts';
import type {
  DocumentMention,
  DocumentPart,
  DocumentSettings,
  EntityName,
  ReadingOptions,
  ResolvedDocument,
  ResolveWindow,
} from './types.ts';

/** Reads one work of any length, a window at a time, and carries its entities across. */
export class DocumentReader {
  private readonly register: EntityRegister;

  constructor(
    private readonly resolve: ResolveWindow,
    private readonly settings: DocumentSettings,
  ) {
    this.register = new EntityRegister(settings.cast ?? []);
  }

  /** The parts of a file. Another call reads another file of the same work, such as its next chapter. */
  async *read(content: string, { windowSize, onProgress, signal }: ReadingOptions = {}): AsyncGenerator<DocumentPart> {
    const text = new IndexedText(content);
    const windows = cutWindows(content, this.settings.format ?? 'PLAIN', { size: windowSize });
    let [done, units] = [0, 0];
    let previous: DocumentPart | undefined;
    for (const [index, window] of windows.entries()) {
      signal?.throwIfAborted();
      const cast = this.register.castFor(window.content);
      const answer = await this.resolve({ ...this.settings, cast, content: window.content, from: window.from }, window);
      const span = text.describe({ start: done, end: index === windows.length - 1 ? text.length : window.span.end });
      previous = this.place(answer, window, text, span, previous);
      [done, units] = [span.end, units + answer.units];
      yield previous;
      await onProgress?.({ done, total: text.length, units });
    }
    if (windows.length > 0) return;
    const span = text.describe({ start: 0, end: text.length });
    yield { span, passages: [], anaphors: [], entities: [], restored: mapStyles(() => content), units };
  }

  private place(
    answer: ResolvedDocument,
    window: DocumentWindow,
    text: IndexedText,
    span: TextSpan,
    previous: DocumentPart | undefined,
  ): DocumentPart {
    const move = ({ start, end }: TextSpan): TextSpan =>
      text.describe({ start: start + window.shift, end: end + window.shift });
    const { ids, mentions } = this.joinEntities(answer, window, previous);
    const rename = (entity: EntityName | null): EntityName | null => {
      const id = entity && ids.get(entity.id);
      return id ? { id, name: this.register.get(id).name } : null;
    };
    // What lies in no window is markup, and stays as it is.
    const before = text.describe({ start: span.start, end: window.span.start }).text;
    const after = text.describe({ start: window.span.end, end: span.end }).text;
    const { utf16End: contextLength } = new IndexedText(window.content).describe({ start: 0, end: window.from });
    const { annotations } = answer;
    return {
      span,
      passages: answer.passages.map((each) => ({ ...each, span: move(each.span), speaker: rename(each.speaker) })),
      anaphors: answer.anaphors.map((each) => ({ ...moveAnaphor(each, move), entity: rename(each.entity) })),
      entities: [...mentions].map(([id, own]) => ({
        ...this.register.get(id),
        mentions: own.map((mention) => moveMention(mention, move)).sort((a, b) => a.span.start - b.span.start),
      })),
      restored: mapStyles((style) => before + answer.restored[style].slice(contextLength) + after),
      units: answer.units,
      ...(annotations !== undefined && {
        annotated: { annotations, shift: window.shift, entityId: (id) => ids.get(id) ?? id },
      }),
    };
  }

  /** The work's id for each of a window's own, and the window's mentions under each. */
  private joinEntities(
    { entities, anaphors, passages }: ResolvedDocument,
    { from, shift }: DocumentWindow,
    previous: DocumentPart | undefined,
  ): { ids: Map<string, string>; mentions: Map<string, DocumentMention[]> } {
    const idsByHead = new Map(
      previous?.entities.flatMap(({ id, mentions }) =>
        mentions.flatMap(({ head }) => (head.text ? [[head.end - shift, id] as const] : [])),
      ),
    );
    const inContext = new Map<string, DocumentMention>();
    for (const { entity, antecedent } of anaphors)
      if (entity && antecedent && antecedent.span.end <= from) inContext.set(entity.id, antecedent);
    const speakers = new Set(passages.map(({ speaker }) => speaker?.id));

    const [ids, mentions] = [new Map<string, string>(), new Map<string, DocumentMention[]>()];
    for (const entity of entities) {
      if (from > 0 && entity.mentions.length === 0 && !speakers.has(entity.id)) continue;
      const antecedent = inContext.get(entity.id);
      const continues = antecedent && idsByHead.get(antecedent.head.end);
      const { id } = this.register.join(entity, continues);
      // The window before saw one mention only, and so made no entity of it.
      const first = antecedent && !continues ? [antecedent] : [];
      ids.set(entity.id, id);
      mentions.set(id, [...(mentions.get(id) ?? []), ...first, ...entity.mentions]);
    }
    return { ids, mentions };
  }
}
