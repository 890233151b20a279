// The types of the server's responses, as docs/requests.md describes them. The webview shares them.

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Position {
  readonly line: number;
  readonly character: number;
}

export interface Range {
  readonly start: Position;
  readonly end: Position;
}

/** One cell's sprites, as indices into the board's `sprites`, from bottom to top. */
export type Cell = readonly number[];
export type Cells = readonly (readonly Cell[])[];

/** The cells that a game shows at once. */
export interface Screen extends Point {
  readonly width: number;
  readonly height: number;
}

export interface Shape {
  readonly path: string;
  readonly colour: string;
  readonly stroke: number | null;
}

export interface Sprite {
  readonly name: string;
  readonly shapes: readonly Shape[];
}

export interface Brush {
  readonly character: string;
  readonly name: string;
  readonly sprites: Cell;
}

/** An object that is painted on its own layer. */
export interface LayerObject {
  readonly name: string;
  readonly sprite: number;
  readonly layer: number;
}

export interface Spot extends Point {
  readonly label: string;
}

export interface Arrow {
  readonly from: Point;
  readonly to: Point;
  readonly move: number | null;
  readonly isJump: boolean;
}

export interface Overlay {
  readonly id: string;
  readonly title: string;
  readonly colour: string;
  readonly isSpoiler: boolean;
  readonly isUsual: boolean;
  readonly spots: readonly Spot[];
  readonly arrows: readonly Arrow[];
}

export interface Finding {
  readonly severity: "error" | "warning" | "hint";
  readonly rule: string;
  readonly message: string;
  readonly range: Range;
  readonly cells: readonly Point[];
  /** The moves of a route that shows the finding. It is among the board's `routes`. */
  readonly moves: string | null;
  readonly canMend: boolean;
}

export interface Route {
  readonly title: string;
  readonly moves: string;
  readonly kind: "solution" | "shortest" | "different" | "witness";
}

export interface Script {
  readonly name: string;
  readonly purpose: string;
}

export interface UnavailableScript extends Script {
  readonly reason: string;
}

/** Which keys a game takes, besides the four directions. */
export interface Controls {
  readonly action: boolean;
  readonly wait: boolean;
  readonly undo: boolean;
  readonly restart: boolean;
}

export interface Board {
  readonly version: number;
  readonly name: string;
  readonly level: number;
  readonly levels: number;
  readonly width: number;
  readonly height: number;
  /** The level as it is written. */
  readonly cells: Cells;
  readonly glyphs: readonly string[];
  /** The level after the rules that run when it starts, if they change it. */
  readonly opening: { readonly cells: Cells } | null;
  readonly screen: Screen | null;
  readonly background: string | null;
  readonly textColour: string | null;
  readonly messagesBefore: readonly string[];
  readonly messagesAfter: readonly string[];
  readonly rowRanges: readonly Range[];
  readonly cursor: Point | null;
  readonly sprites: readonly Sprite[];
  readonly palette: readonly Brush[];
  readonly objects: readonly LayerObject[];
  readonly overlays: readonly Overlay[];
  readonly findings: readonly Finding[];
  readonly gameErrors: readonly Finding[];
  readonly verdict: string | null;
  readonly isSolving: boolean;
  readonly isAnalysing: boolean;
  readonly solution: string | null;
  readonly writtenSolution: string | null;
  readonly routes: readonly Route[];
  /** The moves of the route that was asked for, if it is drawn in place of the solution. */
  readonly route: string | null;
  readonly notes: readonly string[];
  readonly par: number | null;
  readonly isPlayable: boolean;
  readonly controls: Controls;
  readonly tickMs: number | null;
  readonly againMs: number;
  /** The line of each rule, from 1, or null for a game that has no debugger. */
  readonly ruleLines: readonly number[] | null;
  readonly scripts: readonly Script[];
  readonly unavailable: readonly UnavailableScript[];
  /** Why no script can run on this level, if none can. */
  readonly noScriptsReason: string | null;
  /** What a suggestion can be asked to need or to avoid. */
  readonly goalNames: readonly string[];
  /** The cells that no suggestion changes. */
  readonly locked: readonly Point[];
}

export interface LevelSummary {
  readonly level: number;
  readonly verdict: string | null;
  readonly status: "solved" | "unsolvable" | "unknown" | "solving" | "unplayable";
  readonly severity: "error" | "warning" | null;
  readonly range: Range;
  readonly pictureKey: string;
  readonly cells: Cells | null;
}

export interface Levels {
  readonly version: number;
  readonly inView: number;
  readonly canArrange: boolean;
  readonly sprites: readonly Sprite[];
  readonly background: string | null;
  readonly levels: readonly LevelSummary[];
}

export interface PlayParams {
  readonly keys: string;
  readonly solve: boolean;
  /** How many of the keys have been shown already. Without it, no frames are sent. */
  readonly framesFrom?: number;
  /** How many of the keys are past stopping at. Without it, no breakpoint stops the run. */
  readonly breakFrom?: number;
}

