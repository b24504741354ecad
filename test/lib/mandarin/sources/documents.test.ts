import { describe, expect, it } from 'vitest';
import { textAt } from '../../../../functions/lib/mandarin/doc/index.ts';
import { Content } from '../../../../functions/lib/mandarin/sources/content.ts';
import {
  type DocumentFormat,
  formatByExtension,
  readDocument,
} from '../../../../functions/lib/mandarin/sources/index.ts';
import { tokenize } from '../../../../functions/lib/mandarin/sources/pages/markdown-tokens.ts';
import { blocksOf } from './files.ts';

const TIMES = '00:00:12,000 --> 00:00:14,500';
const cue = (text: string) => `1\n${TIMES}\n${text}\n\n`;
const dialogue = (actor: string, text: string) =>
  `[Events]\nDialogue: 0,0:00:01.00,0:00:02.00,Default,${actor},0,0,0,,${text}\n`;

describe('subtitles', () => {
  it.each([
    [
      'an English line under each',
      '老周买了票，\nOld Zhou bought a ticket,\n上了车。\nand got on.',
      ['turn|老周买了票，上了车。'],
    ],
    ['a Japanese line', '上了车\n電車に乗りました', ['turn|上了车']],
    ['an empty line', '买了票\n\n上了车', ['turn|买了票 上了车']],
    ['a line that only wraps', '昨天买\n的票', ['turn|昨天买的票']],
    ['two speakers on a line', '- 吃饭了吗？ - 吃过了。', ['turn|吃饭了吗？', 'turn|吃过了。']],
    ['two speakers on two lines', '吃饭了吗\n-吃过了\n- Eaten? - Yes.', ['turn|吃饭了吗', 'turn|吃过了']],
    ['dashes that are no speakers', '-5度 北京 - 上海——很远', ['turn|-5度 北京 - 上海——很远']],
    ['sounds and songs', '[门\n响了] 谁呀（小声）？\n♪ 啦啦 ♪', ['turn|谁呀？']],
    ['names', '小芳：走吧\n老王: 好的', ['小芳|走吧', '老王|好的']],
    ['a colon in speech', '他说：走吧', ['turn|他说：走吧']],
    ['tags', '{\\an8}<font color="#fff">走<i>吧</i></font>', ['turn|走吧']],
    ['a number or a time for words', '12:30\n2\n走吧', ['turn|走吧']],
  ])('reads a cue with %s', (_, text, blocks) => expect(blocksOf(cue(text), 'SRT')).toEqual(blocks));

  const CLEAN = `${cue('买了票')}2\n${TIMES}\n上了车\n`;
  it.each([
    ['a byte-order mark and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
    ['CR', CLEAN.replaceAll('\n', '\r')],
    ['CRLF converted twice', CLEAN.replaceAll('\n', '\r\r\n')],
    ['no empty lines', CLEAN.replaceAll('\n\n', '\n').trimEnd()],
    ['doubled and padded lines', CLEAN.replaceAll('\n', ' \n\n')],
    ['no numbers', CLEAN.replace(/^\d\n/gm, '')],
    ['full stops in times, and positions', CLEAN.replaceAll(TIMES, '0:0:12.0-->0:0:14.5 X1:40 Y1:20')],
    ['a last cue that is empty', `${CLEAN}\n3\n${TIMES}\n\n4`],
  ])('reads an SRT file with %s like a clean one', (_, content) => {
    expect(blocksOf(content, 'SRT')).toEqual(['turn|买了票', 'turn|上了车']);
  });

  it('reads the voices, references and ruby of WebVTT, and not its notes or identifiers', () => {
    const content =
      'WEBVTT 片名\nLanguage: zh\n\nNOTE 注释\n还是注释\n\n开场\n00:01.000 --> 00:02.000\n<v.loud 甲&amp;乙>买了<00:01.500>书&amp;笔\n<v 老王><ruby>好<rt>音</rt></ruby>的';
    expect(blocksOf(content, 'VTT')).toEqual(['甲&乙|买了书&笔', '老王|好的']);
  });

  it('takes the actors of ASS for speakers, and leaves out overrides, drawings and comments', () => {
    expect(blocksOf(dialogue('小芳', '{\\pos(10,20)}吃过了，\\N正要出门, 走。\\NBye'), 'ASS')).toEqual([
      '小芳|吃过了，正要出门, 走。',
    ]);
    expect(
      blocksOf(dialogue('NTP', '{注\\p1}m 0 0{\\p0}走\\h吧\nComment: 0,0:00:01.00,0:00:02.00,,,0,0,0,,注'), 'ASS'),
    ).toEqual(['turn|走 吧']);
  });

  it('makes a passage of each turn', () => {
    const { content, blocks } = readDocument(cue('😀- 吃饭了吗？\n- <i>吃过了。</i>'), 'SRT');
    expect(blocks.map(({ passage }) => textAt(content, passage)).at(-1)).toBe('吃过了。');
  });
});

describe('chats', () => {
  it.each([
    ['客服A：有货：三台\n用户: 12:30到', ['客服A|有货：三台', '用户|12:30到']],
    [
      '聊天记录\n小芳：在吗\n12:30见 https://a.cn\n\n2024-01-02\n123：OK',
      ['小芳|在吗', '小芳|12:30见 https://a.cn', '123|OK'],
    ],
    ['[10:02] 小芳: 在吗\n老王 (10:03)：在\n1/2/24, 10:04 - Li Na: 好', ['小芳|在吗', '老王|在', 'Li Na|好']],
    ['小芳 2024-01-02 10:00:00\n在吗\n\n2024-01-02 10:00:05 老王\n在', ['小芳|在吗', '老王|在']],
  ])('reads %j', (content, blocks) => expect(blocksOf(content, 'CHAT')).toEqual(blocks));
});

describe('pages', () => {
  it.each([
    ['<b>老王打开门，</b><b>老王走了\n  出去。</b>', ['老王打开门，老王走了出去。']],
    [
      '<title>题</title><h1>他来了。</h1><td>走了。</td><li>很快<li>他走了。<div>登录</div>',
      ['label|题', 'label|他来了。', 'label|走了。', 'label|很快', '他走了。', 'label|登录'],
    ],
    [
      '<p title="甲">买了 Mate\n60&amp;书&#x20BB7;<sup>[1]</sup><br>&emsp;走了<p>English.',
      ['买了 Mate 60&书𠮷', '走了'],
    ],
    ['<script>甲</script><style>乙</style><pre>丙</pre><!-- 丁 --><p hidden>戊</p><p>用 <code>己</code> 跑', ['用跑']],
  ])('reads the HTML %j', (content, blocks) => expect(blocksOf(content, 'HTML')).toEqual(blocks));

  it.each([
    ['---\n题: 甲\n---\n# 他来了 #\n\n> 老王**打开**\n> 门。', ['label|他来了', '老王打开门。']],
    ['- [x] 很快\n- 他走了。\n\n|甲|乙。|\n|-|-|', ['label|很快', '他走了。', 'label|甲', 'label|乙。']],
    [
      '[老王](/甲 "乙")和[小李][丙]![丁](a)走了\\*[^1][2]。\n\n[丙]: /戊\n\n[^1]: 他累了。',
      ['老王和小李走了*。', '他累了。'],
    ],
    ['```\n甲\n```\n\n    乙\n\n<div>丙</div>\n\n用`丁`和<code>戊</code>跑', ['label|丙', '用和跑']],
    [
      '<h2>题</h2>\n<p>走*了&amp;\n<b>来</b>了。</p>\n\n> <td\n> >甲。\n> 乙。</td>',
      ['label|题', '走*了& 来了。', 'label|甲。乙。'],
    ],
    ['<div hidden>\n\n甲。\n\n乙。</div>\n\n走了。', ['走了。']],
    ['走<span hidden>甲</span>了<var>乙</var><br>来了<script>丙\n\n好<b>了。', ['走了', '来了', '好了。']],
    ['- <div hidden>\n\n走了。', ['走了。']],
    ['> 甲 | 乙 **丙**\n> -|-\n> | 丁\\|[戊](/) ||\n\n走了。', ['label|甲', 'label|乙 丙', 'label|丁|戊', '走了。']],
    ['**注意：**见https://a.cn，很快。', ['注意：见https://a.cn，很快。']],
  ])('reads the Markdown %j', (content, blocks) => expect(blocksOf(content, 'MARKDOWN')).toEqual(blocks));

  it.each(['\n', '\r\n', '\r'])('reads a long Markdown file as it reads its parts (%j)', (lineEnd) => {
    const part =
      '  2. 甲\n  乙。\n     - > 丙\n\n       丁\n  3. 戊\n\n> 己\n---\n```\n- 码\n```\n庚\n-\n\n'.replaceAll(
        '\n',
        lineEnd,
      );
    const blocks = ['甲乙。', 'label|丙', 'label|丁', 'label|戊', '己', 'label|庚'];
    expect(blocksOf(part.repeat(40), 'MARKDOWN')).toEqual(Array(40).fill(blocks).flat());
  });

  it('reads thousands of quotes without giving micromark more than a few at once', () => {
    const pieces = new Set(
      Array.from(
        tokenize(new Content('> 好\n\n'.repeat(1000))),
        ([, token, context]) => token.type === 'blockQuote' && context,
      ),
    );
    expect(pieces.size).toBeGreaterThan(10);
  });

  it('takes a chapter of plain text for a heading', () => {
    expect(blocksOf('第十二章 回到家\n第二回他来了。', 'PLAIN')).toEqual(['label|第十二章 回到家', '第二回他来了。']);
  });
});

describe('readDocument', () => {
  it.each<[DocumentFormat, string, number, string]>([
    [
      'SRT',
      `${cue('好')}2\n00:00:15,000 -> 00:00:16,000\n走`,
      6,
      `"00:00:15,000 -> 00:00:16,000" is not a cue's times. Write them as in 00:00:01,000 --> 00:00:02,500.`,
    ],
    ['SRT', `${cue('好')}2\r\n走吧`, 6, 'Cue 2 has no times. Write them as in 00:00:01,000 --> 00:00:02,500.'],
    [
      'SRT',
      '\n他来了。',
      2,
      '"他来了。" is in no cue. A cue has its times first, as in 00:00:01,000 --> 00:00:02,500.',
    ],
    ['VTT', cue('好'), 1, 'A WebVTT file starts with the line "WEBVTT".'],
    [
      'VTT',
      'WEBVTT\n\n00:01.000 --> soon\n好',
      3,
      `"00:01.000 --> soon" is not a cue's times. Write them as in 00:01.000 --> 00:02.500.`,
    ],
    ['ASS', '他来了。', 1, 'An ASS file has an [Events] section, and this has none.'],
    ['ASS', '[Events]\nDialogue: 0,好', 2, 'This Dialogue line has 2 of its 10 fields.'],
    ['ASS', dialogue('', '好').replace('0:00:02.00', '2s'), 2, '"2s" is not a time. Write it as in 0:00:01.50.'],
    ['CHAT', '\n他来了。', 2, '"他来了。" names no speaker. Write each turn as in 小芳：吃过了。'],
  ])('names the line at fault in %s (%#)', (format, content, line, message) => {
    const error = { code: 'BAD_USER_INPUT', field: ['content'], line, message: `Line ${line}: ${message}` };
    expect(() => readDocument(content, format)).toThrow(expect.objectContaining(error));
  });

  it.each<[DocumentFormat, string, string]>([
    ['HTML', '<div>'.repeat(30_000), 'Line 1: Elements are nested more than 512 deep.'],
    ['MARKDOWN', `好\n\n${'> - '.repeat(30_000)}好`, 'Line 3: Lists and quotes are nested more than 20 deep.'],
    ['MARKDOWN', `好\n\n${'[*好'.repeat(30_000)}`, 'Line 3: This paragraph has more than 500 marks'],
    ['MARKDOWN', `> ${'好\n'.repeat(1001)}`, 'Line 1001: A quote or a list item has more than 1000 lines.'],
    ['MARKDOWN', `- 好\n${'  > 好\n\n'.repeat(9000)}`, 'A quote or a list item has more than 1000 lines.'],
    ['MARKDOWN', '好\n=\n'.repeat(1001), 'Line 2001: More than 1000 headings are underlined.'],
    ['HTML', ' '.repeat(200_001), 'Too many code points in a file, markup included: 200,001.'],
  ])('refuses %s past a limit (%#)', (format, content, message) => {
    const error = { code: 'LIMIT_EXCEEDED', message: expect.stringContaining(message) };
    expect(() => readDocument(content, format)).toThrow(expect.objectContaining(error));
  });

  it('tells a format by its extension', () => {
    expect(['a.zh.SRT', 'b/c.htm', 'd.ssa', 'e.md', 'srt', 'f.pdf'].map(formatByExtension)).toEqual([
      'SRT',
      'HTML',
      'ASS',
      'MARKDOWN',
      undefined,
      undefined,
    ]);
  });
});
