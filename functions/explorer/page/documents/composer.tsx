import { useMutation } from '@tanstack/react-query';
import { type KeyboardEvent, type ReactNode, useRef } from 'react';
import { go, linkWith, useRoute } from '../route.ts';
import { Button, DraftField, Select } from '../widgets/controls.tsx';
import { useDraft, useFileDrop } from '../widgets/hooks.ts';
import { counted } from '../wording.ts';
import { FORMATS } from './files.ts';
import type { Desk } from './use-document.ts';

const ENCODINGS = [['', 'Detect it'], 'utf-8', 'gb18030', 'big5', 'utf-16le'] as const;
const MAX_TITLE_LENGTH = 200;

interface Props {
  readonly desk: Desk;
  readonly verb: string;
  readonly takesTitle: boolean;
  /** More settings. */
  readonly children: ReactNode;
}

/** Takes a text or a file. A draft stays here until it is submitted, so that typing is neither billed nor slowed. */
export function Composer({ desk, verb, takesTitle, children }: Props) {
  const [draft, setDraft] = useDraft(useRoute().params.get('text') ?? '');
  const chooser = useRef<HTMLInputElement>(null);
  const opening = useMutation({
    mutationFn: ({ file, encoding }: { file?: File; encoding?: string }) =>
      file ? desk.openFile(file, encoding) : desk.openText(draft),
  });
  const pick = (files: FileList | null): void => {
    if (files?.[0]) opening.mutate({ file: files[0] });
  };
  const isHovering = useFileDrop(pick);
  const submit = (): void => opening.mutate({});
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey) && !event.nativeEvent.isComposing) submit();
  };
  const document = desk.current.data;
  const { file, encoding = '' } = opening.variables ?? {};
  return (
    <div className="stack tight">
      <div className="composer card" data-hovering={isHovering || undefined}>
        {document?.name ? (
          <p className="file-name">
            <bdi>{document.name}</bdi> <span className="note">{counted(document.content.length, 'character')}</span>
          </p>
        ) : (
          <textarea
            lang="zh"
            aria-label="Chinese text"
            placeholder="Paste Chinese here, or drop a file anywhere"
            rows={1}
            value={draft}
            onChange={(event) => setDraft(event.target.value)}
            onKeyDown={onKeyDown}
          />
        )}
        <div className="composer-tools">
          <div className="composer-options">
            {document && (
              <Select
                label="Read as"
                value={document.format}
                options={FORMATS}
                onChange={(format) => desk.keep({ ...document, format })}
              />
            )}
            {children}
            {document && takesTitle && (
              <DraftField
                label="About"
                placeholder="its subject, if unsaid"
                maxLength={MAX_TITLE_LENGTH}
                value={document.title}
                onChange={(title) => desk.keep({ ...document, title })}
              />
            )}
          </div>
          <input
            ref={chooser}
            type="file"
            hidden
            onChange={({ target }) => {
              pick(target.files);
              target.value = '';
            }}
          />
          <Button busy={opening.isPending} onClick={() => chooser.current?.click()}>
            Open a file
          </Button>
          {document?.name ? (
            <Button onClick={() => go(linkWith({ file: null, part: null, at: null }))}>Close</Button>
          ) : (
            <Button look="primary" unavailable={draft.trim() === ''} onClick={submit}>
              {verb}
            </Button>
          )}
        </div>
      </div>
      {opening.error && (
        <div role="alert" className="failure">
          <p>
            <strong>{file ? `“${file.name}”` : 'The text'} was not opened.</strong> {opening.error.message}
          </p>
          {/encoding/.test(opening.error.message) && (
            <Select<string>
              label="Encoding"
              value={encoding}
              options={ENCODINGS}
              onChange={(next) => opening.mutate({ file, encoding: next || undefined })}
            />
          )}
        </div>
      )}
    </div>
  );
}
