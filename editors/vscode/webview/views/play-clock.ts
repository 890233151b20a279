/** The clock of a real-time game. A tick that comes late delays the next, so none ever pile up. */
export class Clock {
  private timer: number | undefined;
  /** When the clock last ticked or started. It is absent while the clock is stopped. */
  private lastTick: number | undefined;

  constructor(private readonly onTick: () => void) {}

  /** Arranges one tick, `intervalMs` after the last one, unless one is arranged already. */
  schedule(intervalMs: number): void {
    this.lastTick ??= performance.now();
    this.timer ??= setTimeout(
      () => {
        [this.timer, this.lastTick] = [undefined, performance.now()];
        this.onTick();
      },
      this.lastTick + intervalMs - performance.now(),
    );
  }

  stop(): void {
    clearTimeout(this.timer);
    this.timer = this.lastTick = undefined;
  }
}
