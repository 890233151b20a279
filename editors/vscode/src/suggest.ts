// Makes the server's Suggest… lens at home in VS Code.
import * as vscode from "vscode";
import {
  type MessageActionItem,
  type Middleware,
  type ShowMessageRequestParams,
} from "vscode-languageclient/node";
import { toLspRange } from "./positions";

/** A lens cannot know the selection, which bounds the cells that may change. */
export const addSelection: Middleware["executeCommand"] = (command, args: unknown[], next) => {
  const [target] = args;
  const editor = vscode.window.activeTextEditor;
  const isForEditor =
    typeof target === "object" &&
    target !== null &&
    "uri" in target &&
    editor?.document.uri.toString() === vscode.Uri.parse(String(target.uri)).toString();
  if (command !== "levelsmith.suggest" || !isForEditor || editor.selection.isEmpty) {
    return next(command, args) as unknown;
  }
  return next(command, [{ range: toLspRange(editor.selection), ...target }]) as unknown;
};

/** A notification would squeeze the choices into one row of clipped buttons. */
export async function pickAction({
  message,
  actions = [],
}: ShowMessageRequestParams): Promise<MessageActionItem | null> {
  if (actions.length === 0) {
    void vscode.window.showInformationMessage(message);
    return null;
  }
  const items = actions.map((action) => ({ label: action.title, action }));
  // The results took a search to find, and a stray click must not lose them.
  const picked = await vscode.window.showQuickPick(items, { title: message, ignoreFocusOut: true });
  return picked?.action ?? null;
}
