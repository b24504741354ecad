import { go } from '../route.ts';
import { Button, CopyButton, Select } from '../widgets/controls.tsx';
import type { Places } from './places.ts';
import { VIEWS } from './views.tsx';
import { BUILT_IN, useWorkspace } from './workspace.ts';

interface Props {
  readonly view: string;
  readonly places: Places;
  /** Set while the menu lacks the account's models, because they could not be listed. */
  readonly onRelist: (() => void) | undefined;
  onSignOut(): void;
}

export function Header({ view, places, onRelist, onSignOut }: Props) {
  const { models, modelName } = useWorkspace();
  const names = new Set([BUILT_IN, ...models.map(({ name }) => name), modelName]);
  return (
    <header className="masthead">
      <a className="brand" aria-label="gunimem" href={places.link('try', modelName)}>
        <img src="/page/icon.svg" alt="" width="26" height="26" />
        <span>gunimem</span>
      </a>
      <nav aria-label="Views">
        {[...VIEWS].map(([name, { title }]) => (
          <a key={name} href={places.link(name, modelName)} aria-current={name === view ? 'page' : undefined}>
            {title}
          </a>
        ))}
      </nav>
      <div className="masthead-tools">
        <Select
          label="Model"
          value={modelName}
          options={[...names]}
          onChange={(model) => go(places.link(view, model))}
        />
        {onRelist ? (
          <Button label="The list failed to load. Try again" onClick={onRelist}>
            Reload list
          </Button>
        ) : (
          <CopyButton label="Copy link" text={() => location.href} />
        )}
        <Button look="quiet" onClick={onSignOut}>
          Sign out
        </Button>
      </div>
    </header>
  );
}
