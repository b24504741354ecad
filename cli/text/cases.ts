import type { SpanInput } from '../../client/generated/operations.ts';
import { badInput, quote } from '../../functions/lib/core/index.ts';
import type { Mention } from './engine.ts';

/** Words of the text, or their code points as `START:END` or as a span. */
type Locator = string | SpanInput;

/** A mention to choose the form of, as a person writes it. */
export interface Case {
  readonly text: string;
  readonly referent: Locator;
  readonly predicate: Locator;
  readonly function?: Mention['function'];
}

const SHAPE = 'A case is a JSON object with "text", "referent" and "predicate". For plain text, give -r and -p.';
const PLACES_SHOWN = 5;

export function parseCase(line: string): Case {
  const fields = new Map<string, unknown>(Object.entries(parseJson(line) ?? {}));
  const text = fields.get('text');
  if (typeof text !== 'string') throw badInput(SHAPE);
  return {
    text,
    referent: readLocator('referent', fields.get('referent')),
    predicate: readLocator('predicate', fields.get('predicate')),
    function: readFunction(fields.get('function')),
  };
}

/** The predicate must occur once. A referent that is repeated is taken where it last stands before the predicate. */
export function locate({ text, function: part, ...locators }: Case): Mention {
  const [predicate, ...others] = findPlaces('predicate', locators.predicate, text);
  if (others.length > 0) {
    const places = [predicate, ...others].slice(0, PLACES_SHOWN).map(({ start, end }) => `${start}:${end}`);
    throw badInput(`The predicate occurs ${others.length + 1} times. Name one by its place: ${places.join(', ')}.`);
  }
  const referents = findPlaces('referent', locators.referent, text);
  const referent = referents.findLast(({ end }) => end <= predicate.start) ?? referents[0];
  return { text, referent, predicate, function: part };
}

function findPlaces(what: string, locator: Locator, text: string): SpanInput[] {
  if (typeof locator !== 'string') return [locator];
  const range = /^(\d{1,9}):(\d{1,9})$/.exec(locator);
  if (range) return [{ start: Number(range[1]), end: Number(range[2]) }];
  const { length } = [...locator];
  let end = 0;
  const before = locator === '' ? [] : text.split(locator).slice(0, -1);
  if (before.length === 0) throw badInput(`The ${what} ${quote(locator)} is not in the text.`);
  return before.map((stretch) => {
    end += [...stretch].length + length;
    return { start: end - length, end };
  });
}

function parseJson(line: string): object | null {
  try {
    return JSON.parse(line);
  } catch {
    throw badInput(`${quote(line)} is not JSON. ${SHAPE}`);
  }
}

function readLocator(what: string, value: unknown): Locator {
  if (typeof value === 'string') return value;
  const { start, end }: { start?: unknown; end?: unknown } = Object(value);
  if (typeof start === 'number' && typeof end === 'number') return { start, end };
  throw badInput(`"${what}" must be words of the text, or a span such as {"start":0,"end":2}.`);
}

function readFunction(value: unknown): Mention['function'] {
  if (value === undefined || value === null) return undefined;
  const name = String(value).toUpperCase();
  if (name === 'SUBJECT' || name === 'OBJECT') return name;
  throw badInput(`"function" is ${quote(String(value))}. Use "subject" or "object".`);
}
