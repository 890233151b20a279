import * as vscode from "vscode";
import { NotificationType } from "vscode-languageclient/node";
import { hasBoard } from "./languages";
import type { Position } from "./panel/protocol";
import { toLspPosition } from "./positions";
import { takeOwnMove } from "./selections";
import type { Server } from "./server";

type Target = { level: number } | { position: Position };

const FOCUS = new NotificationType<{ uri: string } & Target>("levelsmith/focus");

/** What is known about the level in view of one document. */
interface DocumentFocus {
  /** The number of the level in view, once the server or a pick has given it. */
  level?: number;
  /** A cursor move that was made while the server did not have the document. */
  unsent?: Position;
  /** The version and line of the last cursor move that was sent. */
  sent?: string;
  cursorMoves: number;
  /** Whether the document is as it was opened: not yet edited, moved in or picked from. */
  isUntouched: boolean;
}

/**
 * Tells the server which level the user has brought into view, by the cursor or from the board. The
 * server keeps that level through edits, and is told it again after a restart.
 */
export class LevelFocus implements vscode.Disposable {
  private readonly documents = new WeakMap<vscode.TextDocument, DocumentFocus>();
  private knownToServer = new WeakSet<vscode.TextDocument>();
  private readonly changed = new vscode.EventEmitter<vscode.TextDocument>();
  /** Fires when a document's level in view may have changed. */
  readonly onDidChange = this.changed.event;
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly server: Server,
    private readonly log: vscode.LogOutputChannel,
  ) {
    this.subscriptions = vscode.Disposable.from(
      this.changed,
      vscode.window.onDidChangeTextEditorSelection((event) => {
        if (takeOwnMove(event)) return;
        // An event has no kind if an edit pushed the cursor, or if a file opens where it was left.
        if (event.kind !== undefined) this.followMove(event.textEditor);
        else this.followIfUntouched(event.textEditor);
      }),
      vscode.window.onDidChangeActiveTextEditor((editor) => {
        if (editor) this.followIfUntouched(editor);
      }),
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (contentChanges.length > 0) this.of(document).isUntouched = false;
      }),
      server.onDidChangeResults((uri) => {
        if (!uri) this.knownToServer = new WeakSet();
      }),
      server.onDidSendDocument((document) => {
        this.restore(document);
      }),
      server.onDidReportLevel(({ uri, level }) => {
        const document = vscode.workspace.textDocuments.find(
          (candidate) => candidate.uri.toString() === uri.toString(),
        );
        if (document && this.isKnownToServer(document)) this.of(document).level = level;
      }),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  /** Whether the running server has the document, and has been told its level in view. */
  isKnownToServer(document: vscode.TextDocument): boolean {
    return this.knownToServer.has(document);
  }

  levelOf(document: vscode.TextDocument): number {
    return this.of(document).level ?? 1;
  }

  /** How often the user has moved the cursor. A cursor that an edit pushes does not count. */
  cursorMovesIn(document: vscode.TextDocument): number {
    return this.of(document).cursorMoves;
  }

  pick(document: vscode.TextDocument, level: number): void {
    const focus = this.of(document);
    focus.level = level;
    focus.sent = focus.unsent = undefined;
    focus.isUntouched = false;
    if (this.isKnownToServer(document)) this.send(document, { level });
    this.changed.fire(document);
  }

  /** Brings the level at a position into view. A position that is in no level changes nothing. */
  pickAt(document: vscode.TextDocument, position: Position): void {
    const focus = this.of(document);
    const place = `${String(document.version)}:${String(position.line)}`;
    if (!this.isKnownToServer(document)) {
      focus.unsent = position;
    } else if (place !== focus.sent) {
      focus.sent = place;
      this.send(document, { position });
    }
    this.changed.fire(document);
  }

  private of(document: vscode.TextDocument): DocumentFocus {
    const focus = this.documents.get(document) ?? { cursorMoves: 0, isUntouched: true };
    this.documents.set(document, focus);
    return focus;
  }

  private followMove(editor: vscode.TextEditor): void {
    const focus = this.of(editor.document);
    focus.cursorMoves++;
    focus.isUntouched = false;
    this.sendCursor(editor);
  }

  private followIfUntouched(editor: vscode.TextEditor): void {
    if (this.of(editor.document).isUntouched) this.sendCursor(editor);
  }

  private sendCursor({ document, selection }: vscode.TextEditor): void {
    this.pickAt(document, toLspPosition(selection.active));
  }

  /** Tells a server that has just been sent a document which of its levels is in view. */
  private restore(document: vscode.TextDocument): void {
    const focus = this.of(document);
    const editor = vscode.window.visibleTextEditors.find((shown) => shown.document === document);
    if (focus.level === undefined && editor) focus.unsent = toLspPosition(editor.selection.active);
    this.knownToServer.add(document);
    this.send(document, { level: this.levelOf(document) });
    if (focus.unsent) this.send(document, { position: focus.unsent });
    focus.sent = focus.unsent = undefined;
    this.changed.fire(document);
  }

  private send(document: vscode.TextDocument, target: Target): void {
    if (!hasBoard(document)) return;
    this.server
      .runningClient()
      ?.sendNotification(FOCUS, { uri: document.uri.toString(), ...target })
      .catch((error: unknown) => {
        this.log.warn(`The level in view was not sent: ${String(error)}`);
      });
  }
}
