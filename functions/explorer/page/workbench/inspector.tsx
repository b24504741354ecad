import { useQuery } from '@tanstack/react-query';
import { billed } from '../api.ts';
import { Panel } from '../reasons/panel.tsx';
import { Reasons } from '../reasons/reasons.tsx';
import { featuresParam, linkTo } from '../route.ts';
import { useWorkspace } from '../shell/workspace.ts';
import { Button } from '../widgets/controls.tsx';
import { Failure, Loaded } from '../widgets/states.tsx';
import { chance } from '../wording.ts';
import { useBench } from './bench.ts';
import { type Answer, type Mark, nameReferent, wordsAt } from './marks.ts';
import { EXPLAIN } from './operations.ts';
import { Referents } from './referents.tsx';

const SURELY_PRESENT = 0.9;

/** What the model made of a mark and why, and the ways to correct it. */
export function Inspector({ mark, onClose }: { mark: Mark; onClose: (() => void) | undefined }) {
  const { page, entities, teaching, isBusy, correct, take } = useBench();
  const { answer, predicate } = mark;
  const isZero = mark.start === mark.end;
  const entity = entities.get(mark.entity ?? '');
  const lessons = teaching.taught.filter((each) => each.page === page.index && each.key === mark.key);
  const name = answer ? nameReferent(page, answer) : entity?.name;
  const what = isZero ? `dropped ${mark.function?.toLowerCase() ?? 'word'}` : (answer?.form.toLowerCase() ?? 'mention');
  const actions = (
    <>
      {isZero ? (
        <Button busy={isBusy} onClick={() => correct({ kind: 'NO_ZERO', site: mark })}>
          Remove this zero
        </Button>
      ) : (
        <Button onClick={() => take({ kind: 'bounds', range: mark, replaces: mark })}>Change its bounds</Button>
      )}
      {lessons.length > 0 && (
        <Button busy={isBusy} onClick={() => teaching.undo(lessons[lessons.length - 1].lesson)}>
          Undo your correction
        </Button>
      )}
    </>
  );
  return (
    <Panel
      onClose={onClose}
      eyebrow={
        <>
          The {what}
          {isZero ? predicate && ' of ' : ' '}
          <span lang="zh">{wordsAt(page, (isZero && predicate) || mark)}</span>
          {answer && answer.presence < SURELY_PRESENT && `, if there is one (${chance(answer.presence)})`}
        </>
      }
      heading={
        <>
          <span className="muted">{answer ? 'refers to ' : 'names '}</span>
          <span lang={answer?.antecedent || !answer ? 'zh' : undefined}>{name}</span>
          {answer && entity && !name?.includes(entity.name) && (
            <span lang="zh" className="muted">
              （{entity.name}）
            </span>
          )}
        </>
      }
    >
      {!answer && <p className="note">If it is the same as something else, pick that.</p>}
      <Referents actions={actions} site={mark} answer={answer} isOpen={!lessons.some(({ kind }) => kind === 'LINK')}>
        {(picked, index) => (
          <>
            {onClose && <Failure error={teaching.error} />}
            {!teaching.isAllowed && <p className="note">Correcting needs a key with the READ and WRITE scopes.</p>}
            {answer && picked && index < answer.rivals.length && (
              <Grounds answer={answer} index={index} name={nameReferent(page, picked)} />
            )}
          </>
        )}
      </Referents>
    </Panel>
  );
}

function Grounds({ answer, index, name }: { answer: Answer; index: number; name: string }) {
  const { model } = useWorkspace();
  const { request, basis } = useBench().page;
  const [at, rank] = answer.sent;
  const fetched = useQuery({
    ...billed(EXPLAIN, answer.grounds ? null : { input: { ...request, at } }, basis),
    select: ({ resolveDocument }) => resolveDocument?.anaphors.at(rank)?.candidates ?? [],
  });
  return (
    <section className="stack tight">
      <h3>For and against {name}</h3>
      <Loaded from={{ ...fetched, data: answer.grounds ?? fetched.data }} what="the reasons">
        {(grounds) => {
          const { prediction, features = [] } = grounds.at(index) ?? {};
          if (!prediction)
            return <p className="note">Grammar or a fixed procedure decided this, and no learned rule.</p>;
          const [goal] = prediction.answer ?? [];
          return (
            <>
              <Reasons verdict={prediction} ofCandidate />
              {model && goal && features.length > 0 && (
                <a className="note" href={linkTo('hierarchy', { ask: goal.name, given: featuresParam(features) })}>
                  See these rules in the hierarchy
                </a>
              )}
            </>
          );
        }}
      </Loaded>
    </section>
  );
}
