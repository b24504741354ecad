import type { Choice } from '../../client/index.ts';
import { atLine, UsageError } from '../failure.ts';
import { explanationLines, spelled } from '../layout.ts';
import { type Line, marked } from '../output.ts';
import type { Session } from '../session.ts';
import { type Case, locate, parseCase } from '../text/cases.ts';
import { Corpus, type CorpusOptions, markedLines } from '../text/corpus.ts';
import { readLines } from '../text/source.ts';

interface ChooseOptions extends CorpusOptions {
  readonly referent?: string;
  readonly predicate?: string;
  readonly function?: Case['function'];
}

export async function choose(session: Session, args: string[], options: ChooseOptions): Promise<void> {
  const { referent, predicate } = options;
  const mention = referent !== undefined && predicate !== undefined ? { referent, predicate } : undefined;
  if (!mention && (referent ?? predicate) !== undefined) throw new UsageError('Give both --referent and --predicate.');

  await Corpus.each(session, args, options, async (corpus) => {
    let done = 0;
    const answer = async (line: number, text: string, read: () => Case): Promise<void> => {
      const choice = await atLine(line, () => {
        const located = locate(read());
        return corpus.run.engine.choose({ ...located, function: located.function ?? options.function });
      });
      await corpus.print({ line }, choice, () => describe(choice));
      done += text.length;
      corpus.showProgress(done);
    };
    if (mention) {
      for await (const { text, line } of corpus.passages())
        if (text) await answer(line, text, () => ({ text, ...mention }));
    } else {
      for await (const { text, number } of readLines(corpus.text())) {
        if (text.trim()) await answer(number, text, () => parseCase(text));
      }
    }
  });
}

function describe({ form, text, span, prediction }: Choice): Line[] {
  const marks = [
    { at: span.utf16Start, mark: marked(form === 'ZERO' ? '[∅' : '[') },
    { at: span.utf16End, mark: marked(']') },
  ];
  const verdict = `  ${span.start}:${span.end}  ${spelled(form)}  ${span.text || '∅'}`;
  return [...markedLines(text, marks), verdict, ...explanationLines(prediction)];
}
