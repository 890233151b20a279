// Tints, frames and labels on cells.
import type { Overlay, Point } from "../../src/panel/protocol";
import { svg } from "../dom";
import { SIDE } from "./tiles";

export const BADGE_HEIGHT = 7.4;
const LETTER_WIDTH = 3.2;

export function frame({ x, y }: Point, kind: string): SVGElement {
  const box = { x: x * SIDE + 1, y: y * SIDE + 1, width: SIDE - 2, height: SIDE - 2, rx: 2 };
  // The dark line below keeps the frame clear on a tile of its own colour.
  return svg("g", { class: `frame ${kind}` }, svg("rect", box), svg("rect", box));
}

/** A label around a centre, which is in sprite units. */
export function badge({ x, y }: Point, label: string, colour: string): SVGElement {
  const [width, height] = [Math.max(BADGE_HEIGHT, label.length * LETTER_WIDTH + 2.6), BADGE_HEIGHT];
  const box = { x: x - width / 2, y: y - height / 2, width, height, rx: height / 2 };
  const text = svg("text", { x, y }, label);
  return svg("g", { class: "badge" }, svg("rect", { ...box, fill: colour }), text);
}

/** Labels sit at a cell's foot, where they hide least, and pile up from there. */
export function drawSpots(overlays: readonly Overlay[]): SVGElement[] {
  const piles = new Map<string, number>();
  return overlays.flatMap(({ spots, colour }) =>
    spots.map(({ x, y, label }) => {
      const [left, top] = [x * SIDE, y * SIDE];
      if (!label) {
        const box = { x: left, y: top, width: SIDE, height: SIDE };
        return svg("rect", { ...box, class: "tint", fill: colour });
      }
      const below = piles.get(`${x} ${y}`) ?? 0;
      piles.set(`${x} ${y}`, below + 1);
      const centre = { x: left + SIDE / 2, y: top + SIDE - (below + 0.55) * BADGE_HEIGHT };
      return badge(centre, label.replaceAll("_", " "), colour);
    }),
  );
}
