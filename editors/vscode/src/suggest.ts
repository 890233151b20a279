// Adapts the server's Suggest… code lens to VS Code's selection and quick picks.
import * as vscode from "vscode";
import {
  type MessageActionItem,
  type Middleware,
  type ShowMessageRequestParams,
} from "vscode-languageclient/node";
import { toLspRange } from "./positions";

/**
 * Adds the editor's selections to the suggest command, to limit which cells may change. A lens
 * knows none of them, and a code action only one row of a column selection.
 */
export const addSelection: Middleware["executeCommand"] = (command, args: unknown[], next) => {
  const [target] = args;
  const editor = vscode.window.activeTextEditor;
  const isForEditor =
    typeof target === "object" &&
    target !== null &&
    "uri" in target &&
    editor?.document.uri.toString() === vscode.Uri.parse(String(target.uri)).toString();
  // What is selected when a finding is mended is the finding, not the cells that may change.
  if (command !== "levelsmith.suggest" || !isForEditor || "finding" in target) {
    return next(command, args) as unknown;
  }
  const ranges = editor.selections.filter(({ isEmpty }) => !isEmpty).map(toLspRange);
  return next(command, ranges.length > 0 ? [{ ...target, ranges }] : args) as unknown;
};

/**
 * Shows the server's choices in a quick pick. The default, a notification, would squeeze them into
 * one row of clipped buttons.
 */
export async function pickAction({
  message,
  actions = [],
}: ShowMessageRequestParams): Promise<MessageActionItem | null> {
  if (actions.length === 0) {
    void vscode.window.showInformationMessage(message);
    return null;
  }
  const items = actions.map((action) => ({ label: action.title, action }));
  // Stay open when the focus leaves, so that a stray click does not lose the results of a search.
  const picked = await vscode.window.showQuickPick(items, { title: message, ignoreFocusOut: true });
  return picked?.action ?? null;
}
