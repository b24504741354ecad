import type { ReactNode } from 'react';
import type { EvaluationFragment } from '../../generated/api.ts';
import { counted, number } from '../wording.ts';

/** With more values than these, the matrix takes the page's width, and then lists only its cells that are not empty. */
const NARROW_VALUES = 6;
const GRID_VALUES = 30;
/** The tint of a cell that holds its whole row. Any darker and its figure would be hard to read. */
const STRONGEST_TINT = 45;

export interface Cell {
  readonly expected: string;
  readonly predicted: string;
}

type Tally = EvaluationFragment['confusion'][number];

interface Props {
  readonly evaluation: EvaluationFragment;
  readonly selected: Cell | undefined;
  onSelect(cell: Cell): void;
}

const total = (tallies: readonly Tally[]): number => tallies.reduce((sum, { count }) => sum + count, 0);

export function ConfusionMatrix({ evaluation: { values, confusion, score }, selected, onSelect }: Props) {
  const rows = new Map<string, Tally[]>(values.map(({ value }) => [value, []]));
  for (const tally of confusion) rows.get(tally.expected)?.push(tally);
  const answers = [...new Set([...rows.keys(), ...confusion.map(({ predicted }) => predicted)])];
  const isGrid = answers.length <= GRID_VALUES;
  const unlisted = score.tested - total([...rows.values()].flat());

  const figure = ({ expected, predicted, count }: Tally, text = number(count)): ReactNode =>
    count > 0 && predicted !== null && predicted !== expected ? (
      <button
        type="button"
        aria-label={`${count}: ${expected} taken for ${predicted}`}
        aria-pressed={selected?.expected === expected && selected.predicted === predicted}
        onClick={() => onSelect({ expected, predicted })}
      >
        {text}
      </button>
    ) : (
      text
    );
  return (
    <section className="card stack tight" data-wide={answers.length > NARROW_VALUES || undefined}>
      <h2>Confusion matrix</h2>
      <div className="scroller">
        <table className="matrix" aria-label="Confusion matrix">
          <thead>
            <tr>
              <td className="note">right ↓ said →</td>
              {isGrid &&
                answers.map((answer) => (
                  <th key={answer ?? ''} scope="col">
                    {answer ?? <em>no answer</em>}
                  </th>
                ))}
            </tr>
          </thead>
          <tbody>
            {[...rows].map(([expected, row]) => (
              <tr key={expected}>
                <th scope="row">{expected}</th>
                {isGrid ? (
                  answers.map((predicted) => {
                    const tally = row.find((each) => each.predicted === predicted) ?? { expected, predicted, count: 0 };
                    return (
                      <td key={predicted ?? ''} style={tint(tally, row)} className={tally.count ? undefined : 'muted'}>
                        {figure(tally)}
                      </td>
                    );
                  })
                ) : (
                  <td className="tallies">
                    {row.map((tally) => (
                      <span key={tally.predicted ?? ''} style={tint(tally, row)}>
                        {figure(tally, `${tally.predicted ?? 'no answer'}: ${number(tally.count)}`)}
                      </span>
                    ))}
                  </td>
                )}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p className="note">
        {unlisted > 0 && `The smallest cells, with ${counted(unlisted, 'case')} in all, are too many to list. `}
        Click a wrong answer’s cell to list its cases below.
      </p>
    </section>
  );
}

function tint({ expected, predicted, count }: Tally, row: readonly Tally[]): { background: string } {
  const strength = count && 8 + ((STRONGEST_TINT - 8) * count) / total(row);
  const colour = predicted === expected ? 'var(--for)' : 'var(--against)';
  return { background: `color-mix(in srgb, ${colour} ${strength}%, var(--sunken))` };
}
