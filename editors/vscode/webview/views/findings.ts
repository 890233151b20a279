import type { BoardState } from "../../src/panel/messages";
import type { Finding } from "../../src/panel/protocol";
import { button, icon, onHoverOrFocus, section, withCode } from "../controls";
import { changeDetector, html, setAttributes } from "../dom";
import { capitalised } from "../format";
import { call } from "../host";
import { showError } from "../toast";

/** Matches a sequence of moves in a message, so that it can be hidden as a spoiler. */
const ROUTE = /\b[UDLRX]{2,}\b/g;

/**
 * Lists the game's errors and the level's findings. Hovering over or focusing one highlights its cells, and a click goes
 * to its text. One that has a route can be watched, and some can be mended.
 */
export class FindingList {
  private readonly list = html("ul", { class: "findings" });
  readonly element = section("Findings", this.list);
  private readonly changed = changeDetector();
  highlighted: Finding | undefined;

  constructor(
    private readonly redraw: () => void,
    private readonly watch: (moves: string) => void,
    private readonly mend: (finding: Finding) => void,
  ) {}

  update({ uri, board, staleReason }: BoardState, showsSpoilers: boolean): void {
    // Hide the findings of a stale board, because they refer to text that has changed.
    this.element.hidden = staleReason !== null;
    const findings = [...board.gameErrors, ...board.findings];
    if (!this.changed([uri, findings, showsSpoilers])) return;
    this.highlighted = undefined;
    const items = findings.map((finding) => {
      const item = html("li", {}, this.item(uri, finding, showsSpoilers));
      const actions = [
        ...(showsSpoilers && finding.moves ? [this.watchButton(finding.moves)] : []),
        ...(finding.canMend ? [this.mendButton(finding)] : []),
      ];
      if (actions.length > 0) item.append(html("div", { class: "actions" }, ...actions));
      return item;
    });
    this.list.replaceChildren(...(items.length ? items : [html("li", { class: "help" }, "None.")]));
  }

  private item(uri: string, finding: Finding, showsSpoilers: boolean): HTMLElement {
    const { severity, rule, range } = finding;
    const text = html(
      "span",
      {},
      ...withCode(showsSpoilers ? finding.message : withoutRoutes(finding)),
    );
    const item = button(
      () => void call("reveal", { uri, range }).catch(showError),
      icon(severity),
      html("span", {}, text, " ", html("small", {}, rule)),
    );
    onHoverOrFocus(item, (isActive) => {
      this.highlighted = isActive ? finding : undefined;
      this.redraw();
    });
    return setAttributes(item, {
      class: "quiet",
      "aria-label": `${capitalised(severity)}: ${text.textContent}`,
    });
  }

  private watchButton(moves: string): HTMLElement {
    const watch = button(() => this.watch(moves), icon("play"), "Watch");
    return setAttributes(watch, { title: "Play the route that shows this" });
  }

  private mendButton(finding: Finding): HTMLElement {
    const mend = button(() => this.mend(finding), "Mend");
    return setAttributes(mend, { title: "Search for the fewest changes that clear this" });
  }
}

/** Returns a finding's message with its routes left out. */
function withoutRoutes({ message, moves }: Finding): string {
  // Match the finding's own route first, because `ROUTE` misses a single move and stops at a wait.
  const own = moves && new RegExp(`(?<!\\w)${moves.replaceAll(".", "\\.")}(?!\\w)`, "g");
  return (own ? message.replace(own, "…") : message).replace(ROUTE, "…");
}
