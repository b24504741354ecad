import type { ReactNode } from 'react';
import { Button } from '../widgets/controls.tsx';

interface Props {
  /** What it is about, above the heading. */
  readonly eyebrow: ReactNode;
  readonly heading: ReactNode;
  /** Set when the user opened it. On a narrow screen it is then a sheet under what was tapped, and otherwise absent. */
  readonly onClose: (() => void) | undefined;
  readonly children: ReactNode;
}

export function Panel({ eyebrow, heading, onClose, children }: Props) {
  return (
    <aside className="card sheet stack" aria-label="Why" data-open={onClose ? '' : undefined}>
      <header>
        <div aria-live="polite">
          <p className="eyebrow">{eyebrow}</p>
          <h2 className="verdict">{heading}</h2>
        </div>
        {onClose && (
          <Button look="quiet" label="Close the panel" onClick={onClose}>
            ✕
          </Button>
        )}
      </header>
      {children}
    </aside>
  );
}
