import * as vscode from "vscode";
import { NotificationType, type Position } from "vscode-languageclient/node";
import { isLevel, PUZZLESCRIPT } from "./languages";
import type { Server } from "./server";

const FOCUS = new NotificationType<{ uri: string; position: Position }>("levelsmith/focus");
/**
 * Limits how often the cursor is reported. Otherwise a held arrow key would make the server reorder
 * its searches for every level that the cursor crosses.
 */
const THROTTLE_MS = 100;

/**
 * Tells the server which line of a game the cursor is on, so that it solves that level first and
 * marks the rules for it.
 */
export class FocusReporter implements vscode.Disposable {
  /** The last active editor. The board moves its cursor while no editor is active. */
  private editor = vscode.window.activeTextEditor;
  private reportedLine: number | undefined;
  private timer: NodeJS.Timeout | undefined;
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly server: Server,
    private readonly log: vscode.LogOutputChannel,
  ) {
    this.subscriptions = vscode.Disposable.from(
      vscode.window.onDidChangeTextEditorSelection(() => {
        this.schedule();
      }),
      vscode.window.onDidChangeActiveTextEditor((editor) => {
        this.editor = editor ?? this.editor;
        this.reportedLine = undefined;
        this.schedule();
      }),
      // Report the cursor again after a restart, because the new server does not know it. Wait for
      // the server's first results, which show that it has the file.
      server.onDidChangeResults((uri) => {
        if (uri) this.schedule();
        else this.reportedLine = undefined;
      }),
    );
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.subscriptions.dispose();
  }

  private schedule(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.report();
    }, THROTTLE_MS);
  }

  private report(): void {
    const { editor } = this;
    const client = this.server.runningClient();
    if (!client || editor?.document.languageId !== PUZZLESCRIPT) return;
    if (editor.document.isClosed) return;
    const cursor = editor.selection.active;
    if (!isLevel(editor.document) || cursor.line === this.reportedLine) return;
    this.reportedLine = cursor.line;
    const convert = client.code2ProtocolConverter;
    const params = {
      uri: convert.asUri(editor.document.uri),
      position: convert.asPosition(cursor),
    };
    client.sendNotification(FOCUS, params).catch((error: unknown) => {
      this.log.warn(`The cursor's place was not sent: ${String(error)}`);
    });
  }
}
