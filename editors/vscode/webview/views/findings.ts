import type { Shown } from "../../src/panel/messages";
import type { Finding } from "../../src/panel/protocol";
import { button, icon, section, watchPointing } from "../controls";
import { changeDetector, html, set } from "../dom";
import { call } from "../host";
import { complain } from "../toast";
import { capitalised } from "../words";

/** Moves that a message spells out. */
const ROUTE = /\b[UDLRX]{2,}\b/g;

/** The level's findings. Pointing at one singles out its cells, and a click goes to its text. */
export class FindingList {
  private readonly list = html("ul", { class: "findings" });
  readonly element = section("Findings", this.list);
  private readonly changed = changeDetector();
  pointedAt: Finding | undefined;

  constructor(private readonly redraw: () => void) {}

  update({ uri, board, trouble }: Shown, showsSpoilers: boolean): void {
    // The findings of the last picture are about text that is gone.
    this.element.hidden = trouble !== null;
    if (!this.changed([uri, board.findings, showsSpoilers])) return;
    this.pointedAt = undefined;
    const items = board.findings.map((finding) =>
      html("li", {}, this.item(uri, finding, showsSpoilers)),
    );
    this.list.replaceChildren(...(items.length ? items : [html("li", { class: "help" }, "None.")]));
  }

  private item(uri: string, finding: Finding, showsSpoilers: boolean): HTMLElement {
    const { severity, rule, range } = finding;
    const message = showsSpoilers ? finding.message : finding.message.replace(ROUTE, "…");
    const item = button(
      () => void call("reveal", { uri, range }).catch(complain),
      icon(severity),
      html("span", {}, message, " ", html("small", {}, rule)),
    );
    watchPointing(item, (isPointedAt) => {
      this.pointedAt = isPointedAt ? finding : undefined;
      this.redraw();
    });
    return set(item, { class: "quiet", "aria-label": `${capitalised(severity)}: ${message}` });
  }
}
