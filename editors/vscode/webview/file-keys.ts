// Undo, redo and save. VS Code would apply their keys to the panel, which has no text of its own.
import type { Direction } from "../src/panel/history";
import type { BoardState } from "../src/panel/messages";
import { call } from "./host";
import { showError } from "./toast";

export function undoOrRedo(state: BoardState | undefined, direction: Direction): void {
  if (state) call("undoOrRedo", { uri: state.uri, direction }).catch(showError);
}

/** Applies one of these keys to the board's file, and returns whether it was one. */
export function onFileKey(event: KeyboardEvent, state: BoardState): boolean {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return false;
  const letter = letterOf(event);
  if (letter === "s" && !event.shiftKey) {
    call("save", { uri: state.uri }).catch(showError);
    return true;
  }
  const isInTextBox =
    event.target instanceof HTMLInputElement && ["search", "text"].includes(event.target.type);
  if (isInTextBox || (letter !== "z" && letter !== "y")) return false;
  undoOrRedo(state, letter === "y" || event.shiftKey ? "redo" : "undo");
  return true;
}

/** Returns the key's letter. On a layout with no Latin letters, the key's place decides. */
function letterOf({ key, code }: KeyboardEvent): string {
  return (/^[ -~]+$/.test(key) ? key : code.replace("Key", "")).toLowerCase();
}
