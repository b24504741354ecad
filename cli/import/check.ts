import { GunimemError, quote } from '../../functions/lib/core/index.ts';
import { type ReadOptions, streamInstances } from '../../functions/lib/formats/index.ts';
import type { Instance } from '../../functions/lib/gunimem/index.ts';
import { placed, reworded } from '../failure.ts';
import type { Input } from '../input.ts';
import { counted } from '../layout.ts';
import type { Output } from '../output.ts';

const MAX_REPORTED = 20;
const PROGRESS_INTERVAL = 1_000;
/** Bounds the memory that a column of ids can take. */
const MAX_REMEMBERED = 100_000;

/** Reads the inputs to their ends, and hands on each instance. Throws the first errors together, if there are any. */
export async function checkInputs(
  inputs: readonly Input[],
  options: ReadOptions & { readonly encoding?: string },
  output: Output,
  keep: (instance: Instance) => Promise<void> | void,
): Promise<void> {
  const errors: GunimemError[] = [];
  let [instances, warnings] = [0, 0];
  const spellings = new Spellings();
  const [names, goals] = [new Set(options.knownNames), new Set(options.knownGoals)];
  for (const input of inputs) {
    // A later file joins the earlier ones, as it would if it were imported after them.
    const joining = { ...options, knownNames: [...names], knownGoals: [...goals] };
    const warn = (message: string): void => {
      if (++warnings <= MAX_REPORTED) output.warn(placed(input.name, message));
    };
    await input.use(async () => {
      for await (const entry of streamInstances(input.chunks(), joining)) {
        if (errors.length === MAX_REPORTED) break;
        if (entry.kind === 'error') {
          const { code, message, line } = entry.error;
          errors.push(new GunimemError(code, placed(input.name, message), { line }));
        } else if (entry.kind === 'warning') {
          warn(entry.message);
        } else if (errors.length === 0) {
          for (const doubt of spellings.doubtsAbout(entry.instance)) warn(`Line ${entry.line}: ${doubt}`);
          for (const { name } of entry.instance.goals) goals.add(name);
          for (const { name } of [...entry.instance.goals, ...entry.instance.causes]) names.add(name);
          await keep(entry.instance);
          if (++instances % PROGRESS_INTERVAL > 0) continue;
          output.progress.show(`${counted(instances, 'instance')} checked`, input.share);
        }
      }
    });
  }
  if (warnings > MAX_REPORTED) output.warn(`And ${counted(warnings - MAX_REPORTED, 'more warning')}.`);
  if (errors.length === 0) return;
  const ending = errors.length === MAX_REPORTED ? `Checking stopped at ${MAX_REPORTED} errors. ` : '';
  const lines = [...errors.map(({ message }) => message), `${ending}Nothing was imported.`];
  throw reworded(errors[0], () => lines.join('\n'));
}

/** Notices values that are learned as different, but look like one value typed in two ways. */
class Spellings {
  readonly #seen = new Set<string>();
  readonly #firstByLook = new Map<string, string>();

  /** A warning for each value that is new, and that looks like an earlier one of its feature. */
  *doubtsAbout({ goals, causes }: Instance): Generator<string> {
    for (const { name, value } of [...goals, ...causes]) {
      const key = `${name}\0${value}`;
      if (this.#seen.size === MAX_REMEMBERED || this.#seen.has(key)) continue;
      this.#seen.add(key);
      const look = `${name}\0${looseSpelling(value)}`;
      const first = this.#firstByLook.get(look);
      if (first === undefined) this.#firstByLook.set(look, value);
      else yield `${quote(name)} has both ${quote(first)} and ${quote(value)}, which are learned as different values.`;
    }
  }
}

function looseSpelling(value: string): string {
  return value
    .normalize('NFKC')
    .trim()
    .toLowerCase()
    .replace(/(?<=\p{L})[.。]$/u, '');
}
