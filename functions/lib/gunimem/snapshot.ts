import { badInput } from '../core/index.ts';
import { checkPin, checkSettings } from './checks.ts';
import { readLessons, type SavedLessons } from './lessons.ts';
import { ByteReader, ByteWriter, ensure, isList, isRecord, isString } from './storage/bytes.ts';
import type { Constraint, Feature, Settings, StoredPin } from './types.ts';

/**
 * A snapshot is a signature, a header, the features, the instances, and last what was learned from them. FORMAT covers
 * all but that last part, which a learner reads only if it is no older than the writer: else it learns the instances afresh.
 */
const SIGNATURE = new TextEncoder().encode('G-UNIMEM');
/** Format 2 added lessons. A memory without any is still written in format 1. */
const FORMAT = 2;
const MAX_ID = 2 ** 31 - 1;

export const SETTING_NAMES = ['hierarchy', 'contingent', 'constraints'] as const;

interface Header {
  readonly learnerVersion: number;
  readonly settings: Settings;
  /** Those of the settings that do not follow the data. Learner 1 wrote no such list: all were chosen. */
  readonly chosen: readonly (keyof Settings)[];
  readonly nextInstanceId: number;
  readonly nextPinId: number;
  readonly pins: readonly StoredPin[];
  readonly lessons?: SavedLessons;
}

export function writeSnapshot(header: Header, parts: readonly { write(writer: ByteWriter): void }[]): Uint8Array {
  const writer = new ByteWriter();
  writer.json({ format: header.lessons ? FORMAT : 1, ...header });
  for (const part of parts) part.write(writer);
  return writer.finish(SIGNATURE);
}

/** Reads as far as the end of the header. */
export function openSnapshot(bytes: Uint8Array): { header: Header; reader: ByteReader } {
  ensure(
    SIGNATURE.every((byte, at) => bytes[at] === byte),
    'it does not begin as one does',
  );
  const reader = new ByteReader(bytes.subarray(SIGNATURE.length));
  const header = reader.json('header');
  ensure(isRecord(header) && isId(header.format), 'its header names no format');
  if (header.format > FORMAT) {
    throw badInput(
      `This memory is in format ${header.format}, and this release reads format ${FORMAT}. Upgrade to open it.`,
    );
  }
  const { learnerVersion, settings, chosen = SETTING_NAMES, nextInstanceId, nextPinId, pins } = header;
  ensure(isId(learnerVersion) && isId(nextInstanceId) && isId(nextPinId), 'its header is incomplete');
  ensure(isSettings(settings) && isList(chosen, isSettingName), 'its settings cannot be read');
  ensure(isList(pins, isPin), 'its pins cannot be read');
  checkSettings(settings);
  for (const [index, pin] of pins.entries()) {
    checkPin(pin);
    ensure(pin.id > (pins[index - 1]?.id ?? 0) && pin.id < nextPinId, 'its pins are out of order');
  }
  const lessons = readLessons(header.lessons, nextInstanceId);
  return { header: { learnerVersion, settings, chosen, nextInstanceId, nextPinId, pins, lessons }, reader };
}

/** Half the range is left for the ids still to come. */
function isId(value: unknown): value is number {
  return typeof value === 'number' && Number.isInteger(value) && value > 0 && value < MAX_ID / 2;
}

function isFeature(value: unknown): value is Feature {
  return isRecord(value) && isString(value.name) && isString(value.value);
}

function isPin(value: unknown): value is StoredPin {
  return isRecord(value) && isId(value.id) && isList(value.given, isFeature) && isList(value.answer, isFeature);
}

function isConstraint(value: unknown): value is Constraint {
  return isRecord(value) && isString(value.goal) && isString(value.causePrefix);
}

function isSettingName(value: unknown): value is keyof Settings {
  return SETTING_NAMES.some((name) => name === value);
}

function isSettings(value: unknown): value is Settings {
  return (
    isRecord(value) &&
    (value.hierarchy === 'GOAL_CAUSE' || value.hierarchy === 'CAUSE_GOAL') &&
    isList(value.contingent, isString) &&
    isList(value.constraints, isConstraint)
  );
}
