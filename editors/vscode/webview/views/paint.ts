import type { BoardState } from "../../src/panel/messages";
import type { Change, Point } from "../../src/panel/protocol";
import type { BoardCanvas } from "../board-canvas";
import { help, iconButton, row } from "../controls";
import { changeDetector, html } from "../dom";
import { drawLocks, frame } from "../drawing/marks";
import { undoOrRedo } from "../file-keys";
import { call, levelRefOf } from "../host";
import { showError } from "../toast";
import type { OverlayToggles } from "./overlay-toggles";
import { Palette } from "./palette";
import { ResizeControls } from "./resize-controls";
import { Stroke } from "./stroke";
import { changeOf, isBrush, lockToolAt, toolAt } from "./tools";
import { hasModifier, type View } from "./view";

/**
 * The Paint tab: paints objects, tiles and locks, and adds and removes rows and columns. Each action is
 * one edit of the text. It always draws the level as it is written.
 */
export class PaintView implements View {
  readonly title = "Paint";
  private readonly palette = new Palette(() => this.draw());
  private readonly resize = new ResizeControls((change) => void this.edit(change));
  readonly element = html(
    "div",
    { class: "paint" },
    row(
      ...this.palette.toolButtons,
      this.palette.description,
      iconButton("undo", "Undo", () => undoOrRedo(this.state, "undo")),
      iconButton("redo", "Redo", () => undoOrRedo(this.state, "redo")),
    ),
    ...this.palette.sections,
    this.resize.element,
    help(
      "Click or drag to paint, and `Alt`+click to pick. A right-click or a ruler picks a row and " +
        "column. By keys: arrows move, `Space` paints, `Shift` drags, `Delete` erases, and a " +
        "tile's character picks it.",
    ),
  );
  private readonly levelChanged = changeDetector();
  private readonly textChanged = changeDetector();
  private state: BoardState | undefined;
  private stroke: Stroke | undefined;
  /** The strokes that have been sent, and that the board does not show yet. */
  private readonly sent = new Set<Stroke>();

  constructor(
    private readonly canvas: BoardCanvas,
    private readonly toggles: OverlayToggles,
  ) {
    const { surface } = canvas;
    surface.addEventListener("pointermove", (event) => {
      if (event.buttons) this.extend(canvas.pointAt(event));
    });
    surface.addEventListener("pointerup", () => this.finishStroke());
    surface.addEventListener("keyup", (event) => {
      if (event.key === "Shift") this.finishStroke();
      if (event.key === "Alt" && this.state) event.stopPropagation();
    });
    for (const type of ["pointercancel", "blur"])
      surface.addEventListener(type, () => this.cancelStroke());
  }

  isAvailableFor(): boolean {
    return true;
  }

  update(state: BoardState): void {
    this.state = state;
    const { width, height, version } = state.board;
    if (this.levelChanged(levelRefOf(state))) this.stroke = undefined;
    if (this.textChanged([levelRefOf(state), version])) this.sent.clear();
    this.palette.update(state.board);
    this.selectCell(
      this.canvas.selectedCell ?? { x: Math.floor(width / 2), y: Math.floor(height / 2) },
    );
    this.draw();
  }

  deactivate(): void {
    this.state = this.stroke = undefined;
  }

  onPress(point: Point, event: PointerEvent): void {
    const { x, y } = this.canvas.selectedCell ?? point;
    this.selectCell({ x: point.x < 0 ? x : point.x, y: point.y < 0 ? y : point.y });
    if (event.button !== 0 || !this.canvas.contains(point)) return;
    this.canvas.surface.setPointerCapture(event.pointerId);
    this.useTool(point, event.altKey ? { kind: "picker" } : this.palette.tool);
  }

  onKey(event: KeyboardEvent, isOnCanvas: boolean): boolean {
    const { key, shiftKey } = event;
    // Keep Alt from VS Code, which would give the focus to its menu after an Alt+click.
    if (key === "Alt") return true;
    const from = this.canvas.selectedCell;
    if (hasModifier(event) || !isOnCanvas || !from) return false;
    if (this.canvas.moveSelection(key)) {
      if (shiftKey && !this.stroke) this.useTool(from);
      this.selectCell(this.canvas.selectedCell);
      this.extend(this.canvas.selectedCell ?? from);
    } else if (key === " " || key === "Enter") {
      if (!this.stroke) this.useTool(from);
      this.finishStroke();
    } else if (key === "Delete" || key === "Backspace") {
      this.useTool(from, { kind: "eraser" });
      this.finishStroke();
    } else if (key === "Escape" && this.stroke) {
      this.cancelStroke();
    } else {
      return this.palette.chooseCharacter(key);
    }
    return true;
  }

  private selectCell(point: Point | null): void {
    this.canvas.selectCell(point);
    this.resize.update(this.canvas.selectedCell, this.state?.staleReason === null);
  }

  /** Picks from a cell, or begins a stroke there. */
  private useTool(point: Point, tool = this.palette.tool): void {
    if (!this.state) return;
    const { board, staleReason } = this.state;
    if (staleReason !== null) {
      showError(`${staleReason} It cannot be painted.`);
    } else if (!tool) {
      showError("This level has nothing to paint with.");
    } else if (tool.kind === "picker") {
      const picked = toolAt(board, point);
      if (picked) this.palette.choose(picked);
      else showError("Nothing in the palette paints that cell.");
    } else {
      const strokeTool = tool.kind === "lock" ? lockToolAt(board, point) : tool;
      this.stroke = new Stroke(strokeTool, point, (cell) => this.canvas.contains(cell));
      this.draw();
    }
  }

  private extend(point: Point): void {
    if (!this.stroke) return;
    this.stroke.extend(point);
    this.selectCell(point);
    this.draw();
  }

  private cancelStroke(): void {
    if (!this.stroke) return;
    this.stroke = undefined;
    this.draw();
  }

  private finishStroke(): void {
    const { stroke } = this;
    if (!stroke) return;
    this.stroke = undefined;
    this.sent.add(stroke);
    void this.edit(changeOf(stroke.tool, stroke.points)).then(() => {
      if (this.sent.delete(stroke)) this.draw();
    });
  }

  private draw(): void {
    if (!this.state) return;
    const { board } = this.state;
    const strokes = [...this.sent, ...(this.stroke ? [this.stroke] : [])];
    // Frame the cells of a stroke that has no sprite to show where it has been.
    const framed = strokes.flatMap(({ tool, points }) => (isBrush(tool) ? [] : points));
    // The lock tool shows the locks alone, since a route would hide them.
    const marks = this.palette.tool?.kind === "lock" ? drawLocks(board) : this.toggles.marks(board);
    this.canvas.draw(
      strokes.reduce((cells, stroke) => stroke.paintedOver(cells, board.objects), board.cells),
      [...marks, ...framed.map((point) => frame(point, "changed"))],
    );
  }

  private async edit(change: Change): Promise<void> {
    if (this.state) await call("edit", { ...levelRefOf(this.state), ...change }).catch(showError);
  }
}
