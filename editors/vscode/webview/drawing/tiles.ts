import type { Cell, Cells, Point, Shape, Sprite } from "../../src/panel/protocol";
import { changeDetector, svg } from "../dom";

/** The side of a cell, in the units of a sprite's paths. */
export const CELL_SIZE = 20;
/** How many pixels a sprite of pixel art has to a side. */
export const ART_PIXELS = 5;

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

/** Whether a shape is made of whole pixels of pixel art. */
export function isPixelArt({ path, stroke }: Shape): boolean {
  const isOnGrid = (number: string): boolean => Number(number) % (CELL_SIZE / ART_PIXELS) === 0;
  return !stroke && /^[-\d\smhvz]+$/i.test(path) && path.split(/\D+/).every(isOnGrid);
}

function path(shape: Shape): SVGElement {
  const { path: d, colour, stroke } = shape;
  if (stroke) {
    const ends = { "stroke-linecap": "round", "stroke-linejoin": "round" };
    return svg("path", { d, fill: "none", stroke: colour, "stroke-width": stroke, ...ends });
  }
  // Turn off anti-aliasing for pixel art, where it would leave seams between pixels and between
  // cells.
  const rendering = isPixelArt(shape) ? "crispEdges" : "auto";
  return svg("path", { d, fill: colour, "shape-rendering": rendering });
}

export interface PlacedSprite extends Point {
  readonly sprite: number;
}

/** Lists every sprite with its position, each cell's from bottom to top. */
function placeSprites(cells: Cells): PlacedSprite[] {
  return cells.flatMap((row, y) =>
    row.flatMap((cell, x) => cell.map((sprite) => ({ x, y, sprite }))),
  );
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
