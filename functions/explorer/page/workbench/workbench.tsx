import { type KeyboardEvent, useEffect, useMemo, useRef, useState } from 'react';
import type { OpenDocument } from '../documents/shelf.ts';
import { Panel } from '../reasons/panel.tsx';
import { go, linkWith, oneOf, useRoute } from '../route.ts';
import { Button } from '../widgets/controls.tsx';
import { reveal, Tabs } from '../widgets/layout.tsx';
import { Empty, Failure, Spinner } from '../widgets/states.tsx';
import { counted, enumText } from '../wording.ts';
import { type Bench, BenchContext } from './bench.ts';
import { Cast } from './cast.tsx';
import { Inspector } from './inspector.tsx';
import type { Taught } from './lessons.ts';
import { Corrections, type Doubt, Doubts } from './lists.tsx';
import { findMarkElement, MarkedText } from './marked-text.tsx';
import { certainty, isDoubtful, type Mark, markKey, type Page, type Range } from './marks.ts';
import { Pager, ReadingProgress } from './progress.tsx';
import { carryOver, describeBasis, type Progress, type Question, type Reading, useReading } from './reading.ts';
import { Downloads, Preview } from './restored.tsx';
import { ToolPanel } from './tool-panel.tsx';
import { point, steer, type Tool } from './tools.ts';
import { useTeaching } from './use-teaching.ts';

const STYLES = ['NATURAL', 'EXPLICIT', 'STANDALONE'] as const;
const SHORTCUTS = [
  ['← →', 'Move among the marks'],
  ['Enter', 'Open one'],
  ['N', 'Open the next doubtful answer'],
  ['A', 'Add a zero'],
  ['B', 'Change a mention’s bounds'],
  ['Delete', 'Remove a zero'],
  ['Ctrl+Z', 'Undo the last correction'],
];

interface Props {
  readonly question: Question;
  onKeep(document: OpenDocument): void;
}

export function Workbench({ question, onKeep }: Props) {
  const wanted = Math.max(0, Math.trunc(Number(useRoute().params.get('part')) || 1) - 1);
  const progress = useReading(question, wanted);
  const { reading, phase, error } = progress;
  const page = reading?.pages[phase === 'reading' ? wanted : Math.min(wanted, reading.pages.length - 1)];
  return (
    <>
      <ReadingProgress progress={progress} basis={describeBasis(question)} />
      {reading && page?.text ? (
        <OpenPage question={question} progress={progress} reading={reading} page={page} onKeep={onKeep} />
      ) : phase === 'done' ? (
        <Empty title="No Chinese text found">Check that “Read as” names the right kind of file.</Empty>
      ) : (
        !error && <Spinner what="the anaphors" />
      )}
    </>
  );
}

interface PageProps extends Props {
  readonly progress: Progress;
  readonly reading: Reading;
  readonly page: Page;
}

