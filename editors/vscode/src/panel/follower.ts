import { posix } from "node:path";
import * as vscode from "vscode";
import { isLevel, TRANSFORM } from "../languages";
import { asRange, plainPosition, plainRange } from "../places";
import type { Server } from "../server";
import type { Shown } from "./messages";
import type { Board, Position, Range } from "./protocol";

const NO_SERVER = "The server is not running, so this is the last picture.";
const NO_BOARD = "The grid cannot be read, so this is the last picture.";

/** Keeps a board up to date with the level that the cursor was last in. */
export class Follower implements vscode.Disposable {
  /** It may be hidden or closed by now, and still knows its document, column and selection. */
  private editor: vscode.TextEditor | undefined;
  private shown: Shown | null = null;
  private isAsking = false;
  private isOutdated = false;
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly server: Server,
    private readonly log: vscode.LogOutputChannel,
    private readonly show: (shown: Shown | null) => void,
  ) {
    const refreshFor = (uri: vscode.Uri | undefined): void => {
      if (!uri || uri.toString() === this.editor?.document.uri.toString()) this.refresh();
    };
    this.subscriptions = vscode.Disposable.from(
      vscode.window.onDidChangeActiveTextEditor((editor) => {
        this.follow(editor);
      }),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
        if ([this.editor, vscode.window.activeTextEditor].includes(textEditor)) {
          this.follow(textEditor);
        }
      }),
      // A file is opened again when it moves into a game's mode.
      vscode.workspace.onDidOpenTextDocument(() => {
        this.follow(vscode.window.activeTextEditor);
      }),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => {
        refreshFor(uri);
      }),
      server.onDidChangeResults(refreshFor),
    );
    for (const editor of [...vscode.window.visibleTextEditors, vscode.window.activeTextEditor]) {
      this.follow(editor);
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
    const { start } = asRange(range);
    editor.selection = new vscode.Selection(start, start);
    editor.revealRange(asRange(range), vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    this.follow(editor);
  }

  async goToLevel(uri: string, level: number): Promise<void> {
    const rows = rowsOf(await this.ask(uri, { level }));
    if (!rows) throw new Error(`Level ${String(level)} cannot be drawn until its grid is mended.`);
    await this.select(uri, rows);
  }

  /** The editor's selection, if it reaches into the level. */
  selectionIn(board: Board | undefined = this.shown?.board): Range | undefined {
    const [rows, selection] = [rowsOf(board), this.editor?.selection];
    if (!rows || !selection || selection.intersection(asRange(rows))?.isEmpty !== false) return;
    return plainRange(selection);
  }

  /** Only one question is out at a time, so a held key cannot pile them up. */
  refresh(): void {
    this.isOutdated = true;
    if (this.isAsking) return;
    this.isAsking = true;
    this.isOutdated = false;
    this.look()
      .then((shown) => {
        this.shown = shown;
        this.show(shown);
      })
      .catch((error: unknown) => {
        this.log.warn(`The board cannot be drawn: ${String(error)}`);
      })
      .finally(() => {
        this.isAsking = false;
        if (this.isOutdated) this.refresh();
      });
  }

  /** Transform rules leave their level on show, so that they can be tried on it. */
  private follow(editor: vscode.TextEditor | undefined): void {
    if (!editor || !isLevel(editor.document) || editor.document.languageId === TRANSFORM) return;
    this.editor = editor;
    this.refresh();
  }

  private async look(): Promise<Shown | null> {
    const { editor } = this;
    if (!editor || editor.document.isClosed) return null;
    const uri = editor.document.uri.toString();
    const last = this.shown?.uri === uri ? this.shown : null;
    if (!this.server.current()) return last && { ...last, trouble: NO_SERVER };
    // Among a game's rules the cursor is in no level, and the last one stays.
    const board =
      (await this.ask(uri, { position: plainPosition(editor.selection.active) })) ??
      (await this.ask(uri, { level: last?.board.level ?? 1 }));
    if (!board) return last && { ...last, trouble: NO_BOARD };
    const file = posix.basename(editor.document.uri.path);
    return { uri, file, board, trouble: null, hasSelection: !!this.selectionIn(board) };
  }

  private async ask(
    uri: string,
    place: { level: number } | { position: Position },
  ): Promise<Board | null> {
    const client = this.server.current();
    return client ? client.sendRequest<Board | null>("levelsmith/board", { uri, ...place }) : null;
  }
}

function rowsOf(board: Board | null | undefined): Range | undefined {
  const [first, last] = [board?.rowRanges[0], board?.rowRanges.at(-1)];
  return first && last && { start: first.start, end: last.end };
}
