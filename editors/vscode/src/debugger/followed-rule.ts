import * as vscode from "vscode";
import { followLine } from "../text-edits";
import type { Rule } from "./rules";

/** Keeps track of one rule while its document is edited. */
export class FollowedRule implements vscode.Disposable {
  /** The rule where it is now. It is absent once it has been deleted. */
  rule: Rule | undefined;
  private text = "";
  private readonly subscription = vscode.workspace.onDidChangeTextDocument(({ document }) => {
    if (document !== this.rule?.document) return;
    const index = followLine(this.rule.line - 1, this.text, document.getText());
    this.follow(index === undefined ? undefined : { document, line: index + 1 });
  });

  dispose(): void {
    this.subscription.dispose();
  }

  follow(rule: Rule | undefined): void {
    this.rule = rule;
    this.text = rule?.document.getText() ?? "";
  }
}
