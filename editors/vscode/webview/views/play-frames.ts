import type { PlayResult } from "../../src/panel/protocol";
import { type Picture, withChanges } from "../drawing/picture";

/** One thing to show: a picture, a message, or a picture and then a message over it. */
interface Step {
  readonly picture?: Picture;
  readonly message?: string | null;
  readonly isCheckpoint?: boolean;
  delayMs: number;
}

/** Shows turns and messages in order. It waits before each `again` turn and at each message. */
export class FrameQueue {
  private steps: Step[] = [];
  private timer: number | undefined;
  picture: Picture | undefined;
  /** The message that waits to be dismissed. */
  message: string | undefined;

  constructor(
    private readonly onChange: () => void,
    private readonly onCheckpoint: () => void,
  ) {}

  /** Whether everything that was added has been shown and dismissed. */
  get isIdle(): boolean {
    return this.steps.length === 0 && this.message === undefined;
  }

  /** Adds an answer's frames, and then its board. */
  addTurns(result: PlayResult, againMs: number): void {
    let { cells } = result;
    for (const { changes, screen, isAgain, message, isCheckpoint } of result.frames ?? []) {
      cells = withChanges(cells, changes);
      const delayMs = isAgain ? againMs : 0;
      this.steps.push({ picture: { cells, screen }, message, isCheckpoint, delayMs });
    }
    this.steps.push({ picture: result, delayMs: 0 });
    this.advance();
  }

  addMessages(messages: readonly string[]): void {
    this.steps.push(...messages.map((message) => ({ message, delayMs: 0 })));
    this.advance();
  }

  dismissMessage(): void {
    this.message = undefined;
    this.advance();
  }

  /** Shows the turns that were added so far without waiting. Their messages still show. */
  skipDelays(): void {
    this.stopTimer();
    for (const step of this.steps) step.delayMs = 0;
    this.advance();
  }

  /** Drops everything, whether it has been shown or not. */
  clear(): void {
    this.stopTimer();
    this.steps = [];
    this.picture = this.message = undefined;
  }

  private stopTimer(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private advance(): void {
    while (this.message === undefined && this.timer === undefined) {
      const step = this.steps[0];
      if (!step) break;
      if (step.delayMs > 0) {
        this.timer = setTimeout(() => {
          [this.timer, step.delayMs] = [undefined, 0];
          this.advance();
        }, step.delayMs);
        break;
      }
      this.steps.shift();
      this.picture = step.picture ?? this.picture;
      this.message = step.message ?? undefined;
      if (step.isCheckpoint) this.onCheckpoint();
    }
    this.onChange();
  }
}
