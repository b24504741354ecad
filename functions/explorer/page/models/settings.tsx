import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { client } from '../api.ts';
import { goalNames, type Model, useWorkspace } from '../shell/workspace.ts';
import { Button, Checkbox, Form, Select, TextField } from '../widgets/controls.tsx';
import { Failure } from '../widgets/states.tsx';
import { HIERARCHIES } from '../wording.ts';

export function Settings({ model, editable }: { model: Model; editable: boolean }) {
  const { changed } = useWorkspace();
  // Only what the user touches is sent, so that the other settings go on following the data.
  const [edits, setEdits] = useState<Partial<Pick<Model, 'hierarchy' | 'contingent' | 'constraints'>>>({});
  const { hierarchy, contingent, constraints } = { ...model, ...edits };
  const causes = [...new Set(model.vocabulary.filter(({ kind }) => kind !== 'GOAL').map(({ name }) => name))];
  const save = useMutation({
    mutationFn: async () => {
      await client.configureModel({ model: model.name, ...edits });
      changed(`“${model.name}” was rebuilt with the new settings.`);
    },
  });
  const setContingent = (name: string, on: boolean): void =>
    setEdits({ ...edits, contingent: on ? [...contingent, name] : contingent.filter((other) => other !== name) });
  const constrain = (goal: string, causePrefix: string): void => {
    const others = constraints.filter((each) => each.goal !== goal);
    setEdits({ ...edits, constraints: causePrefix ? [...others, { goal, causePrefix }] : others });
  };
  return (
    <section className="card stack" aria-label="Settings">
      <h2>
        Settings of <bdi>{model.name}</bdi>
      </h2>
      <Form className="stack" onSubmit={save.mutate}>
        <fieldset className="stack" disabled={!editable}>
          <div className="row">
            <Select
              label="Hierarchy"
              value={hierarchy}
              options={HIERARCHIES}
              onChange={(next) => setEdits({ ...edits, hierarchy: next })}
            />
          </div>
          {causes.length > 0 && (
            <fieldset>
              <legend>Contingent causes</legend>
              <p className="note">They settle conflicts and count as evidence, but do not shape the hierarchy.</p>
              <div className="checkboxes">
                {causes.map((name) => (
                  <Checkbox key={name} checked={contingent.includes(name)} onChange={(on) => setContingent(name, on)}>
                    {name}
                  </Checkbox>
                ))}
              </div>
            </fieldset>
          )}
          {causes.length > 0 && (
            <fieldset>
              <legend>Constraints</legend>
              <p className="note">
                With “f”, a goal must take the value of f1, f2 or a later one. Leave it empty for any value.
              </p>
              <div className="row">
                {goalNames(model).map((goal) => (
                  <TextField
                    key={goal}
                    label={`Prefix for ${goal}`}
                    value={constraints.find((each) => each.goal === goal)?.causePrefix ?? ''}
                    onChange={(prefix) => constrain(goal, prefix.trim())}
                  />
                ))}
              </div>
            </fieldset>
          )}
        </fieldset>
        {editable && (
          <div className="row">
            <Button submit look="primary" busy={save.isPending} unavailable={Object.keys(edits).length === 0}>
              Save and rebuild
            </Button>
          </div>
        )}
        {model.builtIn && <p className="note">The built-in model never changes. Copy it to try other settings.</p>}
      </Form>
      <Failure error={save.error} />
    </section>
  );
}
