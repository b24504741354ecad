import { useEffect, useEffectEvent, useState } from 'react';
import type { DocumentEntity, ResolvedDocument } from '../../../lib/documents/index.ts';
import type { AnnotationFormat } from '../../../lib/mandarin/index.ts';
import type { DocumentInput, WindowFragment } from '../../generated/api.ts';
import { client, found, queryClient } from '../api.ts';
import type { OpenDocument } from '../documents/shelf.ts';
import { type Model, modelState } from '../shell/workspace.ts';
import type { AnsweredWindow, Page } from './marks.ts';
import { READ_WINDOW } from './operations.ts';

/** A window is shown as a page, and is read again after each correction in it. */
const WINDOW_SIZE = 2_000;
/** The reasons for every candidate of a longer text would be large, so they are fetched for one anaphor at a time. */
const EXPLAINED_LENGTH = 200;
const RIVALS_KEPT = 12;
/** Hues this many degrees apart stay as far from all the earlier ones as they can. */
const GOLDEN_ANGLE = 137.5;
const FIRST_HUE = 30;

// An answer was paid for, so it is kept for as long as the page is open.
queryClient.setQueryDefaults(['window'], { gcTime: Number.POSITIVE_INFINITY, structuralSharing: false });

/** All that the answers depend on. */
export interface Question {
  readonly document: OpenDocument;
  readonly modelName: string;
  readonly model: Model | undefined;
  readonly decider: Pick<DocumentInput, 'strategy' | 'method'>;
}

export interface Entity extends Omit<DocumentEntity, 'mentions'> {
  readonly hue: number;
  readonly mentionCount: number;
}

/** A document as far as it has been read. */
export interface Reading {
  /** Tells it from the answer to another question. */
  readonly key: string;
  readonly pages: readonly Page[];
  readonly entities: ReadonlyMap<string, Entity>;
  readonly restored: readonly ResolvedDocument['restored'][];
  /** Of the content, from 0 to 1. */
  readonly share: number;
}

export function describeBasis({ document, modelName, model }: Question): string {
  return JSON.stringify([modelName, modelState(model), document.cast]);
}

function windowsKey(question: Question): unknown[] {
  const { document, decider } = question;
  return ['window', document.id, document.format, document.title, decider, describeBasis(question)];
}

/** After a small change, lets the pages that it does not touch stand, so that they are not read and billed again. */
export function carryOver(
  from: Question,
  to: Question,
  pages: readonly Page[],
  touches: (page: Page) => boolean,
): void {
  for (const page of pages) {
    const [old, next] = [from, to].map((question) => [...windowsKey(question), page.index]);
    if (!touches(page) && !queryClient.getQueryData(next))
      queryClient.setQueryData(next, queryClient.getQueryData(old));
  }
}

async function askWindow(question: Question, window: DocumentInput): Promise<AnsweredWindow> {
  const request = { ...window, ...question.decider, model: question.modelName, version: question.model?.version };
  const explain = question.document.content.length <= EXPLAINED_LENGTH;
  const answer = found((await client.request(READ_WINDOW, { input: request, explain })).resolveDocument, 'The model');
  const anaphors = answer.anaphors.map((anaphor) => ({ ...anaphor, rivals: anaphor.rivals.slice(0, RIVALS_KEPT) }));
  return { request, answer: { ...answer, anaphors }, basis: describeBasis(question) };
}

function toResolved({ NATURAL, EXPLICIT, STANDALONE, ...answer }: WindowFragment): ResolvedDocument {
  return { ...answer, passages: [], restored: { NATURAL, EXPLICIT, STANDALONE } };
}

/** Yields what has been read whenever the next page has to be asked for, and at the end. `hues` outlasts corrections. */
async function* readPages(
  question: Question,
  key: string,
  limit: number,
  hues: Map<string, number>,
): AsyncGenerator<Reading> {
  const { DocumentReader, layOut } = await import('./layout.ts');
  const { content, format, title, cast } = question.document;
  const pages: Page[] = [];
  const restored: Reading['restored'][number][] = [];
  const entities = new Map<string, Omit<Entity, 'hue'>>();
  const windowKey = (): unknown[] => [...windowsKey(question), pages.length];
  let latest: { window: AnsweredWindow; shift: number } | undefined;
  const reader = new DocumentReader(
    async (request, { shift }) => {
      const queryFn = (): Promise<AnsweredWindow> => askWindow(question, request);
      latest = { window: await queryClient.fetchQuery({ queryKey: windowKey(), queryFn, staleTime: 'static' }), shift };
      return toResolved(latest.window.answer);
    },
    { format, cast, title: title || undefined },
  );
  for await (const part of reader.read(content, { windowSize: WINDOW_SIZE })) {
    if (latest) pages.push(layOut(pages.length, latest.window, part, latest.shift));
    restored.push(part.restored);
    for (const { mentions, ...entity } of part.entities) {
      const earlier = entities.get(entity.id)?.mentionCount ?? 0;
      entities.set(entity.id, { ...entity, mentionCount: earlier + mentions.length });
    }
    const share = part.span.utf16End / content.length;
    const isLast = share === 1 || pages.length >= limit;
    if (isLast || !queryClient.getQueryData(windowKey()))
      yield { key, pages: [...pages], restored: [...restored], entities: colour(entities.values(), hues), share };
    if (isLast) return;
    // Pages that were answered before come without a pause, in which the browser could take a click.
    await new Promise((resolve) => setTimeout(resolve));
  }
}

