import { badInput, quote, quoteSome } from '../../core/index.ts';
import { type Feature, type Instance, isForm, nameKey, type VocabularyEntry } from '../../gunimem/index.ts';
import { type Column, type Heading, isMarked, parseHeading } from '../headings.ts';
import { isMissing, type ReadOptions } from './entries.ts';

/** Some rows of a table, each with a cell for every heading. */
type Sample = readonly (readonly (string | undefined)[])[];

/** The options that make a file join a model which has this vocabulary. */
export function namesKnownTo(vocabulary: readonly Pick<VocabularyEntry, 'name' | 'kind'>[]): {
  knownNames: string[];
  knownGoals: string[];
} {
  return {
    knownNames: vocabulary.map(({ name }) => name),
    knownGoals: vocabulary.filter(({ kind }) => kind === 'GOAL').map(({ name }) => name),
  };
}

/** Decides what the headings of a table, or the keys of a flat object, stand for. */
export class ColumnNamer {
  private readonly goals: readonly string[];
  private readonly goalKeys: ReadonlySet<string>;
  private readonly known: ReadonlySet<string>;
  private readonly knownByKey: ReadonlyMap<string, string>;
  private readonly knownGoals: readonly string[];
  private readonly knownGoalKeys: ReadonlySet<string>;
  /** Whether `ante` and `type` are the paper's. The first rows to have one decide for the whole file. */
  private readonly isPapers = new Map<string, boolean>();

  constructor({ goals = [], knownNames = [], knownGoals = [] }: ReadOptions) {
    this.goals = goals;
    this.goalKeys = new Set(goals.map(nameKey));
    this.known = new Set(knownNames);
    this.knownByKey = new Map(knownNames.map((name) => [nameKey(name), name]));
    this.knownGoals = knownGoals;
    this.knownGoalKeys = new Set(knownGoals.map(nameKey));
  }

  /** Whether these cells can only be a header: they mark a column, or hold every goal that was named. */
  recognizes(cells: readonly string[]): boolean {
    const keys = new Set(cells.map(nameKey));
    return cells.some(isMarked) || (this.goals.length > 0 && this.goals.every((goal) => keys.has(nameKey(goal))));
  }

  /** Whether a goal's column is one that nobody named: not the import, and not the model. */
  isGuessed({ name }: Column): boolean {
    return this.goals.length === 0 && !this.knownGoalKeys.has(nameKey(name));
  }

  /** The columns of a table, whose last is the goal if nothing else is. `foldCase` reads headings in lower case. */
  table(cells: readonly string[], sample: Sample, foldCase: boolean): Column[] {
    const headings = cells.map(parseHeading);
    const keys = new Set(headings.map(({ name }) => nameKey(name)));
    const absent = this.goals.find((goal) => !keys.has(nameKey(goal)));
    if (absent !== undefined) {
      throw badInput(`No column is named ${quote(absent)}. Choose the goals from ${quoteSome(cells)}.`);
    }
    // Someone who names a goal with the header's own capitals may ask with them too.
    const spellings = new Set(cells);
    const keepsCapitals = this.goals.some((goal) => goal !== goal.toLowerCase() && spellings.has(goal));
    const columns = this.columns(headings, sample, foldCase && !keepsCapitals);
    const last = headings.findLastIndex(({ role }, index) => !role && columns[index].role === 'cause');
    if (last >= 0 && !columns.some(({ role }) => role === 'goal')) {
      if (this.knownGoals.length > 0) {
        const goals = quoteSome(this.knownGoals);
        throw badInput(`No column is a goal of the model, which has ${goals}. Rename the column, or name the goals.`);
      }
      columns[last] = { ...columns[last], role: 'goal' };
    }
    checkDistinct(columns);
    return columns;
  }

  /** The columns of a flat object. Its keys have no order, so none is a goal by position. */
  object(keys: readonly string[], values: Sample[number]): Column[] {
    return this.columns(keys.map(parseHeading), [values], false);
  }

  private columns(headings: readonly Heading[], sample: Sample, foldCase: boolean): Column[] {
    const marksGoals = headings.some(({ role }) => role === 'goal');
    this.judgePaperGoals(
      headings.map(({ name }) => nameKey(name)),
      sample,
    );
    return headings.map(({ role, name, exact }): Column => {
      if (role === 'text' || role === 'group') return { role, name };
      const key = nameKey(name);
      const spelled = exact ? name : this.spell(name, foldCase);
      if (this.goalKeys.has(key)) return { role: 'goal', name: spelled };
      const isGoal = this.knownGoalKeys.has(key) || (this.isPapers.get(key) && !this.knownByKey.has(key));
      if (!role && key === 'text' && !isGoal) return { role: 'text', name: key };
      if (this.goals.length > 0) return { role: 'cause', name: spelled };
      return { role: role ?? (isGoal && !marksGoals ? 'goal' : 'cause'), name: spelled };
    });
  }

  /** `type` is the paper's if its values are forms, and `ante` if each value is among its row's `f1`, `f2`, ... */
  private judgePaperGoals(keys: readonly string[], sample: Sample): void {
    const cellsUnder = (pattern: RegExp, row: Sample[number]): string[] =>
      keys.flatMap((key, at) => (pattern.test(key) && !isMissing(row[at] ?? '') ? (row[at] ?? []) : []));
    const judge = (key: string, verdicts: readonly boolean[]): void => {
      if (verdicts.length > 0 && !this.isPapers.has(key)) this.isPapers.set(key, verdicts.every(Boolean));
    };
    judge(
      'type',
      sample.flatMap((row) => cellsUnder(/^type$/, row).map(isForm)),
    );
    const isOffered = (row: Sample[number]): boolean[] => {
      const offered = cellsUnder(/^f\d+$/, row);
      if (offered.length === 0 && !this.isPapers.get('type')) return [];
      return cellsUnder(/^ante$/, row).map((value) => offered.length === 0 || offered.includes(value));
    };
    judge('ante', sample.flatMap(isOffered));
  }

  private spell(name: string, foldCase: boolean): string {
    if (this.known.has(name)) return name;
    return this.knownByKey.get(nameKey(name)) ?? (foldCase ? name.toLowerCase() : name);
  }
}

/** The instance of one row, from the cells that are not missing. */
export function toInstance(cells: Iterable<readonly [Column, string]>): Instance {
  const instance: { goals: Feature[]; causes: Feature[]; text?: string; group?: string } = { goals: [], causes: [] };
  for (const [{ role, name }, value] of cells) {
    if (role === 'text' || role === 'group') instance[role] = value;
    else (role === 'goal' ? instance.goals : instance.causes).push({ name, value });
  }
  if (instance.goals.length === 0)
    throw badInput('This row has no value for any goal. Fill one in, or remove the row.');
  return instance;
}

function checkDistinct(columns: readonly Column[]): void {
  const seen = new Set<string>();
  for (const { role, name } of columns) {
    const column = `${role}:${name}`;
    if (seen.has(column)) {
      throw badInput(
        `Two columns are named ${quote(name)}. Start the table with a header that names each column once.`,
      );
    }
    seen.add(column);
  }
}
