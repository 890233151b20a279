import type { BoardState, TraceTarget } from "../../src/panel/messages";
import type { Finding, Point } from "../../src/panel/protocol";
import type { BoardCanvas } from "../board-canvas";
import { sectionWithTools } from "../controls";
import { html } from "../dom";
import { frame } from "../drawing/marks";
import { openingPicture } from "../drawing/picture";
import { call, levelRefOf } from "../host";
import { showError } from "../toast";
import { FindingList } from "./findings";
import { NoteList } from "./notes";
import type { OverlayToggles } from "./overlay-toggles";
import { RoutePicker, shownMoves } from "./route-picker";
import { Scrubber } from "./scrubber";
import { hasModifier, type View } from "./view";

/** The Board tab: shows the level with its overlays, routes, findings and notes. */
export class BoardView implements View {
  readonly title = "Board";
  readonly element: HTMLElement;
  private readonly scrubber = new Scrubber(
    () => this.draw(true),
    (target) => this.openTrace(target),
  );
  private readonly picker = new RoutePicker((moves) => this.chooseRoute(moves));
  private readonly routes = sectionWithTools("Route", this.picker.element, this.scrubber.element);
  private readonly findings = new FindingList(
    () => this.draw(),
    (moves) => this.watch(moves),
    (finding) => this.mend(finding),
  );
  private readonly notes = new NoteList();
  private state: BoardState | undefined;
  /** The moves of a route that is to play as soon as a board shows it. */
  private movesToWatch: string | undefined;

  constructor(
    private readonly canvas: BoardCanvas,
    private readonly toggles: OverlayToggles,
    private readonly openTrace: (target: TraceTarget) => void,
    private readonly mend: (finding: Finding) => void,
  ) {
    this.element = html(
      "div",
      {},
      this.routes,
      toggles.element,
      this.findings.element,
      this.notes.element,
    );
  }

  isAvailableFor(): boolean {
    return true;
  }

  update(state: BoardState): void {
    this.state = state;
    const { board, staleReason } = state;
    const { showsSpoilers } = this.toggles;
    const moves = showsSpoilers && staleReason === null ? (shownMoves(board) ?? "") : "";
    this.routes.hidden = !moves;
    this.toggles.update(board);
    this.picker.update(board);
    this.scrubber.update(state, moves);
    this.findings.update(state, showsSpoilers);
    this.notes.update(state, showsSpoilers);
    if (moves === this.movesToWatch) {
      this.movesToWatch = undefined;
      this.scrubber.replay();
    }
    this.draw();
  }

  deactivate(): void {
    this.scrubber.rewind();
    this.state = this.movesToWatch = undefined;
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

  private chooseRoute(moves: string): void {
    if (!this.state) return;
    this.movesToWatch = undefined;
    call("chooseRoute", { ...levelRefOf(this.state), moves }).catch(showError);
  }

  private watch(moves: string): void {
    this.chooseRoute(moves);
    this.movesToWatch = moves;
    this.canvas.element.scrollIntoView({ block: "nearest" });
  }

  private draw(animates = false): void {
    if (!this.state) return;
    const { board } = this.state;
    const { played, picture } = this.scrubber.position;
    const { cells, screen } = this.toggles.showsWritten
      ? { cells: picture?.cells ?? board.cells, screen: null }
      : (picture ?? openingPicture(board));
    const highlighted =
      this.findings.highlighted?.cells.map((cell) => frame(cell, "changed")) ?? [];
    const marks = [...this.toggles.marks(board, played, screen), ...highlighted];
    this.canvas.draw(cells, marks, { animates, screen });
  }
}