/** Ids change with a correction, so a hue goes with a name, and with its place among those of that name. */
function colour(entities: Iterable<Omit<Entity, 'hue'>>, hues: Map<string, number>): Map<string, Entity> {
  const seen = new Map<string, number>();
  return new Map(
    Array.from(entities, (entity) => {
      const rank = seen.get(entity.name) ?? 0;
      const hue = hues.get(`${rank} ${entity.name}`) ?? (FIRST_HUE + GOLDEN_ANGLE * hues.size) % 360;
      seen.set(entity.name, rank + 1);
      hues.set(`${rank} ${entity.name}`, hue);
      return [entity.id, { ...entity, hue }];
    }),
  );
}

export type Progress = ReturnType<typeof useReading>;

export function useReading(question: Question, pageOnShow: number) {
  const [hues] = useState(() => new Map<string, number>());
  const [run, setRun] = useState({ limit: Number.POSITIVE_INFINITY, renewals: 0 });
  const [reading, setReading] = useState<Reading>();
  const [status, setStatus] = useState<{ key: string; run: object; share: number; error?: Error }>();
  const key = JSON.stringify([windowsKey(question), run.renewals]);
  const start = useEffectEvent(() => readPages(question, key, run.limit, hues));
  const show = useEffectEvent((next: Reading) => {
    const isLast = next.share === 1 || next.pages.length >= run.limit;
    if (isLast || next.pages.length > pageOnShow || !reading || reading.key === key) setReading(next);
  });

  useEffect(() => {
    let isWanted = true;
    let share = 0;
    const follow = async (): Promise<void> => {
      for await (const next of start()) {
        if (!isWanted) return;
        share = next.share;
        show(next);
        setStatus({ key, run, share });
      }
    };
    follow().catch((error) => isWanted && setStatus({ key, run, share, error }));
    return () => {
      isWanted = false;
    };
  }, [key, run]);

  const { share = 0, error } = status?.key === key && status.run === run ? status : {};
  const isCurrent = reading?.key === key;
  const isStopped = !!error || (isCurrent && reading.pages.length >= run.limit);
  const phase = isCurrent && reading.share === 1 ? 'done' : isStopped ? 'stopped' : 'reading';
  return {
    /** The answer to an earlier question stays until the new one has come as far as the page on show. */
    reading,
    isCurrent,
    share: isCurrent ? reading.share : share,
    error,
    phase,
    stop: () => setRun({ ...run, limit: Math.max(1, isCurrent ? reading.pages.length : 0) }),
    resume: () => setRun({ ...run, limit: Number.POSITIVE_INFINITY }),
    /** Reads again the pages that were carried over. */
    renew() {
      for (const { index, basis } of reading?.pages ?? [])
        if (basis !== describeBasis(question))
          queryClient.removeQueries({ queryKey: [...windowsKey(question), index] });
      setRun({ ...run, renewals: run.renewals + 1 });
    },
  } as const;
}

/** Asks each page's own question again, so that the annotations say what is on show. */
export async function annotate(
  { content, format, cast }: OpenDocument,
  pages: readonly Page[],
  annotations: AnnotationFormat,
  onProgress: (share: number) => void,
): Promise<string> {
  const { DocumentReader, joinParts } = await import('./layout.ts');
  let next = 0;
  const reader = new DocumentReader(
    () => {
      const { request } = pages[next++];
      const queryFn = (): Promise<ResolvedDocument> => client.resolveWindow(request, { annotations });
      return queryClient.fetchQuery({ queryKey: ['annotations', annotations, request], queryFn, staleTime: 'static' });
    },
    { format, cast },
  );
  const parts = reader.read(content, {
    windowSize: WINDOW_SIZE,
    onProgress: ({ done, total }) => onProgress(done / total),
  });
  return (await joinParts(parts, annotations)).annotations ?? '';
}
