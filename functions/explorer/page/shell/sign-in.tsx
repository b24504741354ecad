import { useState } from 'react';
import { Button, Form, TextField } from '../widgets/controls.tsx';
import { Failure } from '../widgets/states.tsx';

interface Props {
  readonly refusal: Error | undefined;
  readonly busy: boolean;
  onKey(key: string): void;
}

export function SignIn({ refusal, busy, onKey }: Props) {
  const [key, setKey] = useState('');
  return (
    <main className="sign-in card stack">
      <img src="/page/icon.svg" alt="" width="44" height="44" />
      <h1>gunimem</h1>
      <p className="muted">Resolves and chooses Mandarin anaphora, and shows why.</p>
      <Form className="stack" onSubmit={() => onKey(key.trim())}>
        <TextField
          label="API key"
          type="password"
          required
          pattern="\s*[!-~]+\s*"
          title="A key has only ASCII letters, digits and punctuation."
          autoComplete="off"
          value={key}
          onChange={setKey}
        />
        <Button submit look="primary" busy={busy}>
          Sign in
        </Button>
      </Form>
      <Failure error={busy ? undefined : refusal} />
      <p className="note">
        On your own machine, open the link that the server printed when it started. Elsewhere the operator issues keys.
        A key that you enter stays in this tab until you close it.
      </p>
    </main>
  );
}
