import * as vscode from "vscode";
import { registerCommands } from "./commands";
import { registerDebugCommands } from "./debugger/commands";
import { LevelFocus } from "./focus";
import { detectLanguageModes, isLevel } from "./languages";
import { BoardPanel } from "./panel/panel";
import { PathOverlay } from "./path";
import { Server } from "./server";

let server: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("levelsmith", { log: true });
  server = new Server(context.extensionPath, log);
  const focus = new LevelFocus(server, log);
  const panel = new BoardPanel(context, server, focus, log);
  context.subscriptions.push(
    log,
    focus,
    panel,
    detectLanguageModes(),
    startOnFirstLevel(server),
    registerCommands(server, panel, log),
    registerDebugCommands(server, panel),
    new PathOverlay(server, log),
  );
}

export async function deactivate(): Promise<void> {
  await server?.dispose();
}

/**
 * Starts the server when the first level opens. Any YAML or text file activates the extension, but
 * only levels need the server.
 */
function startOnFirstLevel(server: Server): vscode.Disposable {
  const startIfLevel = (document: vscode.TextDocument): void => {
    if (isLevel(document)) server.startOnce();
  };
  vscode.workspace.textDocuments.forEach(startIfLevel);
  return vscode.workspace.onDidOpenTextDocument(startIfLevel);
}
