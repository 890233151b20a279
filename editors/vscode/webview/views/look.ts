import type { Shown } from "../../src/panel/messages";
import type { Point } from "../../src/panel/protocol";
import { html } from "../dom";
import { frame } from "../drawing/marks";
import { call } from "../host";
import type { Stage } from "../stage";
import { complain } from "../toast";
import { FindingList } from "./findings";
import { Scrubber } from "./scrubber";
import type { Switches } from "./switches";
import { isChord, type View } from "./view";

/** The level with its overlays, solution and findings. */
export class LookView implements View {
  readonly title = "Board";
  readonly element: HTMLElement;
  private readonly scrubber = new Scrubber(() => this.draw(true));
  private readonly findings = new FindingList(() => this.draw());
  private shown: Shown | undefined;

  constructor(
    private readonly stage: Stage,
    private readonly switches: Switches,
  ) {
    this.element = html("div", {}, this.scrubber.element, switches.element, this.findings.element);
  }

  suits(): boolean {
    return true;
  }

  update(shown: Shown): void {
    this.shown = shown;
    this.switches.update(shown.board);
    this.scrubber.update(shown, this.switches.showsSpoilers);
    this.findings.update(shown, this.switches.showsSpoilers);
    this.draw();
  }

  leave(): void {
    this.scrubber.rewind();
    this.shown = undefined;
  }

  key(event: KeyboardEvent, isOnStage: boolean): boolean {
    if (!isOnStage || isChord(event)) return false;
    if (event.key !== "Enter") return this.stage.moveMark(event.key);
    if (this.stage.marked) this.press(this.stage.marked);
    return true;
  }

  /** Puts the editor's cursor on the cell. */
  press(point: Point): void {
    const row = this.shown?.board.rowRanges[point.y];
    if (!this.shown || !row || !this.stage.contains(point)) return;
    this.stage.mark(point);
    // In a row with escapes or wide characters, only the row is known.
    const isPlain = row.end.character - row.start.character === this.shown.board.width;
    const start = { ...row.start, character: row.start.character + (isPlain ? point.x : 0) };
    call("reveal", { uri: this.shown.uri, range: { start, end: start } }).catch(complain);
  }

  private draw(slides = false): void {
    if (!this.shown) return;
    const { board } = this.shown;
    const { played, cells = board.cells } = this.scrubber.position;
    const pointedAt = this.findings.pointedAt?.cells.map((cell) => frame(cell, "changed")) ?? [];
    this.stage.draw(cells, [...this.switches.marks(board, played), ...pointedAt], { slides });
  }
}
