import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text as readAll } from 'node:stream/consumers';
import { describe, expect, it } from 'vitest';
import { choose, naturalize, resolve } from '../../functions/lib/index.ts';
import { gunimem, jsonLines, useFolder } from './support.ts';

const BOOK = '小芳买了一本书，它很厚。';
const DOOR = '林涛关上门，想了想，又坐下了。';
const BROTHER = '哥哥回到家。妈妈在做饭。放下了书包。';
const CONLLU = `# sent_id = 1
1	小李	_	PROPN	_	_	2	nsubj	_	SpaceAfter=No
2	来	_	VERB	_	_	0	root	_	SpaceAfter=No
3	。	_	PUNCT	_	_	2	punct	_	SpaceAfter=No

# sent_id = 2
1	他	_	PRON	_	_	2	nsubj	_	SpaceAfter=No
2	笑	_	VERB	_	_	0	root	_	SpaceAfter=No

`;
const folder = useFolder();
/** Which zeros are found is up to the weights. */
const pronouns = ({ anaphors }) => anaphors.filter(({ form }) => form === 'PRONOUN');

describe('resolve', () => {
  it('marks each referent in the text, and lists the anaphors', async () => {
    // Both clauses have their subject, so the pronoun is the only anaphor.
    const args = ['小李来了，他很高兴。', '--method', 'history-last', '--functions', 'subject'];
    const { stdout } = await gunimem(['resolve', ...args]);
    expect(stdout).toBe('小李来了，他[小李]很高兴。\n  5:6  pronoun  他  → 小李  -  he\n');
  });

  it('gives each paragraph of each input its place, in code points and UTF-16', async () => {
    const file = folder.write('故事.txt', `${BOOK}\n\n\n😀小李来了，他很高兴。\n`);
    const paragraphs = jsonLines(await gunimem(['resolve', file, '-', '--json'], { stdin: DOOR }));
    expect(paragraphs).toMatchObject([
      { file, line: 1, offset: 0, text: BOOK },
      { file, line: 4, offset: 15 },
      { file: null, line: 1, text: DOOR },
    ]);
    expect(pronouns(paragraphs[1])).toMatchObject([{ span: { start: 6, utf16Start: 7, text: '他' } }]);
  });

  it('restores zeros, and leaves every other character as it was', async () => {
    const stdin = `\r\n${DOOR}\r\n \r\n\x07${BOOK}\n`;
    const { restoredText } = await resolve(stdin, { method: 'HISTORY_LAST' });
    expect(restoredText).not.toBe(stdin);
    expect((await gunimem(['resolve', '--restore', '--method', 'history-last'], { stdin })).stdout).toBe(restoredText);
  });

  it('reads UTF-16 and GB18030, and says how to name an encoding that it cannot tell', async () => {
    const gb18030 = Buffer.from('d0a1b7bcc2f2c1cbd2bbb1becae9a3accbfcbadcbaf1a1a3', 'hex');
    for (const stdin of [gb18030, Buffer.from(`\ufeff${BOOK}`, 'utf16le')]) {
      expect(jsonLines(await gunimem(['resolve', '--json'], { stdin }))[0].text).toBe(BOOK);
    }
    const stdin = Buffer.from('café au lait, déjà vu', 'latin1');
    expect(await gunimem(['resolve'], { stdin })).toMatchObject({
      code: 3,
      stderr: expect.stringContaining('--encoding'),
    });
    expect((await gunimem(['resolve', '--encoding', 'latin1'], { stdin })).stdout).toContain('déjà');
  });

  it('warns of an empty input and refuses a binary one, but not for a stray NUL', async () => {
    expect(await gunimem(['resolve'])).toMatchObject({ code: 0, stderr: 'warning: standard input is empty.\n' });
    expect((await gunimem(['resolve', '--encoding', 'utf-8'], { stdin: Buffer.alloc(512) })).code).toBe(3);
    expect((await gunimem(['resolve'], { stdin: `${BOOK}\0` })).stdout).toContain('它[');
  });

  it('takes trees for what they are', async () => {
    const bracketed = '(IP (NP (NR 小李)) (VP (VV 来)) (PU 。))\n(IP (NP (PN 他)) (VP (VV 笑)))';
    for (const stdin of [CONLLU, bracketed]) {
      const [resolution] = jsonLines(await gunimem(['resolve', '--json', '--method', 'hobbs'], { stdin }));
      expect(pronouns(resolution)).toMatchObject([{ span: { text: '他' }, antecedent: { span: { text: '小李' } } }]);
    }
  });

  it('names the line of the file for a fault in a later document', async () => {
    const file = folder.write('bad.conllu', `${CONLLU}# newdoc\n${CONLLU.replace('PRON', 'OOPS')}`);
    const { code, stderr } = await gunimem(['resolve', file]);
    expect(code).toBe(3);
    expect(stderr).toContain(`error: ${file}: Line 17: "OOPS"`);
  });

  it('never takes a missing file for text', async () => {
    const missing = { code: 4, stdout: '', stderr: 'error: 小说.txt: There is no such file or folder.\n' };
    expect(await gunimem(['resolve', '小说.txt'])).toMatchObject(missing);
    expect(await gunimem(['resolve', folder.path])).toMatchObject({
      code: 3,
      stderr: expect.stringContaining('folder'),
    });
  });

  it('stops quietly when its reader has gone, however much input is left', async () => {
    const args = ['--import', 'tsx', 'cli/main.ts', 'resolve', '--passage', 'line'];
    const child = spawn(process.execPath, args, { cwd: new URL('../..', import.meta.url) });
    child.stdin.on('error', () => {}).write(`${BOOK}\n`.repeat(20_000));
    child.stdout.once('data', () => child.stdout.destroy());
    const [stderr, [code]] = await Promise.all([readAll(child.stderr), once(child, 'exit')]);
    expect([code, stderr.replace(/^.*characters done\n/gm, '')]).toEqual([0, '']);
  });
});

