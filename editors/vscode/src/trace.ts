import * as vscode from "vscode";
import { isTracing, TRACE_SETTING } from "./settings";

/**
 * Makes the trace setting work by itself. The language client ignores it unless the channel's
 * log level is Trace too, and an extension cannot set that level.
 */
export class TraceChannel implements vscode.Disposable {
  /** The log, with a level that follows the setting. */
  readonly channel: vscode.LogOutputChannel;
  private readonly subscriptions: vscode.Disposable;

  constructor(log: vscode.LogOutputChannel) {
    const level = (): vscode.LogLevel =>
      isTracing() ? vscode.LogLevel.Trace : vscode.LogLevel.Off;
    const levelChanged = new vscode.EventEmitter<vscode.LogLevel>();
    this.channel = {
      ...log,
      get logLevel() {
        return level();
      },
      onDidChangeLogLevel: levelChanged.event,
      trace: log.info.bind(log),
    };
    this.subscriptions = vscode.Disposable.from(
      levelChanged,
      vscode.workspace.onDidChangeConfiguration((event) => {
        if (event.affectsConfiguration(TRACE_SETTING)) levelChanged.fire(level());
      }),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}
