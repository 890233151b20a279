import type { Shown } from "../../src/panel/messages";
import type { Board, Point } from "../../src/panel/protocol";

/** One tab: its controls, and what it makes of the stage while it is chosen. */
export interface View {
  readonly title: string;
  readonly element: HTMLElement;
  suits(board: Board): boolean;
  /** Called when the view is chosen, and for each new board from then on. */
  update(shown: Shown): void;
  /** Stops whatever would draw on the stage later. */
  leave(): void;
  /** Says whether it used the key. */
  key?(event: KeyboardEvent, isOnStage: boolean): boolean;
  /** A press on the stage, which may be on a ruler. */
  press?(point: Point, event: PointerEvent): void;
}

/** Keys with these belong to VS Code. */
export function isChord({ ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  return ctrlKey || metaKey || altKey;
}
