import { useState } from 'react';
import type { GrammaticalFunction } from '../../generated/api.ts';
import { Panel } from '../reasons/panel.tsx';
import { Button, Select } from '../widgets/controls.tsx';
import { Failure } from '../widgets/states.tsx';
import { useBench } from './bench.ts';
import { Excerpt } from './lists.tsx';
import { isSameRange, wordsAt } from './marks.ts';
import { Referents } from './referents.tsx';
import { nudge, type Tool } from './tools.ts';

const FUNCTIONS: readonly (readonly [GrammaticalFunction, string])[] = [
  ['SUBJECT', 'Subject'],
  ['OBJECT', 'Object'],
  ['POSSESSOR', 'Possessor'],
];

const WORDING = {
  zero: ['Add a zero', 'Click its place. ← → move it, ↑ ↓ by a clause, and Enter comes here.'],
  bounds: ['The bounds of a mention', 'Drag over its words. ← → move its start, and with Shift its end.'],
  antecedent: ['What it refers to', 'Click or drag over the words. ← → ↑ ↓ move them, and Shift their end.'],
};

/** Finishes what the user is choosing in the text. */
export function ToolPanel({ tool, onClose }: { tool: Tool; onClose(): void }) {
  const { page, teaching, isBusy, correct } = useBench();
  const [role, setRole] = useState<GrammaticalFunction>();
  const { kind, range } = tool;
  const [eyebrow, help] = WORDING[kind];
  const words = wordsAt(page, range);
  const endsClause = !/[\p{L}\p{N}“「]/u.test(page.points[range.start] ?? '');
  const zero = { ...range, function: role ?? (endsClause ? 'OBJECT' : 'SUBJECT') };
  return (
    <Panel eyebrow={eyebrow} heading={<Excerpt page={page} range={range} />} onClose={onClose}>
      <p className="note shortcut">{help}</p>
      <div className="row">
        {kind === 'zero' ? (
          <>
            <Nudge tool={tool} edge="both" label="Place" />
            <Select label="It is the" value={zero.function} options={FUNCTIONS} onChange={setRole} />
          </>
        ) : (
          <>
            <Nudge tool={tool} edge="start" label="Start" />
            <Nudge tool={tool} edge="end" label="End" />
          </>
        )}
      </div>
      {tool.kind === 'zero' && (
        <>
          <h3>Who or what is left out?</h3>
          <Referents site={zero} />
        </>
      )}
      {tool.kind === 'bounds' && (
        <Button
          look="primary"
          busy={isBusy}
          unavailable={isSameRange(range, tool.replaces)}
          onClick={() => correct({ kind: 'MENTION', site: range, replaces: tool.replaces })}
        >
          Teach it that {words} is {tool.replaces ? 'the whole mention' : 'a mention'}
        </Button>
      )}
      {tool.kind === 'bounds' && !tool.replaces && (
        <>
          <h3>Or say what it refers to</h3>
          <Referents site={range} />
        </>
      )}
      {tool.kind === 'antecedent' && (
        <Button
          look="primary"
          busy={isBusy}
          unavailable={isSameRange(range, tool.of)}
          onClick={() =>
            correct({ kind: 'LINK', site: tool.of, referent: { reference: 'IN_TEXT', antecedent: range } })
          }
        >
          Teach it that {wordsAt(page, tool.of) || 'the zero'} is {words}
        </Button>
      )}
      <Failure error={teaching.error} />
    </Panel>
  );
}

function Nudge({ tool, edge, label }: { tool: Tool; edge: 'start' | 'end' | 'both'; label: string }) {
  const { page, adjust } = useBench();
  return (
    <div className="field">
      <span>{label}</span>
      <div className="export">
        <Button label={`${label} earlier`} onClick={() => adjust(nudge(page, tool, edge, -1))}>
          ←
        </Button>
        <Button label={`${label} later`} onClick={() => adjust(nudge(page, tool, edge, 1))}>
          →
        </Button>
      </div>
    </div>
  );
}
