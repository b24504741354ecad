// Prints the processor time to read a file of each format, and how it grows when the file is ten times as long.
import { cutWindows, type DocumentFormat, readDocument } from '../../functions/lib/mandarin/sources/index.ts';

const TIMES = '00:00:12.000 --> 00:00:14.500';
const WORDS = '老周在车站买了一张票，等了很久，才上了车。';
const PROSE = WORDS.repeat(4);

type Case = [name: string, format: DocumentFormat, repeated: string, header?: string];

const USUAL: Case[] = [
  ['PLAIN', 'PLAIN', `${PROSE}\n`],
  ['CHAT', 'CHAT', `小芳：${WORDS}\n`],
  ['SRT', 'SRT', `1\n${TIMES}\n<i>${WORDS}</i>\nHe got on.\n\n`],
  ['VTT', 'VTT', `${TIMES}\n<v 小芳>${WORDS}\n\n`, 'WEBVTT\n\n'],
  ['ASS', 'ASS', `Dialogue: 0,0:00:01.00,0:00:02.00,,小芳,0,0,0,,{\\b1}${WORDS}\n`, '[Events]\n'],
  ['HTML', 'HTML', `<p><a href="/">老周</a>${PROSE}</p>\n`],
  ['MARKDOWN', 'MARKDOWN', `## 车站\n\n[老周](/)**说**${PROSE}\n\n- ${WORDS}\n- ${WORDS}\n\n${PROSE}\n\n`],
];

const ODD: Case[] = [
  ['nested tags', 'HTML', '<b>好'],
  ['stray end tags', 'HTML', '</i>', '<b>'.repeat(500)],
  ['attributes', 'HTML', ' a=b', '<p'],
  ['open brackets', 'SRT', '[（<i{\\', `${TIMES}\n`],
  ['dashes', 'SRT', '- 好 ', `${TIMES}\n`],
  ['spaces', 'CHAT', ' ', '甲：好\n'],
  ['nested quotes', 'MARKDOWN', '> '],
  ['nested lists', 'MARKDOWN', '- * '],
  ['emphasis', 'MARKDOWN', '*好 '],
  ['marks up to the limit', 'MARKDOWN', `${'[*好'.repeat(160)}${']'.repeat(160)}\n\n`],
  ['list items', 'MARKDOWN', '- 好\n'],
  ['lists', 'MARKDOWN', '- 好\n+ 好\n'],
  ['quotes', 'MARKDOWN', '> 好\n\n'],
  ['quotes up to the limit', 'MARKDOWN', `- 好\n${'  > 好\n\n'.repeat(900)}`],
  ['lazy lines', 'MARKDOWN', '好\n', '> '],
  ['underlined headings', 'MARKDOWN', '好\n=\n'],
  ['table rows', 'MARKDOWN', '|好|好|\n', '|甲|乙|\n|-|-|\n'],
  ['table cells', 'MARKDOWN', '好|', '|甲|\n|-|\n'],
  ['escapes', 'MARKDOWN', '\\!好&a'],
  ['definitions', 'MARKDOWN', '[好]: /\n'],
];

function measure(cases: Case[], sizes: number[], read: (file: string, format: DocumentFormat) => unknown): void {
  const rows = cases.map(([name, format, repeated, header = '']) => {
    let outcome = 'read';
    const [, short, long] = [sizes[0], ...sizes].map((size) => {
      const file = header + repeated.repeat(Math.floor((size - header.length) / repeated.length));
      const before = process.cpuUsage();
      try {
        read(file, format);
      } catch (error) {
        outcome = error.code;
        if (!outcome) throw error;
      }
      const { user, system } = process.cpuUsage(before);
      return Math.max(1, Math.round((user + system) / 1000));
    });
    return {
      name,
      outcome,
      [`ms at ${sizes[0]}`]: short,
      [`ms at ${sizes[1]}`]: long,
      ratio: Math.round(long / short),
    };
  });
  console.table(rows);
}

console.log('Cutting usual files into windows, by their length in code points');
measure(USUAL, [50_000, 500_000], cutWindows);
console.log('Reading odd files, up to the limit of one request');
measure(ODD, [20_000, 200_000], readDocument);
