// Random files of each format, with the markup that real ones have.
import fc from 'fast-check';
import { type DocumentFormat, readDocument } from '../../../../functions/lib/mandarin/sources/index.ts';

const clause = fc.constantFrom(
  '老周买了票，',
  '上了车。',
  '吃饭了吗？',
  '😀𠮷田笑了。',
  '他说：“走吧。”',
  '买了Mate 60，',
  '想了想 又坐下',
);
const many = <Item>(item: fc.Arbitrary<Item>, maxLength: number) =>
  fc.array(item, { minLength: 1, maxLength, size: 'max' });

/** One of some templates, with something in the place of its `§`. */
const wrap = (inner: fc.Arbitrary<string>, ...templates: string[]) =>
  fc.tuple(fc.constantFrom(...templates), inner).map(([template, text]) => template.replaceAll('§', text));
const run = (...templates: string[]) => many(wrap(clause, '§', ...templates), 3).map((parts) => parts.join(''));

function file(header: string, block: fc.Arbitrary<string>, blocks: number, numbered = false) {
  return fc
    .tuple(fc.constantFrom('', '\ufeff'), fc.constantFrom('\n', '\r\n'), many(block, blocks))
    .map(([mark, lineEnd, parts]) => {
      const body = parts.map((part, index) => (numbered ? `${index + 1}\n${part}` : part)).join('');
      return mark + (header + body).replaceAll('\n', lineEnd);
    });
}

const cueText = (...tags: string[]) =>
  wrap(run('<i>§</i>', ...tags), '§', '§\nHe left.', '§\n\n§', '- § - §', '-§\n-§', '[门响] §', '小芳：§', '♪ 歌 ♪');

export function filesOf(format: DocumentFormat, blocks: number): fc.Arbitrary<string> {
  switch (format) {
    case 'PLAIN':
      return file('', wrap(run(), '§\n', '　　§\n\n', '第一章 回家\n', '§见https://例.cn/a?b=1 §\n'), blocks);
    case 'CHAT':
      return file('', wrap(run(), '小芳：§\n', '[10:02] Li: §\n§\n', '老王 2024-01-02 10:00:00\n§\n\n'), blocks);
    case 'SRT':
      return file(
        '',
        wrap(cueText('<font color="#fff">§</font>', '{\\an8}§'), '00:00:12,000 --> 00:00:14,500\n§\n\n'),
        blocks,
        true,
      );
    case 'VTT':
      return file(
        'WEBVTT 片名\n\n',
        wrap(
          cueText('<c.红>§</c>', '§&amp;'),
          '00:12.000 --> 00:14.500\n§\n\n',
          'NOTE 注释\n\n开场\n00:12.000 --> 00:14.500 line:0\n<v 小芳>§\n\n',
        ),
        blocks,
      );
    case 'ASS':
      return file(
        '[Script Info]\nTitle: 片名\n\n[Events]\nFormat: Layer, Start, End, Name, Text\n',
        wrap(
          run('{\\pos(1,2)}§', '§\\N', '§\\N{\\fs9}He, too.\\N'),
          'Dialogue: 0,0:00:01.00,0:00:02.00,小芳,§\n',
          'Dialogue: 0,0:00:01.00,0:00:02.00,,§\n',
          'Comment: 0,0:00:01.00,0:00:02.00,,§\n',
        ),
        blocks,
      );
    case 'HTML':
      return file(
        '<!doctype html>\n<title>标题</title>\n',
        wrap(
          run(
            '<b>§</b >',
            '<a href="/甲" title="乙">§</a>',
            '§<code>码</code>',
            '§&lt;',
            '§&',
            '§<br>',
            '§\n',
            '<!-- 注 -->§',
            '<ruby>§<rt>音</rt></ruby>',
          ),
          '<p>§</p>\n',
          '<p>§',
          '<h2>§</h2>',
          '<ul><li>§<li><p>§</p></ul>',
          '<table><tr><td>§<td>§</table>',
          '<div>§<p>§</p>§</div>',
          '<script>"§"</script>',
          '<pre>§</pre>',
          '<div><a href="/"><div>买了票。</div><div>上了车。</div></a></div>',
        ),
        blocks,
      );
    case 'MARKDOWN':
      return file(
        '---\ntitle: 标题\n---\n\n',
        wrap(
          run(
            ' **§** ',
            '**好**§',
            '§ _好_，',
            '[§](/甲 "乙")',
            '[§][注]',
            '§`码`',
            '§\\*',
            '§&lt;',
            '![图](a.png)§',
            '<a href="/">§</a>',
          ),
          '§\n\n',
          '§\n§\n\n',
          '## §\n\n',
          '§\n===\n\n',
          '- §\n    - §\n\n      §\n\n<!---->\n\n',
          '> 1. §\n>\n>    §\n\n',
          '|§|甲|\n|-|-|\n|乙|§|\n|§|丙|\n\n',
          '```\n§\n\n§\n```\n\n',
          '<details><summary>说明</summary>\n\n§\n\n</details>\n\n',
          '> <table><td>买了票\n> <td><p>上了车。</table>\n\n',
          '<div hidden>\n\n§\n\n</div>\n\n',
          '<p align="center">§</p>\n\n',
        ).map((block) => `${block}[注]: /丙\n\n`),
        blocks,
      );
  }
}

/** Each block as `kind speaker|text`, or as its text alone if it is prose. */
export function blocksOf(content: string, format: DocumentFormat): string[] {
  const { text, blocks } = readDocument(content, format);
  return blocks.map(({ kind, speaker, start, end }) => {
    const words = [...text].slice(start, end).join('');
    return kind === 'prose' ? words : `${speaker ?? kind}|${words}`;
  });
}
