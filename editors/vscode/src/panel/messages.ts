// The messages between the extension and its webview.
import type { Direction } from "./history";
import type {
  Board,
  Change,
  Explanation,
  Fix,
  LastChange,
  Levels,
  PlayParams,
  PlayResult,
  Point,
  Range,
  Suggestion,
  SuggestParams,
  Trace,
} from "./protocol";

/**
 * Identifies the level that a call is about, because the cursor may have moved by the time that the
 * call arrives.
 */
export interface LevelRef {
  readonly uri: string;
  readonly level: number;
}

/** One of a level's routes, to be drawn in place of its solution. */
export interface ChosenRoute extends LevelRef {
  readonly moves: string;
}

export interface BoardState {
  readonly uri: string;
  readonly file: string;
  readonly board: Board;
  /** The number of the level in view. `board` is another level only if this one cannot be drawn. */
  readonly inView: number;
  /** Why `board` is only the last good board, or null if it is current. */
  readonly staleReason: string | null;
  /** Whether the editor's selection overlaps the level. */
  readonly hasSelection: boolean;
  /** Grows when the user moves the text cursor, but not when an edit pushes it. */
  readonly cursorMoves: number;
  /** The lines, from 1, that have a breakpoint. */
  readonly breakpoints: readonly number[];
}

/** A file's levels, without their pictures. */
export interface LevelList extends Levels {
  readonly uri: string;
}

/** What can be done to the level in view, to change the list of levels. */
export type Arrangement = "add" | "duplicate" | "remove" | "earlier" | "later";

export interface Preferences {
  showsSpoilers: boolean;
  /** Whether a level is drawn as it is written, and not as the game starts it. */
  showsWritten?: boolean;
  /** Whether each overlay is on, by id. Has only those that the user has toggled. */
  overlays: Record<string, boolean>;
}

export interface ListedSuggestion extends Suggestion {
  /** Stays the same in every list of one search. */
  readonly id: number;
  readonly canAdd: boolean;
}

/** The best results of a search so far. */
export interface Found {
  readonly token: string;
  readonly summary: string;
  readonly results: readonly ListedSuggestion[];
}

/** The ids of the suggestions that a text holds: in the level's place, and as new levels. */
export interface Adopted {
  readonly applied: number | null;
  readonly added: readonly number[];
}

/** What the text holds of the last search's results, or "stale" if it has other changes too. */
export type SuggestionStatus = Adopted | "stale";

/** The last move of a run of keys, or the opening turn if there are none. */
export interface MoveRef extends LevelRef {
  readonly keys: string;
}

/** Where to open a trace. */
export interface TraceTarget {
  readonly route: string;
  /** The number of the route's move, from 1, or 0 for the opening turn. */
  readonly move: number;
  /** The line of the rule at whose first firing the trace opens. */
  readonly line?: number;
  /** A sentence to show with the move. */
  readonly note?: string;
}

/** What the Play tab is asked to show: a move of a route, or the extension's explained rule. */
export type DebugRequest =
  ({ readonly kind: "trace" } & TraceTarget) | { readonly kind: "explain" };

export interface ExplainedRule extends Explanation {
  readonly line: number;
  /** The rule as it is written. */
  readonly source: string;
}

/** The lines, from 1, to light up in one version of a text. */
export interface Highlight {
  readonly uri: string;
  readonly version: number;
  readonly stepLine: number | null;
  readonly explainedLine: number | null;
  /** The line that the text scrolls to. */
  readonly revealedLine: number | null;
}

/** The calls that the webview can make, each as `[argument, result]`. */
export interface Calls {
  initialize: [null, Preferences];
  savePreferences: [Preferences, null];
  goToLevel: [LevelRef, null];
  chooseRoute: [ChosenRoute, null];
  reveal: [{ uri: string; range: Range }, null];
  play: [LevelRef & PlayParams, PlayResult];
  trace: [MoveRef, Trace];
  who: [MoveRef & { cell: Point; step?: number }, LastChange];
  pickRule: [{ uri: string }, null];
  why: [MoveRef, ExplainedRule | null];
  applyFix: [LevelRef & { version: number; fix: Fix }, null];
  fire: [{ anyLevel: boolean }, null];
  highlight: [Highlight | null, null];
  edit: [LevelRef & Change, null];
  arrange: [{ uri: string; arrangement: Arrangement }, null];
  pictures: [{ uri: string; levels: readonly number[] }, Levels];
  undoOrRedo: [{ uri: string; direction: Direction }, null];
  save: [{ uri: string }, null];
  suggest: [LevelRef & SuggestParams, Found];
  /** Without an id, the level goes back to what it was. */
  applySuggestion: [{ token: string; id: number | null }, null];
  addSuggestion: [{ token: string; id: number }, null];
}

export type Call = {
  [Name in keyof Calls]: { kind: "call"; id: number; name: Name; argument: Calls[Name][0] };
}[keyof Calls];

export type FromWebview = Call | { kind: "cancel"; id: number };

export type HostEvent =
  | { kind: "state"; state: BoardState | null }
  | { kind: "levels"; list: LevelList }
  | { kind: "debug"; request: DebugRequest }
  | { kind: "suggested"; found: Found }
  | { kind: "suggestionStatus"; suggestionStatus: SuggestionStatus };

export type ToWebview =
  | HostEvent
  | { kind: "result"; id: number; result: unknown }
  | { kind: "error"; id: number; message: string };
