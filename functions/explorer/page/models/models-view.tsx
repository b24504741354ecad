import { useMutation, useQuery } from '@tanstack/react-query';
import { useRef, useState } from 'react';
import { client } from '../api.ts';
import { go, linkTo } from '../route.ts';
import { MODELS } from '../shell/operations.ts';
import { modelState, useWorkspace } from '../shell/workspace.ts';
import { Button, Form, Select, TextField } from '../widgets/controls.tsx';
import { Heading, Table } from '../widgets/layout.tsx';
import { Failure, Loaded, NeedsScope } from '../widgets/states.tsx';
import { date } from '../wording.ts';
import { Settings } from './settings.tsx';

export function ModelsView() {
  const { viewer, model: current, modelName, changed } = useWorkspace();
  const writes = viewer.scopes.includes('WRITE');
  const models = useQuery({ ...MODELS, enabled: viewer.scopes.includes('READ') });
  const settings = useRef<HTMLDivElement>(null);
  const remove = useMutation({
    mutationFn: async (model: string) => {
      if (!confirm(`Delete “${model}” and all its versions? This cannot be undone.`)) return;
      await client.deleteModel({ model });
      if (model === modelName) go(linkTo('models', { model: null }), 'replace');
      changed(`Deleted “${model}”.`);
    },
  });
  const showSettings = (model: string): void => {
    go(linkTo('models', { model }), 'replace');
    settings.current?.scrollIntoView();
  };
  if (!viewer.scopes.includes('READ')) return <NeedsScope scope="READ" />;
  return (
    <>
      <Heading title="Models">
        Copy the built-in model to teach it your own Chinese, or start an empty one for any table of nominal data.
      </Heading>
      {writes && <NewModel />}
      <Loaded from={models} what="your models">
        {(list) => (
          <section className="card">
            <Table label="Models" columns={['Name', 'Created', '']}>
              {list.map(({ id, name, builtIn, createdAt }) => (
                <tr key={id}>
                  <td>
                    <a href={linkTo('hierarchy', { model: name })}>{name}</a>
                  </td>
                  <td className="muted">{createdAt ? date(createdAt) : 'Built in, read-only'}</td>
                  <td className="end">
                    <Button look="quiet" label={`Settings of ${name}`} onClick={() => showSettings(name)}>
                      Settings
                    </Button>
                    {writes && !builtIn && (
                      <Button
                        look="quiet"
                        label={`Delete ${name}`}
                        busy={remove.isPending}
                        onClick={() => remove.mutate(name)}
                      >
                        Delete
                      </Button>
                    )}
                  </td>
                </tr>
              ))}
            </Table>
          </section>
        )}
      </Loaded>
      <Failure error={remove.error} />
      <div ref={settings} className="settings">
        {current && <Settings key={modelState(current)} model={current} editable={writes && !current.builtIn} />}
      </div>
    </>
  );
}

function NewModel() {
  const { models, changed } = useWorkspace();
  const [name, setName] = useState('');
  const [origin, setOrigin] = useState('GOAL_CAUSE');
  const create = useMutation({
    mutationFn: async () => {
      const source = models.find(({ id }) => id === origin)?.name;
      const hierarchy = origin === 'CAUSE_GOAL' ? origin : 'GOAL_CAUSE';
      if (source) await client.copyModel({ name, model: source });
      else await client.createModel({ name, hierarchy });
      setName('');
      go(linkTo('instances', { model: name }));
      changed(`Created “${name}”.`);
    },
  });
  const origins: [string, string][] = [
    ['GOAL_CAUSE', 'Empty, goals above causes'],
    ['CAUSE_GOAL', 'Empty, causes above goals'],
    ...models.map((model): [string, string] => [model.id, `A copy of ${model.name}`]),
  ];
  return (
    <section className="card stack">
      <Form onSubmit={create.mutate}>
        <TextField label="Name" required value={name} onChange={setName} />
        <Select label="Start from" value={origin} options={origins} onChange={setOrigin} />
        <Button submit look="primary" busy={create.isPending}>
          Create model
        </Button>
      </Form>
      <Failure error={create.error} />
    </section>
  );
}
