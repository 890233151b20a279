import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import type { Server } from "../server";
import type { BoardTracker } from "./board-tracker";
import type { LevelList } from "./messages";
import type { Levels } from "./protocol";
import { Refresher } from "./refresher";

/** The pause between two requests. A long game's list is large, and every verdict changes it. */
const PAUSE_MS = 150;

/** Keeps the panel's strip up to date with the levels of the file that the board shows. */
export class LevelListTracker implements vscode.Disposable {
  private readonly refresher: Refresher;
  private readonly subscriptions: vscode.Disposable;
  private isDisposed = false;

  constructor(
    private readonly server: Server,
    private readonly tracker: BoardTracker,
    log: vscode.LogOutputChannel,
    private readonly onChange: (list: LevelList) => void,
  ) {
    this.refresher = new Refresher(
      () => this.fetch().finally(() => sleep(PAUSE_MS)),
      (error) => {
        log.warn(`The levels cannot be listed: ${String(error)}`);
      },
    );
    this.subscriptions = vscode.Disposable.from(
      tracker.onDidChangeDocument(() => {
        this.refresh();
      }),
      server.onDidChangeResults((uri) => {
        if (uri?.toString() === tracker.document?.uri.toString()) this.refresh();
      }),
    );
  }

  dispose(): void {
    this.isDisposed = true;
    this.subscriptions.dispose();
  }

  refresh(): void {
    void this.refresher.refresh();
  }

  /** Requests a file's levels, with pictures of those whose numbers are given. */
  async request(uri: string, pictures: readonly number[] = []): Promise<Levels> {
    const levels = await this.server.request<Levels | null>("levelsmith/levels", { uri, pictures });
    if (!levels) throw new Error("This file has no levels.");
    return levels;
  }

  private async fetch(): Promise<void> {
    const { document } = this.tracker;
    if (this.isDisposed || !document || document.isClosed || !this.server.runningClient()) return;
    const uri = document.uri.toString();
    const levels = await this.server.request<Levels | null>("levelsmith/levels", { uri });
    if (levels) this.onChange({ ...levels, uri });
  }
}
