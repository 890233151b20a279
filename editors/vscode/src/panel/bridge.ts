import * as vscode from "vscode";
import type { Server } from "../server";
import { BoardTracker } from "./board-tracker";
import { EditService } from "./edit-service";
import type { Call, FromWebview, Preferences, ToWebview } from "./messages";

const PREFERENCES = "board.preferences";
const DEFAULTS: Preferences = { showsSpoilers: true, overlays: {} };

/** Connects one panel's webview to the extension: handles its calls, and sends it events. */
export class Bridge implements vscode.Disposable {
  private readonly tracker: BoardTracker;
  private readonly editService: EditService;
  private readonly pendingCalls = new Map<number, vscode.CancellationTokenSource>();
  private readonly subscriptions: vscode.Disposable;
  private isDisposed = false;

  constructor(
    private readonly panel: vscode.WebviewPanel,
    private readonly server: Server,
    private readonly storage: vscode.Memento,
    log: vscode.LogOutputChannel,
  ) {
    this.tracker = new BoardTracker(server, log, (state) => {
      this.post({ kind: "state", state });
    });
    this.editService = new EditService(server, this.tracker, (event) => {
      this.post(event);
    });
    this.subscriptions = vscode.Disposable.from(
      this.tracker,
      this.editService,
      panel.webview.onDidReceiveMessage((message: FromWebview) => {
        if (message.kind === "cancel") this.pendingCalls.get(message.id)?.cancel();
        else void this.handleCall(message);
      }),
    );
  }

  dispose(): void {
    this.isDisposed = true;
    for (const call of this.pendingCalls.values()) call.cancel();
    this.subscriptions.dispose();
  }

  private post(message: ToWebview): void {
    if (!this.isDisposed) void this.panel.webview.postMessage(message);
  }

  private async handleCall(call: Call): Promise<void> {
    const { id } = call;
    const source = new vscode.CancellationTokenSource();
    this.pendingCalls.set(id, source);
    try {
      this.post({ kind: "result", id, result: (await this.dispatch(call, source.token)) ?? null });
    } catch (error) {
      const message = error instanceof Error ? error.message : String(error);
      this.post({ kind: "error", id, message });
    } finally {
      this.pendingCalls.delete(id);
      source.dispose();
    }
  }

  private async dispatch(
    { name, argument }: Call,
    token: vscode.CancellationToken,
  ): Promise<unknown> {
    switch (name) {
      case "initialize":
        this.tracker.refresh();
        return this.storage.get(PREFERENCES, DEFAULTS);
      case "savePreferences":
        return this.storage.update(PREFERENCES, argument);
      case "goToLevel":
        return this.tracker.goToLevel(argument.uri, argument.level);
      case "chooseRoute":
        this.tracker.chooseRoute(argument);
        return null;
      case "reveal":
        return this.tracker.select(argument.uri, argument.range);
      case "play": {
        const result = await this.server.request<unknown>("levelsmith/play", argument, token);
        if (!result) throw new Error("There is no level to play here.");
        return result;
      }
      case "edit":
        // Refresh even if the edit failed or changed nothing, because the panel has already drawn
        // the stroke and needs a new board to replace it.
        return this.editService.edit(argument).finally(() => {
          this.tracker.refresh();
        });
      case "undoOrRedo":
        return this.editService.undoOrRedo(argument).finally(() => {
          this.panel.reveal();
        });
      case "suggest":
        return this.editService.suggest(argument, token);
      case "applySuggestion":
        return this.editService.applySuggestion(argument);
    }
  }
}
