import { type KeyboardEvent, useEffect, useEffectEvent, useMemo, useRef, useState } from 'react';
import { Button } from '../widgets/controls.tsx';
import { Legend } from '../widgets/features.tsx';
import { type Branch, FIRST_CHILDREN, type Growth, hiddenChildren } from './branches.ts';
import { CARD, edgeTo, layOut, type Placed } from './layout.ts';
import { cardElementId, TreeCard } from './tree-card.tsx';
import { useViewport } from './use-viewport.ts';

/** Below this scale no text can be read, so all cards are drawn as one shape. */
const READABLE_SCALE = 0.3;
/** Only the user zooms out further than this. */
const COMFORTABLE_SCALE = 0.7;
const ZOOM_STEP = 1.4;
const MORE_FACTOR = 4;

interface Props {
  readonly root: Branch;
  readonly selected: string | null;
  /** The nodes on the paths of a prediction. */
  readonly lit: ReadonlySet<string>;
  /** A node to bring into sight. */
  readonly target: string | undefined;
  readonly growth: Growth | undefined;
  readonly busy: boolean;
  onSelect(id: string): void;
  onOpen(id: string, children: number): void;
}

/** Only the cards in sight are in the document, so a pan costs the same however much of the tree is open. */
export function TreeCanvas({ root, selected, lit, target, growth, busy, onSelect, onOpen }: Props) {
  const canvas = useRef<HTMLDivElement>(null);
  const viewport = useViewport(canvas);
  const cards = useMemo(() => layOut(root), [root]);
  const [cursorId, setCursorId] = useState(selected);
  const cursor = cards.find(({ data }) => data.id === cursorId) ?? cards[0];

  const showAll = useEffectEvent(() => viewport.fit(cards, COMFORTABLE_SCALE));
  useEffect(() => {
    if (viewport.isMeasured) showAll();
  }, [viewport.isMeasured]);

  const targetCard = viewport.isMeasured ? cards.find(({ data }) => data.id === target) : undefined;
  const isLit = ({ data }: Placed): boolean => lit.has(data.id);
  const showTarget = useEffectEvent(() => {
    if (target !== selected) viewport.fit(cards.filter(isLit), COMFORTABLE_SCALE);
    moveTo(targetCard);
  });
  const aim = targetCard && [target, ...cards.flatMap(({ data }) => (lit.has(data.id) ? data.id : []))].sort().join();
  useEffect(() => {
    if (aim) showTarget();
  }, [aim]);

  function moveTo(card: Placed | null | undefined): void {
    if (!card) return;
    setCursorId(card.data.id);
    viewport.reveal(card);
  }
  const toggle = ({ data: { id, branch }, children }: Placed): void => {
    if (branch.node.brood.totalCount > 0) onOpen(id, children ? 0 : FIRST_CHILDREN);
  };
  const activate = (card: Placed): void => {
    const { kind, branch } = card.data;
    if (kind === 'more') {
      setCursorId(branch.children.at(-1)?.node.id ?? null);
      onOpen(branch.node.id, Math.max(FIRST_CHILDREN, branch.children.length * MORE_FACTOR));
      return;
    }
    setCursorId(branch.node.id);
    onSelect(branch.node.id);
    if (!card.children && hiddenChildren(branch) > 0) toggle(card);
  };
  const descend = (card: Placed): void =>
    card.data.kind === 'more' ? activate(card) : card.children ? moveTo(card.children[0]) : toggle(card);
  const column = cards.filter(({ depth }) => depth === cursor.depth);
  const commands = new Map<string, () => void>([
    ['ArrowDown', () => moveTo(column[column.indexOf(cursor) + 1])],
    ['ArrowUp', () => moveTo(column[column.indexOf(cursor) - 1])],
    ['ArrowRight', () => descend(cursor)],
    ['ArrowLeft', () => (cursor.children ? toggle(cursor) : moveTo(cursor.parent))],
    ['Home', () => moveTo(cards[0])],
    ['End', () => moveTo(column.at(-1))],
    ['Enter', () => activate(cursor)],
    [' ', () => activate(cursor)],
    ['+', () => viewport.zoomBy(ZOOM_STEP)],
    ['=', () => viewport.zoomBy(ZOOM_STEP)],
    ['-', () => viewport.zoomBy(1 / ZOOM_STEP)],
    ['0', () => viewport.fit(cards)],
  ]);
  const onKeyDown = (event: KeyboardEvent): void => {
    const command = event.ctrlKey || event.metaKey || event.altKey ? undefined : commands.get(event.key);
    if (command) event.preventDefault();
    command?.();
  };

  const isReadable = viewport.scale >= READABLE_SCALE;
  const inSight = cards.filter((card) => viewport.sees(card) || card === cursor);
  const edges = cards.filter((card) => viewport.sees(card, card.parent));
  return (
    <div className="tree-frame card">
      <div
        ref={canvas}
        className="tree"
        role="tree"
        aria-label="Hierarchy"
        aria-busy={busy}
        aria-activedescendant={cardElementId(cursor)}
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        <div className="tree-layer" style={{ transform: viewport.transform }}>
          <svg aria-hidden="true">
            <path className="edge" d={edges.map(edgeTo).join('')} />
            <path className="edge lit" d={edges.filter(isLit).map(edgeTo).join('')} />
            {!isReadable && <path className="blocks" d={inSight.map(outline).join('')} />}
          </svg>
          {(isReadable ? inSight : [cursor]).map((card) => (
            <TreeCard
              key={card.data.id}
              card={card}
              isCursor={card === cursor}
              isSelected={card.data.id === selected}
              isLit={isLit(card)}
              growth={growth?.get(card.data.id)}
              onActivate={() => activate(card)}
              onToggle={() => toggle(card)}
            />
          ))}
        </div>
      </div>
      <div className="tree-tools">
        <Legend />
        <p className="note shortcut">Drag or scroll to move and zoom. Arrow keys walk; Enter selects.</p>
        <Button label="Zoom out" onClick={() => viewport.zoomBy(1 / ZOOM_STEP)}>
          −
        </Button>
        <Button label="Zoom in" onClick={() => viewport.zoomBy(ZOOM_STEP)}>
          +
        </Button>
        <Button onClick={() => viewport.fit(cards)}>Fit</Button>
      </div>
    </div>
  );
}

function outline({ data }: Placed): string {
  return `M${data.left},${data.top}h${CARD.width}v${CARD.height}h${-CARD.width}z`;
}
