// What the extension and its webview say to each other.
import type { Board, Change, Range, PlayResult, Suggestions } from "./protocol";

/** Calls name their level, because the cursor may have moved on by the time that they arrive. */
export interface LevelRef {
  readonly uri: string;
  readonly level: number;
}

export interface BoardState {
  readonly uri: string;
  readonly file: string;
  readonly board: Board;
  /** Why this is only the last good picture. */
  readonly staleReason: string | null;
  /** The editor's selection reaches into the level. */
  readonly hasSelection: boolean;
}

export interface Preferences {
  showsSpoilers: boolean;
  /** The switches that have been set, by overlay id. */
  overlays: Record<string, boolean>;
}

/** What the text is now: as the suggestions found it, one of them by index, or something else. */
export type SuggestionStatus = "original" | number | "stale";

/** Each call's argument and result. */
export interface Calls {
  initialize: [null, Preferences];
  savePreferences: [Preferences, null];
  goToLevel: [LevelRef, null];
  reveal: [{ uri: string; range: Range }, null];
  play: [LevelRef & { keys: string; solve: boolean }, PlayResult];
  edit: [LevelRef & Change, null];
  undoOrRedo: [{ uri: string; step: "undo" | "redo" }, null];
  suggest: [LevelRef & { script: string }, Suggestions & { listId: number }];
  applySuggestion: [{ listId: number; choice: "original" | number }, null];
}

export type Call = {
  [Name in keyof Calls]: { kind: "call"; id: number; name: Name; argument: Calls[Name][0] };
}[keyof Calls];

export type FromWebview = Call | { kind: "cancel"; id: number };

export type HostEvent =
  | { kind: "state"; state: BoardState | null }
  | { kind: "suggestionStatus"; suggestionStatus: SuggestionStatus };

export type ToWebview =
  | HostEvent
  | { kind: "result"; id: number; result: unknown }
  | { kind: "error"; id: number; message: string };
