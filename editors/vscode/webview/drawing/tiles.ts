import type { Cell, Cells, Point, Shape, Sprite } from "../../src/panel/protocol";
import { changeDetector, svg } from "../dom";

/** The side of a cell, in the units of a sprite's paths. */
export const CELL_SIZE = 20;
/** The size of one pixel of pixel art, which has five to a side. */
const PIXEL = CELL_SIZE / 5;

const definitions = svg("defs");
const spritesChanged = changeDetector();
/** Defines each sprite once, for all the boards and thumbnails on the page to refer to. */
export const spriteSheet = svg("svg", { class: "sprite-sheet", "aria-hidden": true }, definitions);

export function defineSprites(sprites: readonly Sprite[]): void {
  if (!spritesChanged(sprites)) return;
  definitions.replaceChildren(
    ...sprites.map(({ shapes }, index) => svg("g", { id: `sprite-${index}` }, ...shapes.map(path))),
  );
}

function path({ path: d, colour, stroke }: Shape): SVGElement {
  if (stroke) {
    const ends = { "stroke-linecap": "round", "stroke-linejoin": "round" };
    return svg("path", { d, fill: "none", stroke: colour, "stroke-width": stroke, ...ends });
  }
  // Turn off anti-aliasing for pixel art, where it would leave seams between pixels and between
  // cells.
  const isBlocky =
    /^[-\d\smhvz]+$/i.test(d) && d.split(/\D+/).every((n) => Number(n) % PIXEL === 0);
  return svg("path", { d, fill: colour, "shape-rendering": isBlocky ? "crispEdges" : "auto" });
}

export interface PlacedSprite extends Point {
  readonly sprite: number;
  /** Its position in the cell's stack of sprites, counted from the bottom. */
  readonly depth: number;
}

/**
 * Lists every sprite with its position, bottom layer first, so that a moving sprite is drawn over
 * the floor of every cell.
 */
export function placeSprites(cells: Cells): PlacedSprite[] {
  return cells
    .flatMap((row, y) =>
      row.flatMap((cell, x) => cell.map((sprite, depth) => ({ x, y, sprite, depth }))),
    )
    .sort((a, b) => a.depth - b.depth);
}

export function drawSprite({ x, y, sprite }: PlacedSprite): SVGElement {
  return svg("use", { href: `#sprite-${sprite}`, x: x * CELL_SIZE, y: y * CELL_SIZE });
}

/** Draws a static board that scales to the width of its container. */
export function thumbnail(cells: Cells, ...marks: SVGElement[]): SVGElement {
  const [width, height] = [(cells[0]?.length ?? 0) * CELL_SIZE, cells.length * CELL_SIZE];
  const picture = svg(
    "svg",
    { class: "thumbnail", viewBox: `0 0 ${width} ${height}`, "aria-hidden": true },
    svg("rect", { class: "background", width, height }),
  );
  for (const placed of placeSprites(cells)) picture.append(drawSprite(placed));
  picture.append(...marks);
  return picture;
}

export function describeCell(cell: Cell, sprites: readonly Sprite[]): string {
  const names = cell.map((index) => sprites[index]?.name.replaceAll("_", " "));
  return names.reverse().join(" on ");
}
