import { LIMITS, sum } from '../../core/index.ts';
import type { Instance } from '../types.ts';
import { type ByteReader, type ByteWriter, ensure, runningStarts } from './bytes.ts';
import {
  causeToken,
  type FeatureTable,
  featureNumber,
  goalToken,
  inEitherRole,
  isGoal,
  type Token,
} from './feature-table.ts';
import { IntList } from './int-list.ts';
import { Notes } from './notes.ts';
import { ABSENT } from './pair-map.ts';

/** The training instances as they were given, in columns. A row is an instance's place in the order of learning. */
export class InstanceTable {
  ids: IntList = new IntList();
  /** Each row's goals and then its causes, from `starts[row]` to `starts[row + 1]`. */
  tokens: IntList = new IntList();
  starts: IntList = new IntList(Int32Array.of(0));
  private readonly texts = new Notes();
  private readonly groups = new Notes();
  /** By token, the rows that have it. Brought up to date only when someone asks. */
  private readonly postings: number[][] = [];
  private postedRows = 0;

  constructor(private readonly features: FeatureTable) {}

  get size(): number {
    return this.ids.length;
  }

  /** Of all texts and groups. */
  get characters(): number {
    return this.texts.unitCount + this.groups.unitCount;
  }

  add(id: number, { goals, causes, text, group }: Instance): number {
    const row = this.size;
    for (const goal of goals) this.addToken(goalToken(this.features.intern(goal)));
    for (const cause of causes) this.addToken(causeToken(this.features.intern(cause)));
    this.starts.push(this.tokens.length);
    this.ids.push(id);
    this.texts.push(text);
    this.groups.push(group);
    return row;
  }

  ownTokens(row: number): Int32Array {
    return this.tokens.view(this.starts.data[row], this.starts.data[row + 1]);
  }

  /** Its goals and dominant causes. */
  shapingTokens(row: number): Token[] {
    const shaping: Token[] = [];
    for (let at = this.starts.data[row]; at < this.starts.data[row + 1]; at++) {
      if (this.features.isShaping(this.tokens.data[at])) shaping.push(this.tokens.data[at]);
    }
    return shaping;
  }

  instance(row: number): Instance {
    const instance: { -readonly [Key in keyof Instance]: Instance[Key] } = this.features.byRole(this.ownTokens(row));
    const [text, group] = [this.texts.get(row), this.groups.get(row)];
    if (text !== undefined) instance.text = text;
    if (group !== undefined) instance.group = group;
    return instance;
  }

  findRow(id: number): number {
    let [low, high] = [0, this.size];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.ids.data[middle] < id) low = middle + 1;
      else high = middle;
    }
    return low < this.size && this.ids.data[low] === id ? low : ABSENT;
  }

  toIds(rows: readonly number[]): number[] {
    return rows.map((row) => this.ids.data[row]);
  }

  /** The rows, ascending, that have one token from each of the lists. */
  rowsWith(wanted: readonly (readonly Token[])[]): number[] {
    if (wanted.length === 0) return Array.from({ length: this.size }, (_, row) => row);
    const frequency = (choices: readonly Token[]): number =>
      choices.reduce((total, token) => total + this.features.counts.data[token], 0);
    const [rarest, ...others] = wanted.toSorted((a, b) => frequency(a) - frequency(b));
    const rows = rarest.flatMap((token) => this.postedRowsWith(token));
    if (rarest.length > 1) rows.sort((a, b) => a - b);
    return rows.filter((row) => this.hasOneOfEach(row, others));
  }

  /** The rows that have all these features, among at most `limit` spread evenly over those with the rarest. */
  sampleWith(features: readonly number[], limit: number): number[] {
    const { counts } = this.features;
    const count = (feature: number): number => counts.data[causeToken(feature)] + counts.data[goalToken(feature)];
    const rarest = features.reduce((a, b) => (count(b) < count(a) ? b : a));
    const stride = Math.ceil(count(rarest) / limit);
    const wanted = new Set(features);
    const rows: number[] = [];
    for (const postings of inEitherRole(rarest).map((token) => this.postedRowsWith(token))) {
      for (let at = 0; at < postings.length; at += stride) {
        let found = 0;
        for (const token of this.ownTokens(postings[at])) if (wanted.has(featureNumber(token))) found++;
        if (found === wanted.size) rows.push(postings[at]);
      }
    }
    return rows;
  }

  hasOneOfEach(row: number, wanted: readonly (readonly Token[])[]): boolean {
    return wanted.every((choices) => choices.some((token) => this.has(row, token)));
  }

  write(writer: ByteWriter): void {
    writer.ints(this.ids.view().map((id, row) => id - (row === 0 ? 0 : this.ids.data[row - 1]) - 1));
    writer.lengths(this.starts.view());
    writer.ints(this.tokens.view());
    this.texts.write(writer);
    this.groups.write(writer);
  }

  read(reader: ByteReader, nextId: number): void {
    const gaps = reader.ints('instance ids');
    ensure(sum(gaps) + gaps.length < nextId, 'an instance has an id that was never given out');
    this.ids = new IntList(runningStarts(gaps.map((gap) => gap + 1)).slice(1));
    const lengths = reader.ints('instance sizes', { count: this.size, below: LIMITS.featuresInInstance + 1 });
    const range = { count: sum(lengths), below: this.features.counts.length };
    this.tokens = new IntList(reader.ints('features of instances', range));
    this.starts = new IntList(runningStarts(lengths));
    this.countTokens();
    this.texts.read(reader, 'texts', this.size, LIMITS.textLength);
    this.groups.read(reader, 'groups', this.size, LIMITS.featureLength);
  }

  /** Recovers the counts of features, and makes sure on the way that each row could have been learned. */
  private countTokens(): void {
    const { features, size } = this;
    const [tokens, starts] = [this.tokens.data, this.starts.data];
    const counts = new Int32Array(features.counts.length);
    const nameIds = counts.map((_, token) => features.tokenName(token).id);
    const lastRowOfName = new Int32Array(features.names.length).fill(ABSENT);
    let sound = true;
    for (let row = 0; row < size; row++) {
      const end = starts[row + 1];
      let at = starts[row];
      let roles = 1;
      if (at === end || !isGoal(tokens[at])) sound = false;
      for (; at < end; at++) {
        const token = tokens[at];
        if (lastRowOfName[nameIds[token]] === row || (token & 1) > roles) sound = false;
        lastRowOfName[nameIds[token]] = row;
        roles = token & 1;
        counts[token]++;
      }
    }
    ensure(sound, 'an instance does not begin with its goals, or has a name twice');
    for (let token = 0; token < counts.length; token++) if (counts[token] > 0) features.count(token, counts[token]);
  }

  private has(row: number, token: Token): boolean {
    const end = this.starts.data[row + 1];
    for (let at = this.starts.data[row]; at < end; at++) if (this.tokens.data[at] === token) return true;
    return false;
  }

  private addToken(token: Token): void {
    this.tokens.push(token);
    this.features.count(token);
  }

  private postedRowsWith(token: Token): readonly number[] {
    while (this.postings.length < this.features.counts.length) this.postings.push([]);
    const [tokens, starts] = [this.tokens.data, this.starts.data];
    for (let row = this.postedRows; row < this.size; row++) {
      for (let at = starts[row]; at < starts[row + 1]; at++) this.postings[tokens[at]].push(row);
    }
    this.postedRows = this.size;
    return this.postings[token];
  }
}
