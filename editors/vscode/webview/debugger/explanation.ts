import type { ExplainedRule } from "../../src/panel/messages";
import type { Fix, Reason } from "../../src/panel/protocol";
import { button, icon, iconButton, row, sectionWithTools, setEnabled, withCode } from "../controls";
import { html, setAttributes } from "../dom";
import { capitalised } from "../format";
import { lineLink } from "./line-link";

export interface ExplanationActions {
  choose(reason: Reason): void;
  applyFix(fix: Fix, version: number): void;
  fire(anyLevel: boolean): Promise<unknown>;
  close(): void;
}

/** Shows what a rule did in the traced move, or why it did nothing and what would make it fire. */
export class ExplanationView {
  private readonly body = html("div", { class: "explanation" });
  readonly element = sectionWithTools(
    "Why",
    setAttributes(
      iconButton("close", "Close the explanation", () => this.actions.close()),
      { class: "square quiet" },
    ),
    this.body,
  );
  private shown: ExplainedRule | string | undefined;
  private reasons = new Map<Reason, HTMLElement>();

  constructor(private readonly actions: ExplanationActions) {}

  /** `answer` is text while there is no explanation to show, and undefined while none is wanted. */
  update(uri: string, answer: ExplainedRule | string | undefined, chosen?: Reason): void {
    this.element.hidden = answer === undefined;
    if (answer !== this.shown) {
      this.shown = answer;
      if (typeof answer === "object") this.build(uri, answer);
      else this.body.replaceChildren(html("p", { class: "help" }, ...withCode(answer ?? "")));
    }
    for (const [reason, control] of this.reasons) {
      setAttributes(control, { "aria-pressed": reason === chosen });
    }
  }

  private build(uri: string, explanation: ExplainedRule): void {
    const { line, source, fired, summary, reasons, fixes, version } = explanation;
    this.reasons = new Map(reasons.map((reason) => [reason, this.reasonButton(reason)]));
    const items = [...this.reasons].map(([reason, control]) =>
      html("li", {}, control, ...(reason.line === null ? [] : [lineLink(uri, reason.line)])),
    );
    const fixButtons = fixes.map((fix) => {
      const title = html("span", {}, ...withCode(capitalised(fix.title)));
      const apply = button(() => this.actions.applyFix(fix, version), icon("check"), title);
      return setAttributes(apply, { class: "fix primary" });
    });
    const status = { class: `play-status ${fired ? "good" : "bad"}`, role: "status" };
    this.body.replaceChildren(
      html("p", { class: "source" }, html("code", {}, source), lineLink(uri, line)),
      html("p", status, ...withCode(capitalised(summary))),
      html("ul", { class: "reasons", "aria-label": "Reasons" }, ...items),
      row(...fixButtons, ...(fired ? [] : this.fireButtons())),
    );
  }

  private reasonButton(reason: Reason): HTMLElement {
    const text = html("span", {}, ...withCode(capitalised(reason.text)));
    return setAttributes(
      button(() => this.actions.choose(reason), text),
      { class: "quiet" },
    );
  }

  private fireButtons(): HTMLElement[] {
    const fire = (anyLevel: boolean): void => {
      for (const control of controls) setEnabled(control, false);
      void this.actions.fire(anyLevel).finally(() => {
        for (const control of controls) setEnabled(control, true);
      });
    };
    const controls = [
      button(() => fire(false), "Make it fire"),
      button(() => fire(true), "Make it fire in any level"),
    ];
    return controls;
  }
}
