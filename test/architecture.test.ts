import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { describe, expect, it } from 'vitest';

const ROOT = new URL('../', import.meta.url);
const LIB = 'functions/lib';
const MANDARIN = `${LIB}/mandarin`;

/** A folder imports only those before it. */
const LIB_ORDER = 'core gunimem formats mandarin documents evaluation store accounts service'.split(' ');
const MANDARIN_ORDER =
  `doc glossary sources encoder assets.ts mentions linking output lessons pipeline.ts choosing teaching
  scoring index.ts`.split(/\s+/);

/** Entry points besides `index.ts`. Each spares a browser or a cold start the rest of its folder. */
const LIGHT_ENTRIES = [
  'mandarin/assets.ts',
  'mandarin/glossary/index.ts',
  'mandarin/lessons/notes.ts',
  'mandarin/output/annotations/join.ts',
  'mandarin/sources/index.ts',
  'mandarin/teaching/markup.ts',
].map((path) => `${LIB}/${path}`);

const files = ['functions', 'cli', 'client', 'infra'].flatMap((folder) =>
  readdirSync(new URL(folder, ROOT), { recursive: true })
    .map((file) => `${folder}/${file.replaceAll('\\', '/')}`)
    .filter((file) => /\.tsx?$/.test(file) && !file.includes('/generated/')),
);

const imports = files.flatMap((from) =>
  Array.from(readFileSync(new URL(from, ROOT), 'utf8').matchAll(/(?:from |import\()'([^']+)'/g), ([, path]) => ({
    from,
    to: path.startsWith('.') ? posix.join(posix.dirname(from), path) : path,
  })),
);

/** The child of `parent` that a file lies in, if any. */
const childOf = (parent, file) => (file.startsWith(`${parent}/`) ? file.slice(parent.length + 1).split('/')[0] : '');
const listed = (faults) => faults.map(({ from, to }) => `${from} imports ${to}`);

describe.each([
  [LIB, LIB_ORDER],
  [MANDARIN, MANDARIN_ORDER],
])('%s', (parent, order) => {
  const crossing = imports.filter(
    ({ from, to }) => order.includes(childOf(parent, to)) && childOf(parent, from) !== childOf(parent, to),
  );

  it('has every folder in the order', () => {
    const folders = new Set(files.map((file) => childOf(parent, file)).filter((name) => name && !name.endsWith('.ts')));
    expect([...folders].sort()).toEqual(order.filter((name) => !name.endsWith('.ts')).sort());
  });

  it('imports in that order', () => {
    const rank = (file) => order.indexOf(childOf(parent, file));
    expect(listed(crossing.filter(({ from, to }) => rank(from) >= 0 && rank(from) < rank(to)))).toEqual([]);
  });

  it('is imported through entry points', () => {
    const isEntry = (file) =>
      [`${parent}/${childOf(parent, file)}`, `${parent}/${childOf(parent, file)}/index.ts`, ...LIGHT_ENTRIES].includes(
        file,
      );
    expect(crossing.length).toBeGreaterThan(0);
    expect(listed(crossing.filter(({ to }) => !isEntry(to)))).toEqual([]);
  });
});

describe('the source', () => {
  it('has no folder of lib with more than 20 files', () => {
    const folders = files.filter((file) => file.startsWith(LIB)).map(posix.dirname);
    expect([...new Set(folders)].filter((folder) => folders.filter((each) => each === folder).length > 20)).toEqual([]);
  });

  it('keeps lib clear of the handlers and of GraphQL, and of AWS above the store', () => {
    const faults = imports.filter(({ from, to }) => {
      const banned = { store: /^graphql|@apollo/, accounts: /^graphql|@apollo|dynamodb/, service: /^graphql|@apollo/ }[
        childOf(LIB, from)
      ];
      const leaves = /^(?:functions\/(?!lib)|cli\/|client\/|infra\/|training\/)/.test(to);
      return childOf(LIB, from) && (leaves || (!to.startsWith(LIB) && (banned ?? /^graphql|@apollo|aws/).test(to)));
    });
    expect(listed(faults)).toEqual([]);
  });

  it("lets only the local server into a Lambda's folder", () => {
    const owner = (file) => /^functions\/(graphql|worker)\//.exec(file)?.[1];
    expect(
      listed(imports.filter(({ from, to }) => owner(to) && owner(to) !== owner(from) && !from.startsWith('infra/'))),
    ).toEqual([]);
  });

  it('has no circle of imports', () => {
    // A file that imports nothing, or that nothing imports, is in no circle. Such files go until none is left.
    let left = imports.filter(({ to }) => files.includes(to));
    for (let size = -1; size !== left.length; ) {
      size = left.length;
      const [importers, imported] = [new Set(left.map(({ from }) => from)), new Set(left.map(({ to }) => to))];
      left = left.filter(({ from, to }) => importers.has(to) && imported.has(from));
    }
    expect(listed(left)).toEqual([]);
  });
});
