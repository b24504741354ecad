import { useMutation } from '@tanstack/react-query';
import { collect, type ExportInput } from '../../../../client/index.ts';
import { client } from '../api.ts';
import { Button } from './controls.tsx';
import { Failure } from './states.tsx';

const REVOKE_AFTER_MS = 60_000;

export function download(name: string, parts: readonly string[]): void {
  // Without the mark, Excel reads a CSV file in the system's legacy encoding.
  const mark = name.endsWith('.csv') && !parts[0]?.startsWith('\uFEFF') ? '\uFEFF' : '';
  const href = URL.createObjectURL(new Blob([mark, ...parts], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_AFTER_MS);
}

type What = Parameters<typeof client.export>[0];
type Format = readonly [format: ExportInput['format'], text: string, extension: string];

const FORMATS: Record<What, readonly Format[]> = {
  instances: [
    ['CSV', 'CSV', 'csv'],
    ['JSONL', 'JSONL', 'jsonl'],
    ['ARFF', 'ARFF', 'arff'],
    ['NOTATION', 'Notation', 'txt'],
  ],
  rules: [
    ['PROLOG', 'Prolog', 'pl'],
    ['CSV', 'CSV', 'csv'],
  ],
  hierarchy: [
    ['DOT', 'Graphviz', 'dot'],
    ['MERMAID', 'Mermaid', 'mmd'],
  ],
};

interface Props {
  readonly what: What;
  readonly of: Omit<ExportInput, 'format'>;
  readonly isFiltered?: boolean;
}

export function Export({ what, of, isFiltered }: Props) {
  const stem = what === 'instances' ? of.name : `${of.name}-${what}`;
  const save = useMutation({
    mutationFn: async ([format, , extension]: Format) =>
      download(`${stem}.${extension}`, await collect(client.export(what, { ...of, format }))),
  });
  return (
    <div className="stack tight">
      <div className="export">
        <span className="note">{isFiltered ? 'Export those listed' : 'Export'}</span>
        {FORMATS[what].map((each) => (
          <Button key={each[0]} label={`Export as ${each[1]}`} busy={save.isPending} onClick={() => save.mutate(each)}>
            {each[1]}
          </Button>
        ))}
      </div>
      <Failure error={save.error} />
    </div>
  );
}
