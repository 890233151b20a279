import type { BoardState } from "../../src/panel/messages";
import type { Board, Point } from "../../src/panel/protocol";

/** One tab: its controls, and what it makes of the stage while it is chosen. */
export interface View {
  readonly title: string;
  readonly element: HTMLElement;
  isAvailableFor(board: Board): boolean;
  /** Called when the view is chosen, and for each new board from then on. */
  update(state: BoardState): void;
  /** Stops whatever would draw on the stage later. */
  deactivate(): void;
  /** Says whether it used the key. */
  onKey?(event: KeyboardEvent, isOnCanvas: boolean): boolean;
  /** A press on the stage, which may be on a ruler. */
  onPress?(point: Point, event: PointerEvent): void;
}

/** Keys with these belong to VS Code. */
export function hasModifier({ ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  return ctrlKey || metaKey || altKey;
}
