import { sum } from '../../core/index.ts';
import { type ByteReader, type ByteWriter, ensure, runningStarts } from '../storage/bytes.ts';
import { grown, IntList } from '../storage/int-list.ts';
import { ABSENT, PairMap } from '../storage/pair-map.ts';
import type { Condition, Label } from './conditions.ts';
import type { LabelSums } from './label-sums.ts';
import { TUNING } from './tuning.ts';

/** Which of an entry's three numbers: the weight in training, its running average, and its squared gradients. */
export const CURRENT = 0;
export const AVERAGED = 1;
const SQUARES = 2;
const STRIDE = 3;
/** Far beyond any weight that training reaches. */
const MAX_WEIGHT = 1e6;
/** Counts of steps wrap round, to fit in 31 bits. */
export const STEP_MASK = 0x7fffffff;

/**
 * Sparse weights. A *line* holds the weights of one condition in one model, and has an entry only for the labels that
 * training had reason to move, so a goal with thousands of values costs no more than the data that mentions them.
 */
export class WeightTable {
  entryCount = 0;
  private lines = new PairMap();
  private models = new IntList();
  private conditions = new IntList();
  private starts = new IntList();
  private sizes = new IntList();
  private capacities = new IntList();
  private lastSteps = new IntList();
  private updateCounts = new IntList();
  private labels: Int32Array = new Int32Array(0);
  private numbers: Float32Array = new Float32Array(0);
  private end = 0;

  get lineCount(): number {
    return this.sizes.length;
  }

  findLine(model: number, condition: Condition): number {
    return this.lines.get(model, condition);
  }

  addLine(model: number, condition: Condition, step: number): number {
    const line = this.lineCount;
    this.lines.set(model, condition, line);
    this.models.push(model);
    this.conditions.push(condition);
    this.lastSteps.push((step - 1) & STEP_MASK);
    for (const column of [this.starts, this.sizes, this.capacities, this.updateCounts]) column.push(0);
    return line;
  }

  /** Gives the line an entry for the label, unless it is full: a cause seen with so many answers says little. */
  admit(line: number, label: Label, width: number): void {
    const size = this.sizes.data[line];
    const start = this.starts.data[line];
    if (size >= width) return;
    for (let at = start; at < start + size; at++) if (this.labels[at] === label) return;
    if (size === this.capacities.data[line]) this.relocate(line, Math.max(2, 2 * size));
    this.labels[this.starts.data[line] + this.sizes.data[line]++] = label;
    this.entryCount++;
  }

  addTo(sums: LabelSums, line: number, which: typeof CURRENT | typeof AVERAGED): void {
    const { labels, numbers } = this;
    const start = this.starts.data[line];
    const end = start + this.sizes.data[line];
    for (let at = start; at < end; at++) sums.add(labels[at], numbers[STRIDE * at + which]);
  }

  /** Appends the line's size, and then each label with its averaged weight times `scale`. */
  copyTo(copy: number[], line: number, scale: number): void {
    const size = line === ABSENT ? 0 : this.sizes.data[line];
    copy.push(size);
    const start = size === 0 ? 0 : this.starts.data[line];
    for (let at = start; at < start + size; at++) {
      copy.push(this.labels[at], scale * this.numbers[STRIDE * at + AVERAGED]);
    }
  }

  /**
   * How the loss would change with the log of the line's penalty. A weight gives way by the penalty's share of its
   * curvature, for which the squared gradients stand in. `penalty` is summed over all steps, as they are.
   */
  penaltySlope(line: number, gradient: LabelSums, penalty: number): number {
    const { labels, numbers } = this;
    const start = this.starts.data[line];
    let slope = 0;
    for (let entry = start; entry < start + this.sizes.data[line]; entry++) {
      const share = penalty / (penalty + numbers[STRIDE * entry + SQUARES]) || 0;
      slope -= gradient.get(labels[entry]) * numbers[STRIDE * entry + AVERAGED] * share;
    }
    return slope;
  }

