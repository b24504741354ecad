import { quote } from '../../core/index.ts';
import {
  attempt,
  type Entry,
  errorAt,
  failure,
  type InstanceReader,
  type Line,
  MAX_TITLE_LINES,
  warning,
} from './entries.ts';
import { EXAMPLE, MAX_TOKENS, parseInstance, TOO_MANY_TOKENS } from './notation-grammar.ts';
import { depthAfter, type Token, tokenize } from './notation-tokens.ts';

const LOOKS_LIKE_FEATURES = /[(（]\s*\w\s*[,，]|[\]］】]/;

/** Finds the bracketed lists of the paper's notation, however they are spread over lines. */
export class NotationReader implements InstanceReader {
  private open: { readonly line: number; readonly tokens: Token[] } | undefined;
  private depth = 0;
  private titlesLeft = MAX_TITLE_LINES;

  *read(line: Line): Iterable<Entry> {
    for (const token of tokenize(line, this.depth)) {
      if (token.kind === '[') {
        yield* this.end();
        this.open = { line: line.number, tokens: [] };
        this.titlesLeft = 0;
      } else if (this.open) {
        this.depth = depthAfter(token, this.depth);
        if (token.kind === ']' || this.open.tokens.length <= MAX_TOKENS) this.open.tokens.push(token);
        if (token.kind === ']' || token.kind === 'unclosed quote') yield this.close(this.open.line, this.open.tokens);
      } else if (token.kind !== ',') {
        yield this.stray(line, token);
        return;
      }
    }
  }

  *end(): Iterable<Entry> {
    if (this.open) yield failure(this.open.line, 'The "[" of this instance is never closed. End it with "]".');
    this.open = undefined;
    this.depth = 0;
  }

  private close(line: number, tokens: readonly Token[]): Entry {
    this.open = undefined;
    this.depth = 0;
    return attempt(line, () => {
      if (tokens.length > MAX_TOKENS) throw errorAt(line, TOO_MANY_TOKENS, 'LIMIT_EXCEEDED');
      return parseInstance(tokens.at(-1)?.kind === ']' ? tokens.slice(0, -1) : tokens);
    });
  }

  private stray({ text, number }: Line, token: Token): Entry {
    if (this.titlesLeft-- > 0 && !LOOKS_LIKE_FEATURES.test(text)) {
      return warning(number, `Skipped ${quote(text.trim())} as a title.`);
    }
    const stray = quote(text.slice(text.indexOf(token.source)).trim());
    return failure(number, `${stray} is outside any instance. Write ${EXAMPLE}, or start a comment with "%".`);
  }
}
