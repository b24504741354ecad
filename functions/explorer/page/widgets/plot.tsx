import { type ScaleLinear, scaleLinear } from 'd3-scale';
import { type ReactNode, useRef } from 'react';
import { useSize } from './hooks.ts';

type Scale = ScaleLinear<number, number>;

interface Axis {
  readonly title: string;
  readonly domain: readonly number[];
  readonly ticks?: readonly number[];
  format(value: number): string;
}

interface Props {
  /** What the plot shows, for those who cannot see it. */
  readonly label: string;
  readonly x: Axis;
  readonly y: Axis;
  children(x: Scale, y: Scale): ReactNode;
}

const HEIGHT = 270;
const MARGIN = { top: 28, right: 18, bottom: 44, left: 44 };
const PIXELS_A_TICK = 80;

/** Axes and a grid, drawn at the container's real width so that text keeps its size on a phone. */
export function Plot({ label, x, y, children }: Props) {
  const container = useRef<HTMLDivElement>(null);
  const { width } = useSize(container);
  const [right, bottom] = [Math.max(MARGIN.left, width - MARGIN.right), HEIGHT - MARGIN.bottom];
  const left = scaleLinear(x.domain, [MARGIN.left, right]);
  const top = scaleLinear(y.domain, [bottom, MARGIN.top]);
  return (
    <div ref={container} className="plot">
      <svg role="img" aria-label={label} width="100%" height={HEIGHT}>
        {(y.ticks ?? top.ticks(4)).map((tick) => (
          <g key={tick} transform={`translate(0,${top(tick)})`}>
            <line className="grid" x1={MARGIN.left} x2={right} />
            <text x={MARGIN.left - 8} dy="0.32em" textAnchor="end">
              {y.format(tick)}
            </text>
          </g>
        ))}
        {(x.ticks ?? left.ticks(width / PIXELS_A_TICK)).map((tick) => (
          <text key={tick} x={left(tick)} y={bottom + 18} textAnchor="middle">
            {x.format(tick)}
          </text>
        ))}
        <text y="12">{y.title}</text>
        <text x={(MARGIN.left + right) / 2} y={HEIGHT - 5} textAnchor="middle">
          {x.title}
        </text>
        {children(left, top)}
      </svg>
    </div>
  );
}
