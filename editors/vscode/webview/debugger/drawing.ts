// Draws a step of a trace on the board.
import type { Movement, Point, Reason, Trace } from "../../src/panel/protocol";
import type { BoardCanvas } from "../board-canvas";
import { svg } from "../dom";
import { frame } from "../drawing/marks";
import { isWithin } from "../drawing/picture";
import { CELL_SIZE } from "../drawing/tiles";
import { boardAfter } from "./steps";

const ANGLES = { right: 0, down: 90, left: 180, up: 270 };
/** Paths for a movement to the right. The origin is the middle of the cell's right edge. */
const PATHS = {
  pending: "M-9 -1.2H-5V-3.6L-.4 0L-5 3.6V1.2H-9z",
  moved: "M-6 -1.2H0V-3.6L4.6 0L0 3.6V1.2H-6z",
  blocked: "M-9 -1.2H-6V-3.6L-1.6 0V-5H0V5H-1.6V0L-6 3.6V1.2H-9z",
};

/** Draws the board after a step. A reason's cells are outlined in place of the step's own. */
export function drawStep(canvas: BoardCanvas, trace: Trace, index: number, reason?: Reason): void {
  const { cells, screen, pending } = boardAfter(trace, index);
  const step = trace.steps[index];
  const outlined = (reason ?? step)?.cells ?? [];
  const marks = [
    ...outlined.map((cell) => frame(cell, reason ? "close" : "matched")),
    ...(reason?.culprit ? [frame(reason.culprit, "culprit")] : []),
    ...pending.flatMap((cell) => cell.movements.map((each) => drawMovement(cell, each, "pending"))),
    ...(step?.moves ?? []).map((move) =>
      drawMovement(move, move.direction, move.isBlocked ? "blocked" : "moved"),
    ),
  ];
  // Show the whole level if the game's screen would hide a part of the reason.
  const fits = !screen || !reason || outlined.every((cell) => isWithin(cell, screen));
  canvas.draw(cells, marks, { screen: fits ? screen : null });
}

function drawMovement({ x, y }: Point, movement: Movement, kind: keyof typeof PATHS): SVGElement {
  const centre = `translate(${(x + 0.5) * CELL_SIZE} ${(y + 0.5) * CELL_SIZE})`;
  const attributes = { class: `movement ${kind}`, "data-movement": `${x},${y} ${movement}` };
  if (movement === "action")
    return svg("g", { transform: centre }, svg("circle", { ...attributes, r: 2.6 }));
  const transform = `${centre} rotate(${ANGLES[movement]}) translate(${CELL_SIZE / 2})`;
  return svg("g", { transform }, svg("path", { ...attributes, d: PATHS[kind] }));
}
