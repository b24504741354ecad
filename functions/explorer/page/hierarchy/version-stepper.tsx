import { useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { found, read, usePages } from '../api.ts';
import { go, linkWith } from '../route.ts';
import { Button } from '../widgets/controls.tsx';
import { InstanceSummary } from '../widgets/features.tsx';
import { useDraft } from '../widgets/hooks.ts';
import { Failure, PagedList } from '../widgets/states.tsx';
import { changeText, date } from '../wording.ts';
import { REMOVED, STEP } from './operations.ts';

const PLAY_MS = 1100;
/** An old version is rebuilt by the server, so the slider waits for a pause before it asks. */
const SLIDE_MS = 150;

/** Drops the question, since each version would answer it anew and be billed. */
function show(version: number): void {
  go(linkWith({ version, ask: null }), 'replace');
}

interface Props {
  readonly version: number;
  readonly latest: number;
  /** Whether the version's tree is on show. */
  readonly settled: boolean;
}

export function VersionStepper({ version, latest, settled }: Props) {
  const [slid, setSlid] = useDraft(version);
  const [playing, setPlaying] = useState(false);
  useEffect(() => {
    const timer = slid === version ? undefined : setTimeout(() => show(slid), SLIDE_MS);
    return () => clearTimeout(timer);
  }, [slid, version]);
  useEffect(() => {
    if (!playing || !settled) return undefined;
    const timer = setTimeout(() => (version < latest ? show(version + 1) : setPlaying(false)), PLAY_MS);
    return () => clearTimeout(timer);
  }, [playing, settled, version, latest]);
  const play = (): void => {
    if (!playing && version === latest) show(0);
    setPlaying(!playing);
  };
  return (
    <div className="stepper">
      <Button onClick={play}>{playing ? 'Pause' : 'Watch it grow'}</Button>
      <Button label="Previous version" unavailable={version === 0} onClick={() => show(version - 1)}>
        ←
      </Button>
      <Button label="Next version" unavailable={version === latest} onClick={() => show(version + 1)}>
        →
      </Button>
      <input
        type="range"
        aria-label="Version"
        min={0}
        max={latest}
        value={slid}
        onChange={(event) => setSlid(event.target.valueAsNumber)}
      />
      <output className="figure">
        Version {slid} of {latest}
      </output>
    </div>
  );
}

interface StepProps {
  readonly name: string;
  readonly version: number;
}

/** What made a version. A removal is listed, since the tree cannot show what is gone. */
export function Step({ name, version }: StepProps) {
  const { data, error, refetch } = useQuery(read(STEP, { name, version }));
  const change = data?.model?.changes.nodes.at(0);
  if (!change) return <Failure error={error} onRetry={() => refetch()} />;
  return (
    <section className="stack tight step" aria-label="This version">
      <h2>{changeText(change)}</h2>
      <p className="note">
        Version {version}, {date(change.at)}
      </p>
      {(change.kind === 'REMOVE' || change.kind === 'FORGET') && <Removed name={name} version={version} />}
    </section>
  );
}

function Removed({ name, version }: StepProps) {
  const variables = { name, version, since: version - 1 };
  const removed = usePages(REMOVED, variables, ({ model }) => found(model, 'The model').removedInstances);
  return (
    <PagedList from={removed} noun="removed instance" empty={null}>
      {(instance) => (
        <li key={instance.id}>
          <InstanceSummary instance={instance} />
        </li>
      )}
    </PagedList>
  );
}
