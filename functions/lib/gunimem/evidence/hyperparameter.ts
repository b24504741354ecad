/** A factor stays within e to this power of 1, either way. */
export const MAX_LEVEL = 4;

interface TuningSpeed {
  readonly rate: number;
  readonly damping: number;
}

/** A positive factor that tunes itself, by AdaGrad on its logarithm, on instances that have not been learned yet. */
export class Hyperparameter {
  factor = 1;
  level = 0;
  squares = 0;
  /** The slopes gathered from the instance at hand. */
  private slope = 0;

  /** `slope` is how the loss would change if the level rose. */
  nudge(slope: number): void {
    this.slope += slope;
  }

  /** Moves by all the nudges since it last did. */
  step({ rate, damping }: TuningSpeed): void {
    if (this.slope === 0) return;
    const squares = this.squares + this.slope ** 2;
    const level = this.level - (rate * this.slope) / Math.sqrt(damping + squares);
    this.set(Math.max(-MAX_LEVEL, Math.min(MAX_LEVEL, level)), squares);
    this.slope = 0;
  }

  /** Rounds to the precision of a snapshot, so that saving changes nothing. */
  set(level: number, squares: number): void {
    this.level = Math.fround(level);
    this.squares = Math.fround(squares);
    this.factor = Math.exp(this.level);
  }
}
