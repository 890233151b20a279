import type { Shown } from "../../src/panel/messages";
import type { Change, Point } from "../../src/panel/protocol";
import {
  button,
  enable,
  help,
  icon,
  iconButton,
  labelled,
  row,
  section,
  sectionWith,
} from "../controls";
import { changeDetector, html, write } from "../dom";
import { call, targetOf } from "../host";
import type { Stage } from "../stage";
import { complain } from "../toast";
import { Palette } from "./palette";
import { Stroke } from "./stroke";
import type { Switches } from "./switches";
import { isChord, type View } from "./view";

/** Paints tiles, and adds and removes rows and columns. Each act is one edit of the text. */
export class PaintView implements View {
  readonly title = "Paint";
  private readonly palette = new Palette();
  private readonly rowName = html("span");
  private readonly columnName = html("span");
  private readonly reshapers: HTMLElement[] = [];
  readonly element = html(
    "div",
    {},
    sectionWith(
      "Tiles",
      row(
        iconButton("undo", "Undo", () => this.history("undo")),
        iconButton("redo", "Redo", () => this.history("redo")),
      ),
      this.palette.element,
    ),
    section(
      "Rows and columns",
      html(
        "div",
        { class: "reshape" },
        this.rowName,
        this.reshaper("Above", "Add a row above", ({ y }) => ({ addRow: y })),
        this.reshaper("Below", "Add a row below", ({ y }) => ({ addRow: y + 1 })),
        this.reshaper("Remove", "Remove the row", ({ y }) => ({ removeRow: y })),
        this.columnName,
        this.reshaper("Left", "Add a column on the left", ({ x }) => ({ addColumn: x })),
        this.reshaper("Right", "Add a column on the right", ({ x }) => ({ addColumn: x + 1 })),
        this.reshaper("Remove", "Remove the column", ({ x }) => ({ removeColumn: x })),
      ),
    ),
    help(
      "Click or drag to paint. A right-click or a ruler picks a row and column. " +
        "By keys: arrows move, `Space` paints, `Shift` drags, and a tile's character picks it.",
    ),
  );
  private readonly levelChanged = changeDetector();
  private shown: Shown | undefined;
  private stroke: Stroke | undefined;

  constructor(
    private readonly stage: Stage,
    private readonly switches: Switches,
  ) {
    const { surface } = stage;
    surface.addEventListener("pointermove", (event) => {
      if (event.buttons) this.extend(stage.pointAt(event));
    });
    surface.addEventListener("pointerup", () => this.finish());
    surface.addEventListener("keyup", ({ key }) => {
      if (key === "Shift") this.finish();
    });
    for (const type of ["pointercancel", "blur"]) surface.addEventListener(type, () => this.drop());
  }

  suits(): boolean {
    return true;
  }

  update(shown: Shown): void {
    this.shown = shown;
    if (this.levelChanged(targetOf(shown))) this.stroke = undefined;
    this.palette.update(shown.board.palette);
    for (const reshaper of this.reshapers) enable(reshaper, !shown.trouble);
    const { width, height } = shown.board;
    this.mark(this.stage.marked ?? { x: Math.floor(width / 2), y: Math.floor(height / 2) });
    this.draw();
  }

  leave(): void {
    this.shown = this.stroke = undefined;
  }

  press(point: Point, event: PointerEvent): void {
    const { x, y } = this.stage.marked ?? point;
    this.mark({ x: point.x < 0 ? x : point.x, y: point.y < 0 ? y : point.y });
    if (event.button !== 0 || !this.stage.contains(point)) return;
    this.stage.surface.setPointerCapture(event.pointerId);
    this.begin(point);
  }

  key(event: KeyboardEvent, isOnStage: boolean): boolean {
    const { key, shiftKey } = event;
    if (isChord(event)) {
      const letter = event.altKey ? "" : key.toLowerCase();
      if (letter !== "z" && letter !== "y") return false;
      this.history(letter === "y" || shiftKey ? "redo" : "undo");
      return true;
    }
    const from = this.stage.marked;
    if (!isOnStage || !from) return false;
    if (this.stage.moveMark(key)) {
      if (shiftKey && !this.stroke) this.begin(from);
      this.mark(this.stage.marked);
      this.extend(this.stage.marked ?? from);
    } else if (key === " " || key === "Enter") {
      if (!this.stroke) this.begin(from);
      this.finish();
    } else if (key === "Escape" && this.stroke) {
      this.drop();
    } else {
      return this.palette.choose(key);
    }
    return true;
  }

  private mark(point: Point | null): void {
    this.stage.mark(point);
    write(this.rowName, `Row ${this.stage.marked?.y ?? ""}`);
    write(this.columnName, `Column ${this.stage.marked?.x ?? ""}`);
  }

  private begin(point: Point): void {
    if (!this.palette.brush || this.shown?.trouble !== null) return;
    this.stroke = new Stroke(this.palette.brush, point, (cell) => this.stage.contains(cell));
    this.draw();
  }

  private extend(point: Point): void {
    if (!this.stroke) return;
    this.stroke.extend(point);
    this.mark(point);
    this.draw();
  }

  private drop(): void {
    if (!this.stroke) return;
    this.stroke = undefined;
    this.draw();
  }

  /** The stroke stays on the stage until the next board comes, which every edit asks for. */
  private finish(): void {
    const { stroke } = this;
    this.stroke = undefined;
    if (stroke) this.edit({ paint: { character: stroke.brush.character, cells: stroke.points } });
  }

  private draw(): void {
    if (!this.shown) return;
    const { board } = this.shown;
    this.stage.draw(this.stroke?.over(board.cells) ?? board.cells, this.switches.marks(board));
  }

  private edit(change: Change): void {
    if (this.shown) call("edit", { ...targetOf(this.shown), ...change }).catch(complain);
  }

  private history(step: "undo" | "redo"): void {
    if (this.shown) call("history", { uri: this.shown.uri, step }).catch(complain);
  }

  private reshaper(text: string, label: string, change: (at: Point) => Change): HTMLElement {
    const act = (): void => {
      if (this.stage.marked) this.edit(change(this.stage.marked));
    };
    const reshaper = labelled(button(act, icon(text === "Remove" ? "remove" : "add"), text), label);
    this.reshapers.push(reshaper);
    return reshaper;
  }
}
