import {
  type CSSProperties,
  type MouseEvent,
  memo,
  type ReactNode,
  type RefObject,
  useLayoutEffect,
  useState,
} from 'react';
import { useSize } from '../widgets/hooks.ts';
import { reveal } from '../widgets/layout.tsx';
import { type Arc, arcBetween, type Box, findPosition, measure, measureRange } from './geometry.ts';
import {
  isDoubtful,
  type Line,
  type Mark,
  type Nest,
  nameReferent,
  nestMarks,
  type Page,
  type Range,
  wordsAt,
} from './marks.ts';
import type { Entity } from './reading.ts';

/** A text up to this long is set large, with room for every arc. */
const SHORT_TEXT = 80;

interface TextProps {
  readonly page: Page;
  readonly entities: ReadonlyMap<string, Entity>;
  readonly selected: Mark | undefined;
  /** The entity whose mentions stand out. */
  readonly lit: string | undefined;
  /** The keys of the marks that a lesson settles. */
  readonly settled: ReadonlySet<string>;
}

interface Props extends TextProps {
  readonly element: RefObject<HTMLDivElement | null>;
  /** The words or the place that the user is choosing. */
  readonly cursor: Range | undefined;
  /** A candidate under the pointer. */
  readonly pointed: Range | undefined;
  /** A drag gives its range. A click gives an empty one, and the mark that it fell on. */
  onPoint(range: Range, mark: Mark | undefined): void;
}

export function tint(entity: Entity | undefined): { 'data-hue'?: true; style?: CSSProperties } {
  return entity ? { 'data-hue': true, style: { '--hue': entity.hue } as CSSProperties } : {};
}

export function findMarkElement(text: HTMLElement | null, key: string | undefined): HTMLElement | null {
  return text?.querySelector(`[data-key="${key}"]`) ?? null;
}

export function MarkedText({ element, cursor, pointed, onPoint, ...text }: Props) {
  const { page, entities, selected } = text;
  const size = useSize(element);
  const isShort = page.points.length <= SHORT_TEXT && page.lines.every(({ label }) => !label);
  const [drawing, setDrawing] = useState<{ arcs: (Arc & { mark: Mark })[]; cursor: Box[]; pointed: Box[] }>();

  useLayoutEffect(() => {
    const root = element.current;
    if (!root || size.width === 0) return;
    const arcs = page.marks.flatMap((mark) => {
      const antecedent = (isShort || mark === selected) && mark.answer?.antecedent;
      const from = antecedent && findMarkElement(root, mark.key)?.getClientRects()[0];
      const to = antecedent && measureRange(root, antecedent).at(-1);
      return from && to ? { mark, ...arcBetween(measure(root, from), to) } : [];
    });
    const boxes = (range?: Range): Box[] => (range ? measureRange(root, range) : []);
    setDrawing({ arcs, cursor: boxes(cursor), pointed: boxes(pointed) });
  }, [element, page, isShort, selected, cursor, pointed, size]);

  const onClick = ({ target, clientX, clientY }: MouseEvent): void => {
    const selection = getSelection();
    const anchor = findPosition(selection?.anchorNode, selection?.anchorOffset);
    const focus = findPosition(selection?.focusNode, selection?.focusOffset);
    const key = target instanceof Element && target.closest<HTMLElement>('[data-key]')?.dataset.key;
    const mark = page.marks.find((each) => each.key === key);
    // A click on a zero, which has no words, leaves an earlier selection standing.
    const isZero = !!mark && mark.start === mark.end;
    const caret = document.caretPositionFromPoint?.(clientX, clientY);
    const at = findPosition(caret?.offsetNode, caret?.offset) ?? mark?.start ?? focus;
    if (anchor !== undefined && focus !== undefined && anchor !== focus && !isZero)
      onPoint({ start: Math.min(anchor, focus), end: Math.max(anchor, focus) }, undefined);
    else if (at !== undefined) onPoint({ start: at, end: at }, mark);
  };
  const place = ({ x, y, width, height }: Box): CSSProperties => ({ left: x, top: y, width, height });
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the workbench takes the keys, wherever in it the focus is
    <div
      ref={element}
      className="text"
      role="application"
      aria-label="The text"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: one stop for all the marks, among which the arrows move
      tabIndex={0}
      data-short={isShort || undefined}
      onClick={onClick}
    >
      <svg aria-hidden="true">
        {drawing?.arcs.map(({ mark, curve, head }) => (
          <g
            key={mark.key}
            className="link-drawing"
            data-selected={mark === selected || undefined}
            {...tint(entities.get(mark.entity ?? ''))}
          >
            <path className="arc" d={curve} />
            <path className="arrow" d={head} />
          </g>
        ))}
      </svg>
      {drawing?.pointed.map((box) => (
        <span key={`${box.x} ${box.y}`} className="pointed" style={place(box)} />
      ))}
      {drawing?.cursor.map((box, index) => (
        <span
          key={`${box.x} ${box.y} ${box.width}`}
          ref={index === 0 ? reveal : undefined}
          className="cursor"
          style={place(box)}
        />
      ))}
      <Lines {...text} />
    </div>
  );
}

export function LabelledLine({ line, children }: { line: Line; children: ReactNode }) {
  return (
    <div className="line">
      {line.label && <bdi className="line-label">{line.label}</bdi>}
      <p lang="zh">{children}</p>
    </div>
  );
}

const Lines = memo(function Lines({ page, entities, selected, lit, settled }: TextProps) {
  const run = (start: number, end: number): ReactNode =>
    start < page.from && page.from < end
      ? [run(start, page.from), run(page.from, end)]
      : start < end && (
          <span key={start} data-at={start} className={start < page.from ? 'context' : undefined}>
            {wordsAt(page, { start, end })}
          </span>
        );
  const fill = (start: number, end: number, nests: readonly Nest[]): ReactNode[] => [
    ...nests.flatMap((nest, index) => [run(nests[index - 1]?.end ?? start, nest.mark.start), draw(nest)]),
    run(nests.at(-1)?.end ?? start, end),
  ];
  const draw = ({ mark, end, inner }: Nest): ReactNode => {
    const { key, answer } = mark;
    const entity = entities.get(mark.entity ?? '');
    const isZero = mark.start === mark.end;
    return (
      // biome-ignore lint/a11y/useSemanticElements: a button's words neither wrap with their line nor can be selected
      <span
        key={key}
        role="button"
        tabIndex={-1}
        className={isZero ? 'mark zero' : 'mark'}
        aria-label={`${isZero ? 'Zero' : wordsAt(page, mark)}: ${answer ? nameReferent(page, answer) : entity?.name}`}
        aria-pressed={mark === selected}
        data-key={key}
        data-form={answer?.form}
        data-gloss={answer?.form === 'NOUN' ? undefined : answer?.englishPronoun}
        data-state={settled.has(key) ? 'settled' : isDoubtful(mark) ? 'doubtful' : undefined}
        data-dim={(lit !== undefined && mark.entity !== lit) || undefined}
        {...tint(entity)}
      >
        {isZero ? <span className="zero-sign" /> : fill(mark.start, end, inner)}
      </span>
    );
  };
  return page.lines.map((line) => (
    <LabelledLine key={line.start} line={line}>
      {fill(line.start, line.end, nestMarks(page.marks, line))}
    </LabelledLine>
  ));
});
