// Tints, frames and labels on cells.
import type { Board, Overlay, Point } from "../../src/panel/protocol";
import { setAttributes, svg } from "../dom";
import { drawSymbol } from "./symbols";
import { CELL_SIZE } from "./tiles";

export const BADGE_HEIGHT = 7.4;
const LETTER_WIDTH = 3.2;

export function frame({ x, y }: Point, kind: string): SVGElement {
  const box = {
    x: x * CELL_SIZE + 1,
    y: y * CELL_SIZE + 1,
    width: CELL_SIZE - 2,
    height: CELL_SIZE - 2,
    rx: 2,
  };
  // The first rectangle is a dark outline, which keeps the frame visible on a tile of its own
  // colour.
  return svg("g", { class: `frame ${kind}` }, svg("rect", box), svg("rect", box));
}

/** Draws a rounded label centred on a point, which is in sprite units. */
export function badge({ x, y }: Point, label: string, colour: string): SVGElement {
  const [width, height] = [Math.max(BADGE_HEIGHT, label.length * LETTER_WIDTH + 2.6), BADGE_HEIGHT];
  const box = { x: x - width / 2, y: y - height / 2, width, height, rx: height / 2 };
  const text = svg("text", { x, y }, label);
  return svg("g", { class: "badge" }, svg("rect", { ...box, fill: colour }), text);
}

/** Draws the overlays' spots that have no label, each as its overlay's symbol or else as a tint. */
export function drawUnlabelledSpots(overlays: readonly Overlay[]): SVGElement[] {
  return overlays.flatMap((overlay) =>
    overlay.spots
      .filter(({ label }) => !label)
      .map((spot) => drawSymbol(overlay, spot) ?? tint(spot, overlay.colour)),
  );
}

/** Draws the locked cells, for a view that needs them whether or not their overlay is on. */
export function drawLocks({ overlays }: Board): SVGElement[] {
  return drawUnlabelledSpots(overlays.filter(({ id }) => id === "locked"));
}

function tint({ x, y }: Point, colour: string): SVGElement {
  const box = { x: x * CELL_SIZE, y: y * CELL_SIZE, width: CELL_SIZE, height: CELL_SIZE };
  return svg("rect", { ...box, class: "tint", fill: colour });
}

/**
 * Draws the overlays' labels. They start at the bottom of a cell, where they hide the least, and
 * stack upwards.
 */
export function drawLabels(overlays: readonly Overlay[]): SVGElement[] {
  const labelCounts = new Map<string, number>();
  return overlays.flatMap(({ id, spots, colour }) =>
    spots
      .filter(({ label }) => label)
      .map(({ x, y, label }) => {
        const below = labelCounts.get(`${x} ${y}`) ?? 0;
        labelCounts.set(`${x} ${y}`, below + 1);
        const centre = {
          x: (x + 0.5) * CELL_SIZE,
          y: (y + 1) * CELL_SIZE - (below + 0.55) * BADGE_HEIGHT,
        };
        return setAttributes(badge(centre, label.replaceAll("_", " "), colour), {
          class: `badge ${id}`,
          color: colour,
        });
      }),
  );
}
