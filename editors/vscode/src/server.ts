import * as vscode from "vscode";
import {
  DidChangeConfigurationNotification,
  type LanguageClient,
  ShowMessageRequest,
  type StaticFeature,
} from "vscode-languageclient/node";
import { findBinary } from "./binary";
import { Client } from "./client";
import { messageOf } from "./errors";
import { LEVEL_SELECTOR } from "./languages";
import { addTooltips } from "./lens-tooltips";
import type { Suggestions } from "./panel/protocol";
import { keepingSelections } from "./selections";
import { PATH_SETTING, SECTION, serverPath, serverSettings } from "./settings";
import { addSelection, pickAction } from "./suggest";
import { TraceChannel } from "./trace";

interface ChangedParams {
  readonly uri: string;
  readonly inView?: number | null;
}

type SuggestedParams = Suggestions & { readonly token: string };

/** Declares the client capability that makes the server send `levelsmith/changed`. */
const BOARD_FEATURE: StaticFeature = {
  fillClientCapabilities: (capabilities) => {
    capabilities.experimental = { levelsmithBoard: true };
  },
  initialize: () => undefined,
  getState: () => ({ kind: "static" }),
  clear: () => undefined,
};

/**
 * Manages the window's language server. One server handles every folder, because a second client
 * would fail when it registered the server's commands again.
 */
export class Server {
  private client: LanguageClient | undefined;
  private isStartRequested = false;
  /** Runs starts and stops one at a time, so that two clients never overlap. */
  private queue: Promise<void> = Promise.resolve();
  /** Ends when every open document has been sent, and `onDidSendDocument` has fired for it. */
  private opening: Promise<void> = Promise.resolve();
  private readonly trace: TraceChannel;
  private readonly settingsListener: vscode.Disposable;
  private readonly resultsChanged = new vscode.EventEmitter<vscode.Uri | undefined>();
  /**
   * Fires with a file's URI after each edit and each solve, and with undefined when the server
   * starts or stops.
   */
  readonly onDidChangeResults = this.resultsChanged.event;
  private readonly documentSent = new vscode.EventEmitter<vscode.TextDocument>();
  /** Fires when the server has been sent a document: as that opens, and after each restart. */
  readonly onDidSendDocument = this.documentSent.event;
  private readonly levelReported = new vscode.EventEmitter<{ uri: vscode.Uri; level: number }>();
  /** Fires with the number that a file's level in view has now. */
  readonly onDidReportLevel = this.levelReported.event;
  private readonly suggested = new vscode.EventEmitter<SuggestedParams>();
  /** Fires with the best results so far of a search that was given a token. */
  readonly onDidSuggest = this.suggested.event;

  constructor(
    private readonly extensionPath: string,
    private readonly log: vscode.LogOutputChannel,
  ) {
    this.trace = new TraceChannel(log);
    this.settingsListener = vscode.workspace.onDidChangeConfiguration((event) => {
      if (!this.isStartRequested) return;
      if (event.affectsConfiguration(PATH_SETTING)) void this.restart();
      else if (event.affectsConfiguration(SECTION)) void this.enqueue(() => this.sendSettings());
    });
  }

  /**
   * Starts the server on the first call only, so that a missing binary is not reported for every
   * level.
   */
  startOnce(): void {
    if (!this.isStartRequested) void this.restart();
  }

  restart(): Promise<void> {
    this.isStartRequested = true;
    return this.enqueue(async () => {
      await this.stop();
      await this.start();
    });
  }

  /** The client, if it is running now. */
  runningClient(): LanguageClient | undefined {
    return this.client?.isRunning() ? this.client : undefined;
  }

  /** Returns the client, starting it if needed. If it cannot start, the user has been told why. */
  async ensureClient(): Promise<LanguageClient | undefined> {
    await this.queue;
    if (!this.runningClient()) await this.restart();
    await this.opening;
    return this.runningClient();
  }

  /** Sends one of the server's custom requests. */
  async request<Result>(
    method: string,
    params: object,
    token?: vscode.CancellationToken,
  ): Promise<Result> {
    const client = this.runningClient();
    if (!client) throw new Error("The server is not running.");
    return token ? client.sendRequest(method, params, token) : client.sendRequest(method, params);
  }

  dispose(): Promise<void> {
    this.settingsListener.dispose();
    this.trace.dispose();
    for (const emitter of [
      this.resultsChanged,
      this.documentSent,
      this.levelReported,
      this.suggested,
    ]) {
      emitter.dispose();
    }
    return this.enqueue(() => this.stop());
  }

  private enqueue(step: () => Promise<void>): Promise<void> {
    this.queue = this.queue.then(step).catch((error: unknown) => {
      void this.showError(error);
    });
    return this.queue;
  }

  private async start(): Promise<void> {
    const { path, version } = await findBinary(serverPath(), this.extensionPath);
    this.log.info(`Starting ${version} at ${path}`);
    this.client = new Client(
      SECTION,
      "levelsmith",
      { command: path, args: ["lsp"] },
      {
        documentSelector: LEVEL_SELECTOR,
        initializationOptions: serverSettings,
        outputChannel: this.log,
        traceOutputChannel: this.trace.channel,
        middleware: {
          executeCommand: addSelection,
          provideCodeLenses: addTooltips,
          didOpen: (document, next) => {
            const sent = next(document).then(() => {
              this.documentSent.fire(document);
            });
            this.opening = Promise.allSettled([this.opening, sent]).then(() => undefined);
            return sent;
          },
          workspace: {
            handleApplyEdit: (params, next) =>
              keepingSelections(async () =>
                next(params, new vscode.CancellationTokenSource().token),
              ),
          },
          handleDiagnostics: (uri, diagnostics, next) => {
            next(uri, diagnostics);
            this.resultsChanged.fire(uri);
          },
        },
      },
    );
    this.client.registerFeature(BOARD_FEATURE);
    this.client.onRequest(ShowMessageRequest.type, pickAction);
    this.client.onNotification("levelsmith/changed", (params: ChangedParams) => {
      const uri = vscode.Uri.parse(params.uri);
      if (params.inView) this.levelReported.fire({ uri, level: params.inView });
      this.resultsChanged.fire(uri);
    });
    this.client.onNotification("levelsmith/suggested", (params: SuggestedParams) => {
      this.suggested.fire(params);
    });
    this.client.onDidChangeState(() => {
      this.resultsChanged.fire(undefined);
    });
    await this.client.start();
  }

  private async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    // Only log a failure, so that a hung or crashed server cannot stop the next one from starting.
    await client?.dispose().catch((error: unknown) => {
      this.log.warn(`The server did not stop cleanly: ${String(error)}`);
    });
  }

  private async sendSettings(): Promise<void> {
    await this.runningClient()?.sendNotification(DidChangeConfigurationNotification.type, {
      settings: { [SECTION]: serverSettings() },
    });
  }

  private async showError(error: unknown): Promise<void> {
    const message = messageOf(error);
    this.log.error(message);
    const choice = await vscode.window.showErrorMessage(message, "Open Settings", "Try Again");
    if (choice === "Open Settings") {
      await vscode.commands.executeCommand("workbench.action.openSettings", PATH_SETTING);
    } else if (choice === "Try Again") {
      await this.restart();
    }
  }
}
