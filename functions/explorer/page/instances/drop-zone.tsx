import { useIsMutating } from '@tanstack/react-query';
import { useState } from 'react';
import { type Model, useWorkspace } from '../shell/workspace.ts';
import { useFileDrop } from '../widgets/hooks.ts';
import { FileImport } from './file-import.tsx';

export function DropZone({ model }: { model: Model }) {
  const { changed } = useWorkspace();
  const [picked, setPicked] = useState<{ file: File; id: string }>();
  const isSending = useIsMutating({ mutationKey: ['import'] }) > 0;
  const pick = (files: FileList | null): void => {
    const file = files?.item(0);
    if (!files || !file) return;
    if (isSending) changed(`“${file.name}” was not opened. Drop it again when this import has ended.`);
    else setPicked({ file, id: crypto.randomUUID() });
    if (!isSending && files.length > 1) changed(`Only “${file.name}” was opened. Drop the others one at a time.`);
  };
  const hovering = useFileDrop(pick);

  if (picked)
    return <FileImport key={picked.id} file={picked.file} model={model} onClose={() => setPicked(undefined)} />;
  return (
    <label className="drop-zone" data-hovering={hovering || undefined}>
      <input type="file" className="visually-hidden" onChange={(event) => pick(event.target.files)} />
      <span>
        Drop a file to import, or <span className="link">choose one</span>
      </span>
      <span className="note">
        CSV, TSV, JSONL, ARFF or the paper’s notation. You see what it holds before anything is learned.
      </span>
    </label>
  );
}
