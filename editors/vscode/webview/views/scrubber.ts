import type { Shown } from "../../src/panel/messages";
import type { Cells } from "../../src/panel/protocol";
import { enable, icon, iconButton, labelled, row, section } from "../controls";
import { changeDetector, html, set, write } from "../dom";
import { call, Latest, targetOf } from "../host";
import { complain } from "../toast";
import { moveName, moveSign } from "../words";

const PACE_MS = 450;

/** Steps through the solution. The server replays each prefix of it. */
export class Scrubber {
  private readonly slider = html("input", { type: "range", min: 0, "aria-label": "Moves played" });
  private readonly count = html("span", { class: "count" });
  private readonly signs = html("p", { class: "moves", "aria-hidden": true });
  private readonly run = iconButton("play", "Play the solution", () => this.toggle());
  private readonly back = iconButton("previous", "Previous move", () => this.seek(this.wanted - 1));
  private readonly on = iconButton("next", "Next move", () => this.seek(this.wanted + 1));
  readonly element = section(
    "Solution",
    set(row(this.run, this.back, this.slider, this.on, this.count), { class: "row scrubber" }),
    this.signs,
  );
  private readonly latest = new Latest();
  private readonly routeChanged = changeDetector();
  private shown: Shown | undefined;
  private moves = "";
  private wanted = 0;
  private timer: number | undefined;
  /** The moves behind the board on show, and that board unless it is the level's own. */
  position: { played: number; cells?: Cells } = { played: 0 };

  constructor(private readonly redraw: () => void) {
    this.slider.addEventListener("input", () => this.seek(this.slider.valueAsNumber));
  }

  update(shown: Shown, showsSpoilers: boolean): void {
    this.shown = shown;
    this.moves = showsSpoilers && shown.trouble === null ? (shown.board.solution ?? "") : "";
    this.element.hidden = !this.moves;
    if (!this.routeChanged([targetOf(shown), shown.board.cells, this.moves])) return;
    this.signs.replaceChildren(
      ...Array.from(this.moves, (move) => html("span", {}, moveSign(move))),
    );
    this.rewind();
  }

  rewind(): void {
    this.pause();
    this.latest.renew();
    this.position = { played: 0 };
    this.show(0);
  }

  private seek(played: number): void {
    this.pause();
    this.goTo(played);
  }

  private goTo(played: number): void {
    if (!this.shown) return;
    this.show(played);
    const wish = { ...targetOf(this.shown), keys: this.moves.slice(0, played), solve: false };
    call("play", wish, this.latest.renew()).then(({ cells }) => {
      this.position = played ? { played, cells } : { played };
      this.redraw();
    }, complain);
  }

  private show(played: number): void {
    this.wanted = played;
    const [total, next] = [this.moves.length, this.moves[played]];
    const words = `${played} of ${total}${next ? `, next ${moveName(next)}` : ""}`;
    set(this.slider, { max: total, "aria-valuetext": words }).valueAsNumber = played;
    write(this.count, `${played} / ${total}`);
    enable(this.back, played > 0);
    enable(this.on, played < total);
    [...this.signs.children].forEach((sign, index) => {
      sign.className = index < played ? "played" : index === played ? "coming" : "";
    });
  }

  private toggle(): void {
    if (this.timer !== undefined) {
      this.pause();
      return;
    }
    const advance = (): void => {
      this.goTo((this.wanted + 1) % (this.moves.length + 1));
      if (this.wanted === this.moves.length) this.pause();
    };
    this.timer = setInterval(advance, PACE_MS);
    labelled(this.run, "Pause").replaceChildren(icon("pause"));
    advance();
  }

  private pause(): void {
    clearInterval(this.timer);
    this.timer = undefined;
    labelled(this.run, "Play the solution").replaceChildren(icon("play"));
  }
}
