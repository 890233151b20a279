import type { BoardState } from "../src/panel/messages";
import { iconButton, setEnabled } from "./controls";
import { html, setAttributes, setText } from "./dom";
import { call } from "./host";
import { showError } from "./toast";

/** Shows the level's name and verdict. Its height is fixed, so that nothing below it jumps. */
export class Header {
  private readonly name = html("h1");
  private readonly file = html("span", { class: "file" });
  private readonly verdict = html("p", { class: "verdict", role: "status" });
  private readonly count = html("span");
  private readonly previous = iconButton("previous", "Previous level", () => this.stepLevel(-1));
  private readonly next = iconButton("next", "Next level", () => this.stepLevel(1));
  private readonly levels = html(
    "nav",
    { "aria-label": "Levels" },
    this.previous,
    this.count,
    this.next,
  );
  readonly element = html(
    "header",
    {},
    html("div", { class: "title" }, this.name, this.file, this.levels),
    this.verdict,
  );
  private state: BoardState | undefined;

  update(state: BoardState): void {
    this.state = state;
    const { board, staleReason } = state;
    setText(setAttributes(this.name, { title: board.name }), board.name);
    setText(this.file, state.file);
    this.levels.hidden = board.levels < 2;
    setText(this.count, `${board.level} / ${board.levels}`);
    setEnabled(this.previous, board.level > 1);
    setEnabled(this.next, board.level < board.levels);

    const verdict = staleReason ?? board.verdict ?? `${board.width} × ${board.height} cells`;
    setText(
      setAttributes(this.verdict, { class: `verdict ${verdictClassOf(state)}`, title: verdict }),
      verdict,
    );
  }

  private stepLevel(step: number): void {
    if (!this.state) return;
    const { uri, board } = this.state;
    call("goToLevel", { uri, level: board.level + step }).catch(showError);
  }
}

function verdictClassOf({ board, staleReason }: BoardState): string {
  if (staleReason) return "stale";
  if (board.verdict === null || board.isSolving) return "plain";
  return board.solution === null ? "" : "solved";
}
