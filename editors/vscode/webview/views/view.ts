import type { BoardState } from "../../src/panel/messages";
import type { Board, Point } from "../../src/panel/protocol";

/** One tab of the panel: its controls, and what it draws on the canvas while it is active. */
export interface View {
  readonly title: string;
  readonly element: HTMLElement;
  isAvailableFor(board: Board): boolean;
  /** Called when the view is chosen, and for each new board from then on. */
  update(state: BoardState): void;
  /** Called when the view stops being shown. Stops anything that would draw on the canvas later. */
  deactivate(): void;
  /** Handles a key press, and returns whether it used the key. */
  onKey?(event: KeyboardEvent, isOnCanvas: boolean): boolean;
  /** Handles a pointer press on the canvas. The point may be on a ruler. */
  onPress?(point: Point, event: PointerEvent): void;
}

/** Whether the board's game has suggestions, which need a solver. */
export function hasSuggestions({ verdict, scripts }: Board): boolean {
  return verdict !== null || scripts.length > 0;
}

/** Whether Ctrl, Meta or Alt is held. Such keys are VS Code's shortcuts. */
export function hasModifier({ ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  return ctrlKey || metaKey || altKey;
}