describe('choose', () => {
  it('takes the mention as words or as places, from options or from lines of JSON', async () => {
    const stdin = `${JSON.stringify({ text: BROTHER, referent: '0:2', predicate: { start: 12, end: 14 } })}\n\n`;
    const expected = await choose(BROTHER, { referent: { start: 0, end: 2 }, predicate: { start: 12, end: 14 } });
    const byWords = jsonLines(await gunimem(['choose', BROTHER, '-r', '哥哥', '-p', '放下', '--json']));
    expect(byWords).toMatchObject([{ form: expected.form, text: expected.text }]);
    expect(jsonLines(await gunimem(['choose', '--json'], { stdin }))).toEqual(byWords);
  });

  it('does not guess which predicate is meant', async () => {
    const { code, stderr } = await gunimem(['choose', '😀哥哥来了，又来了。', '-r', '哥哥', '-p', '来']);
    expect(code).toBe(3);
    expect(stderr).toContain('The predicate occurs 2 times. Name one by its place: 3:4, 7:8.');
  });

  it('names the line of a bad case', async () => {
    const { stderr } = await gunimem(['choose'], { stdin: '\n{"text":"他来了。","referent":"她","predicate":"来"}' });
    expect(stderr).toBe('error: standard input: Line 2: The referent "她" is not in the text.\n');
  });
});

describe('naturalize', () => {
  const draft = '小李回到家，小李洗了澡。他打开电视，他看了一会儿。王老师走进教室，王老师放下了书。';

  it('prints the edited text with its layout, or lists the edits', async () => {
    const { text, edits } = await naturalize(draft);
    expect((await gunimem(['naturalize'], { stdin: `${draft}\r\n\r\n${draft}` })).stdout).toBe(
      `${text}\r\n\r\n${text}`,
    );
    expect((await gunimem(['naturalize', draft, '--edits'])).stdout.match(/refers to/g) ?? []).toHaveLength(
      edits.length,
    );
  });
});

describe("users' text", () => {
  const hostile = `\x1b]0;title\x07\x9b2J\u202e${BOOK}\rover`;
  const controlsIn = (text: string) => text.replaceAll('\n', '').match(/[\p{Cc}\u202e]/gu);

  it.each([['resolve'], ['resolve', '--restore'], ['resolve', '--json'], ['naturalize'], ['choose']])(
    'reaches a terminal with no raw control character, case %#',
    async (...args) => {
      const { stdout, stderr } = await gunimem([...args, '-t', hostile], { terminal: true, env: { NO_COLOR: '1' } });
      expect(stdout + stderr).toContain('\\u009b2J');
      expect(controlsIn(stdout + stderr)).toBeNull();
    },
  );

  it('is escaped in complaints about arguments, and survives in JSON', async () => {
    expect(controlsIn((await gunimem(['resolve', '--\x1b[2J'])).stderr)).toBeNull();
    expect(jsonLines(await gunimem(['resolve', '-t', hostile, '--json']))[0].text).toBe(hostile);
  });
});
