// Where the browser put the words of a page. Each run of text is an element that says in `data-at` where it starts.
import type { Range as TextRange } from './marks.ts';

export type Box = Pick<DOMRect, 'x' | 'y' | 'width' | 'height'>;

export function measure(text: HTMLElement, { x, y, width, height }: DOMRect): Box {
  const origin = text.getBoundingClientRect();
  return { x: x - origin.x, y: y - origin.y, width, height };
}

/** One box for each line and run that a range goes through. An empty range has one, of no width. */
export function measureRange(text: HTMLElement, { start, end }: TextRange): Box[] {
  const boxes = [...text.querySelectorAll<HTMLElement>('[data-at]')].flatMap(({ dataset, firstChild }) => {
    const [from, points] = [Number(dataset.at), [...(firstChild?.textContent ?? '')]];
    const overlap = Math.min(end, from + points.length) - Math.max(start, from);
    if (!firstChild || overlap < (start === end ? 0 : 1)) return [];
    const offset = (position: number): number => points.slice(0, Math.max(0, position - from)).join('').length;
    const range = new Range();
    range.setStart(firstChild, offset(start));
    range.setEnd(firstChild, offset(end));
    return [...range.getClientRects()].map((rect) => measure(text, rect));
  });
  return start === end ? boxes.slice(-1) : boxes;
}

/** The position in the page's text of a point of the DOM, if it is in a run. */
export function findPosition(node: Node | null | undefined, offset = 0): number | undefined {
  const at = node instanceof Text ? node.parentElement?.dataset.at : undefined;
  return at === undefined ? undefined : Number(at) + [...(node?.textContent ?? '').slice(0, offset)].length;
}

export interface Arc {
  /** SVG paths. */
  readonly curve: string;
  readonly head: string;
}

const HEAD = 6;

/** Within a line an arc leaps over the words, higher the longer it is. Between lines it runs through the gap. */
export function arcBetween(from: Box, to: Box): Arc {
  const [x1, x2] = [from.x + from.width / 2, to.x + to.width / 2];
  const isAbove = to.y + to.height < from.y;
  const isBelow = to.y > from.y + from.height;
  const y1 = isBelow ? from.y + from.height : from.y;
  const tip = isAbove ? to.y + to.height : to.y;
  const outward = isAbove ? 1 : -1;
  const y2 = tip + outward * HEAD;
  const crossesLines = isAbove || isBelow;
  const lift = to.height * (crossesLines ? 0.7 : Math.min(1.15, 0.2 + Math.sqrt(Math.abs(x1 - x2)) / 22));
  const [pull1, pull2] = crossesLines ? [y1 - outward * lift, y2 + outward * lift] : [y2 - lift, y2 - lift];
  return {
    curve: `M${x1},${y1}C${x1},${pull1} ${x2},${pull2} ${x2},${y2}`,
    head: `M${x2},${tip}L${x2 - HEAD * 0.6},${y2}h${HEAD * 1.2}z`,
  };
}
