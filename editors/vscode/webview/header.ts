import type { Shown } from "../src/panel/messages";
import { enable, iconButton } from "./controls";
import { html, set, write } from "./dom";
import { call } from "./host";
import { complain } from "./toast";

/** The level's name and verdict. Its height is fixed, so that nothing below it jumps. */
export class Header {
  private readonly name = html("h1");
  private readonly file = html("span", { class: "file" });
  private readonly verdict = html("p", { class: "verdict", role: "status" });
  private readonly count = html("span");
  private readonly previous = iconButton("previous", "Previous level", () => this.turn(-1));
  private readonly next = iconButton("next", "Next level", () => this.turn(1));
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
  private shown: Shown | undefined;

  update(shown: Shown): void {
    this.shown = shown;
    const { board, trouble } = shown;
    write(set(this.name, { title: board.name }), board.name);
    write(this.file, shown.file);
    this.levels.hidden = board.levels < 2;
    write(this.count, `${board.level} / ${board.levels}`);
    enable(this.previous, board.level > 1);
    enable(this.next, board.level < board.levels);

    const verdict = trouble ?? board.verdict ?? `${board.width} × ${board.height} cells`;
    write(set(this.verdict, { class: `verdict ${moodOf(shown)}`, title: verdict }), verdict);
  }

  private turn(step: number): void {
    if (!this.shown) return;
    const { uri, board } = this.shown;
    call("goToLevel", { uri, level: board.level + step }).catch(complain);
  }
}

function moodOf({ board, trouble }: Shown): string {
  if (trouble) return "troubled";
  if (board.verdict === null || board.isSolving) return "plain";
  return board.solution === null ? "" : "solved";
}
