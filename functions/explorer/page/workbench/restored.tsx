import { useMutation, useQuery } from '@tanstack/react-query';
import { Fragment, useMemo, useState } from 'react';
import type { AnnotationFormat, RestoreStyle } from '../../../lib/mandarin/index.ts';
import { downloadAnnotations, downloadDocument } from '../documents/saving.ts';
import type { OpenDocument } from '../documents/shelf.ts';
import { Button, CopyButton } from '../widgets/controls.tsx';
import { Failure } from '../widgets/states.tsx';
import { LabelledLine } from './marked-text.tsx';
import type { Page } from './marks.ts';
import { annotate, type Reading } from './reading.ts';

const STYLES: Record<RestoreStyle, string> = {
  NATURAL: 'A pronoun wherever English needs a word, or the name where a pronoun would be misread.',
  EXPLICIT: 'The referent’s own words at every zero.',
  STANDALONE: 'Names in place of zeros and pronouns, so that each sentence can be read alone.',
};

const ANNOTATIONS: readonly (readonly [AnnotationFormat, string, extension: string])[] = [
  ['COREFUD', 'CorefUD', 'conllu'],
  ['CONLL_2012', 'CoNLL-2012', 'conll'],
  ['BRAT', 'brat', 'ann'],
];

export function Preview({ page, style }: { page: Page; style: RestoreStyle }) {
  const { data: layout } = useQuery({
    queryKey: ['layout'],
    queryFn: () => import('./layout.ts'),
    staleTime: 'static',
  });
  const lines = useMemo(() => layout?.restoreLines(page, style) ?? [], [layout, page, style]);
  return (
    <>
      <p className="note">{STYLES[style]}</p>
      <section className="text" aria-label="Restored text">
        {lines.map((line) => (
          <LabelledLine key={line.start} line={line}>
            {line.changes.map(({ text, added, removed }, index) => {
              const Change = added ? 'ins' : removed ? 'del' : Fragment;
              return <Change key={index}>{text}</Change>;
            })}
          </LabelledLine>
        ))}
      </section>
    </>
  );
}

interface Props {
  readonly document: OpenDocument;
  readonly reading: Reading;
  readonly style: RestoreStyle;
  /** All of it is read, with nothing on its way. */
  readonly isReady: boolean;
}

export function Downloads({ document, reading, style, isReady }: Props) {
  const [share, setShare] = useState(0);
  const restore = (): string => reading.restored.map((part) => part[style]).join('');
  const save = useMutation({
    mutationFn: async ([format, , extension]: (typeof ANNOTATIONS)[number]) => {
      setShare(0);
      downloadAnnotations(document, extension, await annotate(document, reading.pages, format, setShare));
    },
  });
  return (
    <footer className="outcome stack tight">
      <div className="row spread">
        <div className="export">
          <Button unavailable={!isReady} onClick={() => downloadDocument(document, style.toLowerCase(), restore())}>
            Download the {style.toLowerCase()} text
          </Button>
          {isReady && <CopyButton label="Copy" text={restore} />}
        </div>
        <div className="export">
          <span className="note" title="The document is read, and billed, once more for each format.">
            Annotations
          </span>
          {ANNOTATIONS.map((each) => (
            <Button
              key={each[0]}
              look="quiet"
              label={`Download as ${each[1]}`}
              busy={save.isPending}
              unavailable={!isReady}
              onClick={() => save.mutate(each)}
            >
              {each[1]}
            </Button>
          ))}
        </div>
      </div>
      {save.isPending && <progress aria-label="Writing the annotations" value={share || undefined} />}
      <Failure error={save.error} />
    </footer>
  );
}
