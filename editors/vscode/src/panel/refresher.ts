/**
 * Runs a task whenever it is asked to, but never twice at once, so that a held key cannot build up
 * a queue of requests. Those who ask during a run share the next one.
 */
export class Refresher {
  private last: Promise<void> = Promise.resolve();
  private waiting: Promise<void> | undefined;

  constructor(
    private readonly task: () => Promise<void>,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Resolves when a run that started after this call has ended. */
  refresh(): Promise<void> {
    this.waiting ??= this.last = this.last
      .then(() => {
        this.waiting = undefined;
        return this.task();
      })
      .catch(this.onError);
    return this.waiting;
  }
}
