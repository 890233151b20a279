import { posix } from "node:path";
import * as vscode from "vscode";
import { breakpointLines } from "../debugger/breakpoints";
import type { LevelFocus } from "../focus";
import { hasBoard } from "../languages";
import { toLspPosition, toLspRange, toVscodeRange } from "../positions";
import { setSelections } from "../selections";
import type { Server } from "../server";
import type { BoardState, ChosenRoute } from "./messages";
import type { Board, Position, Range } from "./protocol";
import { Refresher } from "./refresher";

const NO_SERVER = "The server is not running, so this is the last picture.";
const NO_BOARD = "The grid cannot be read, so this is the last picture.";
const { InCenterIfOutsideViewport } = vscode.TextEditorRevealType;

type Location = { level: number } | { inView: true; position: Position };

/** Keeps the panel's board up to date with the level in view of the last active level file. */
export class BoardTracker implements vscode.Disposable {
  /**
   * The tracked editor. Its document, column and selection stay readable after it is hidden or
   * closed.
   */
  private editor: vscode.TextEditor | undefined;
  private state: BoardState | null = null;
  private chosenRoute: ChosenRoute | undefined;
  private readonly refresher: Refresher;
  private readonly documentChanged = new vscode.EventEmitter<void>();
  /** Fires when the board goes to another file. */
  readonly onDidChangeDocument = this.documentChanged.event;
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly server: Server,
    private readonly focus: LevelFocus,
    log: vscode.LogOutputChannel,
    onChange: (state: BoardState | null) => void,
  ) {
    this.refresher = new Refresher(
      async () => {
        this.state = await this.fetchState();
        onChange(this.state);
      },
      (error) => {
        log.warn(`The board cannot be drawn: ${String(error)}`);
      },
    );
    const refreshFor = (uri: vscode.Uri | undefined): void => {
      if (!uri || uri.toString() === this.document?.uri.toString()) void this.refresh();
    };
    this.subscriptions = vscode.Disposable.from(
      this.documentChanged,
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
      focus.onDidChange(({ uri }) => {
        refreshFor(uri);
      }),
      server.onDidChangeResults(refreshFor),
      vscode.debug.onDidChangeBreakpoints(() => void this.refresh()),
    );
    for (const editor of [...vscode.window.visibleTextEditors, vscode.window.activeTextEditor]) {
      this.track(editor);
    }
  }

  dispose(): void {
    this.editor = undefined;
    this.subscriptions.dispose();
  }

  get document(): vscode.TextDocument | undefined {
    return this.editor?.document;
  }

  /** The editor group that the text is in. */
  get viewColumn(): vscode.ViewColumn | undefined {
    return this.editor?.viewColumn;
  }

  /** The board that the panel was last sent. */
  get board(): Board | undefined {
    return this.state?.board;
  }

  /**
   * Returns the tracked document. Throws if `uri` is another file, which means that the call is out
   * of date.
   */
  documentOf(uri: string): vscode.TextDocument {
    if (this.document?.uri.toString() === uri) return this.document;
    throw new Error("The board has moved on to another file.");
  }

  /** Moves the cursor at the user's request, and shows the text if it is hidden. */
  async select(uri: string, range: Range): Promise<void> {
    const options = { viewColumn: this.viewColumn, preserveFocus: true };
    const editor = await vscode.window.showTextDocument(this.documentOf(uri), options);
    const { start } = toVscodeRange(range);
    editor.selection = new vscode.Selection(start, start);
    editor.revealRange(toVscodeRange(range), InCenterIfOutsideViewport);
    this.track(editor);
  }

  /**
   * Scrolls the text to a level and puts the cursor there. Hidden text stays hidden, because
   * showing it could cover the board.
   */
  scrollTo(uri: string, range: Range): void {
    const document = this.documentOf(uri);
    const shown = vscode.window.visibleTextEditors.filter((each) => each.document === document);
    const editor = shown.find((each) => each === this.editor) ?? shown[0];
    if (!editor) return;
    const { start } = toVscodeRange(range);
    setSelections(editor, [new vscode.Selection(start, start)]);
    editor.revealRange(toVscodeRange(range), InCenterIfOutsideViewport);
  }

  async gridRangeOf(uri: string, level: number): Promise<Range | undefined> {
    return gridRangeOf(await this.requestBoard(uri, { level }));
  }

  chooseRoute(route: ChosenRoute): void {
    this.chosenRoute = route;
    void this.refresh();
  }

  /** Returns those of the editor's selections that reach into the level's grid. */
  selectionsIn(board: Board | undefined = this.board): Range[] {
    const rows = gridRangeOf(board);
    return (this.editor?.selections ?? [])
      .filter((selection) => rows && selection.intersection(toVscodeRange(rows))?.isEmpty === false)
      .map(toLspRange);
  }

  /** Fetches the board, and resolves once it has been reported. */
  refresh(): Promise<void> {
    return this.refresher.refresh();
  }

  private track(editor: vscode.TextEditor | undefined): void {
    if (!editor || !hasBoard(editor.document)) return;
    const isNewDocument = editor.document !== this.document;
    this.editor = editor;
    if (isNewDocument) this.documentChanged.fire();
    void this.refresh();
  }

  private async fetchState(): Promise<BoardState | null> {
    const { editor, focus } = this;
    if (!editor || editor.document.isClosed) return null;
    const { document } = editor;
    const uri = document.uri.toString();
    const last = this.state?.uri === uri ? this.state : null;
    if (!this.server.runningClient() || !focus.isKnownToServer(document)) {
      return last && { ...last, staleReason: NO_SERVER };
    }
    const cursorMoves = focus.cursorMovesIn(document);
    const position = toLspPosition(editor.selection.active);
    const board = await this.requestWithRoute(uri, { inView: true, position });
    if (!board) return last && staleState(last, focus.levelOf(document));
    return {
      uri,
      file: posix.basename(document.uri.path),
      board,
      inView: board.level,
      staleReason: null,
      hasSelection: this.selectionsIn(board).length > 0,
      cursorMoves,
      breakpoints: breakpointLines(uri),
    };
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

/** Returns the last state, marked as standing in for a level in view that cannot be drawn. */
function staleState(last: BoardState, inView: number): BoardState {
  const staleReason =
    inView === last.board.level
      ? NO_BOARD
      : `Level ${String(inView)} cannot be read, so this is level ${String(last.board.level)}.`;
  return { ...last, inView, staleReason };
}

function gridRangeOf(board: Board | null | undefined): Range | undefined {
  const [first, last] = [board?.rowRanges[0], board?.rowRanges.at(-1)];
  return first && last && { start: first.start, end: last.end };
}
