import { select } from 'd3-selection';
import { type D3ZoomEvent, zoom, zoomIdentity, zoomTransform } from 'd3-zoom';
import { type RefObject, useEffect, useState } from 'react';
import { useSize } from '../widgets/hooks.ts';
import { CARD, type Placed } from './layout.ts';

const MARGIN = 20;
const HOME = zoomIdentity.translate(MARGIN, MARGIN);

const SCALES: [number, number] = [0.01, 2];

export function useViewport(canvas: RefObject<HTMLDivElement | null>) {
  const { width, height } = useSize(canvas);
  const [behaviour] = useState(() => zoom<HTMLDivElement, unknown>().scaleExtent(SCALES).clickDistance(4));
  const [view, setView] = useState(HOME);

  useEffect(() => {
    if (!canvas.current) return;
    behaviour.on('zoom', (event: D3ZoomEvent<HTMLDivElement, unknown>) => setView(event.transform));
    select(canvas.current).call(behaviour).call(behaviour.transform, HOME).on('dblclick.zoom', null);
  }, [canvas, behaviour]);

  const moveTo = (x: number, y: number, scale: number): void => {
    if (canvas.current) select(canvas.current).call(behaviour.transform, zoomIdentity.translate(x, y).scale(scale));
  };
  return {
    isMeasured: width > 0,
    scale: view.k,
    /** For CSS. */
    transform: `translate(${view.x}px, ${view.y}px) scale(${view.k})`,
    /** Whether any of the box from a card, or from one above and left of it, is in sight. */
    sees: (card: Placed, from?: Placed | null) =>
      view.applyX(card.data.left + CARD.width) > 0 &&
      view.applyY(card.data.top + CARD.height) > 0 &&
      view.applyX((from ?? card).data.left) < width &&
      view.applyY((from ?? card).data.top) < height,
    zoomBy: (factor: number) => {
      if (canvas.current) select(canvas.current).call(behaviour.scaleBy, factor);
    },
    /** Shows the root and these cards, or as much as `leastScale` allows. */
    fit: (cards: readonly Placed[], leastScale = SCALES[0]) => {
      const right = cards.reduce((most, { data }) => Math.max(most, data.left), 0) + CARD.width;
      const bottom = cards.reduce((most, { data }) => Math.max(most, data.top), 0) + CARD.height;
      const scale = Math.max(leastScale, Math.min(1, (width - 2 * MARGIN) / right, (height - 2 * MARGIN) / bottom));
      moveTo(MARGIN, MARGIN, scale);
    },
    /** Pans as little as brings the card into sight. */
    reveal: ({ data }: Placed) => {
      const { x, y, k } = canvas.current ? zoomTransform(canvas.current) : view;
      const within = (offset: number, start: number, length: number, room: number): number =>
        Math.max(MARGIN - start * k, Math.min(offset, room - MARGIN - (start + length) * k));
      moveTo(within(x, data.left, CARD.width, width), within(y, data.top, CARD.height, height), k);
    },
  };
}
