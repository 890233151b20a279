import type { BoardState } from "../../src/panel/messages";
import { section } from "../controls";
import { changeDetector, html } from "../dom";

/** Lists what the analysis says about the level's design. All of it is a spoiler. */
export class NoteList {
  private readonly list = html("ul", { class: "notes" });
  readonly element = section("Design", this.list);
  private readonly changed = changeDetector();

  update({ board, staleReason }: BoardState, showsSpoilers: boolean): void {
    const { notes, isAnalysing } = board;
    const isEmpty = notes.length === 0 && !isAnalysing;
    this.element.hidden = isEmpty || !showsSpoilers || staleReason !== null;
    if (!this.changed([notes, isAnalysing])) return;
    this.list.replaceChildren(
      ...notes.map((note) => html("li", {}, note)),
      ...(isAnalysing ? [html("li", { class: "help" }, "Analysing…")] : []),
    );
  }
}
