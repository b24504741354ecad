import type { ReactNode } from 'react';
import type { Method } from '../../generated/api.ts';
import { Composer } from '../documents/composer.tsx';
import { KeptDocuments } from '../documents/kept-documents.tsx';
import type { OpenDocument } from '../documents/shelf.ts';
import { useDesk } from '../documents/use-document.ts';
import { go, linkedStrategy, linkWith, oneOf, useRoute } from '../route.ts';
import { useWorkspace } from '../shell/workspace.ts';
import { Select } from '../widgets/controls.tsx';
import { Heading, Tabs } from '../widgets/layout.tsx';
import { Loaded, NeedsScope } from '../widgets/states.tsx';
import { STRATEGIES } from '../wording.ts';
import { Workbench } from '../workbench/workbench.tsx';
import { Chosen } from './chosen.tsx';
import { EXAMPLES, type Task } from './examples.ts';
import { Naturalized } from './naturalized.tsx';

const BASELINES: readonly (readonly [Method, string])[] = [
  ['HOBBS', 'Baseline: Hobbs’s search'],
  ['HISTORY_FIRST', 'Baseline: history list, first match'],
  ['HISTORY_LAST', 'Baseline: history list, last match'],
  ['TAI', 'Baseline: Tai’s criteria'],
];

const TASKS = {
  resolve: {
    verb: 'Resolve',
    title: 'Who is left unsaid?',
    lead: 'Open prose, a chat, subtitles or a web page to see each zero and pronoun, and correct what it points to.',
    baselines: BASELINES,
  },
  naturalize: {
    verb: 'Naturalize',
    title: 'What can go unsaid?',
    lead: 'Paste a word-for-word draft to see which mentions a native writer would drop or turn into pronouns.',
    baselines: [],
  },
  choose: {
    verb: 'Choose',
    title: 'Zero, pronoun or noun?',
    lead: 'Paste a text with one mention left out, and say whom it is of and which verb it goes with.',
    baselines: BASELINES.filter(([method]) => method === 'TAI'),
  },
};
const TASK_NAMES: readonly Task[] = ['resolve', 'naturalize', 'choose'];

export function TryView() {
  const { viewer, modelName, model } = useWorkspace();
  const { params } = useRoute();
  const desk = useDesk();
  const task = oneOf(TASK_NAMES, params.get('task')) ?? 'resolve';
  const { verb, title, lead, baselines } = TASKS[task];
  const strategy = linkedStrategy(params);
  const method = baselines.find(([name]) => name === params.get('by'))?.[0];
  if (!viewer.scopes.includes('PREDICT')) return <NeedsScope scope="PREDICT" />;

  const tabs = TASK_NAMES.map((name) => ({
    text: TASKS[name].verb,
    link: linkWith({ task: name === 'resolve' ? null : name, at: null }),
    current: name === task,
  }));
  const show = (document: OpenDocument): ReactNode => {
    const { id, content: text, format, cast } = document;
    const input = { text, model: modelName, version: model?.version, strategy };
    if (task === 'naturalize') return <Naturalized document={document} input={{ ...input, format, cast }} />;
    if (task === 'choose') return <Chosen input={{ ...input, method }} />;
    const question = { document, modelName, model, decider: { strategy, method } };
    return <Workbench key={`${id} ${format}`} question={question} onKeep={desk.keep} />;
  };
  return (
    <>
      <Heading title={title} tools={<Tabs label="Task" tabs={tabs} />}>
        {lead}
      </Heading>
      <Composer desk={desk} verb={verb} takesTitle={task === 'resolve'}>
        <Select
          label="Decide by"
          value={method ?? strategy}
          options={[...STRATEGIES, ...baselines]}
          onChange={(next) => go(linkWith({ by: next === 'EVIDENCE' ? null : next }))}
        />
      </Composer>
      <Loaded from={desk.current} what="the document">
        {(document) => (document ? show(document) : <Starters task={task} isLost={params.has('file')} />)}
      </Loaded>
    </>
  );
}

function Starters({ task, isLost }: { task: Task; isLost: boolean }) {
  return (
    <>
      {isLost && (
        <p role="alert" className="caution">
          A link names a file but does not carry it, and this browser does not have this one. Open the file here.
        </p>
      )}
      <KeptDocuments />
      <section className="stack tight">
        <h2 className="eyebrow">Or start from an example</h2>
        <div className="examples">
          {EXAMPLES[task].map((example) => (
            <a
              key={example.text}
              lang="zh"
              className="card sentence"
              href={linkWith({ as: null, file: null, ...example })}
            >
              {example.text}
            </a>
          ))}
        </div>
      </section>
    </>
  );
}
