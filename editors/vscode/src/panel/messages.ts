// What the extension and its webview say to each other.
import type { Board, Change, Range, Run, Suggestions } from "./protocol";

/** Calls name their level, because the cursor may have moved on by the time that they arrive. */
export interface Target {
  readonly uri: string;
  readonly level: number;
}

export interface Shown {
  readonly uri: string;
  readonly file: string;
  readonly board: Board;
  /** Why this is only the last good picture. */
  readonly trouble: string | null;
  /** The editor's selection reaches into the level. */
  readonly hasSelection: boolean;
}

export interface Preferences {
  showsSpoilers: boolean;
  /** The switches that have been set, by overlay id. */
  overlays: Record<string, boolean>;
}

/** What the text is now: as the suggestions found it, one of them by index, or something else. */
export type Standing = "original" | number | "stale";

/** Each call's argument and result. */
export interface Calls {
  start: [null, Preferences];
  remember: [Preferences, null];
  goToLevel: [Target, null];
  reveal: [{ uri: string; range: Range }, null];
  play: [Target & { keys: string; solve: boolean }, Run];
  edit: [Target & Change, null];
  history: [{ uri: string; step: "undo" | "redo" }, null];
  suggest: [Target & { script: string }, Suggestions & { offer: number }];
  adopt: [{ offer: number; choice: "original" | number }, null];
}

export type Call = {
  [Name in keyof Calls]: { kind: "call"; id: number; name: Name; argument: Calls[Name][0] };
}[keyof Calls];

export type FromWebview = Call | { kind: "cancel"; id: number };

export type News =
  { kind: "shown"; shown: Shown | null } | { kind: "standing"; standing: Standing };

export type ToWebview =
  | News
  | { kind: "answer"; id: number; result: unknown }
  | { kind: "refusal"; id: number; message: string };
