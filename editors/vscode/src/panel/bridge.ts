import * as vscode from "vscode";
import type { Server } from "../server";
import { Follower } from "./follower";
import type { Call, FromWebview, Preferences, ToWebview } from "./messages";
import { Workshop } from "./workshop";

const PREFERENCES = "board.preferences";
const DEFAULTS: Preferences = { showsSpoilers: true, overlays: {} };

/** Answers the calls of one panel's webview, and sends it news. */
export class Bridge implements vscode.Disposable {
  private readonly follower: Follower;
  private readonly workshop: Workshop;
  private readonly running = new Map<number, vscode.CancellationTokenSource>();
  private readonly subscriptions: vscode.Disposable;
  private isDisposed = false;

  constructor(
    private readonly panel: vscode.WebviewPanel,
    private readonly server: Server,
    private readonly memory: vscode.Memento,
    log: vscode.LogOutputChannel,
  ) {
    this.follower = new Follower(server, log, (shown) => {
      this.post({ kind: "shown", shown });
    });
    this.workshop = new Workshop(server, this.follower, (news) => {
      this.post(news);
    });
    this.subscriptions = vscode.Disposable.from(
      this.follower,
      this.workshop,
      panel.webview.onDidReceiveMessage((message: FromWebview) => {
        if (message.kind === "cancel") this.running.get(message.id)?.cancel();
        else void this.answer(message);
      }),
    );
  }

  dispose(): void {
    this.isDisposed = true;
    for (const call of this.running.values()) call.cancel();
    this.subscriptions.dispose();
  }

  private post(message: ToWebview): void {
    if (!this.isDisposed) void this.panel.webview.postMessage(message);
  }

  private async answer(call: Call): Promise<void> {
    const { id } = call;
    const source = new vscode.CancellationTokenSource();
    this.running.set(id, source);
    try {
      this.post({ kind: "answer", id, result: (await this.run(call, source.token)) ?? null });
    } catch (error) {
      const message = error instanceof Error ? error.message : String(error);
      this.post({ kind: "refusal", id, message });
    } finally {
      this.running.delete(id);
      source.dispose();
    }
  }

  private async run({ name, argument }: Call, token: vscode.CancellationToken): Promise<unknown> {
    switch (name) {
      case "start":
        this.follower.refresh();
        return this.memory.get(PREFERENCES, DEFAULTS);
      case "remember":
        return this.memory.update(PREFERENCES, argument);
      case "goToLevel":
        return this.follower.goToLevel(argument.uri, argument.level);
      case "reveal":
        return this.follower.select(argument.uri, argument.range);
      case "play": {
        const run = await this.server.ask<unknown>("levelsmith/play", argument, token);
        if (!run) throw new Error("There is no level to play here.");
        return run;
      }
      case "edit":
        // The panel has drawn the stroke already, and must drop it even if nothing came of it.
        return this.workshop.edit(argument).finally(() => {
          this.follower.refresh();
        });
      case "history":
        return this.workshop.history(argument).finally(() => {
          this.panel.reveal();
        });
      case "suggest":
        return this.workshop.suggest(argument, token);
      case "adopt":
        return this.workshop.adopt(argument);
    }
  }
}