  /** One step of AdaGrad, with the `decay` of every step since the line was last used. Returns the line's size. */
  update(line: number, gradient: LabelSums, step: number, decay: number): number {
    const { labels, numbers } = this;
    const { rate, damping, averaging } = TUNING;
    const penalty = decay * ((step - this.lastSteps.data[line]) & STEP_MASK);
    this.lastSteps.data[line] = step;
    const updates = Math.min(this.updateCounts.data[line], STEP_MASK - 1);
    this.updateCounts.data[line] = updates + 1;
    const pull = averaging / (updates + averaging);
    const start = this.starts.data[line];
    const end = start + this.sizes.data[line];
    for (let entry = start; entry < end; entry++) {
      const at = STRIDE * entry;
      const slope = gradient.get(labels[entry]);
      const squares = numbers[at + SQUARES] + slope * slope;
      const stride = rate / Math.sqrt(damping + squares);
      const weight = (numbers[at + CURRENT] - stride * slope) / (1 + stride * penalty);
      numbers[at + CURRENT] = weight;
      numbers[at + AVERAGED] += pull * (weight - numbers[at + AVERAGED]);
      numbers[at + SQUARES] = squares;
    }
    return end - start;
  }

  write(writer: ByteWriter): void {
    const labels = new Int32Array(this.entryCount);
    const numbers = new Float32Array(STRIDE * this.entryCount);
    let packed = 0;
    for (let line = 0; line < this.lineCount; line++) {
      const start = this.starts.data[line];
      for (let at = start; at < start + this.sizes.data[line]; at++, packed++) {
        labels[packed] = this.labels[at];
        for (let which = 0; which < STRIDE; which++)
          numbers[STRIDE * packed + which] = this.numbers[STRIDE * at + which];
      }
    }
    for (const column of [this.models, this.conditions, this.sizes, this.lastSteps, this.updateCounts]) {
      writer.ints(column.view());
    }
    writer.ints(labels);
    writer.section(numbers);
  }

  /** `canHave` says whether a model can have a label. Conditions need no check, since they are only looked up. */
  read(reader: ByteReader, modelCount: number, canHave: (model: number, label: Label) => boolean): void {
    const models = reader.ints('owners of weights', { below: modelCount });
    const count = models.length;
    const conditions = reader.ints('conditions of weights', { count });
    const sizes = reader.ints('counts of weights', { count, below: TUNING.lineWidth + 1 });
    const starts = runningStarts(sizes);
    this.models = new IntList(models);
    this.conditions = new IntList(conditions);
    this.sizes = new IntList(sizes);
    this.capacities = new IntList(sizes.slice());
    this.starts = new IntList(starts.subarray(0, count));
    this.lastSteps = new IntList(reader.ints('ages of weights', { count }));
    this.updateCounts = new IntList(reader.ints('updates of weights', { count }));
    this.entryCount = sum(sizes);
    this.end = this.entryCount;
    this.labels = reader.ints('labels of weights', { count: this.entryCount });
    this.numbers = reader.floats('weights', STRIDE * this.entryCount);
    this.lines = new PairMap(count);
    for (let line = 0; line < count; line++) {
      this.lines.set(models[line], conditions[line], line);
      for (let at = starts[line]; at < starts[line + 1]; at++) {
        ensure(canHave(models[line], this.labels[at]), 'a weight is for an answer that its goal does not have');
        ensure(this.isInRange(STRIDE * at), 'a weight is out of range');
      }
    }
  }

  private isInRange(at: number): boolean {
    const { numbers } = this;
    const largest = Math.max(Math.abs(numbers[at + CURRENT]), Math.abs(numbers[at + AVERAGED]));
    return largest < MAX_WEIGHT && numbers[at + SQUARES] >= 0;
  }

  private relocate(line: number, capacity: number): void {
    if (this.end + capacity > this.labels.length) {
      this.labels = grown(this.labels, this.end + capacity);
      const numbers = new Float32Array(STRIDE * this.labels.length);
      numbers.set(this.numbers);
      this.numbers = numbers;
    }
    const [start, size] = [this.starts.data[line], this.sizes.data[line]];
    this.labels.copyWithin(this.end, start, start + size);
    this.numbers.copyWithin(STRIDE * this.end, STRIDE * start, STRIDE * (start + size));
    this.starts.data[line] = this.end;
    this.capacities.data[line] = capacity;
    this.end += capacity;
  }
}
