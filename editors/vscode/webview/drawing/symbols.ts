// The symbols of the design overlays. Several can be on one cell, over art of any colour, where
// tints would blend. So each has its own outline and its own part of the cell.
import type { Overlay, Point } from "../../src/panel/protocol";
import { svg } from "../dom";
import { CELL_SIZE } from "./tiles";

/** Each symbol's SVG path, as strokes in a cell's square, keyed by its overlay's id. */
const SYMBOLS: Record<string, string> = {
  idle: "M10 3a7 7 0 1 0 .01 0z",
  untouched: "M2 6V2h4M14 2h4v4M18 14v4h-4M6 18H2v-4",
  unreachable: "M7 7l6 6M13 7l-6 6",
  spare: "M10 6l4 4-4 4-4-4z",
  deadEnds: "M4 5h12v10H4z",
  locked: "M12 5.5h6v4h-6zM13.3 5.5V3.7a1.7 1.7 0 0 1 3.4 0v1.8",
};

/** Draws the overlay's symbol on a cell. Returns undefined if the overlay has none. */
export function drawSymbol({ id, colour }: Overlay, { x, y }: Point): SVGElement | undefined {
  const d = SYMBOLS[id];
  if (!d) return undefined;
  return svg(
    "g",
    { class: `symbol ${id}`, transform: `translate(${x * CELL_SIZE} ${y * CELL_SIZE})` },
    svg("path", { class: "halo", d }),
    svg("path", { d, stroke: colour }),
  );
}
