// The lists beside the text.
import { type ReactNode, useState } from 'react';
import { Button } from '../widgets/controls.tsx';
import { chance, counted, number } from '../wording.ts';
import { useBench } from './bench.ts';
import { type Answer, certainty, type Mark, nameReferent, type Page, type Range, wordsAt } from './marks.ts';

const SHOWN_AT_FIRST = 5;
const SHOWN_AT_A_TIME = 25;
const AROUND = { before: 3, after: 4 };
/** The width from which the lists stand beside the text, as in the style sheet. Above it they start folded. */
const WIDE = '(width >= 75rem)';

interface SectionProps<Item> {
  readonly title: string;
  readonly items: readonly Item[];
  readonly atFirst?: number;
  readonly empty: string;
  readonly footer?: ReactNode;
  children(item: Item): ReactNode;
}

export function Section<Item>({ title, items, atFirst = SHOWN_AT_FIRST, empty, footer, children }: SectionProps<Item>) {
  const [startsOpen] = useState(() => matchMedia(WIDE).matches);
  const [shown, setShown] = useState(atFirst);
  return (
    <details className="card" open={startsOpen}>
      <summary>
        <h2>{title}</h2> <span className="badge">{number(items.length)}</span>
      </summary>
      {items.length > 0 ? (
        <ul aria-label={title}>{items.slice(0, shown).map(children)}</ul>
      ) : (
        <p className="note">{empty}</p>
      )}
      <div className="row note">
        {items.length > shown && (
          <button type="button" className="link" onClick={() => setShown(shown + SHOWN_AT_A_TIME)}>
            Show more
          </button>
        )}
        {footer}
      </div>
    </details>
  );
}

/** A zero or some words, with a little of the text on either side. */
export function Excerpt({ page, range }: { page: Page; range: Range }) {
  const { start, end } = range;
  return (
    <span lang="zh" className="excerpt">
      {wordsAt(page, { start: Math.max(0, start - AROUND.before), end: start }).replace(/.*\n/s, '')}
      <b>{wordsAt(page, range) || 'ø'}</b>
      {wordsAt(page, { start: end, end: end + AROUND.after }).replace(/\n.*/s, '')}
    </span>
  );
}

export interface Doubt {
  readonly page: Page;
  readonly mark: Mark;
  readonly answer: Answer;
}

export function Doubts({ doubts, selected }: { doubts: readonly Doubt[]; selected: Mark | undefined }) {
  const { open } = useBench();
  return (
    <Section title="To check" items={doubts} empty="No answer is doubtful.">
      {({ page, mark, answer }) => (
        <li key={`${page.index} ${mark.key}`}>
          <button
            type="button"
            className="item"
            aria-pressed={mark === selected}
            onClick={() => open(page.index, mark)}
          >
            <Excerpt page={page} range={mark} />
            <span className="note figure">{chance(certainty(answer))}</span>
            <span className="note">→ {nameReferent(page, answer)}</span>
          </button>
        </li>
      )}
    </Section>
  );
}

export function Corrections({ pages }: { pages: readonly Page[] }) {
  const { teaching, isBusy, open } = useBench();
  const lessons = new Map(teaching.taught.toReversed().map((taught) => [taught.lesson.id, taught]));
  return (
    <Section title="Corrections" items={[...lessons.values()]} empty="Each is a lesson in your own copy of the model.">
      {(taught) => {
        const { lesson, page, says } = taught;
        const others = lesson.marks.length - 1;
        return (
          <li key={lesson.id}>
            <button type="button" className="item" onClick={() => open(page, taught)}>
              <Excerpt page={pages[page]} range={taught} />
              <span className="note">
                {says}
                {others > 0 && `, and ${counted(others, 'more mark')}`}
              </span>
            </button>
            {teaching.isAllowed && (
              <Button look="quiet" label={`Undo: ${says}`} busy={isBusy} onClick={() => teaching.undo(lesson)}>
                Undo
              </Button>
            )}
          </li>
        );
      }}
    </Section>
  );
}
