import type { BoardState } from "../../src/panel/messages";
import type { Change, Point } from "../../src/panel/protocol";
import type { BoardCanvas } from "../board-canvas";
import {
  button,
  help,
  icon,
  iconButton,
  labelled,
  row,
  section,
  sectionWithTools,
  setEnabled,
} from "../controls";
import { changeDetector, html, setText } from "../dom";
import { call, levelRefOf } from "../host";
import { showError } from "../toast";
import type { OverlayToggles } from "./overlay-toggles";
import { Palette } from "./palette";
import { Stroke } from "./stroke";
import { hasModifier, type View } from "./view";

/**
 * The Paint tab: paints tiles, and adds and removes rows and columns. Each action is one edit of
 * the text.
 */
export class PaintView implements View {
  readonly title = "Paint";
  private readonly palette = new Palette();
  private readonly rowName = html("span");
  private readonly columnName = html("span");
  private readonly resizeButtons: HTMLElement[] = [];
  readonly element = html(
    "div",
    {},
    sectionWithTools(
      "Tiles",
      row(
        iconButton("undo", "Undo", () => this.undoOrRedo("undo")),
        iconButton("redo", "Redo", () => this.undoOrRedo("redo")),
      ),
      this.palette.element,
    ),
    section(
      "Rows and columns",
      html(
        "div",
        { class: "resize" },
        this.rowName,
        this.resizeButton("Above", "Add a row above", ({ y }) => ({ addRow: y })),
        this.resizeButton("Below", "Add a row below", ({ y }) => ({ addRow: y + 1 })),
        this.resizeButton("Remove", "Remove the row", ({ y }) => ({ removeRow: y })),
        this.columnName,
        this.resizeButton("Left", "Add a column on the left", ({ x }) => ({ addColumn: x })),
        this.resizeButton("Right", "Add a column on the right", ({ x }) => ({ addColumn: x + 1 })),
        this.resizeButton("Remove", "Remove the column", ({ x }) => ({ removeColumn: x })),
      ),
    ),
    help(
      "Click or drag to paint. A right-click or a ruler picks a row and column. " +
        "By keys: arrows move, `Space` paints, `Shift` drags, and a tile's character picks it.",
    ),
  );
  private readonly levelChanged = changeDetector();
  private state: BoardState | undefined;
  private stroke: Stroke | undefined;

  constructor(
    private readonly canvas: BoardCanvas,
    private readonly toggles: OverlayToggles,
  ) {
    const { surface } = canvas;
    surface.addEventListener("pointermove", (event) => {
      if (event.buttons) this.extend(canvas.pointAt(event));
    });
    surface.addEventListener("pointerup", () => this.finishStroke());
    surface.addEventListener("keyup", ({ key }) => {
      if (key === "Shift") this.finishStroke();
    });
    for (const type of ["pointercancel", "blur"])
      surface.addEventListener(type, () => this.cancelStroke());
  }

  isAvailableFor(): boolean {
    return true;
  }

  update(state: BoardState): void {
    this.state = state;
    if (this.levelChanged(levelRefOf(state))) this.stroke = undefined;
    this.palette.update(state.board.palette);
    for (const resizeButton of this.resizeButtons) setEnabled(resizeButton, !state.staleReason);
    const { width, height } = state.board;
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
    this.beginStroke(point);
  }

  onKey(event: KeyboardEvent, isOnCanvas: boolean): boolean {
    const { key, shiftKey } = event;
    if (hasModifier(event)) {
      const letter = event.altKey ? "" : key.toLowerCase();
      if (letter !== "z" && letter !== "y") return false;
      this.undoOrRedo(letter === "y" || shiftKey ? "redo" : "undo");
      return true;
    }
    const from = this.canvas.selectedCell;
    if (!isOnCanvas || !from) return false;
    if (this.canvas.moveSelection(key)) {
      if (shiftKey && !this.stroke) this.beginStroke(from);
      this.selectCell(this.canvas.selectedCell);
      this.extend(this.canvas.selectedCell ?? from);
    } else if (key === " " || key === "Enter") {
      if (!this.stroke) this.beginStroke(from);
      this.finishStroke();
    } else if (key === "Escape" && this.stroke) {
      this.cancelStroke();
    } else {
      return this.palette.choose(key);
    }
    return true;
  }

  private selectCell(point: Point | null): void {
    this.canvas.selectCell(point);
    setText(this.rowName, `Row ${this.canvas.selectedCell?.y ?? ""}`);
    setText(this.columnName, `Column ${this.canvas.selectedCell?.x ?? ""}`);
  }

  private beginStroke(point: Point): void {
    if (!this.palette.brush || this.state?.staleReason !== null) return;
    this.stroke = new Stroke(this.palette.brush, point, (cell) => this.canvas.contains(cell));
    this.draw();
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

  /**
   * Sends the stroke as an edit. It stays drawn until the next board arrives, and every edit
   * requests one.
   */
  private finishStroke(): void {
    const { stroke } = this;
    this.stroke = undefined;
    if (stroke) this.edit({ paint: { character: stroke.brush.character, cells: stroke.points } });
  }

  private draw(): void {
    if (!this.state) return;
    const { board } = this.state;
    this.canvas.draw(
      this.stroke?.paintedOver(board.cells) ?? board.cells,
      this.toggles.marks(board),
    );
  }

  private edit(change: Change): void {
    if (this.state) call("edit", { ...levelRefOf(this.state), ...change }).catch(showError);
  }

  private undoOrRedo(step: "undo" | "redo"): void {
    if (this.state) call("undoOrRedo", { uri: this.state.uri, step }).catch(showError);
  }

  private resizeButton(text: string, label: string, change: (at: Point) => Change): HTMLElement {
    const act = (): void => {
      if (this.canvas.selectedCell) this.edit(change(this.canvas.selectedCell));
    };
    const resizeButton = labelled(
      button(act, icon(text === "Remove" ? "remove" : "add"), text),
      label,
    );
    this.resizeButtons.push(resizeButton);
    return resizeButton;
  }
}
