/** Runs the actions for one key one at a time, in order. The local server has many requests in one process. */
export class KeyedMutex<Shared = never> {
  private readonly last = new Map<string, Promise<unknown>>();
  private readonly waiting = new Map<string, Promise<Shared>>();

  run<Result>(key: string, action: () => Promise<Result>): Promise<Result> {
    const result = (this.last.get(key) ?? Promise.resolve()).then(action);
    const end = (): void => {
      if (this.last.get(key) === ended) this.last.delete(key);
    };
    const ended = result.then(end, end);
    this.last.set(key, ended);
    return result;
  }

  /** Callers share a turn until it starts. Nobody joins later, so a read still sees every write made before it. */
  share(key: string, action: () => Promise<Shared>): Promise<Shared> {
    const turn =
      this.waiting.get(key) ??
      this.run(key, () => {
        this.waiting.delete(key);
        return action();
      });
    this.waiting.set(key, turn);
    return turn;
  }

  /** Resolves when no action is running or waiting. */
  async idle(): Promise<void> {
    while (this.last.size > 0) await Promise.all(this.last.values());
  }
}
