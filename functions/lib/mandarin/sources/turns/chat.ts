import { quote } from '../../../core/index.ts';
import { type FileSource, SourceBuilder } from '../builder.ts';
import { Content, type Glyph, type Slice, sliceFrom, trimGlyphs } from '../content.ts';

interface Message {
  readonly speaker: string;
  readonly offset: number;
  readonly lines: Glyph[][];
}

const DATE = String.raw`\d{1,4}[-/.年]\d{1,2}[-/.月]\d{1,4}日?`;
const CLOCK = String.raw`(?:[上下]午 ?)?\d{1,2}:\d\d(?::\d\d)?(?:\s?[AP]M)?`;
const WHEN = `(?:${DATE},? ?)?${CLOCK}`;
const STAMP = String.raw`[[(（【]?${WHEN}[\])）】]?`;
const NAME = String.raw`[^\s:：，。！？!?“”「」][^:：，。！？!?“”「」]{0,39}?`;
/** `小芳：`, with a time before or after the name as chat programs export it. */
const LABEL = new RegExp(
  String.raw`^\s*(?:${STAMP} ?(?:- )?)?(${NAME})(?: ?${STAMP})? ?(?:：|:(?!//)(?!(?<=\d:)\d\d))`,
  'iu',
);
/** A name and a full date on a line of their own, above the message. */
const HEADER = new RegExp(
  String.raw`^\s*(?:(${NAME}) {1,4}${DATE} ${CLOCK}|${DATE} ${CLOCK} {1,4}(${NAME}))\s*$`,
  'iu',
);
const DIVIDER = new RegExp(String.raw`^[\s=—-]*(?:(?:${STAMP}|${DATE})[\s=—-]*)?$`, 'iu');

/** One turn a line, after a name and a colon. A line without a name goes on with the turn before it. */
export function readChat(text: string): FileSource {
  const content = new Content(text);
  const builder = new SourceBuilder(content.points);
  for (const { speaker, offset, lines } of findMessages(content)) {
    if (lines.length === 0) continue;
    const passage = { start: lines[0][0].start, end: lines.at(-1)?.at(-1)?.end ?? 0 };
    builder.resumeAt(content.position(offset), '', `${speaker}：`);
    for (const line of lines) {
      builder.add(line);
      builder.endBlock({ kind: 'turn', speaker, passage });
    }
  }
  return builder.finish();
}

function findMessages(content: Content): Message[] {
  const messages: Message[] = [];
  // What stands above the first turn is a title, unless no turn follows.
  let title: Slice | undefined;
  for (const line of content.lines()) {
    if (DIVIDER.test(line.text)) continue;
    const [label = '', name, lateName] = HEADER.exec(line.text) ?? LABEL.exec(line.text) ?? [];
    if (label) messages.push({ speaker: (name ?? lateName).trim(), offset: line.offset, lines: [] });
    const words = trimGlyphs(content.glyphs(sliceFrom(line, label.length)));
    if (words.length > 0) messages.at(-1)?.lines.push(words);
    title ??= line;
  }
  if (title && messages.length === 0)
    throw content.fault(title.offset, `${quote(title.text)} names no speaker. Write each turn as in 小芳：吃过了。`);
  return messages;
}
