import type { BoardState } from "../src/panel/messages";
import { call } from "./host";
import { showError } from "./toast";

/** Brings another level into view. Steps that are taken faster than boards arrive all count. */
export class LevelPicker {
  private state: BoardState | undefined;
  /** The last pick, until its board has arrived. */
  private pending: { level: number } | undefined;

  update(state: BoardState): void {
    this.state = state;
  }

  /** Goes this many levels forward, but not beyond the first or the last. */
  step(count: number): void {
    if (!this.state) return;
    const level = (this.pending?.level ?? this.state.inView) + count;
    this.goTo(Math.max(1, Math.min(level, this.state.board.levels)));
  }

  goTo(level: number): void {
    if (!this.state) return;
    const pick = { uri: this.state.uri, level };
    this.pending = pick;
    call("goToLevel", pick)
      .catch(showError)
      .finally(() => {
        if (this.pending === pick) this.pending = undefined;
      });
  }
}
