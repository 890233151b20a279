import * as vscode from "vscode";
import type { BoardTracker } from "../panel/board-tracker";
import { type EditService, TEXT_CHANGED, textEditsOf } from "../panel/edit-service";
import type { Calls, DebugRequest, ExplainedRule } from "../panel/messages";
import type { Explanation, Firing } from "../panel/protocol";
import type { Server } from "../server";
import { applyEdits } from "../text-edits";
import { findFiring } from "./fire";
import { FollowedRule } from "./followed-rule";
import { Highlighter } from "./highlighter";
import { chooseRule, type Rule, sourceOf } from "./rules";

/** The extension's half of a panel's debugger. It knows which rule is explained. */
export class DebugService implements vscode.Disposable {
  readonly highlighter = new Highlighter();
  private readonly explained = new FollowedRule();

  constructor(
    private readonly server: Server,
    private readonly tracker: BoardTracker,
    private readonly edits: EditService,
    private readonly send: (request: DebugRequest) => Promise<void>,
  ) {}

  dispose(): void {
    this.highlighter.dispose();
    this.explained.dispose();
  }

  /** Has the Play tab explain a rule on its move. */
  explain(rule: Rule): Promise<void> {
    this.explained.follow(rule);
    return this.send({ kind: "explain" });
  }

  async pickAndExplain(uri: string): Promise<void> {
    const rule = await chooseRule(this.server, this.tracker.documentOf(uri));
    if (rule) await this.explain(rule);
  }

  /** Asks about the explained rule. Returns null if that has been deleted. */
  async why(
    params: Calls["why"][0],
    token: vscode.CancellationToken,
  ): Promise<ExplainedRule | null> {
    const { rule } = this.explained;
    if (rule?.document !== this.tracker.documentOf(params.uri)) return null;
    const { line } = rule;
    const source = sourceOf(rule);
    const why = await this.server.request<Explanation>(
      "levelsmith/why",
      { ...params, line },
      token,
    );
    return { ...why, line, source };
  }

  applyFix({ uri, level, version, fix }: Calls["applyFix"][0]): Promise<void> {
    return this.edits.replaceText(() => {
      const document = this.tracker.documentOf(uri);
      if (document.version !== version) throw new Error(TEXT_CHANGED);
      const text = applyEdits(document.getText(), textEditsOf(fix.edit));
      return { document, level, text };
    });
  }

  async fireExplained(anyLevel: boolean): Promise<void> {
    const { rule } = this.explained;
    if (!rule) throw new Error(TEXT_CHANGED);
    const firing = await findFiring(this.server, rule, anyLevel);
    if (firing) await this.showFiring(rule, firing);
  }

  /** Brings the firing's level into view, and opens the trace at the rule. */
  async showFiring({ document, line }: Rule, { level, moves, text }: Firing): Promise<void> {
    await this.edits.goToLevel({ uri: document.uri.toString(), level });
    await this.send({ kind: "trace", route: moves, move: moves.length, line, note: text });
  }
}
