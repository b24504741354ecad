import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import type { IssuedKey, Key } from '../../../../client/index.ts';
import type { Scope } from '../../generated/api.ts';
import { client, refresh } from '../api.ts';
import { useWorkspace } from '../shell/workspace.ts';
import { Button, Checkbox, CopyButton, Form, TextField } from '../widgets/controls.tsx';
import { Failure } from '../widgets/states.tsx';
import { date, enumText } from '../wording.ts';

const GRACE_SECONDS = 3600;

export function Keys({ keys }: { keys: readonly Key[] }) {
  const { viewer } = useWorkspace();
  const [name, setName] = useState('');
  const [scopes, setScopes] = useState<Scope[]>(viewer.scopes.filter((scope) => scope === 'PREDICT'));
  // A secret stays until it is dismissed, or its own key is rotated or revoked.
  const [secrets, setSecrets] = useState<readonly IssuedKey[]>([]);
  const forget = (id: string): void => setSecrets((all) => all.filter((key) => key.id !== id));
  const show = (issued: IssuedKey): void => setSecrets((all) => [...all.filter(({ id }) => id !== issued.id), issued]);
  const change = useMutation({ mutationFn: (work: () => Promise<void>) => work(), onSettled: refresh });
  const create = (): void =>
    change.mutate(async () => {
      show(await client.createKey({ name, scopes }));
      setName('');
    });
  const rotate = ({ id, name }: Key): void => {
    const here = id === viewer.keyId ? ' You are signed in with it, so keep the new one.' : '';
    if (!confirm(`Give “${name}” a new secret? The old one works for one more hour.${here}`)) return;
    change.mutate(async () => show(await client.rotateKey({ id, graceSeconds: GRACE_SECONDS })));
  };
  const revoke = (key: Key): void => {
    if (!confirmRevoking(key, keys, viewer.keyId)) return;
    change.mutate(async () => {
      await client.revokeKey({ id: key.id });
      forget(key.id);
    });
  };
  const toggle = (scope: Scope, on: boolean): void =>
    setScopes(on ? [...scopes, scope] : scopes.filter((other) => other !== scope));
  return (
    <section className="card stack" aria-label="Keys">
      <h2>Keys</h2>
      <Form onSubmit={create}>
        <TextField label="New key’s name" required value={name} onChange={setName} />
        <fieldset className="row">
          <legend className="visually-hidden">Scopes</legend>
          {viewer.scopes.map((scope) => (
            <Checkbox key={scope} checked={scopes.includes(scope)} onChange={(on) => toggle(scope, on)}>
              {enumText(scope)}
            </Checkbox>
          ))}
        </fieldset>
        <Button submit look="primary" busy={change.isPending}>
          Create key
        </Button>
      </Form>
      <Failure error={change.error} />
      {secrets.map(({ id, name, secret }) => (
        <div key={id} role="status" className="caution row spread">
          <p>
            Copy the secret of “{name}” now. It is not shown again.
            <br />
            <code>{secret}</code>
          </p>
          <div className="row">
            <CopyButton label="Copy secret" text={() => secret} />
            <Button look="quiet" label={`Hide the secret of ${name}`} onClick={() => forget(id)}>
              Hide
            </Button>
          </div>
        </div>
      ))}
      {keys.length === 0 && <p className="note">No keys yet. Create one for each program that calls the API.</p>}
      <ul className="list flush">
        {keys.map((key) => (
          <li key={key.id} className="entry">
            <div>
              <strong>{key.name}</strong> {key.id === viewer.keyId && <span className="badge">In use here</span>}
              <p className="note">
                {key.scopes.map(enumText).join(', ')} · created {date(key.createdAt)} · <code>{key.id}</code>
              </p>
            </div>
            <div className="entry-side">
              <Button look="quiet" label={`Rotate ${key.name}`} busy={change.isPending} onClick={() => rotate(key)}>
                Rotate
              </Button>
              <Button look="quiet" label={`Revoke ${key.name}`} busy={change.isPending} onClick={() => revoke(key)}>
                Revoke
              </Button>
            </div>
          </li>
        ))}
      </ul>
    </section>
  );
}

/** The root key is not listed, so a viewer who has it always keeps a way in. */
function confirmRevoking({ id, name }: Key, keys: readonly Key[], ownId: string): boolean {
  if (id !== ownId) return confirm(`Revoke “${name}”? Whatever uses it stops working within 30 seconds.`);
  if (keys.some((other) => other.id !== id && other.scopes.includes('ADMIN'))) {
    return confirm(`Revoke “${name}”? You are signed in with it, and will need another admin key’s secret.`);
  }
  const warning =
    `“${name}” is this account’s only admin key. Without it, only the operator can issue keys. ` +
    'To replace it, rotate it or create another first. To revoke it anyway, type its name.';
  return prompt(warning)?.trim() === name.trim();
}
