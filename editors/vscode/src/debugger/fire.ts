import * as vscode from "vscode";
import { TEXT_CHANGED } from "../panel/edit-service";
import type { FireResult, Firing } from "../panel/protocol";
import type { Server } from "../server";
import type { Rule } from "./rules";

/**
 * Searches for a play that fires a rule, under a notification that can cancel the search. If there
 * is none, it tells the user why.
 */
export async function findFiring(
  server: Server,
  { document, line }: Rule,
  anyLevel: boolean,
): Promise<Firing | undefined> {
  const options = {
    location: vscode.ProgressLocation.Notification,
    title: `Looking for a play that fires line ${String(line)}`,
    cancellable: true,
  };
  const params = { uri: document.uri.toString(), inView: true, line, anyLevel };
  const result = await vscode.window.withProgress(options, async (_, token) => {
    try {
      const answer = await server.request<FireResult>("levelsmith/fire", params, token);
      return token.isCancellationRequested ? undefined : answer;
    } catch (error) {
      if (token.isCancellationRequested) return undefined;
      throw error;
    }
  });
  if (!result) return undefined;
  if (result.version !== document.version) throw new Error(TEXT_CHANGED);
  if (result.status === "found") return result;
  void vscode.window.showInformationMessage(result.text);
  return undefined;
}
