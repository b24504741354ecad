import { badInput, checkLimit, IndexedText, LIMITS } from '../../lib/core/index.ts';
import { toNotation } from '../../lib/formats/index.ts';
import type { StoredInstance } from '../../lib/gunimem/index.ts';
import type { LessonInput } from '../../lib/mandarin/index.ts';
import { findSite, readNotes } from '../../lib/mandarin/lessons/notes.ts';
import { readLeftBehind, rebaseModel } from '../../lib/service/index.ts';
import type { Resolvers, Span, TeachInput } from '../generated/resolvers.ts';
import { partId, requirePartNumber } from '../ids.ts';
import { withoutNulls } from '../inputs.ts';
import { mutation } from '../mutations.ts';
import { pageById } from '../paging.ts';
import { analyse } from '../text.ts';
import { type InModel, inModel } from '../views.ts';
import { pageInstances } from './instances.ts';

export const teaching: Resolvers = {
  Query: {
    async instancesOf(_, { input: { markup, goals } }, context) {
      context.budget.admitText([stripMarks(markup)]);
      const mined = await analyse(context, (mandarin, encoder) =>
        mandarin.instancesOf(encoder, markup, { goals: goals ?? undefined }),
      );
      return mined.map(({ instance, site: { anaphor, antecedent } }) => {
        const text = new IndexedText(instance.text);
        return {
          ...instance,
          notation: toNotation({ goals: instance.goals, causes: instance.causes }),
          anaphor: text.describe(anaphor),
          antecedent: antecedent && text.describe(antecedent),
        };
      });
    },
  },

  Mutation: {
    teach: mutation(async (input, context, idempotency) => {
      const sent = toLessonInput(input);
      context.budget.admitText(['markup' in sent ? stripMarks(sent.markup) : sent.text]);
      const { memory } = await context.catalog.writable(input.model);
      const prepared = await analyse(context, (mandarin, encoder) => mandarin.prepareLesson(encoder, sent, memory));
      const change = { kind: 'teach', lesson: prepared } as const;
      const { model, instanceIds, lessonId } = await context.catalog.change(input.model, change, idempotency);
      // A repeated request gets the first one's lesson, whose marks were still to be learned.
      const lesson = model.memory.lesson(lessonId ?? 0);
      const learned = lesson ? readNotes(lesson).marks.filter(({ outcome }) => outcome === 'LEARNED') : [];
      return { model, lesson: inModel(model, lesson), added: instanceIds.length, pinned: learned.length };
    }),
    forgetLessons: mutation(async (input, { catalog }, idempotency) => {
      checkLimit('lessons in one mutation', input.ids.length, LIMITS.instancesInMutation, { field: ['ids'] });
      const model = await catalog.writable(input.model);
      const ids = input.ids.map((id, index) => requirePartNumber('Lesson', model, id, ['ids', String(index)]));
      return catalog.change(input.model, { kind: 'forget', ids }, idempotency);
    }),
    rebaseModel: mutation(({ model: name }, { services, catalog, budget }, idempotency) =>
      rebaseModel(services, catalog, { name, idempotency, checkTime: () => budget.checkTime() }),
    ),
  },

  Model: {
    lessons(model, { text, ...page }) {
      const lessons = model.memory.lessons().filter((lesson) => lesson.text.includes(text ?? ''));
      lessons.sort((a, b) => a.id - b.id);
      return pageById('lessons', model, lessons, page);
    },
  },

  Lesson: {
    id: ({ model, part }) => partId('Lesson', model, part.id),
    text: ({ part }) => part.text,
    marks({ part }) {
      const text = new IndexedText(part.text);
      return readNotes(part).marks.map(({ span, antecedents, form, ...mark }) => ({
        ...mark,
        form: mark.kind === 'FORM' ? form : null,
        span: text.describe(span),
        antecedent: antecedents.length > 0 ? text.describe(antecedents[antecedents.length - 1]) : null,
      }));
    },
    extractorVersion: ({ part }) => readNotes(part).extractorVersion,
    instances({ model, part: { firstInstanceId, instanceCount } }, page) {
      const ids = Array.from({ length: instanceCount }, (_, offset) => firstInstanceId + offset);
      const left = ids.filter((id) => model.memory.hasInstance(id));
      return pageInstances(model, left, page);
    },
  },

  Instance: {
    lesson: ({ model, part }) => inModel(model, model.memory.lessonWith(part.id)),
    anaphor: (view) => describeSite(view, 'anaphor'),
    antecedent: (view) => describeSite(view, 'antecedent'),
  },

  Evidence: { lesson: ({ model, part }) => inModel(model, model.memory.lesson(part.lessonId ?? 0)) },

  Job: { leftBehind: readLeftBehind },
};

/** The limit is on the text, which labels do not lengthen. */
function stripMarks(markup: string): string {
  return markup.replace(/#[\w+: ]{0,40}\]|\[/g, '');
}

function describeSite(
  { model, part: { id, text = '' } }: InModel<StoredInstance>,
  which: 'anaphor' | 'antecedent',
): Span | null {
  const span = findSite(model.memory, id)[which];
  return span ? new IndexedText(text).describe(span) : null;
}

function toLessonInput(input: TeachInput): LessonInput {
  const { markup, complete, text, links, noZeros, mentions, forms } = withoutNulls(input);
  const hasSpans = [links, noZeros, mentions, forms].some((marks) => marks?.length);
  if (typeof markup === 'string' && !text && !hasSpans) return { markup, complete };
  if (markup || typeof text !== 'string')
    throw badInput('Send either "markup", or "text" with "links", "noZeros", "mentions" or "forms".');
  return { text, links, noZeros, mentions, forms };
}
