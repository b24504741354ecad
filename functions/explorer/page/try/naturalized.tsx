import { useQuery } from '@tanstack/react-query';
import { Fragment } from 'react';
import type { EditFragment, NaturalizeInput, NaturalizeQuery } from '../../generated/api.ts';
import { billed, found } from '../api.ts';
import { downloadDocument } from '../documents/saving.ts';
import type { OpenDocument } from '../documents/shelf.ts';
import { Panel } from '../reasons/panel.tsx';
import { FormReasons } from '../reasons/reasons.tsx';
import { go, linkWith, useRoute } from '../route.ts';
import { modelState, useWorkspace } from '../shell/workspace.ts';
import { Button, CopyButton } from '../widgets/controls.tsx';
import { reveal, Sentence } from '../widgets/layout.tsx';
import { Empty, Loaded } from '../widgets/states.tsx';
import { counted } from '../wording.ts';
import { NATURALIZE } from './operations.ts';

/** The reasons for every edit of a longer draft might not fit one response. */
const EXPLAINED_LENGTH = 4000;
const SHORT_DRAFT = 200;

export function Naturalized({ document, input }: { document: OpenDocument; input: NaturalizeInput }) {
  const { model } = useWorkspace();
  const explain = input.text.length <= EXPLAINED_LENGTH;
  const result = useQuery({
    ...billed(NATURALIZE, { input, explain }, modelState(model)),
    select: ({ naturalize }) => found(naturalize, 'The model'),
  });
  return (
    <Loaded from={result} what="the edits">
      {(data) =>
        data.edits.length > 0 ? (
          <Diff document={document} result={data} />
        ) : (
          <Empty title="Nothing to change">
            {counted(data.mentionsWeighed, 'mention')} weighed. Try a draft that repeats its subject, or{' '}
            <a href={linkWith({ text: null, file: null })}>an example</a>.
          </Empty>
        )
      }
    </Loaded>
  );
}

function Diff({ document, result }: { document: OpenDocument; result: NonNullable<NaturalizeQuery['naturalize']> }) {
  const { edits, text, mentionsWeighed } = result;
  const at = useRoute().params.get('at');
  const draft = document.content;
  const opened = edits.find(({ span }) => `${span.start}` === at);
  const selected = opened ?? edits[0];
  return (
    <div className="with-panel">
      <section className="card stack" aria-label="Edits">
        <p role="status" className="note">
          {counted(edits.length, 'edit')} among {counted(mentionsWeighed, 'mention')}. Pick one to see why.
        </p>
        <p lang="zh" className="diff" data-long={draft.length > SHORT_DRAFT || undefined}>
          {edits.map((edit, index) => (
            <Fragment key={edit.span.start}>
              {draft.slice(edits[index - 1]?.span.utf16End ?? 0, edit.span.utf16Start)}
              <button
                type="button"
                aria-label={
                  edit.replacement ? `${edit.span.text} becomes ${edit.replacement}` : `${edit.span.text} is dropped`
                }
                ref={edit === opened ? reveal : undefined}
                aria-pressed={edit === selected}
                onClick={() => go(linkWith({ at: edit.span.start }), 'replace')}
              >
                <del>{edit.span.text}</del>
                {edit.replacement && <ins>{edit.replacement}</ins>}
              </button>
            </Fragment>
          ))}
          {draft.slice(edits.at(-1)?.span.utf16End)}
        </p>
        <div className="outcome">
          <div className="row spread">
            <h2 className="eyebrow">With the edits made</h2>
            <div className="export">
              <CopyButton label="Copy" text={() => text} />
              <Button onClick={() => downloadDocument(document, 'naturalized', text)}>Download</Button>
            </div>
          </div>
          <Sentence text={text} />
        </div>
      </section>
      <Why
        key={selected.span.start}
        edit={selected}
        onClose={opened && (() => go(linkWith({ at: null }), 'replace'))}
      />
    </div>
  );
}

function Why({ edit, onClose }: { edit: EditFragment; onClose: (() => void) | undefined }) {
  const { span, replacement, antecedent, prediction } = edit;
  return (
    <Panel
      onClose={onClose}
      eyebrow={
        <>
          A mention of <span lang="zh">{antecedent.span.text}</span>
        </>
      }
      heading={
        <>
          <span lang="zh">{span.text}</span> <span className="muted">{replacement ? 'becomes' : 'is dropped'}</span>{' '}
          <span lang="zh">{replacement}</span>
        </>
      }
    >
      {prediction ? (
        <FormReasons verdict={prediction} />
      ) : (
        <p className="note">Naturalize a shorter part of the draft to see the reasons.</p>
      )}
    </Panel>
  );
}
