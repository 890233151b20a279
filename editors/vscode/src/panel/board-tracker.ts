import { posix } from "node:path";
import * as vscode from "vscode";
import { isLevel, TRANSFORM } from "../languages";
import { toVscodeRange, toLspPosition, toLspRange } from "../positions";
import type { Server } from "../server";
import type { BoardState } from "./messages";
import type { Board, Position, Range } from "./protocol";

const NO_SERVER = "The server is not running, so this is the last picture.";
const NO_BOARD = "The grid cannot be read, so this is the last picture.";

/** Keeps a board up to date with the level that the cursor was last in. */
export class BoardTracker implements vscode.Disposable {
  /** It may be hidden or closed by now, and still knows its document, column and selection. */
  private editor: vscode.TextEditor | undefined;
  private state: BoardState | null = null;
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
      // A file is opened again when it moves into a game's mode.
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

  /** The editor of the file on show. A call about any other file has come too late. */
  editorOf(uri: string): vscode.TextEditor {
    if (this.editor?.document.uri.toString() === uri) return this.editor;
    throw new Error("The board has moved on to another file.");
  }

  /** Brings the file on show into view, if it is hidden. */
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

  /** The editor's selection, if it reaches into the level. */
  selectionIn(board: Board | undefined = this.state?.board): Range | undefined {
    const [rows, selection] = [gridRangeOf(board), this.editor?.selection];
    if (!rows || !selection || selection.intersection(toVscodeRange(rows))?.isEmpty !== false)
      return;
    return toLspRange(selection);
  }

  /** Only one question is out at a time, so a held key cannot pile them up. */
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

  /** Transform rules leave their level on show, so that they can be tried on it. */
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
    // Among a game's rules the cursor is in no level, and the last one stays.
    const board =
      (await this.requestBoard(uri, { position: toLspPosition(editor.selection.active) })) ??
      (await this.requestBoard(uri, { level: last?.board.level ?? 1 }));
    if (!board) return last && { ...last, staleReason: NO_BOARD };
    const file = posix.basename(editor.document.uri.path);
    return { uri, file, board, staleReason: null, hasSelection: !!this.selectionIn(board) };
  }

  private async requestBoard(
    uri: string,
    location: { level: number } | { position: Position },
  ): Promise<Board | null> {
    const client = this.server.runningClient();
    return client
      ? client.sendRequest<Board | null>("levelsmith/board", { uri, ...location })
      : null;
  }
}

function gridRangeOf(board: Board | null | undefined): Range | undefined {
  const [first, last] = [board?.rowRanges[0], board?.rowRanges.at(-1)];
  return first && last && { start: first.start, end: last.end };
}
