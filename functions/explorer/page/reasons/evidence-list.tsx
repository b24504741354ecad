import { type ReactNode, useState } from 'react';

const SHOWN_AT_FIRST = 4;

interface Props<Item> {
  /** The weightiest first. */
  readonly evidence: readonly Item[];
  /** It is shown however low it ranks. */
  readonly deciding: Item | undefined;
  /** `share` is the item's weight beside the heaviest. */
  children(item: Item, share: number): ReactNode;
}

export function EvidenceList<Item extends { readonly weight: number }>({ evidence, deciding, children }: Props<Item>) {
  const [all, setAll] = useState(false);
  const shown = evidence.filter((item, rank) => all || rank < SHOWN_AT_FIRST || item === deciding);
  const heaviest = Math.max(...evidence.map(({ weight }) => Math.abs(weight)), Number.EPSILON);
  return (
    <>
      <ul className="reasons" aria-label="Reasons">
        {shown.map((item) => children(item, Math.abs(item.weight) / heaviest))}
      </ul>
      {(all || shown.length < evidence.length) && (
        <button type="button" className="link note" aria-expanded={all} onClick={() => setAll(!all)}>
          {all ? 'Show the weightiest' : `Show all ${evidence.length} reasons`}
        </button>
      )}
    </>
  );
}
