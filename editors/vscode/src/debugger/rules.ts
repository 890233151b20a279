// Finds the rule that the user means.
import * as vscode from "vscode";
import { UNPLAYABLE } from "../errors";
import { TEXT_CHANGED } from "../panel/edit-service";
import type { Board } from "../panel/protocol";
import type { Server } from "../server";

export interface Rule {
  readonly document: vscode.TextDocument;
  /** The rule's line, from 1. */
  readonly line: number;
}

export function sourceOf({ document, line }: Rule): string {
  return document.lineAt(line - 1).text.trim();
}

/** Returns the rule on `cursorLine`. If there is none, the user picks one, or cancels. */
export async function chooseRule(
  server: Server,
  document: vscode.TextDocument,
  cursorLine?: number,
): Promise<Rule | undefined> {
  const { version } = document;
  const params = { uri: document.uri.toString(), inView: true };
  const board = await server.request<Board | null>("levelsmith/board", params);
  if (!board?.isPlayable) throw new Error(UNPLAYABLE);
  if (!board.ruleLines?.length) throw new Error("This game has no rules to debug.");
  if (document.version !== version) throw new Error(TEXT_CHANGED);
  const rules = board.ruleLines.map((line) => ({ document, line }));
  const rule = rules.find(({ line }) => line === cursorLine) ?? (await pickRule(rules));
  if (rule && document.version !== version) throw new Error(TEXT_CHANGED);
  return rule;
}

async function pickRule(rules: readonly Rule[]): Promise<Rule | undefined> {
  const items = rules.map((rule) => ({
    // Escape what VS Code would draw as an icon.
    label: sourceOf(rule).replaceAll("$(", "\\$("),
    description: `line ${String(rule.line)}`,
    rule,
  }));
  const options = { placeHolder: "Pick a rule", matchOnDescription: true };
  return (await vscode.window.showQuickPick(items, options))?.rule;
}
