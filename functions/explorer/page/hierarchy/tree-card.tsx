import type { MouseEvent } from 'react';
import { Chips } from '../widgets/features.tsx';
import { counted, featureText, number } from '../wording.ts';
import { hiddenChildren } from './branches.ts';
import { CARD, type Placed } from './layout.ts';

const CHIPS_SHOWN = 2;

interface Props {
  readonly card: Placed;
  readonly isCursor: boolean;
  readonly isSelected: boolean;
  readonly isLit: boolean;
  readonly growth: number | 'new' | undefined;
  onActivate(): void;
  onToggle(): void;
}

export function cardElementId({ data }: Placed): string {
  return `card-${data.id}`;
}

export function TreeCard({ card, isCursor, isSelected, isLit, growth, onActivate, onToggle }: Props) {
  const { kind, branch } = card.data;
  const { goals, causes, confidence, brood } = branch.node;
  const features = [...goals, ...causes];
  const opens = kind === 'node' && brood.totalCount > 0;
  const label =
    kind === 'more'
      ? `${number(hiddenChildren(branch))} more`
      : `${features.map(featureText).join(', ') || 'Root'}: ${counted(confidence, 'instance')}`;
  const onClick = ({ target }: MouseEvent): void =>
    target instanceof Element && target.matches('.toggle') ? onToggle() : onActivate();
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the tree keeps the focus and takes the keys
    <div
      id={cardElementId(card)}
      role="treeitem"
      className={`tree-card ${kind}`}
      title={label}
      aria-label={label}
      aria-level={card.depth + 1}
      aria-expanded={opens ? Boolean(card.children) : undefined}
      aria-selected={isSelected}
      data-cursor={isCursor || undefined}
      data-lit={isLit || undefined}
      style={{ ...CARD, transform: `translate(${card.data.left}px, ${card.data.top}px)` }}
      onClick={onClick}
    >
      {kind === 'more' ? (
        <span>{label}…</span>
      ) : (
        <>
          <span className="tree-features">
            {card.depth === 0 && <strong>Root</strong>}
            <Chips features={goals.slice(0, CHIPS_SHOWN)} kind="GOAL" />
            <Chips features={causes.slice(0, Math.max(0, CHIPS_SHOWN - goals.length))} kind="DOMINANT" />
          </span>
          <span className="tree-figures">
            <span className="figure">{number(confidence)}</span>
            {features.length > CHIPS_SHOWN && <small>{features.length - CHIPS_SHOWN} more</small>}
          </span>
          {growth && (
            <span className="growth" data-tone={growth !== 'new' && growth < 0 ? 'against' : 'for'}>
              {growth === 'new' ? 'new' : `${growth < 0 ? '−' : '+'}${number(Math.abs(growth))}`}
            </span>
          )}
          {opens && <span className="toggle">{card.children ? '−' : '+'}</span>}
        </>
      )}
    </div>
  );
}
