import { badInput, checkLimit, GunimemError, LIMITS } from '../../core/index.ts';
import {
  checkInstance,
  checkLesson,
  checkPin,
  checkSettings,
  type Instance,
  type Lesson,
  type Memory,
  type Pin,
  type Settings,
} from '../../gunimem/index.ts';

/** The file that a batch came from, and how many of its instances came before. */
export interface Source {
  readonly name?: string;
  readonly offset: number;
}

const SOURCE_NAME_LENGTH = 256;

export interface Learning {
  readonly kind: 'learn';
  readonly instances: readonly Instance[];
  readonly pins?: readonly Pin[];
  readonly source?: Source;
}

export interface Teaching {
  readonly kind: 'teach';
  readonly lesson: Lesson;
}

type Addition = Learning | Teaching | { readonly kind: 'unpin'; readonly id: number };

/** What is left out keeps the value that it has when the change is committed. */
export interface SettingsChange {
  readonly settings: Partial<Settings>;
  readonly makeDominant?: readonly string[];
}

/** What nobody has chosen is left out, and so goes on following the data. */
function mergeSettings(memory: Memory, { settings, makeDominant = [] }: SettingsChange): Partial<Settings> {
  const merged = { ...memory.chosenSettings, ...settings };
  if (makeDominant.length === 0) return merged;
  const dominant = new Set(makeDominant);
  const contingent = merged.contingent ?? memory.settings.contingent;
  return { ...merged, contingent: contingent.filter((name) => !dominant.has(name)) };
}

export type Rebuild =
  | { readonly kind: 'remove'; readonly ids: readonly number[] }
  | { readonly kind: 'forget'; readonly ids: readonly number[] }
  /** The log holds the whole memory, as a later release has another built-in model. `from` is the version that it follows. */
  | { readonly kind: 'rebase'; readonly from: number; readonly memory: Memory }
  | { readonly kind: 'correct'; readonly id: number; readonly instance: Instance }
  | ({ readonly kind: 'configure' } & SettingsChange);

export type Change = Addition | Rebuild;

export const CHANGE_KINDS: readonly Change['kind'][] = [
  'learn',
  'unpin',
  'remove',
  'correct',
  'configure',
  'teach',
  'forget',
  'rebase',
];

/** The ids that a change gave out. Those of a batch of instances are consecutive. */
export interface Added {
  readonly firstInstanceId: number;
  readonly instanceCount: number;
  readonly pinIds: readonly number[];
  readonly lessonId?: number;
}

/** A new memory that has had a change made to it. */
export interface Applied {
  readonly memory: Memory;
  readonly added: Added;
}

export const NOTHING_ADDED: Added = { firstInstanceId: 0, instanceCount: 0, pinIds: [] };

export function rebuilds(kind: Change['kind']): boolean {
  return kind !== 'learn' && kind !== 'teach' && kind !== 'unpin';
}

export function isRebuild(change: Change): change is Rebuild {
  return rebuilds(change.kind);
}

/** How many things it adds, removes or replaces. */
export function changeCount(change: Change): number {
  if (change.kind === 'learn') return change.instances.length + (change.pins?.length ?? 0);
  if (change.kind === 'teach') return 1 + change.lesson.instances.length;
  return change.kind === 'remove' || change.kind === 'forget' ? new Set(change.ids).size : 1;
}

/** The reasons to refuse a change whatever the model holds. */
export function checkChange(change: Change): void {
  if (change.kind === 'learn') {
    checkLimit('instances in one mutation', change.instances.length, LIMITS.instancesInMutation);
    checkLimit('pins in one mutation', change.pins?.length ?? 0, LIMITS.instancesInMutation);
    for (const [index, instance] of change.instances.entries()) {
      checkInstance(instance, { field: ['instances', String(index)] });
    }
    for (const pin of change.pins ?? []) checkPin(pin);
    if (change.source) checkSource(change.source);
  }
  if (change.kind === 'teach') checkLesson(change.lesson);
  if (change.kind === 'correct') checkInstance(change.instance, { field: ['instance'] });
  if (change.kind === 'configure') checkSettings(change.settings);
}

function checkSource({ name = '', offset }: Source): void {
  checkLimit("characters in a file's name", [...name].length, SOURCE_NAME_LENGTH, { field: ['name'] });
  if (offset < 0) throw badInput(`"offset" is ${offset}. Use 0 or more.`, { field: ['offset'] });
}

/** The reasons that depend on the model. After both checks the change cannot fail, so it is safe in the log. */
export function checkApplies(change: Change, memory: Memory): void {
  if (change.kind === 'unpin' && !memory.findPin(change.id)) throw missing('pin', change.id);
  if (change.kind === 'correct' && !memory.instance(change.id)) throw missing('instance', change.id);
  if (change.kind === 'forget') {
    const index = change.ids.findIndex((id) => !memory.lesson(id));
    if (index >= 0) throw missing('lesson', change.ids[index], ['ids', String(index)]);
  }
  if (change.kind === 'remove') {
    const index = change.ids.findIndex((id) => !memory.hasInstance(id));
    if (index >= 0) throw missing('instance', change.ids[index], ['ids', String(index)]);
  }
}

/** Changes `memory` in place. */
export function addTo(memory: Memory, change: Addition, beforeEach?: () => void): Added {
  if (change.kind === 'unpin') {
    memory.unpin(change.id);
    return NOTHING_ADDED;
  }
  if (change.kind === 'teach') {
    const { id, firstInstanceId, instanceCount } = memory.teach(change.lesson);
    return { firstInstanceId, instanceCount, pinIds: [], lessonId: id };
  }
  const ids = change.instances.map((instance) => {
    beforeEach?.();
    return memory.learn(instance).id;
  });
  const pinIds = (change.pins ?? []).map((pin) => memory.pin(pin).id);
  return { firstInstanceId: ids[0] ?? 0, instanceCount: ids.length, pinIds };
}

/** A new memory. */
export function rebuilt(memory: Memory, change: Rebuild): Memory {
  if (change.kind === 'remove') return memory.rebuild({ remove: [...new Set(change.ids)] });
  if (change.kind === 'forget') return memory.rebuild({ forget: change.ids });
  if (change.kind === 'rebase') return change.memory;
  if (change.kind === 'correct') return memory.rebuild({ replace: new Map([[change.id, change.instance]]) });
  return memory.rebuild({ settings: mergeSettings(memory, change) });
}

function missing(what: string, id: number, field = ['id']): GunimemError {
  return new GunimemError('NOT_FOUND', `The model has no ${what} number ${id}. It may have been removed.`, { field });
}
