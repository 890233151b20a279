import type { BoardState } from "../../src/panel/messages";
import type { Point } from "../../src/panel/protocol";
import type { BoardCanvas } from "../board-canvas";
import { html } from "../dom";
import { frame } from "../drawing/marks";
import { call } from "../host";
import { showError } from "../toast";
import { FindingList } from "./findings";
import type { OverlayToggles } from "./overlay-toggles";
import { Scrubber } from "./scrubber";
import { hasModifier, type View } from "./view";

/** The Board tab: shows the level with its overlays, solution and findings. */
export class BoardView implements View {
  readonly title = "Board";
  readonly element: HTMLElement;
  private readonly scrubber = new Scrubber(() => this.draw(true));
  private readonly findings = new FindingList(() => this.draw());
  private state: BoardState | undefined;

  constructor(
    private readonly canvas: BoardCanvas,
    private readonly toggles: OverlayToggles,
  ) {
    this.element = html("div", {}, this.scrubber.element, toggles.element, this.findings.element);
  }

  isAvailableFor(): boolean {
    return true;
  }

  update(state: BoardState): void {
    this.state = state;
    this.toggles.update(state.board);
    this.scrubber.update(state, this.toggles.showsSpoilers);
    this.findings.update(state, this.toggles.showsSpoilers);
    this.draw();
  }

  deactivate(): void {
    this.scrubber.rewind();
    this.state = undefined;
  }

  onKey(event: KeyboardEvent, isOnCanvas: boolean): boolean {
    if (!isOnCanvas || hasModifier(event)) return false;
    if (event.key !== "Enter") return this.canvas.moveSelection(event.key);
    if (this.canvas.selectedCell) this.onPress(this.canvas.selectedCell);
    return true;
  }

  /** Puts the editor's cursor on the cell. */
  onPress(point: Point): void {
    const row = this.state?.board.rowRanges[point.y];
    if (!this.state || !row || !this.canvas.contains(point)) return;
    this.canvas.selectCell(point);
    // Go to the row's start if it has escapes or wide characters, because the cell's column is then
    // unknown.
    const isPlain = row.end.character - row.start.character === this.state.board.width;
    const start = { ...row.start, character: row.start.character + (isPlain ? point.x : 0) };
    call("reveal", { uri: this.state.uri, range: { start, end: start } }).catch(showError);
  }

  private draw(animates = false): void {
    if (!this.state) return;
    const { board } = this.state;
    const { played, cells = board.cells } = this.scrubber.position;
    const highlighted =
      this.findings.highlighted?.cells.map((cell) => frame(cell, "changed")) ?? [];
    this.canvas.draw(cells, [...this.toggles.marks(board, played), ...highlighted], { animates });
  }
}
