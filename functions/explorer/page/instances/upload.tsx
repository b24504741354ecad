import { useMutation } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { client, refresh } from '../api.ts';
import { go, linkTo } from '../route.ts';
import { type Model, useWorkspace } from '../shell/workspace.ts';
import { Button, Form, ProgressField, TextField } from '../widgets/controls.tsx';
import { Failure } from '../widgets/states.tsx';
import { counted, number } from '../wording.ts';
import type { Source } from './read-file.ts';

interface Props {
  readonly source: Source;
  readonly total: number;
  readonly model: Model;
  onStart(): void;
  onDone(): void;
}

/** Sends a checked file in batches. Each has an idempotency key, so resuming after a lost reply doubles nothing. */
export function Upload({ source, total, model, onStart, onDone }: Props) {
  const { changed } = useWorkspace();
  const [run] = useState(() => crypto.randomUUID());
  const [name, setName] = useState(model.builtIn ? suggestName(source.file) : model.name);
  const [exists, setExists] = useState(!model.builtIn);
  const [sent, setSent] = useState(0);
  const [closed] = useState(() => new AbortController());
  useEffect(() => () => closed.abort(), [closed]);

  const upload = useMutation({
    mutationKey: ['import'],
    mutationFn: async () => {
      if (!exists) await client.createModel({ name });
      setExists(true);
      onStart();
      const instances = (await import('./read-file.ts')).readInstances(source);
      let stored = sent;
      const onProgress = ({ done }: { done: number }): void => {
        stored = done;
        setSent(done);
      };
      try {
        await client.importInBatches(
          { model: name, name: source.file.name, instances, run, done: sent },
          { signal: closed.signal, onProgress },
        );
      } finally {
        if (stored === total)
          changed(`“${name}” learned ${counted(total, 'instance')}. “Imports and changes” can undo it.`);
        else if (closed.signal.aborted)
          changed(`Stopped. “${name}” learned the first ${number(stored)} of ${number(total)}.`);
        else refresh();
      }
      if (closed.signal.aborted) return;
      go(linkTo('instances', { model: name }));
      onDone();
    },
  });

  useEffect(() => {
    const warn = (event: Event): void => event.preventDefault();
    if (upload.isPending) addEventListener('beforeunload', warn);
    return () => removeEventListener('beforeunload', warn);
  }, [upload.isPending]);

  return (
    <>
      <Form onSubmit={upload.mutate}>
        {!exists && <TextField label="Into a new model named" required value={name} onChange={setName} />}
        <Button submit look="primary" busy={upload.isPending}>
          {upload.error && exists ? 'Resume' : `Import ${counted(total, 'instance')}`}
        </Button>
      </Form>
      {(upload.isPending || sent > 0) && (
        <ProgressField label={`Learned ${number(sent)} of ${number(total)}`} share={sent / total} />
      )}
      <Failure error={upload.error} />
    </>
  );
}

function suggestName({ name }: File): string {
  return name.replace(/\.[^.]*$/, '').replace(/[^\p{L}\p{N}_-]+/gu, '-');
}
