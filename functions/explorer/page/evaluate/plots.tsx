import { line } from 'd3-shape';
import type { Baseline, EvaluationFragment } from '../../generated/api.ts';
import { Plot } from '../widgets/plot.tsx';
import { counted, number, percent } from '../wording.ts';

interface Method {
  readonly name: string;
  /** Its place in the style sheet's palette, the same in every plot. */
  readonly colour: number | 'none';
}

export const METHODS: Record<Baseline | 'MODEL', Method> = {
  MODEL: { name: 'This model', colour: 0 },
  MAJORITY: { name: 'Commonest value', colour: 'none' },
  FIRST_ARGUMENT: { name: 'First argument', colour: 2 },
  HISTORY_FIRST: { name: 'History list, first', colour: 3 },
  HISTORY_LAST: { name: 'History list, last', colour: 4 },
  UNIMEM: { name: 'UNIMEM', colour: 1 },
};

const QUARTERS = [0, 0.25, 0.5, 0.75, 1];

export function LearningCurve({ curve }: { curve: NonNullable<EvaluationFragment['curve']> }) {
  const points = curve.flatMap(({ size, results, baselines }) => {
    const methods = [...baselines, { baseline: 'MODEL', score: results[0].score } as const];
    return methods.map(({ baseline, score }) => ({ baseline, size, accuracy: score.accuracy }));
  });
  const series = [...new Set(points.map(({ baseline }) => baseline))].map((id) => ({
    ...METHODS[id],
    id,
    points: points.filter(({ baseline }) => baseline === id),
  }));
  const sizes = [...new Set(curve.map(({ size }) => size))];
  const floor = Math.min(0.9, Math.floor(Math.min(...points.map(({ accuracy }) => accuracy)) * 10) / 10);
  return (
    <section className="card stack tight">
      <h2>Learning curve</h2>
      <Plot
        label={`Learning curve. ${series.map(({ name, points }) => `${name}: ${points.map(({ size, accuracy }) => `${percent(accuracy)} at ${size}`).join(', ')}`).join('. ')}`}
        x={{ title: 'Instances learned', domain: [0, Math.max(...sizes) * 1.03], ticks: sizes, format: number }}
        y={{ title: 'Accuracy', domain: [floor, 1], format: percent }}
      >
        {(x, y) =>
          series.map(({ id, name, colour, points }) => (
            <g key={id} className={id === 'MODEL' ? 'series' : 'series baseline'} data-colour={colour}>
              <path d={line()(points.map(({ size, accuracy }) => [x(size), y(accuracy)])) ?? ''} />
              {points.map(({ size, accuracy }) => (
                <circle key={size} cx={x(size)} cy={y(accuracy)} r={id === 'MODEL' ? 4 : 3}>
                  <title>{`${name}: ${percent(accuracy, 1)} after ${counted(size, 'instance')}`}</title>
                </circle>
              ))}
            </g>
          ))
        }
      </Plot>
      <ul className="key">
        {series.toReversed().map(({ id, name, colour }) => (
          <li key={id} data-colour={colour}>
            {name}
          </li>
        ))}
      </ul>
    </section>
  );
}

export function CalibrationPlot({ calibration }: { calibration: NonNullable<EvaluationFragment['calibration']> }) {
  const bins = calibration.bins.flatMap(({ count, probability, accuracy }) => {
    if (probability === null || accuracy === null) return [];
    const text = `${counted(count, 'answer')} at ${percent(probability)}: ${percent(accuracy)} right`;
    return { count, probability, accuracy, text };
  });
  const most = Math.max(...bins.map(({ count }) => count));
  return (
    <section className="card stack tight">
      <h2>Calibration</h2>
      <Plot
        label={`Calibration. ${bins.map(({ text }) => text).join('. ')}`}
        x={{ title: 'Probability given', domain: [0, 1], ticks: QUARTERS, format: percent }}
        y={{ title: 'Share that was right', domain: [0, 1], ticks: QUARTERS, format: percent }}
      >
        {(x, y) => (
          <>
            <line className="ideal" x1={x(0)} y1={y(0)} x2={x(1)} y2={y(1)} />
            {bins.map(({ count, probability, accuracy, text }) => (
              <circle
                key={text}
                className="bin"
                cx={x(probability)}
                cy={y(accuracy)}
                r={3 + 9 * Math.sqrt(count / most)}
              >
                <title>{text}</title>
              </circle>
            ))}
          </>
        )}
      </Plot>
      <p className="note">
        On the diagonal, an answer is right as often as its probability says. A larger dot holds more answers.
      </p>
    </section>
  );
}
