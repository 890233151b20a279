import { posix } from "node:path";
import * as vscode from "vscode";
import { isLevel, TRANSFORM } from "../languages";
import { toLspPosition, toLspRange, toVscodeRange } from "../positions";
import type { Server } from "../server";
import type { BoardState, ChosenRoute } from "./messages";
import type { Board, Position, Range } from "./protocol";

const NO_SERVER = "The server is not running, so this is the last picture.";
const NO_BOARD = "The grid cannot be read, so this is the last picture.";

type Location = { level: number } | { position: Position };

/** Keeps the panel's board up to date with the level that the cursor was last in. */
export class BoardTracker implements vscode.Disposable {
  /**
   * The tracked editor. Its document, column and selection stay readable after it is hidden or
   * closed.
   */
  private editor: vscode.TextEditor | undefined;
  private state: BoardState | null = null;
  private chosenRoute: ChosenRoute | undefined;
  private isFetching = false;
  private isOutdated = false;
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly server: Server,
    private readonly log: vscode.LogOutputChannel,
    private readonly onChange: (state: BoardState | null) => void,
  ) {
    const refreshFor = (uri: vscode.Uri | undefined): void => {
      if (!uri || uri.toString() === this.editor?.document.uri.toString()) this.refresh();
    };
    this.subscriptions = vscode.Disposable.from(
      vscode.window.onDidChangeActiveTextEditor((editor) => {
        this.track(editor);
      }),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
        if ([this.editor, vscode.window.activeTextEditor].includes(textEditor)) {
          this.track(textEditor);
        }
      }),
      // Catch files that switch to a game's language mode, which VS Code reports as opening them
      // again.
      vscode.workspace.onDidOpenTextDocument(() => {
        this.track(vscode.window.activeTextEditor);
      }),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => {
        refreshFor(uri);
      }),
      server.onDidChangeResults(refreshFor),
    );
    for (const editor of [...vscode.window.visibleTextEditors, vscode.window.activeTextEditor]) {
      this.track(editor);
    }
  }

  dispose(): void {
    this.editor = undefined;
    this.subscriptions.dispose();
  }

  /**
   * Returns the tracked editor. Throws if `uri` is another file, which means that the call is out
   * of date.
   */
  editorOf(uri: string): vscode.TextEditor {
    if (this.editor?.document.uri.toString() === uri) return this.editor;
    throw new Error("The board has moved on to another file.");
  }

  /** Brings the tracked editor into view, if it is hidden. */
  showEditor(uri: string, preserveFocus: boolean): Thenable<vscode.TextEditor> {
    const { document, viewColumn } = this.editorOf(uri);
    return vscode.window.showTextDocument(document, { viewColumn, preserveFocus });
  }

  async select(uri: string, range: Range): Promise<void> {
    const editor = await this.showEditor(uri, true);
    const { start } = toVscodeRange(range);
    editor.selection = new vscode.Selection(start, start);
    editor.revealRange(toVscodeRange(range), vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    this.track(editor);
  }

  async goToLevel(uri: string, level: number): Promise<void> {
    const rows = gridRangeOf(await this.requestBoard(uri, { level }));
    if (!rows) throw new Error(`Level ${String(level)} cannot be drawn until its grid is mended.`);
    await this.select(uri, rows);
  }

  chooseRoute(route: ChosenRoute): void {
    this.chosenRoute = route;
    this.refresh();
  }

  /** Returns the editor's selection, if it overlaps the level's grid. */
  selectionIn(board: Board | undefined = this.state?.board): Range | undefined {
    const [rows, selection] = [gridRangeOf(board), this.editor?.selection];
    if (!rows || !selection || selection.intersection(toVscodeRange(rows))?.isEmpty !== false)
      return;
    return toLspRange(selection);
  }

  /**
   * Fetches the board and reports it. Only one request is in flight at a time, so that a held key
   * cannot build up a queue.
   */
  refresh(): void {
    this.isOutdated = true;
    if (this.isFetching) return;
    this.isFetching = true;
    this.isOutdated = false;
    this.fetchState()
      .then((state) => {
        this.state = state;
        this.onChange(state);
      })
      .catch((error: unknown) => {
        this.log.warn(`The board cannot be drawn: ${String(error)}`);
      })
      .finally(() => {
        this.isFetching = false;
        if (this.isOutdated) this.refresh();
      });
  }

  /**
   * Starts tracking an editor that holds a level. Transform files are skipped, so that the level
   * stays visible and their rules can be tried on it.
   */
  private track(editor: vscode.TextEditor | undefined): void {
    if (!editor || !isLevel(editor.document) || editor.document.languageId === TRANSFORM) return;
    this.editor = editor;
    this.refresh();
  }

  private async fetchState(): Promise<BoardState | null> {
    const { editor } = this;
    if (!editor || editor.document.isClosed) return null;
    const uri = editor.document.uri.toString();
    const last = this.state?.uri === uri ? this.state : null;
    if (!this.server.runningClient()) return last && { ...last, staleReason: NO_SERVER };
    // Fall back to the last level shown when the cursor is in none, such as in a game's rules.
    const board =
      (await this.requestWithRoute(uri, { position: toLspPosition(editor.selection.active) })) ??
      (await this.requestWithRoute(uri, { level: last?.board.level ?? 1 }));
    if (!board) return last && { ...last, staleReason: NO_BOARD };
    const file = posix.basename(editor.document.uri.path);
    return { uri, file, board, staleReason: null, hasSelection: !!this.selectionIn(board) };
  }

  /**
   * Requests a board with the chosen route drawn. The choice ends when another level is shown, or
   * when the level's results are complete and do not list the route.
   */
  private async requestWithRoute(uri: string, location: Location): Promise<Board | null> {
    const chosen = this.chosenRoute;
    const board = await this.requestBoard(uri, location, chosen?.moves);
    if (!board || !chosen) return board;
    const isSameLevel = uri === chosen.uri && board.level === chosen.level;
    if (isSameLevel && (board.route !== null || board.isSolving || board.isAnalysing)) return board;
    if (this.chosenRoute === chosen) this.chosenRoute = undefined;
    // Ask again if the other level happens to have a route with the same moves.
    return board.route === null ? board : this.requestBoard(uri, location);
  }

  private async requestBoard(
    uri: string,
    location: Location,
    route?: string,
  ): Promise<Board | null> {
    const client = this.server.runningClient();
    return client
      ? client.sendRequest<Board | null>("levelsmith/board", { uri, ...location, route })
      : null;
  }
}

function gridRangeOf(board: Board | null | undefined): Range | undefined {
  const [first, last] = [board?.rowRanges[0], board?.rowRanges.at(-1)];
  return first && last && { start: first.start, end: last.end };
}
