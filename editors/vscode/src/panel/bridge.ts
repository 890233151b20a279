import * as vscode from "vscode";
import type { LevelFocus } from "../focus";
import type { Server } from "../server";
import { BoardTracker } from "./board-tracker";
import { EditService } from "./edit-service";
import { LevelListTracker } from "./level-list";
import type { Call, FromWebview, Preferences, ToWebview } from "./messages";
import { SuggestionService } from "./suggestion-service";

const PREFERENCES = "board.preferences";
const DEFAULTS: Preferences = { showsSpoilers: true, overlays: {} };

/** Connects one panel's webview to the extension: handles its calls, and sends it events. */
export class Bridge implements vscode.Disposable {
  private readonly tracker: BoardTracker;
  private readonly levelList: LevelListTracker;
  private readonly edits: EditService;
  private readonly suggestions: SuggestionService;
  private readonly pendingCalls = new Map<number, vscode.CancellationTokenSource>();
  private readonly subscriptions: vscode.Disposable;
  private isDisposed = false;

  constructor(
    private readonly panel: vscode.WebviewPanel,
    private readonly server: Server,
    focus: LevelFocus,
    private readonly storage: vscode.Memento,
    log: vscode.LogOutputChannel,
  ) {
    this.tracker = new BoardTracker(server, focus, log, (state) => {
      this.post({ kind: "state", state });
    });
    this.levelList = new LevelListTracker(server, this.tracker, log, (list) => {
      this.post({ kind: "levels", list });
    });
    this.edits = new EditService(server, focus, this.tracker, this.levelList);
    this.suggestions = new SuggestionService(server, this.tracker, this.edits, (status) => {
      this.post({ kind: "suggestionStatus", suggestionStatus: status });
    });
    this.subscriptions = vscode.Disposable.from(
      this.tracker,
      this.levelList,
      this.edits,
      this.suggestions,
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

  get document(): vscode.TextDocument | undefined {
    return this.tracker.document;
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
        void this.tracker.refresh();
        this.levelList.refresh();
        return this.storage.get(PREFERENCES, DEFAULTS);
      case "savePreferences":
        return this.storage.update(PREFERENCES, argument);
      case "goToLevel":
        return this.edits.goToLevel(argument).finally(() => this.tracker.refresh());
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
        // Answer only once the new board is sent, because the panel draws a stroke until then.
        return this.edits.edit(argument).finally(() => this.tracker.refresh());
      case "arrange":
        return this.edits.arrange(argument);
      case "pictures":
        return this.levelList.request(argument.uri, argument.levels);
      case "undoOrRedo":
        return this.edits.undoOrRedo(argument);
      case "save":
        return this.edits.save(argument.uri);
      case "suggest":
        return this.suggestions.suggest(argument, token);
      case "applySuggestion":
        return this.suggestions.apply(argument);
    }
  }
}
