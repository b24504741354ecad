import { useMutation } from '@tanstack/react-query';
import type { ChangeFragment } from '../../generated/api.ts';
import { client, found, usePages } from '../api.ts';
import { linkTo } from '../route.ts';
import { type Model, useWorkspace } from '../shell/workspace.ts';
import { Button } from '../widgets/controls.tsx';
import { Empty, Failure, PagedList } from '../widgets/states.tsx';
import { changeText, counted, date, number } from '../wording.ts';
import { CHANGES } from './operations.ts';

/** A change, or the batches of one file that made the versions from `fromVersion` to `version`. */
type Step = ChangeFragment & { readonly fromVersion: number };

/** `changes` run from the newest. */
function joinBatches(changes: readonly ChangeFragment[]): Step[] {
  const steps: Step[] = [];
  for (const change of changes) {
    const [later, batch] = [steps.at(-1), change.import];
    if (batch && later?.import?.name === batch.name && later.import.offset === batch.offset + change.count) {
      const joined = { ...batch, remaining: batch.remaining + later.import.remaining };
      const count = later.count + change.count;
      steps[steps.length - 1] = { ...later, fromVersion: change.version, count, import: joined };
    } else steps.push({ ...change, fromVersion: change.version });
  }
  return steps;
}

export function History({ model, undoable }: { model: Model; undoable: boolean }) {
  const changes = usePages(CHANGES, { name: model.name }, (data) => found(data.model, 'The model').changes);
  const steps = new Map(joinBatches(changes.data?.nodes ?? []).map((step) => [step.version, step]));
  // A rebase gives instances new ids, so what an earlier import added can no longer be told.
  const rebasedAt = changes.data?.nodes.find(({ kind }) => kind === 'REBASE')?.version ?? 0;
  return (
    <PagedList
      from={changes}
      noun="version"
      empty={<Empty title="No changes yet">A copy starts with no history of its own.</Empty>}
    >
      {({ version }) => {
        const step = steps.get(version);
        return step && <Entry key={version} step={step} isTraced={version > rebasedAt} undoable={undoable} />;
      }}
    </PagedList>
  );
}

function Entry({ step, isTraced, undoable }: { step: Step; isTraced: boolean; undoable: boolean }) {
  const { modelName, changed } = useWorkspace();
  const { version, fromVersion, count, at, import: batch } = step;
  const remaining = batch?.remaining ?? count;
  const undo = useMutation({
    mutationFn: async () => {
      const instances = counted(remaining, 'instance');
      if (!confirm(`Remove this import’s ${instances}? Other changes stay, and so do earlier versions.`)) return;
      await client.undoImport({ model: modelName, fromVersion, toVersion: version });
      changed(`Undid the import of ${instances}.`);
    },
  });
  return (
    <li className="entry">
      <div>
        <p>{changeText(step)}</p>
        <p className="note">
          {date(at)}
          {batch && batch.offset > 0 && ` · after the file’s first ${number(batch.offset)}, which are listed below`}
          {remaining > 0 && remaining < count && ` · ${number(remaining)} still here`}
        </p>
        <Failure error={undo.error} />
      </div>
      <div className="entry-side">
        {isTraced && remaining === 0 && <span className="badge">Removed</span>}
        {undoable && batch && remaining > 0 && (
          <Button busy={undo.isPending} onClick={undo.mutate}>
            Undo import
          </Button>
        )}
        <a href={linkTo('hierarchy', { version })}>
          {fromVersion < version ? `Versions ${fromVersion}–${version}` : `Version ${version}`}
        </a>
      </div>
    </li>
  );
}
