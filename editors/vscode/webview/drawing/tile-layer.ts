import type { Cell, Cells, Screen, Shape, Sprite } from "../../src/panel/protocol";
import { html } from "../dom";
import { ART_PIXELS, CELL_SIZE, isPixelArt } from "./tiles";

/** How cells look. The layer paints them all again when it is given another such object. */
export interface Appearance {
  readonly sprites: readonly Sprite[];
  readonly background: string | null;
}

/**
 * Paints the board's cells on a bitmap, and repaints only those that change. An SVG element for
 * each sprite would take seconds on a large map.
 */
export class TileLayer {
  readonly element = html("canvas", { class: "tiles", "aria-hidden": true });
  private readonly context = contextOf(this.element);
  /** The bitmap of each stack of sprites that has been painted, by its key. */
  private readonly bitmaps = new Map<string, HTMLCanvasElement>();
  /** The key of the stack at each place on the bitmap, row by row. */
  private painted: string[] = [];
  private appearance: Appearance | undefined;
  private side = 0;

  /** Paints the cells within `area`, each `side` device pixels wide. */
  paint(cells: Cells, area: Screen, appearance: Appearance, side: number): void {
    const { element, context } = this;
    if (appearance !== this.appearance || side !== this.side) {
      [this.appearance, this.side, this.painted] = [appearance, side, []];
      this.bitmaps.clear();
    }
    const [width, height] = [area.width * side, area.height * side];
    if (element.width !== width || element.height !== height) {
      [element.width, element.height, this.painted] = [width, height, []];
    }
    for (let y = 0; y < area.height; y++) {
      for (let x = 0; x < area.width; x++) {
        const cell = cells[area.y + y]?.[area.x + x] ?? [];
        const [key, place] = [cell.join(), y * area.width + x];
        if (this.painted[place] === key) continue;
        this.painted[place] = key;
        const bitmap = this.bitmaps.get(key) ?? bitmapOf(cell, appearance, side);
        this.bitmaps.set(key, bitmap);
        context.clearRect(x * side, y * side, side, side);
        context.drawImage(bitmap, x * side, y * side);
      }
    }
  }
}

function bitmapOf(
  cell: Cell,
  { sprites, background }: Appearance,
  side: number,
): HTMLCanvasElement {
  const context = newSquare(side);
  context.fillStyle = background ?? "transparent";
  context.fillRect(0, 0, CELL_SIZE, CELL_SIZE);
  context.imageSmoothingEnabled = false;
  for (const shape of cell.flatMap((index) => sprites[index]?.shapes ?? [])) {
    // Draw pixel art at its own size and enlarge it, because anti-aliasing would leave seams.
    const target = isPixelArt(shape) ? newSquare(ART_PIXELS) : context;
    drawShape(target, shape);
    if (target !== context) context.drawImage(target.canvas, 0, 0, CELL_SIZE, CELL_SIZE);
  }
  return context.canvas;
}

function drawShape(context: CanvasRenderingContext2D, { path, colour, stroke }: Shape): void {
  context.fillStyle = context.strokeStyle = colour;
  if (stroke) {
    context.lineWidth = stroke;
    context.lineCap = context.lineJoin = "round";
    context.stroke(new Path2D(path));
  } else {
    context.fill(new Path2D(path));
  }
}

/** Creates a bitmap of one cell, `side` pixels wide, that is drawn on in sprite units. */
function newSquare(side: number): CanvasRenderingContext2D {
  const context = contextOf(html("canvas", { width: side, height: side }));
  context.scale(side / CELL_SIZE, side / CELL_SIZE);
  return context;
}

function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("The board cannot be drawn, because there is no 2D canvas.");
  return context;
}
