import type * as vscode from "vscode";
import type { Middleware } from "vscode-languageclient/node";

/** A lens as the language client builds it, which keeps the server's `data`. */
type ServerLens = vscode.CodeLens & { readonly data?: { readonly tooltip?: string } };

/** Gives each lens the tooltip that the server sent in its `data`. */
export const addTooltips: Middleware["provideCodeLenses"] = async (document, token, next) => {
  const lenses: ServerLens[] | null | undefined = await next(document, token);
  for (const { command, data } of lenses ?? []) {
    if (command && data?.tooltip) command.tooltip = data.tooltip;
  }
  return lenses;
};