function OpenPage({ question, progress, reading, page, onKeep }: PageProps) {
  const { params } = useRoute();
  const { pages, entities } = reading;
  const { document } = question;
  const text = useRef<HTMLDivElement>(null);
  const [held, setHeld] = useState<{ tool: Tool; page: number }>();
  const [pointed, pointAt] = useState<Range>();
  const [lit, setLit] = useState<string>();
  const style = oneOf(STYLES, params.get('style'));
  const tool = held?.page === page.index && !style ? held.tool : undefined;
  const opened = page.marks.find(({ key }) => key === params.get('at'));
  const focusText = (): void => text.current?.focus({ preventScroll: true });

  const teaching = useTeaching(question, pages);
  const { taught } = teaching;
  const settled = useMemo(() => pages.map((each) => findSettled(each, taught)), [pages, taught]);
  const doubts = useMemo(() => listDoubts(pages, settled), [pages, settled]);
  // Showing reasons unasked is free only where they came with the answer.
  const selected = opened ?? [doubts[0]?.mark, ...page.marks].find((mark) => mark?.answer?.grounds);
  const isBusy = !!teaching.doing || !progress.isCurrent;

  const bench: Bench = {
    page,
    entities,
    teaching,
    isBusy,
    pointAt,
    adjust: (next) => setHeld({ tool: next, page: page.index }),
    take(next) {
      bench.adjust(next);
      pointAt(undefined);
      focusText();
    },
    open(index, mark) {
      setHeld(undefined);
      pointAt(undefined);
      go(linkWith({ part: index > 0 ? index + 1 : null, at: mark?.key, ...(mark && { style: null }) }), 'replace');
      if (index !== page.index && !mark) scrollTo(0, 0);
    },
    correct(correction) {
      if (isBusy) return;
      focusText();
      onKeep(document);
      teaching.correct(page, correction, () => {
        setHeld((now) => (now === held ? undefined : now));
        if (tool && text.current?.checkVisibility()) go(linkWith({ at: markKey(correction.site) }), 'replace');
      });
    },
  };
  const openedKey = opened?.key;
  useEffect(() => reveal(findMarkElement(text.current, openedKey)), [openedKey]);

  const close = (): void => {
    if (tool) setHeld(undefined);
    else bench.open(page.index, undefined);
    focusText();
  };
  const openNext = (places: readonly { page: Page; mark: Mark }[]): void => {
    const next = places[(places.findIndex(({ mark }) => mark === opened) + 1) % places.length];
    if (next) bench.open(next.page.index, next.mark);
  };
  const seek = (entity: string): void => openNext(listMarks(pages).filter(({ mark }) => mark.entity === entity));
  const recast = (cast: OpenDocument['cast'], names: readonly string[]): void => {
    const next = { ...question, document: { ...document, cast } };
    const touches = (each: Page): boolean => each === page || names.some((name) => each.request.content.includes(name));
    carryOver(question, next, pages, touches);
    onKeep(next.document);
  };
  const addZero = (near: Mark | undefined): void => {
    const at = Math.max(page.from, near?.start ?? 0);
    bench.take({ kind: 'zero', range: { start: at, end: at } });
  };
  const onKeyDown = (event: KeyboardEvent<HTMLElement>): void => {
    const { target, key, shiftKey, ctrlKey, metaKey, altKey } = event;
    if (!(target instanceof HTMLElement) || target.matches('input, select') || altKey) return;
    const isInText = !!text.current?.contains(target);
    const mark = page.marks.find((each) => each.key === target.dataset.key) ?? opened;
    const isZero = mark?.start === mark?.end;
    const name = `${ctrlKey || metaKey ? 'Ctrl+' : ''}${key.length === 1 ? key.toUpperCase() : key}`;
    const edits = teaching.isAllowed && !style && !tool;
    if (name === 'Escape') close();
    else if (name === 'Ctrl+Z' && !shiftKey && teaching.latest && !isBusy) teaching.undo(teaching.latest);
    else if (name === 'N') {
      focusText();
      openNext(doubts);
    } else if (name === 'A' && edits) addZero(mark);
    else if (name === 'B' && edits && mark && !isZero) bench.take({ kind: 'bounds', range: mark, replaces: mark });
    else if (!isInText) return;
    else if (/^(Delete|Backspace)$/.test(name) && edits && mark && isZero)
      bench.correct({ kind: 'NO_ZERO', site: mark });
    else if (name.startsWith('Arrow') && tool) bench.adjust(steer(page, tool, key, shiftKey));
    else if (name === 'ArrowLeft' || name === 'ArrowRight') {
      const next = mark ? page.marks[page.marks.indexOf(mark) + (name === 'ArrowLeft' ? -1 : 1)] : page.marks[0];
      findMarkElement(text.current, next?.key)?.focus();
    } else if (name === 'Enter' && (tool || (mark && mark === opened)))
      event.currentTarget.querySelector<HTMLElement>('.sheet :is(.candidates button, .primary)')?.focus();
    else if ((name === 'Enter' || name === ' ') && mark && !tool) bench.open(page.index, mark);
    else return;
    event.preventDefault();
  };
  const onPoint = (range: Range, mark: Mark | undefined): void => {
    const next = teaching.isAllowed ? point(page, tool, range, mark) : undefined;
    if (next) bench.adjust(next);
    else if (mark) bench.open(page.index, mark);
  };

  const views = [undefined, ...STYLES].map((each) => ({
    text: each ? enumText(each) : 'Marked',
    link: linkWith({ style: each, at: null }),
    current: each === style,
  }));
  const doing = teaching.doing ?? (!progress.isCurrent && !progress.error && 'Reading again');
  return (
    <BenchContext value={bench}>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the keys come from the controls inside */}
      <div className="workbench" onKeyDown={onKeyDown}>
        <div className="rail">
          <Doubts doubts={doubts} selected={selected} />
          <Cast cast={document.cast} entities={entities} onLight={setLit} onSeek={seek} onChange={recast} />
          <Corrections pages={pages} />
        </div>
        <section className="card stack manuscript" aria-label="Document" aria-busy={isBusy}>
          <div className="row spread">
            <Tabs label="View" tabs={views} />
            <div className="export">
              {doubts.length > 0 && <Button onClick={() => openNext(doubts)}>Next doubt</Button>}
              {teaching.isAllowed && !style && <Button onClick={() => addZero(opened)}>Add a zero</Button>}
            </div>
          </div>
          {!tool && !opened && <Failure error={teaching.error} />}
          <Pager pages={pages} />
          {style ? (
            <Preview page={page} style={style} />
          ) : (
            <MarkedText
              element={text}
              page={page}
              entities={entities}
              selected={tool && tool.kind !== 'antecedent' ? undefined : selected}
              lit={lit}
              settled={settled[page.index]}
              cursor={tool?.range}
              pointed={pointed}
              onPoint={onPoint}
            />
          )}
          <p role="status" className="note">
            {tally(pages)} {doing && <span className="doing">{doing}…</span>}
          </p>
          <Downloads
            document={document}
            reading={reading}
            style={style ?? 'NATURAL'}
            isReady={progress.phase === 'done' && !isBusy}
          />
        </section>
        {tool ? (
          <ToolPanel key={tool.kind} tool={tool} onClose={close} />
        ) : selected ? (
          <Inspector key={`${page.index} ${selected.key} ${page.basis}`} mark={selected} onClose={opened && close} />
        ) : (
          <Panel eyebrow="Why, and how to correct it" heading="Pick a mark" onClose={undefined}>
            <p className="note">Click between words to add a zero, or drag over words to mend a mention.</p>
            <dl className="shortcuts">
              {SHORTCUTS.map(([keys, action]) => (
                <div key={keys}>
                  <dt>
                    <kbd>{keys}</kbd>
                  </dt>
                  <dd>{action}</dd>
                </div>
              ))}
            </dl>
          </Panel>
        )}
      </div>
    </BenchContext>
  );
}

