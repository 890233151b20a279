import type { BoardState } from "../src/panel/messages";
import { iconButton, setEnabled } from "./controls";
import { html, setAttributes, setText } from "./dom";
import type { LevelPicker } from "./level-picker";

/** Shows the level's name and verdict. It stays in sight, and its height is fixed. */
export class Header {
  private readonly name = html("h1");
  private readonly file = html("span", { class: "file" });
  private readonly verdict = html("p", { class: "verdict", role: "status" });
  private readonly count = html("span");
  private readonly previous = iconButton("previous", "Previous level", () => this.picker.step(-1));
  private readonly next = iconButton("next", "Next level", () => this.picker.step(1));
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

  constructor(private readonly picker: LevelPicker) {}

  update(state: BoardState): void {
    const { board, inView, staleReason } = state;
    setText(setAttributes(this.name, { title: board.name }), board.name);
    setText(this.file, state.file);
    this.levels.hidden = board.levels < 2;
    setText(this.count, `${inView} / ${board.levels}`);
    setEnabled(this.previous, inView > 1);
    setEnabled(this.next, inView < board.levels);

    const verdict = staleReason ?? board.verdict ?? `${board.width} × ${board.height} cells`;
    setText(
      setAttributes(this.verdict, { class: `verdict ${verdictClassOf(state)}`, title: verdict }),
      verdict,
    );
  }
}

function verdictClassOf({ board, staleReason }: BoardState): string {
  if (staleReason) return "stale";
  if (board.verdict === null || board.isSolving) return "plain";
  return board.solution === null ? "" : "solved";
}