/** Where a breakpoint stopped a run: after so many keys, at the rule on this line. */
export interface Stop {
  readonly keys: number;
  readonly line: number;
}

export interface CellChange extends Point {
  readonly sprites: Cell;
}

/** One turn, as the cells that differ from the frame before. */
export interface Frame {
  readonly changes: readonly CellChange[];
  readonly screen: Screen | null;
  readonly isAgain: boolean;
  readonly message: string | null;
  readonly isCheckpoint: boolean;
}

export interface Outlook {
  readonly status: "solved" | "unsolvable" | "unknown";
  readonly moves: string | null;
  readonly text: string;
}

export interface PlayResult {
  readonly version: number;
  readonly status: "playing" | "won" | "lost";
  readonly cause: string | null;
  readonly moves: string;
  readonly par: number | null;
  readonly health: number | null;
  readonly cells: Cells;
  readonly screen: Screen | null;
  readonly frames?: readonly Frame[];
  readonly outlook?: Outlook | null;
  readonly stoppedAt?: Stop | null;
}

export type Movement = "up" | "down" | "left" | "right" | "action";

/** One thing that happened in a move. Lines count from 1. */
export interface Step {
  readonly kind: "start" | "rule" | "movement" | "retry" | "end";
  readonly turn: number;
  readonly line: number | null;
  readonly text: string;
  readonly details: readonly string[];
  readonly cells: readonly Point[];
  readonly changes: readonly (CellChange & { readonly movements: readonly Movement[] })[];
  readonly moves?: readonly (Point & { direction: Movement; isBlocked: boolean })[] | null;
  readonly screen: Screen | null;
}

export interface Trace {
  readonly version: number;
  readonly title: string;
  /** The board before the first step. */
  readonly cells: Cells;
  readonly steps: readonly Step[];
}

export interface Reason {
  readonly text: string;
  readonly line: number | null;
  readonly step: number | null;
  readonly cells: readonly Point[];
  readonly culprit: Point | null;
}

export interface Fix {
  readonly title: string;
  /** A `WorkspaceEdit`, which only the extension reads. */
  readonly edit: object;
}

export interface Explanation {
  readonly version: number;
  readonly fired: boolean;
  readonly summary: string;
  readonly reasons: readonly Reason[];
  readonly fixes: readonly Fix[];
}

/** What last changed a cell. */
export interface LastChange {
  readonly version: number;
  readonly text: string;
  readonly line: number | null;
}

/** A play that fires a rule. */
export interface Firing {
  readonly status: "found";
  readonly level: number;
  readonly moves: string;
  readonly text: string;
}

export type FireResult = { readonly version: number } & (
  Firing | { readonly status: "never" | "unknown"; readonly text: string }
);

export type Change =
  | { readonly paint: { readonly character: string; readonly cells: readonly Point[] } }
  | { readonly paintObject: { readonly sprite: number; readonly cells: readonly Point[] } }
  | { readonly erase: { readonly cells: readonly Point[] } }
  | { readonly lock: { readonly cells: readonly Point[] } }
  | { readonly unlock: { readonly cells: readonly Point[] } }
  | { readonly addRow: number }
  | { readonly addColumn: number }
  | { readonly removeRow: number }
  | { readonly removeColumn: number }
  | { readonly solution: string }
  | { readonly arrange: "add" | "duplicate" | "remove" }
  | { readonly moveTo: number };

/** What is typed for a number is sent as text if it is none, for the server to refuse. */
export interface SuggestOptions {
  readonly minLength?: number | string;
  readonly maxLength?: number | string;
  readonly seconds?: number | string;
  readonly rank?: string;
  readonly symmetry?: string;
  readonly unique?: boolean;
  readonly needs?: readonly string[];
  readonly avoids?: readonly string[];
}

export interface SuggestParams extends SuggestOptions {
  readonly script: string;
  readonly finding?: Pick<Finding, "rule" | "range">;
  /** Names the search in the lists that are sent while it runs. */
  readonly token: string;
}

export interface Suggestion {
  readonly title: string;
  readonly description: string;
  /** The rules of the findings that the level does not have now. */
  readonly brings: readonly string[];
  readonly length: number;
  readonly effort: number;
  /** Whether the effort is only known to be more than that. */
  readonly effort_is_bound: boolean;
  readonly challenge?: number;
  readonly cells: Cells;
  readonly changed: readonly Point[];
}

export interface NewFile {
  readonly uri: string;
  readonly text: string;
}

/** A suggestion with the ways to adopt it. The edits are `WorkspaceEdit`s. */
export interface EditableSuggestion extends Suggestion {
  readonly legend: Readonly<Record<string, string>>;
  readonly edit: object;
  readonly addEdit: object | null;
  readonly newFile: NewFile | null;
}

export interface Suggestions {
  readonly version: number;
  readonly summary: string;
  readonly results: readonly EditableSuggestion[];
}
