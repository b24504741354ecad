import fc from 'fast-check';
import { micromark } from 'micromark';
import { gfm, gfmHtml } from 'micromark-extension-gfm';
import { parse } from 'parse5';
import { describe, expect, it } from 'vitest';
import { inContent, replaceSpans, type Source } from '../../../../functions/lib/mandarin/doc/index.ts';
import {
  DOCUMENT_FORMATS,
  type DocumentFormat,
  loadEncoder,
  readDoc,
  readDocument,
  resolveSource,
} from '../../../../functions/lib/mandarin/index.ts';
import { filesOf } from './files.ts';

/** Writes words before a position of the running text, or after the character before it, where the format lets it. */
function write(source: Source, position: number, words: string, trails = false): string | undefined {
  const span = inContent(source, { start: position, end: position }, trails);
  const replacement = source.escape(words, span);
  return source.accepts(span, replacement) ? replaceSpans(source.content, [{ span, replacement }]) : undefined;
}

/** What other parsers see of a page: its elements and attributes, and the words of its links and code. */
function skeleton(content: string, format: DocumentFormat): string {
  const options = {
    allowDangerousHtml: true,
    extensions: [gfm(), { disable: { null: ['wwwAutolink', 'protocolAutolink'] } }],
    htmlExtensions: [gfmHtml()],
  };
  const draw = (node, isKept: boolean): string => {
    if (node.nodeName === '#text') return isKept ? node.value : '';
    const inner = (node.childNodes ?? []).map((child) =>
      draw(child, isKept || /^(?:a|code|pre|script|ruby)$/.test(node.nodeName)),
    );
    return `<${node.nodeName} ${JSON.stringify(node.attrs ?? node.data)}>${inner.join('')}</>`;
  };
  if (format !== 'HTML' && format !== 'MARKDOWN') return content.replace(/[^<>{}\\\r\n]/g, '');
  return draw(parse(format === 'HTML' ? content : micromark(content, options)), false);
}

describe('writing into a file', () => {
  it.each<[DocumentFormat, string, number, string, string | undefined]>([
    ['HTML', '<p><a href="/">走了</a>。', 0, 'A&B<', '<p>A&amp;B&lt;<a href="/">走了</a>。'],
    ['HTML', '<p><a href="/">走了</a>。', 1, '他', undefined],
    ['HTML', '<a href="/"><p>走了。</p></a>', 0, '他', undefined],
    ['HTML', '<p><a name="x">走了。</a>', 0, '他', '<p><a name="x">他走了。</a>'],
    ['HTML', '<p><code>npm</code> 很快。', 0, '它', undefined],
    ['HTML', '<p>好<走了>', 2, 'Li', undefined],
    ['MARKDOWN', '**走了**。', 0, 'a_b*', '**a\\_b\\*走了**。'],
    ['MARKDOWN', '好**走了**。', 1, '《书》', undefined],
    ['MARKDOWN', '[走了](/)。', 0, '1. 他!', '1\\. 他\\![走了](/)。'],
    ['MARKDOWN', '<p>走了。</p>', 0, 'a_b&', '<p>a_b&amp;走了。</p>'],
    ['MARKDOWN', '<div>走了\n\n好', 2, '*', '<div>走了*\n\n好'],
    ['MARKDOWN', '<a href="/">\n走了</a>。', 0, '他', undefined],
    ['MARKDOWN', '<a href="/">\n\n走了。\n\n</a>', 1, '他', undefined],
    ['MARKDOWN', '<a name="x">走了。</a>', 0, '他', '<a name="x">他走了。</a>'],
    ['PLAIN', '见https://a.cn/走了。', 14, '他', undefined],
    [
      'ASS',
      '[Events]\nFormat: Text\nDialogue:{\\b1}走了',
      0,
      '{甲}\\N',
      '[Events]\nFormat: Text\nDialogue:{\\b1}｛甲｝＼N走了',
    ],
  ])('%s %j at %i', (format, content, position, words, expected) => {
    expect(write(readDocument(content, format), position, words)).toBe(expected);
  });

  it('puts an object after the link that ends its clause', () => {
    expect(write(readDocument('[买了](/)。', 'MARKDOWN'), 2, '书', true)).toBe('[买了](/)书。');
  });

  it('keeps one voice through a sentence that runs over two cues', async () => {
    const content = ['老周买了票，', '上了车。', '走了吗？'].map((words) => `0:01 --> 0:02\n${words}\n\n`).join('');
    const { clauses } = await readDoc(await loadEncoder(), readDocument(content, 'SRT'));
    expect(clauses.map(({ voice }) => voice === clauses[0].voice)).toEqual([true, true, false]);
  });

  describe.each(DOCUMENT_FORMATS)('of %s', (format) => {
    const hasMarkup = format !== 'PLAIN' && format !== 'CHAT';
    const names = fc.constantFrom(
      '小王',
      '《书》',
      'Li',
      'amp;',
      ...(hasMarkup ? ['<b>甲&乙', '*甲*_|`', '{\\an8}甲', '1. 甲!'] : []),
    );

    it('adds the words to the running text, and leaves the markup as it was', () => {
      let written = 0;
      fc.assert(
        fc.property(filesOf(format, 3), fc.nat(), names, fc.boolean(), (content, choice, words, trails) => {
          const source = readDocument(content, format);
          const points = [...source.text];
          const hans = [...points.keys()].filter((at) => /\p{Script=Han}/u.test(points[at]));
          const position = hans[choice % hans.length] + Number(trails);
          const changed = hans.length > 0 && write(source, position, words, trails);
          if (!changed) return;
          written++;
          const expected = points.toSpliced(position, 0, words).join('');
          const fold = (text: string) => text.normalize('NFKC').replace(/\s/g, '');
          expect(fold(readDocument(changed, format).text)).toBe(fold(expected));
          expect(skeleton(changed, format)).toBe(skeleton(content, format));
        }),
        { seed: 1992, numRuns: 60 },
      );
      expect(written).toBeGreaterThan(20);
    });

    it('gives the input back when what was restored is taken out', async () => {
      const encoder = await loadEncoder();
      let insertions = 0;
      for (const content of fc.sample(filesOf(format, 3), { seed: 1992, numRuns: 4 })) {
        const document = await resolveSource(encoder, readDocument(content, format));
        const restored = document.restored('EXPLICIT');
        const cuts = [
          0,
          ...document.anaphors.flatMap(({ form, span }) => (form === 'ZERO' ? span.start : [])),
          Infinity,
        ];
        const kept = cuts.slice(1).map((end, index) => [...content].slice(cuts[index], end).join(''));
        expect(restored).toMatch(
          new RegExp(`^${kept.map((part) => part.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')).join('.*?')}$`),
        );
        expect(skeleton(restored, format)).toBe(skeleton(content, format));
        insertions += restored.length - content.length;
      }
      expect(insertions).toBeGreaterThan(0);
    });
  });
});
