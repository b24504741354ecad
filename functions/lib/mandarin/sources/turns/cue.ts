// What the subtitle formats share: how the lines of a cue become turns.
import type { SourceBuilder } from '../builder.ts';
import { type Glyph, isChinese, spell, trimGlyphs } from '../content.ts';

/** What a cue shows up to a line break or a change of voice, without its tags. */
export interface CueLine {
  readonly glyphs: Glyph[];
  /** As the markup names them. */
  readonly speaker?: string;
}

interface Turn {
  speaker?: string;
  readonly lines: Glyph[][];
}

const SOUND = /\[[^[\]]*\]|【[^【】]*】|[(（][^()（）]*[)）]|[♪♫][^♪♫\n]*[♪♫]?/g;
/** A dash that opens a line, or follows a space or the end of a sentence. Two of them are punctuation. */
const SPEAKER_DASH = /(?<=^|[\s。？！?!…])[-－–—](?![-－–—\d])/g;
const SPEAKER_LABEL = /^([\p{Script=Han}·]{1,5}[A-Z\d]?|[A-Z][A-Za-z]{0,11}) ?[：:](?!\/\/)(?=.)/u;
/** What stands before a colon in speech itself: 他说：, 记住：, 第一：. */
const NO_NAME =
  /[我你您他她它这這那的了是第]|[说說问問道喊答想写寫着著]$|^(?:注意?|记住|記住|警告|比如|例如|首先|其次|另外|总之|總之)$/u;
/** A line break here only wraps. Elsewhere it is a pause, as a space is. */
const WRAPS = /[把被和跟与與从從向在给給对對很\p{P}]\n|\n[的了着著吗嗎呢吧们們\p{P}]/u;

/** Adds a turn for each voice of a cue that speaks Chinese, and returns their speakers. */
export function addCue(builder: SourceBuilder, lines: readonly CueLine[]): (string | undefined)[] {
  const turns = findTurns(withoutSounds(lines)).filter((turn) => turn.lines.length > 0);
  for (const { speaker, lines: spoken } of turns) {
    let last: Glyph | undefined;
    for (const line of spoken) {
      if (last && !WRAPS.test(`${last.point}\n${line[0].point}`))
        builder.add([{ point: ' ', start: last.end, end: last.end }]);
      builder.add(line);
      last = line.at(-1);
    }
    builder.endBlock({ kind: 'turn', speaker, passage: { start: spoken[0][0].start, end: last?.end ?? 0 } });
  }
  return turns.map(({ speaker }) => speaker);
}

/** One UTF-16 unit for each glyph, so that a match's index is a glyph's. */
function searchable(glyphs: readonly Glyph[]): string {
  return glyphs.map(({ point }) => (point.length === 1 ? point : '字')).join('');
}

/** Leaves out sound cues and lyrics, which may run over a line break. */
function withoutSounds(lines: readonly CueLine[]): CueLine[] {
  const spoken = lines
    .map(({ glyphs }) => searchable(glyphs))
    .join('\n')
    .replace(SOUND, (sound) => '\0'.repeat(sound.length));
  let next = 0;
  return lines.map((line) => {
    const start = next;
    next += line.glyphs.length + 1;
    return { ...line, glyphs: line.glyphs.filter((_, index) => spoken[start + index] !== '\0') };
  });
}

function findTurns(lines: readonly CueLine[]): Turn[] {
  const turns: Turn[] = [];
  let voice: string | undefined;
  for (const { glyphs, speaker } of lines) {
    if (turns.length === 0 || speaker !== voice) turns.push({ speaker, lines: [] });
    voice = speaker;
    const line = trimGlyphs(glyphs);
    if (!isChinese(spell(line))) continue;
    for (const [index, part] of splitAtDashes(line).entries()) {
      const [label = '', name] = findLabel(part);
      const isTaken = turns[turns.length - 1].lines.length > 0;
      if (isTaken && (index > 0 || name)) turns.push({ lines: [] });
      const turn = turns[turns.length - 1];
      turn.speaker ??= name;
      const words = trimGlyphs(part.slice(label.length));
      if (isChinese(spell(words))) turn.lines.push(words);
    }
  }
  return turns;
}

/** What comes before the first dash, which may be nothing, and what follows each. */
function splitAtDashes(line: readonly Glyph[]): Glyph[][] {
  const text = searchable(line);
  const dashes = Array.from(text.matchAll(SPEAKER_DASH), ({ index }) => index);
  // In a line that no dash opens, 北京 - 上海 is one voice.
  const cuts =
    dashes[0] === 0 ? dashes : dashes.filter((at) => /[。？！?!…] ?$/.test(text.slice(Math.max(0, at - 2), at)));
  return [-1, ...cuts].map((at, index) => trimGlyphs(line.slice(at + 1, cuts[index])));
}

function findLabel(part: readonly Glyph[]): [label?: string, name?: string] {
  const [label, name] = SPEAKER_LABEL.exec(searchable(part)) ?? [];
  return name && !NO_NAME.test(name) ? [label, spell(part.slice(0, name.length))] : [];
}

/** SRT and ASS have no escapes that all players know, so what would be markup is written in full width. */
export function widenMarkup(words: string): string {
  return words.replace(/[<>{}\\]/g, (mark) => String.fromCharCode(mark.charCodeAt(0) + 0xfee0));
}
