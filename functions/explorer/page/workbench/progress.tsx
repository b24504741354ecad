import { Button, Select } from '../widgets/controls.tsx';
import { Failure } from '../widgets/states.tsx';
import { counted, percent } from '../wording.ts';
import { useBench } from './bench.ts';
import type { Page } from './marks.ts';
import type { Progress } from './reading.ts';

const OPENING_LENGTH = 10;

/** How far a long document has been read, and whether all of it reflects the latest corrections. */
export function ReadingProgress({ progress, basis }: { progress: Progress; basis: string }) {
  const { reading, phase, share, error, stop, resume, renew } = progress;
  const pages = reading?.pages ?? [];
  const behind = pages.filter((page) => page.basis !== basis).length;
  const isLong = pages.length > 1 || (!!reading && reading.share < 1);
  if (error) return <Failure error={error} lead="Could not read the text." onRetry={resume} />;
  if (phase !== 'done' && isLong) {
    const units = pages.reduce((sum, { answer }) => sum + answer.units, 0);
    return (
      <div className="reading card">
        <span className="note figure">
          {phase === 'reading' ? 'Reading' : 'Stopped at'} {percent(share)}, {counted(units, 'prediction')}
        </span>
        <progress aria-label="Reading" value={share} />
        <Button onClick={phase === 'reading' ? stop : resume}>{phase === 'reading' ? 'Stop' : 'Read on'}</Button>
      </div>
    );
  }
  return (
    behind > 0 &&
    phase === 'done' && (
      <div className="reading card">
        <span className="note">
          {counted(behind, 'page was', 'pages were')} read before your latest change, which may bear on like sentences
          there.
        </span>
        <Button onClick={renew}>Read again</Button>
      </div>
    )
  );
}

export function Pager({ pages }: { pages: readonly Page[] }) {
  const { page, open } = useBench();
  if (pages.length === 1) return null;
  const options = pages.map(({ index, points, from }) => {
    const opening = points.slice(from, from + OPENING_LENGTH).join('');
    return [`${index}`, `${index + 1} of ${pages.length}: ${opening}…`] as const;
  });
  return (
    <nav className="pager" aria-label="Pages">
      <Button label="Previous page" unavailable={page.index === 0} onClick={() => open(page.index - 1, undefined)}>
        ←
      </Button>
      <Select
        label="Page"
        value={`${page.index}`}
        options={options}
        onChange={(next) => open(Number(next), undefined)}
      />
      <Button
        label="Next page"
        unavailable={page.index === pages.length - 1}
        onClick={() => open(page.index + 1, undefined)}
      >
        →
      </Button>
    </nav>
  );
}
