import { useState } from 'react';
import type { EvaluationFragment } from '../../generated/api.ts';
import { found, usePages } from '../api.ts';
import { useWorkspace } from '../shell/workspace.ts';
import { Button } from '../widgets/controls.tsx';
import { Bar, Messages, Sentence, Stat, Table } from '../widgets/layout.tsx';
import { PagedList } from '../widgets/states.tsx';
import { chance, HIERARCHIES, number, optionText, percent, STRATEGIES } from '../wording.ts';
import { type Cell, ConfusionMatrix } from './confusion-matrix.tsx';
import { MISSES } from './operations.ts';
import { CalibrationPlot, LearningCurve, METHODS } from './plots.tsx';

const NOTATION_SHOWN = 240;

export function Results({ job, evaluation }: { job: string; evaluation: EvaluationFragment }) {
  const { model, modelVersion, goal, strategy, hierarchy, score, curve, calibration, contingentTest } = evaluation;
  const current = useWorkspace().model;
  const [cell, setCell] = useState<Cell>();
  return (
    <>
      <header>
        <h2>
          Predicting <bdi>{goal}</bdi> with <bdi>{model.name}</bdi>, version {modelVersion}
        </h2>
        <p>
          {optionText(STRATEGIES, strategy)} · {optionText(HIERARCHIES, hierarchy)}
          {current?.name === model.name && current.version > modelVersion && (
            <span className="wrong"> · The model is now at version {current.version}</span>
          )}
        </p>
        <p className="muted">{evaluation.description}</p>
      </header>
      <Messages className="caution" messages={evaluation.warnings} />
      <dl className="stats">
        <Stat label="Accuracy" value={percent(score.accuracy, 1)}>
          {number(score.correct)} of {number(score.tested)}; an abstention counts as wrong
        </Stat>
        <Stat label="Coverage" value={percent(score.coverage, 1)}>
          of the cases got an answer
        </Stat>
        {calibration && (
          <Stat label="Calibration error" value={percent(calibration.error, 1)}>
            mean gap between probability and accuracy
          </Stat>
        )}
      </dl>
      <div className="columns">
        {curve && <LearningCurve curve={curve} />}
        <Baselines evaluation={evaluation} />
        <ConfusionMatrix evaluation={evaluation} selected={cell} onSelect={setCell} />
        {calibration && <CalibrationPlot calibration={calibration} />}
      </div>
      {contingentTest && (
        <section className="card stack tight">
          <h2>Do contingent causes help?</h2>
          <p>{contingentTest.advice}</p>
        </section>
      )}
      <div className="row spread">
        <h2>Misses{cell && `: “${cell.expected}” taken for “${cell.predicted}”`}</h2>
        {cell && (
          <Button look="quiet" onClick={() => setCell(undefined)}>
            Show all misses
          </Button>
        )}
      </div>
      <Misses id={job} cell={cell} />
    </>
  );
}

function Baselines({ evaluation }: { evaluation: EvaluationFragment }) {
  const rows = [{ baseline: 'MODEL', score: evaluation.score, pValue: null } as const, ...evaluation.baselines];
  return (
    <section className="card stack tight">
      <h2>Against the baselines</h2>
      <Table label="Accuracy by method" columns={['Method', 'Accuracy', '95% interval', 'p']}>
        {rows.map(({ baseline, score: { accuracy, interval }, pValue }) => (
          <tr key={baseline} data-colour={METHODS[baseline].colour}>
            <td className="wide">
              {METHODS[baseline].name}
              <Bar share={accuracy} />
            </td>
            <td>{percent(accuracy, 1)}</td>
            <td className="muted figure">
              {(interval.low * 100).toFixed(0)}–{percent(interval.high)}
            </td>
            <td className="muted figure">{pValue !== null && (pValue < 0.001 ? '<0.001' : pValue.toFixed(3))}</td>
          </tr>
        ))}
      </Table>
      <p className="note">p is the one-sided p-value of the model’s lead over that method.</p>
    </section>
  );
}

function Misses({ id, cell }: { id: string; cell: Cell | undefined }) {
  const misses = usePages(MISSES, { id, ...cell }, ({ job }) => found(job?.evaluation, 'The evaluation').misses);
  return (
    <PagedList
      from={misses}
      noun="miss"
      plural="misses"
      empty={<p className="muted">None: every case got the right answer.</p>}
    >
      {({ expected, predicted, probability, text, notation }, index) => (
        <li key={index} className="entry">
          <div className="stack tight">
            <Sentence text={text} />
            {notation && notation.length > NOTATION_SHOWN ? (
              <details className="note">
                <summary>Its features</summary>
                <code>{notation}</code>
              </details>
            ) : (
              <code className="note">{notation}</code>
            )}
          </div>
          <p className="entry-side">
            <span>
              Right: <strong>{expected}</strong>
            </span>
            <span className="wrong">
              {predicted === null ? 'No answer' : `Said: ${predicted}`}
              {probability !== null && ` (${chance(probability)})`}
            </span>
          </p>
        </li>
      )}
    </PagedList>
  );
}
