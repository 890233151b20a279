import type { Cells, LayerObject, Point } from "../../src/panel/protocol";
import { previewOf, type StrokeTool } from "./tools";

/** The cells that one press, drag and release pass over, in order. */
export class Stroke {
  private readonly visited = new Map<string, Point>();

  constructor(
    readonly tool: StrokeTool,
    private end: Point,
    private readonly isOnBoard: (point: Point) => boolean,
  ) {
    this.visit(end);
  }

  get points(): Point[] {
    return [...this.visited.values()];
  }

  /**
   * Extends the stroke to a cell. Fills in the line between, because a fast pointer skips cells.
   */
  extend(to: Point): void {
    const from = this.end;
    const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
    for (let step = 1; step <= steps; step++) {
      const between = (a: number, b: number): number => Math.round(a + ((b - a) * step) / steps);
      this.visit({ x: between(from.x, to.x), y: between(from.y, to.y) });
    }
    this.end = to;
  }

  paintedOver(cells: Cells, objects: readonly LayerObject[]): Cells {
    const preview = previewOf(this.tool, objects);
    return cells.map((row, y) =>
      row.map((cell, x) => (this.visited.has(`${x} ${y}`) ? preview(cell) : cell)),
    );
  }

  /**
   * Adds a cell to the end of the stroke, moving it there if it was visited before. The order
   * matters because a tile that can exist only once is placed on the last cell.
   */
  private visit(point: Point): void {
    const key = `${point.x} ${point.y}`;
    this.visited.delete(key);
    if (this.isOnBoard(point)) this.visited.set(key, point);
  }
}
