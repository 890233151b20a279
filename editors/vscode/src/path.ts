import * as vscode from "vscode";
import { type Range, RequestType } from "vscode-languageclient/node";
import { isLevel } from "./languages";
import { toVscodeRange } from "./positions";
import type { Server } from "./server";
import { isPathShown, SHOW_PATH_SETTING } from "./settings";

interface Mark {
  readonly range: Range;
  readonly arrow: string;
  /** Whether a move starts on this cell. */
  readonly isTurn: boolean;
  /** Whether the cell is plain ice, so that an arrow hides nothing. */
  readonly isBlank: boolean;
}

interface Path {
  readonly version: number;
  readonly marks: readonly Mark[];
}

const PATH_REQUEST = new RequestType<{ uri: string }, Path | null, void>("levelsmith/path");

/** Draws the solution over the grid of each level in view. */
export class PathOverlay implements vscode.Disposable {
  private readonly tint = vscode.window.createTextEditorDecorationType({
    backgroundColor: new vscode.ThemeColor("levelsmith.pathBackground"),
    rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
  });
  private readonly arrows = vscode.window.createTextEditorDecorationType({
    color: "transparent",
    // The negative margin cancels the arrow's width, so that no column moves.
    before: { width: "1ch", margin: "0 -1ch 0 0" },
    rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
  });
  /**
   * The latest request for each editor. Responses can arrive out of order, so all others are
   * ignored.
   */
  private readonly latestRequest = new WeakMap<vscode.TextEditor, object>();
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly server: Server,
    private readonly log: vscode.LogOutputChannel,
  ) {
    this.subscriptions = vscode.Disposable.from(
      this.tint,
      this.arrows,
      server.onDidChangeResults((uri) => {
        this.refresh(uri);
      }),
      vscode.window.onDidChangeVisibleTextEditors(() => {
        this.refresh();
      }),
      vscode.workspace.onDidChangeConfiguration((event) => {
        if (event.affectsConfiguration(SHOW_PATH_SETTING)) this.refresh();
      }),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private refresh(only?: vscode.Uri): void {
    for (const editor of vscode.window.visibleTextEditors) {
      if (!only || only.toString() === editor.document.uri.toString()) void this.redraw(editor);
    }
  }

  private async redraw(editor: vscode.TextEditor): Promise<void> {
    const requestId = {};
    this.latestRequest.set(editor, requestId);
    const path = await this.requestPath(editor.document);
    const isStale = path !== null && path.version !== editor.document.version;
    if (isStale || this.latestRequest.get(editor) !== requestId) return;
    const marks = path?.marks ?? [];
    editor.setDecorations(
      this.tint,
      marks.map(({ range }) => toVscodeRange(range)),
    );
    editor.setDecorations(this.arrows, marks.filter((mark) => mark.isBlank).map(arrowOf));
  }

  private async requestPath(document: vscode.TextDocument): Promise<Path | null> {
    const client = this.server.runningClient();
    if (!client || !isLevel(document) || !isPathShown()) return null;
    const uri = client.code2ProtocolConverter.asUri(document.uri);
    return client.sendRequest(PATH_REQUEST, { uri }).catch((error: unknown) => {
      this.log.warn(`The path cannot be drawn: ${String(error)}`);
      return null;
    });
  }
}

function arrowOf(mark: Mark): vscode.DecorationOptions {
  const before = {
    contentText: mark.arrow,
    color: new vscode.ThemeColor(mark.isTurn ? "levelsmith.pathTurn" : "levelsmith.pathArrow"),
    fontWeight: mark.isTurn ? "bold" : "normal",
  };
  return { range: toVscodeRange(mark.range), renderOptions: { before } };
}
