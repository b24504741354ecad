import { type ByteReader, type ByteWriter, ensure } from '../storage/bytes.ts';
import type { Name } from '../storage/feature-table.ts';
import { Hyperparameter, MAX_LEVEL } from './hyperparameter.ts';
import { TUNING } from './tuning.ts';

/** What answers one goal. Its weights are in the WeightTable, under `id`. */
export class GoalModel {
  /** How many instances it has learned from. */
  instances = 0;
  steps = 0;
  /** Multiplies every weight in an answer, which calibrates the probabilities. */
  readonly scale: Hyperparameter = new Hyperparameter();
  /** A weight's penalty is multiplied by the factor of its kind of condition, and by that of its source. */
  readonly kinds: readonly Hyperparameter[] = TUNING.penalties.map(() => new Hyperparameter());
  private readonly sources = new Map<number, Hyperparameter>();

  constructor(
    readonly id: number,
    readonly goal: Name,
  ) {}

  sourcePenalty(source: number): Hyperparameter {
    let factor = this.sources.get(source);
    if (!factor) {
      factor = new Hyperparameter();
      this.sources.set(source, factor);
    }
    return factor;
  }

  /** The L2 penalty of a kind of condition, shared out among the instances. */
  decay(kind: number): number {
    return (TUNING.penalties[kind] * this.kinds[kind].factor) / (this.instances + TUNING.penaltyOnset);
  }

  write(writer: ByteWriter): void {
    writer.ints([this.instances, this.steps]);
    writer.ints([...this.sources.keys()]);
    writer.section(Float32Array.from(this.factors().flatMap(({ level, squares }) => [level, squares])));
  }

  read(reader: ByteReader): void {
    [this.instances, this.steps] = reader.ints('counts of a goal', { count: 2 });
    for (const source of reader.ints('sources of weights')) this.sourcePenalty(source);
    const factors = this.factors();
    const numbers = reader.floats('penalties', 2 * factors.length);
    for (const [i, factor] of factors.entries()) {
      ensure(Math.abs(numbers[2 * i]) <= MAX_LEVEL && numbers[2 * i + 1] >= 0, 'a penalty is out of range');
      factor.set(numbers[2 * i], numbers[2 * i + 1]);
    }
  }

  private factors(): Hyperparameter[] {
    return [this.scale, ...this.kinds, ...this.sources.values()];
  }
}
