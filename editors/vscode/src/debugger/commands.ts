// The commands for the rule at the cursor.
import * as vscode from "vscode";
import { messageOf } from "../errors";
import { hasBoard } from "../languages";
import type { BoardPanel } from "../panel/panel";
import type { Server } from "../server";
import { findFiring } from "./fire";
import { chooseRule, type Rule } from "./rules";

export function registerDebugCommands(server: Server, panel: BoardPanel): vscode.Disposable {
  const register = (name: string, run: (rule: Rule) => Promise<void>): vscode.Disposable =>
    vscode.commands.registerCommand(`levelsmith.editor.${name}`, async () => {
      try {
        const rule = await ruleAtCursor(server, panel);
        if (rule) await run(rule);
      } catch (error) {
        void vscode.window.showWarningMessage(messageOf(error));
      }
    });
  const fire = async (rule: Rule, anyLevel: boolean): Promise<void> => {
    const firing = await findFiring(server, rule, anyLevel);
    if (firing) await panel.open().debug.showFiring(rule, firing);
  };
  return vscode.Disposable.from(
    register("explainRule", (rule) => panel.open().debug.explain(rule)),
    register("fireRule", (rule) => fire(rule, false)),
    register("fireRuleInAnyLevel", (rule) => fire(rule, true)),
  );
}

async function ruleAtCursor(server: Server, panel: BoardPanel): Promise<Rule | undefined> {
  const document = panel.activeDocument() ?? vscode.window.activeTextEditor?.document;
  if (!document || !hasBoard(document)) throw new Error("Open a game first.");
  const editor = [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors].find(
    (candidate) => candidate?.document === document,
  );
  if (!(await server.ensureClient())) return undefined;
  return chooseRule(server, document, editor && editor.selection.active.line + 1);
}
