import { skipToken, useMutation, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { Protocol, Strategy } from '../../generated/api.ts';
import { client, found, live } from '../api.ts';
import { go, linkTo, useRoute } from '../route.ts';
import { goalNames, type Model } from '../shell/workspace.ts';
import { Button, Checkbox, Form, ProgressField, Select } from '../widgets/controls.tsx';
import { Heading, Table } from '../widgets/layout.tsx';
import { Empty, Failure, NothingLearned } from '../widgets/states.tsx';
import { date, enumText, optionText, percent, STRATEGIES } from '../wording.ts';
import { EARLIER, EVALUATION } from './operations.ts';
import { Results } from './results.tsx';

const PROTOCOLS: readonly (readonly [Protocol, string])[] = [
  ['CROSS_VALIDATION', 'Five-fold cross-validation'],
  ['HELD_OUT', 'Hold out a fifth'],
  ['TEST_THEN_TRAIN', 'Test, then train, in order'],
  ['TRAINING_DATA', 'Training data, as in the paper'],
];

/** Past this many instances, holding some out is the default, since it learns once and not five times. */
const LARGE_MODEL = 5000;

export function EvaluateView({ model }: { model: Model }) {
  const job = useRoute().params.get('job');
  const [progress, setProgress] = useState(0);
  const evaluation = useQuery({
    queryKey: ['evaluation', job],
    queryFn: job
      ? async ({ signal }) => {
          setProgress(0);
          await client.waitForJob(job, { signal, onProgress: setProgress });
          return found((await client.read(EVALUATION, { id: job })).job?.evaluation, 'The evaluation');
        }
      : skipToken,
    staleTime: 'static',
  });
  if (model.instanceCount === 0) return <NothingLearned />;
  return (
    <>
      <Heading title="Evaluation" of={model.name}>
        Measures the model beside simpler methods. It is free, and leaves the model as it is.
      </Heading>
      <Setup model={model} />
      {model.builtIn && (
        <p className="note">
          This scores single decisions, such as whether one candidate is the antecedent, on the model’s own corpus. It
          is not the accuracy of resolving new text.
        </p>
      )}
      {!job && <Empty title="How well does it do on cases it has not seen?">Pick a goal and run an evaluation.</Empty>}
      {evaluation.isFetching && (
        <div className="card">
          <ProgressField
            label={`Evaluating: ${percent(progress)}. You can leave, and come back to this link.`}
            share={progress}
          />
        </div>
      )}
      <Failure error={evaluation.error} onRetry={() => evaluation.refetch()} />
      {job && evaluation.data && <Results key={job} job={job} evaluation={evaluation.data} />}
      <Earlier name={model.name} job={job} running={evaluation.isFetching} />
    </>
  );
}

function Setup({ model }: { model: Model }) {
  const goals = goalNames(model);
  const [goal, setGoal] = useState(goals[0]);
  const [protocol, setProtocol] = useState<Protocol>(
    model.instanceCount > LARGE_MODEL ? 'HELD_OUT' : 'CROSS_VALIDATION',
  );
  const [strategy, setStrategy] = useState<Strategy>('EVIDENCE');
  const [withCurve, setWithCurve] = useState(true);
  const [testContingent, setTestContingent] = useState(false);
  const start = useMutation({
    mutationFn: async () => {
      const curve = withCurve ? { hierarchies: [model.hierarchy], strategies: [strategy] } : null;
      const job = await client.startEvaluation({ model: model.name, goal, protocol, strategy, curve, testContingent });
      go(linkTo('evaluate', { job }));
    },
  });
  return (
    <section className="card stack">
      <Form onSubmit={start.mutate}>
        <Select label="Goal" value={goal} options={goals} onChange={setGoal} />
        <Select label="Test on" value={protocol} options={PROTOCOLS} onChange={setProtocol} />
        <Select label="Decide by" value={strategy} options={STRATEGIES} onChange={setStrategy} />
        <Checkbox checked={withCurve} onChange={setWithCurve}>
          Learning curve
        </Checkbox>
        <Checkbox checked={testContingent} onChange={setTestContingent}>
          Test contingent causes
        </Checkbox>
        <Button submit look="primary" busy={start.isPending}>
          Run evaluation
        </Button>
      </Form>
      <Failure error={start.error} />
    </section>
  );
}

function Earlier({ name, job, running }: { name: string; job: string | null; running: boolean }) {
  const { data, error, refetch } = useQuery({ ...live(EARLIER, { name }), enabled: !running });
  const jobs = data?.model?.evaluations.nodes.filter(({ id }) => id !== job) ?? [];
  if (jobs.length === 0) return <Failure error={error} onRetry={() => refetch()} />;
  return (
    <section className="card stack tight">
      <h2>Other evaluations</h2>
      <Table label="Other evaluations" columns={['Started', 'Version', 'Goal', 'Decided by', 'Tested on', 'Accuracy']}>
        {jobs.map(({ id, createdAt, phase, evaluation }) => (
          <tr key={id}>
            <td>
              <a href={linkTo('evaluate', { job: id })}>{date(createdAt)}</a>
            </td>
            <td>{evaluation?.modelVersion}</td>
            <td>{evaluation?.goal}</td>
            <td>{evaluation && optionText(STRATEGIES, evaluation.strategy)}</td>
            <td>{evaluation && optionText(PROTOCOLS, evaluation.protocol)}</td>
            <td>{evaluation ? percent(evaluation.score.accuracy, 1) : enumText(phase)}</td>
          </tr>
        ))}
      </Table>
    </section>
  );
}
