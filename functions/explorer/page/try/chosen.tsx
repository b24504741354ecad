import { useQuery } from '@tanstack/react-query';
import type { ChooseInput, SpanInput } from '../../generated/api.ts';
import { billed, found } from '../api.ts';
import { FormReasons } from '../reasons/reasons.tsx';
import { go, linkWith, useRoute } from '../route.ts';
import { modelState, useWorkspace } from '../shell/workspace.ts';
import { Button, Form, LinkSelect, TextField } from '../widgets/controls.tsx';
import { useDraft } from '../widgets/hooks.ts';
import { Loaded } from '../widgets/states.tsx';
import { CHOOSE } from './operations.ts';

const FUNCTIONS = [
  ['SUBJECT', 'Subject'],
  ['OBJECT', 'Object'],
] as const;

/** The last place of some words that ends by a code point. */
function findLast(text: string, words: string, end?: number): SpanInput | undefined {
  const before = [...text].slice(0, end).join('');
  const at = words ? before.lastIndexOf(words) : -1;
  const start = [...before.slice(0, at)].length;
  return at < 0 ? undefined : { start, end: start + [...words].length };
}

export function Chosen({ input }: { input: Omit<ChooseInput, 'referent' | 'predicate'> }) {
  const { model } = useWorkspace();
  const { params } = useRoute();
  const [who, verb] = [params.get('who') ?? '', params.get('verb') ?? ''];
  const role = params.get('as') === 'OBJECT' ? 'OBJECT' : 'SUBJECT';
  const [typedWho, setWho] = useDraft(who);
  const [typedVerb, setVerb] = useDraft(verb);
  const predicate = findLast(input.text, verb);
  const referent = predicate && findLast(input.text, who, predicate.start);
  const variables =
    predicate && referent ? { input: { ...input, referent, predicate, function: role } as const } : null;
  const choice = useQuery({
    ...billed(CHOOSE, variables, modelState(model)),
    select: ({ choose }) => found(choose, 'The model'),
  });
  return (
    <div className="with-panel">
      <section className="card stack" aria-label="Choice">
        <Form onSubmit={() => go(linkWith({ who: typedWho.trim(), verb: typedVerb.trim() }))}>
          <TextField label="Mention" lang="zh" required size={8} value={typedWho} onChange={setWho} />
          <LinkSelect label="As the" param="as" value={role} options={FUNCTIONS} />
          <TextField label="Of the verb" lang="zh" required size={8} value={typedVerb} onChange={setVerb} />
          <Button submit>Choose its form</Button>
        </Form>
        {variables ? (
          <Loaded from={choice} what="the choice">
            {({ text, span, form }) => (
              <>
                <p lang="zh" className="diff">
                  {text.slice(0, span.utf16Start)}
                  <ins>{span.text || 'ø'}</ins>
                  {text.slice(span.utf16End)}
                </p>
                <p role="status" className="note">
                  It is written as a {form.toLowerCase()}.
                </p>
              </>
            )}
          </Loaded>
        ) : who && verb ? (
          <p role="alert" className="caution">
            {predicate ? `The text has no “${who}” before “${verb}”.` : `The text has no “${verb}”.`}
          </p>
        ) : (
          <p className="note">Copy both from the text. Of a verb that comes twice, the last is meant.</p>
        )}
      </section>
      {choice.data?.prediction && (
        <aside className="card" aria-label="Why">
          <FormReasons verdict={choice.data.prediction} />
        </aside>
      )}
    </div>
  );
}
