import type { Point, Screen } from "../../src/panel/protocol";
import { svg } from "../dom";
import { CELL_SIZE } from "./tiles";

export const RULER_PIXELS = 18;

/** Draws the numbers of the rows and columns in `area`, for cells that are `cellPixels` wide. */
export function drawRulers(area: Screen, cellPixels: number): SVGElement {
  const pixel = CELL_SIZE / cellPixels;
  const interval = cellPixels >= 16 ? 1 : 5;
  const labels = (first: number, count: number, at: (middle: number) => Point): SVGElement[] =>
    Array.from({ length: count }, (_, index) => first + index)
      .filter((number) => number % interval === 0)
      .map((number) => svg("text", { ...at((number + 0.5) * CELL_SIZE) }, String(number)));
  const offset = (RULER_PIXELS / 2) * pixel;
  return svg(
    "g",
    { "font-size": 9.5 * pixel },
    ...labels(area.x, area.width, (x) => ({ x, y: area.y * CELL_SIZE - offset })),
    ...labels(area.y, area.height, (y) => ({ x: area.x * CELL_SIZE - offset, y })),
  );
}
