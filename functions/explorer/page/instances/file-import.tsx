import { useQuery } from '@tanstack/react-query';
import { useId, useState } from 'react';
import { goalNames, type Model } from '../shell/workspace.ts';
import { Button, Form, ProgressField, Select, TextField } from '../widgets/controls.tsx';
import { Chips } from '../widgets/features.tsx';
import { Messages, Sentence } from '../widgets/layout.tsx';
import { Failure } from '../widgets/states.tsx';
import { counted, number } from '../wording.ts';
import type { Findings, Source } from './read-file.ts';
import { Upload } from './upload.tsx';

const ENCODINGS: readonly [string, string][] = [
  ['', 'Detect'],
  ['utf-8', 'UTF-8'],
  ['utf-16le', 'UTF-16'],
  ['gb18030', 'GB18030 or GBK'],
  ['big5', 'Big5'],
  ['windows-1252', 'Western (Windows)'],
];

export function FileImport({ file, model, onClose }: { file: File; model: Model; onClose(): void }) {
  const fileId = useId();
  const [goalsDraft, setGoalsDraft] = useState('');
  const [goals, setGoals] = useState<string[]>([]);
  const [encoding, setEncoding] = useState('');
  const [started, setStarted] = useState(false);
  const [progress, setProgress] = useState(0);
  // As they were when the file was opened, so that a resumed import reads it in the same way.
  const [known] = useState(
    model.builtIn ? {} : { knownNames: model.vocabulary.map(({ name }) => name), knownGoals: goalNames(model) },
  );
  const source: Source = {
    file,
    ...known,
    goals: goals.length > 0 ? goals : undefined,
    encoding: encoding || undefined,
  };
  const check = useQuery({
    queryKey: ['file', fileId, goals, encoding],
    queryFn: async ({ signal }) => (await import('./read-file.ts')).checkFile(source, signal, setProgress),
    gcTime: 0,
  });
  const applyGoals = (): void => setGoals(goalsDraft.split(/[,，]/).flatMap((name) => name.trim() || []));
  const findings = check.data;
  return (
    <section className="card stack" aria-label="Import">
      <div className="row spread">
        <h2>
          Import <bdi>{file.name}</bdi>
        </h2>
        <Button look="quiet" onClick={onClose}>
          {started ? 'Stop' : 'Cancel'}
        </Button>
      </div>
      {!started && (
        <Form onSubmit={applyGoals}>
          <TextField
            label="Goal columns, if not as shown"
            placeholder="e.g. ante, type"
            value={goalsDraft}
            onChange={setGoalsDraft}
            onBlur={applyGoals}
          />
          <Select label="Encoding" value={encoding} options={ENCODINGS} onChange={setEncoding} />
        </Form>
      )}
      {check.isFetching && <ProgressField label="Checking every line" share={progress} />}
      <Failure error={check.error} />
      {findings && <Report findings={findings} model={model} />}
      {findings && findings.errorCount === 0 && findings.instanceCount > 0 && (
        <Upload
          source={source}
          total={findings.instanceCount}
          model={model}
          onStart={() => setStarted(true)}
          onDone={onClose}
        />
      )}
    </section>
  );
}

function Report({ findings, model }: { findings: Findings; model: Model }) {
  const { errors, errorCount, warnings, first } = findings;
  if (errorCount > 0) {
    return (
      <div role="alert" className="failure stack tight">
        <strong>{counted(errorCount, 'error')}. Nothing was imported: mend the file and drop it again.</strong>
        <Messages messages={errors} />
        {errorCount > errors.length && <p>…and {number(errorCount - errors.length)} more.</p>}
      </div>
    );
  }
  if (!first)
    return <Failure error={new Error('The file has no instances. Give it a header row and one case a line.')} />;
  const contingent = first.causes.filter(({ name }) => contingentNames(model, findings).includes(name));
  return (
    <div className="stack tight">
      <p className="note">Its first instance. The shaded features are the goals, which the model learns to predict.</p>
      <Sentence text={first.text} />
      <p className="chips">
        <Chips features={first.goals} kind="GOAL" />
        <Chips features={first.causes.filter((cause) => !contingent.includes(cause))} kind="DOMINANT" />
        <Chips features={contingent} kind="CONTINGENT" />
      </p>
      {contingent.length > 0 && (
        <p className="note">
          The dashed ones are contingent: they settle conflicts, and do not shape the hierarchy. The model’s settings
          change that.
        </p>
      )}
      <Messages className="caution" messages={warnings} />
    </div>
  );
}

/** A model that has learned nothing takes the paper's settings for the paper's data. */
function contingentNames(model: Model, { contingentIfNew }: Findings): readonly string[] {
  return model.builtIn || model.instanceCount === 0 ? contingentIfNew : model.contingent;
}