function listMarks(pages: readonly Page[]): { page: Page; mark: Mark }[] {
  return pages.flatMap((page) => page.marks.map((mark) => ({ page, mark })));
}

/** The keys of a page's marks that a lesson settles. */
function findSettled({ index }: Page, taught: readonly Taught[]): Set<string> {
  return new Set(taught.filter(({ page, kind }) => page === index && kind === 'LINK').map(({ key }) => key));
}

/** The least certain first. */
function listDoubts(pages: readonly Page[], settled: readonly ReadonlySet<string>[]): Doubt[] {
  return listMarks(pages)
    .filter(({ page, mark }) => isDoubtful(mark) && !settled[page.index].has(mark.key))
    .flatMap(({ page, mark }) => (mark.answer ? { page, mark, answer: mark.answer } : []))
    .sort((a, b) => certainty(a.answer) - certainty(b.answer));
}

function tally(pages: readonly Page[]): string {
  const anaphors = pages.flatMap(({ answer }) => answer.anaphors);
  const counts = ['ZERO', 'PRONOUN', 'NOUN'].flatMap((name) => {
    const count = anaphors.filter(({ form }) => form === name).length;
    return count > 0 ? counted(count, name.toLowerCase()) : [];
  });
  return counts.length > 0 ? `Found ${new Intl.ListFormat('en').format(counts)}.` : 'No anaphors found.';
}
