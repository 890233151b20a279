import * as vscode from "vscode";
import { breakpointLines } from "../debugger/breakpoints";
import { DebugService } from "../debugger/service";
import { messageOf } from "../errors";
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
  readonly debug: DebugService;
  private markReady: (() => void) | undefined;
  /** Resolves when the page has loaded, and can take events. */
  private readonly ready = new Promise<void>((resolve) => (this.markReady = resolve));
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
    this.suggestions = new SuggestionService(server, this.tracker, this.edits, (event) => {
      this.post(event);
    });
    this.debug = new DebugService(server, this.tracker, this.edits, async (request) => {
      // The request is about the present board, so the page must have that first.
      await this.ready;
      await this.tracker.refresh();
      this.post({ kind: "debug", request });
    });
    this.subscriptions = vscode.Disposable.from(
      this.tracker,
      this.levelList,
      this.edits,
      this.suggestions,
      this.debug,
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
      this.post({ kind: "error", id, message: messageOf(error) });
    } finally {
      this.pendingCalls.delete(id);
      source.dispose();
    }
  }

  private async requestAboutRun(
    name: string,
    params: object,
    token: vscode.CancellationToken,
  ): Promise<unknown> {
    const result = await this.server.request<unknown>(`levelsmith/${name}`, params, token);
    if (!result) throw new Error("There is no level to play here.");
    return result;
  }

  private async dispatch(
    { name, argument }: Call,
    token: vscode.CancellationToken,
  ): Promise<unknown> {
    switch (name) {
      case "initialize":
        void this.tracker.refresh();
        this.levelList.refresh();
        this.debug.highlighter.show(null);
        this.markReady?.();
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
        const breakpoints = argument.breakFrom === undefined ? [] : breakpointLines(argument.uri);
        return this.requestAboutRun(name, { ...argument, breakpoints }, token);
      }
      case "trace":
      case "who":
        return this.requestAboutRun(name, argument, token);
      case "pickRule":
        return this.debug.pickAndExplain(argument.uri);
      case "why":
        return this.debug.why(argument, token);
      case "applyFix":
        return this.debug.applyFix(argument);
      case "fire":
        return this.debug.fireExplained(argument.anyLevel);
      case "highlight":
        this.debug.highlighter.show(argument);
        return null;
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
      case "addSuggestion":
        return this.suggestions.add(argument);
    }
  }
}
