import { type GraphQLResolveInfo, responsePathAsArray } from 'graphql';
import { checkLimit, GunimemError, LIMITS } from '../../lib/core/index.ts';
import { REPLY_BYTES } from '../http/reply.ts';
import type { Selected } from './selections.ts';

const MAX_ERRORS = 2_000;
const MAX_QUESTIONS = 10_000;
/** Each prediction is paid for, and brings room for its explanation. Bytes past `REPLY_BYTES` need gzip. */
const OBJECTS = { base: 100_000, perUnit: 200 };
const GZIPPED_BYTES = { perUnit: 20_000, most: 60_000_000 };
/** In the steps of `work.ts`. The aliases of a field may together take `aliased` steps, or be `aliases` in number. */
const STEPS = { aliased: 50_000, aliases: 4, base: 1_000_000, timesLargest: 16, perObject: 100, perUnit: 100_000 };

interface Terms {
  /** In epoch milliseconds. */
  readonly deadline: number;
  readonly acceptsGzip: boolean;
  /** The predictions that have been made so far. */
  units(): number;
}

/** What one request may still use. Objects are counted as they are resolved: page sizes say little about a tree. */
export class RequestBudget {
  /** Once set, no more resolvers run and the response is this error alone. */
  exhausted: GunimemError | null = null;
  isMutation = false;
  /** How many places ask for a field, by its depth and coordinate. */
  private readonly aliases = new Map<string, number>();
  private preflight?: { error?: unknown };
  private objects = 0;
  private characters = 0;
  private steps = 0;
  private largestSteps = 0;
  private errors = 0;
  private questions = 0;
  private textLength = 0;
  private segments = 0;
  private documents = 0;
  private inputLength = 0;

  constructor(private readonly terms: Terms) {}

  /** Runs `check` for the first root field, and gives every other the same outcome. */
  once(check: () => void): void {
    try {
      if (!this.preflight) check();
      this.preflight ??= {};
    } catch (error) {
      this.preflight = { error };
    }
    if (this.preflight.error) throw this.preflight.error;
  }

  plan(selected: readonly Selected[], isMutation: boolean): void {
    this.isMutation = isMutation;
    for (const { depth, coordinate } of selected) {
      const key = `${depth} ${coordinate}`;
      this.aliases.set(key, (this.aliases.get(key) ?? 0) + 1);
    }
  }

  /** Refuses the whole request with what was thrown. */
  refuse(error: unknown): never {
    if (error instanceof GunimemError) this.exhausted ??= error;
    throw error;
  }

  spend(objects: number, characters: number): void {
    this.objects += objects;
    this.characters += characters;
    if (this.objects <= OBJECTS.base && this.characters <= REPLY_BYTES) return;
    const maxObjects = OBJECTS.base + OBJECTS.perUnit * this.terms.units();
    if (this.objects > maxObjects) this.exhausted ??= this.tooMany(maxObjects, 'objects');
    if (this.characters > this.maxBytes) this.exhausted ??= this.tooMany(this.maxBytes, 'bytes');
  }

  /** Of the response, before it is compressed. */
  get maxBytes(): number {
    const { acceptsGzip, units } = this.terms;
    return acceptsGzip ? Math.min(GZIPPED_BYTES.most, REPLY_BYTES + GZIPPED_BYTES.perUnit * units()) : REPLY_BYTES;
  }

  /** Call it before the work. The first of a field's aliases answers for them all, so that too many are refused at once. */
  spendWork(coordinate: string, path: GraphQLResolveInfo['path'], steps: number): void {
    const depth = responsePathAsArray(path).filter((key) => typeof key === 'string').length;
    const allowed = Math.max(STEPS.aliases, Math.floor(STEPS.aliased / steps));
    const aliases = this.aliases.get(`${depth} ${coordinate}`) ?? 1;
    if (aliases > allowed) {
      const message = `${coordinate} is asked for ${aliases} times. For the work that it takes, the limit is ${allowed}`;
      this.refuse(this.exceeded(message, 'Send several requests.'));
    }
    this.steps += steps;
    this.largestSteps = Math.max(this.largestSteps, steps);
    const earned = STEPS.perObject * this.objects + STEPS.perUnit * this.terms.units();
    if (this.steps > STEPS.base + STEPS.timesLargest * this.largestSteps + earned) {
      this.refuse(
        this.exceeded(`The request passed its limit of work at ${coordinate}`, 'Ask for that field on fewer items.'),
      );
    }
  }

  /** An error costs far more than a value. */
  countError(): void {
    if (++this.errors > MAX_ERRORS) this.exhausted ??= this.tooMany(MAX_ERRORS, 'errors');
  }

  /** Also throws once the request has been refused, so that work which was waiting does not start. */
  checkTime(): void {
    if (this.exhausted) throw this.exhausted;
    if (Date.now() > this.terms.deadline) this.refuse(this.exceeded('The request passed its limit of time'));
  }

  tooMany(limit: number, things: string): GunimemError {
    return this.exceeded(`The response would pass the limit of ${limit.toLocaleString('en-US')} ${things}`);
  }

  private exceeded(what: string, advice = this.advice()): GunimemError {
    const applied = this.isMutation && this.objects > 0 ? ' A mutation in this request may have been applied.' : '';
    return new GunimemError('LIMIT_EXCEEDED', `${what}. ${advice}${applied}`);
  }

  private advice(): string {
    if (this.terms.units() === 0) return 'Ask for fewer fields or smaller pages.';
    const gzip = this.terms.acceptsGzip ? '' : ' With "Accept-Encoding: gzip", predictions may be larger.';
    return `Send less to predict in one request, or leave out evidence and candidates. Nothing was billed.${gzip}`;
  }

  /** Counts the inputs of every predictMany, since aliases can reuse one variable. */
  admitQuestions(count: number): void {
    checkLimit('inputs to predictMany in one request', this.questions + count, MAX_QUESTIONS);
    this.questions += count;
  }

  admitSegments(count: number): void {
    checkLimit('segments', this.segments + count, LIMITS.textLength, { field: ['segments'] });
    this.segments += count;
  }

  /** Counts files that are about to be parsed. Their running text is counted once it is known. */
  admitDocuments(contents: readonly string[]): void {
    checkLimit('documents in one request', this.documents + contents.length, LIMITS.documents);
    this.admitInput(contents);
    this.documents += contents.length;
  }

  /** Counts markup and names. They fit the request's body, unless its fields reuse one variable. */
  admitInput(strings: readonly string[]): void {
    const total = strings.reduce((sum, { length }) => sum + length, this.inputLength);
    checkLimit('characters of files and names in one request', total, LIMITS.requestBytes);
    this.inputLength = total;
  }

  /** Counts text that is about to be analysed. Text that is refused does not count against later fields. */
  admitText(texts: readonly string[]): void {
    let total = this.textLength;
    for (const text of texts) for (const _ of text) total++;
    checkLimit('code points of text in one request', total, LIMITS.textLength);
    this.textLength = total;
  }
}
