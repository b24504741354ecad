import { KeyedMutex } from '../core/index.ts';
import type * as Mandarin from '../mandarin/index.ts';

export type TextJob<Result> = (mandarin: typeof Mandarin, encoder: Mandarin.Encoder) => Promise<Result>;

/** Runs jobs on text. Their code and the encoder load with the first, so that no other request pays for them. */
export class TextRunner {
  private readonly turns = new KeyedMutex();

  /** The package's own encoder unless given. */
  constructor(private readonly encoder?: Mandarin.Encoder) {}

  /**
   * One job runs at a time: the encoder uses every core, so more would only hold more memory and all finish late.
   * `checkTime` is called before the job and before each window of its text, and stops it by throwing.
   */
  run<Result>(job: TextJob<Result>, checkTime: () => void = () => {}): Promise<Result> {
    return this.turns.run('encoder', async () => {
      checkTime();
      const mandarin = await import('../mandarin/index.ts');
      const encoder = this.encoder ?? (await mandarin.loadEncoder());
      return job(mandarin, {
        ...encoder,
        run(...window) {
          checkTime();
          return encoder.run(...window);
        },
      });
    });
  }
}
