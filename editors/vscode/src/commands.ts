import * as vscode from "vscode";
import { ExecuteCommandRequest } from "vscode-languageclient/node";
import { isLevel } from "./languages";
import type { BoardPanel } from "./panel/panel";
import type { Server } from "./server";
import { togglePath } from "./settings";

/**
 * The server commands that get a wrapper for the command palette. The server's `levelsmith.NAME`
 * needs a level as its argument and the palette passes none, so `levelsmith.editor.NAME` supplies
 * the level in view.
 */
const LEVEL_COMMANDS = ["solve", "insertSolution", "setPar", "updateParAndSolution"];

export function registerCommands(
  server: Server,
  panel: BoardPanel,
  log: vscode.LogOutputChannel,
): vscode.Disposable {
  const register = (name: string, run: () => unknown): vscode.Disposable =>
    vscode.commands.registerCommand(`levelsmith.editor.${name}`, run);
  return vscode.Disposable.from(
    register("restart", () => server.restart()),
    register("openBoard", () => {
      panel.open();
    }),
    register("togglePath", togglePath),
    register("showLog", () => {
      log.show(true);
    }),
    ...LEVEL_COMMANDS.map((name) => register(name, () => runOnLevelInView(server, panel, name))),
  );
}

async function runOnLevelInView(server: Server, panel: BoardPanel, name: string): Promise<void> {
  const document = panel.activeDocument() ?? vscode.window.activeTextEditor?.document;
  if (!document || !isLevel(document)) {
    void vscode.window.showInformationMessage("Open a level first.");
    return;
  }
  const client = await server.ensureClient();
  await client?.sendRequest(ExecuteCommandRequest.type, {
    command: `levelsmith.${name}`,
    arguments: [{ uri: client.code2ProtocolConverter.asUri(document.uri), inView: true }],
  });
}
