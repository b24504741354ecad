import { useMutation, useQuery } from '@tanstack/react-query';
import { useMemo, useState } from 'react';
import { collect, nodes } from '../../../../client/index.ts';
import type { LessonFragment } from '../../generated/api.ts';
import { client, found, live, queryClient, refresh } from '../api.ts';
import { go, linkWith } from '../route.ts';
import { MODEL } from '../shell/operations.ts';
import { BUILT_IN, modelState, useWorkspace } from '../shell/workspace.ts';
import { percent } from '../wording.ts';
import { type Correction, placeLessons, writeLesson } from './lessons.ts';
import type { Page } from './marks.ts';
import { LESSONS } from './operations.ts';
import { carryOver, type Question } from './reading.ts';

const OWN_COPY = `my-${BUILT_IN}`;

export type Teaching = ReturnType<typeof useTeaching>;

type Change = { readonly page: Page; readonly correction: Correction } | { readonly lesson: LessonFragment };

export function useTeaching(question: Question, pages: readonly Page[]) {
  const { viewer, changed } = useWorkspace();
  const { modelName, model } = question;
  const { data: lessons, error: unlisted } = useQuery({
    queryKey: ['lessons', model?.id, modelState(model)],
    queryFn: () => listLessons(modelName),
    enabled: !!model && !model.builtIn,
    placeholderData: (earlier, query) => (query?.queryKey[1] === model?.id ? earlier : undefined),
    staleTime: 'static',
  });
  const [rebuiltShare, setRebuilt] = useState(0);
  const taught = useMemo(() => pages.flatMap((page) => placeLessons(page, lessons ?? [])), [pages, lessons]);

  /** Moves on to the model as it now stands, and reads again only the pages that hold `text`. */
  const adopt = async (name: string, text: string, isSameBefore: boolean): Promise<void> => {
    const loaded = await client.read(MODEL, { name });
    const next = { ...question, modelName: name, model: found(loaded.model, 'The model') };
    if (isSameBefore) carryOver(question, next, pages, (page) => page.text.includes(text));
    queryClient.setQueryData(live(MODEL, { name }).queryKey, loaded);
    refresh();
  };
  const change = useMutation({
    mutationFn: async (wanted: Change) => {
      if ('lesson' in wanted) {
        setRebuilt(0);
        const input = { model: modelName, ids: [wanted.lesson.id], idempotencyKey: crypto.randomUUID() };
        await client.forgetLessons(input, { onProgress: setRebuilt });
        return adopt(modelName, wanted.lesson.text, true);
      }
      const { page, correction } = wanted;
      const name = modelName === BUILT_IN ? OWN_COPY : modelName;
      const isNew = name !== modelName && !(await client.model(name));
      if (isNew) await client.copyModel({ model: BUILT_IN, name });
      const earlier = name === modelName || isNew ? taught : placeLessons(page, await listLessons(name));
      const lesson = writeLesson(page, correction, earlier);
      await client.teach({ ...lesson, model: name, idempotencyKey: crypto.randomUUID() });
      await adopt(name, lesson.text ?? '', isNew || name === modelName);
      if (name === modelName) return;
      go(linkWith({ model: name }), 'replace');
      changed(`The built-in model never changes, so your copy “${name}” learned this.`);
    },
  });
  const undoing = `Undoing: the model is learning anew without it${rebuiltShare > 0 ? `, ${percent(rebuiltShare)}` : '…'}`;
  const isAllowed = viewer.scopes.includes('READ') && viewer.scopes.includes('WRITE');
  const apply = (wanted: Change, onSuccess?: () => void): void => {
    if (isAllowed && !change.isPending) change.mutate(wanted, { onSuccess });
  };
  return {
    isAllowed,
    /** What the model was taught of this document, oldest first within each page. */
    taught,
    latest: lessons?.findLast((lesson) => taught.some((each) => each.lesson === lesson)),
    /** The change that is under way, in words. */
    doing: change.isPending ? ('lesson' in change.variables ? undoing : 'Teaching') : undefined,
    error: change.error ?? unlisted,
    correct: (page: Page, correction: Correction, onTaught: () => void) => apply({ page, correction }, onTaught),
    undo: (lesson: LessonFragment) => apply({ lesson }),
  };
}

function listLessons(model: string): Promise<LessonFragment[]> {
  return collect(
    nodes(async (after) => found((await client.read(LESSONS, { model, after })).model, 'The model').lessons),
  );
}
