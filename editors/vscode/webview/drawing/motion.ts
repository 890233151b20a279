import type { Cells, Point } from "../../src/panel/protocol";
import { CELL_SIZE, drawSprite, type PlacedSprite } from "./tiles";

const STEP_MS = 70;

/** A sprite at the cell that it moved to. */
export interface Slide extends PlacedSprite {
  readonly from: Point;
}

/**
 * Finds each sprite that moved from one cell to one other in the same row or column. Moves are
 * inferred only by comparing the two boards, so this works for any game.
 */
export function findSlides(before: Cells, after: Cells): Slide[] {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return [];
  const departed = missingFrom(after, before);
  return [...missingFrom(before, after)].flatMap(([sprite, to]) => {
    const from = departed.get(sprite);
    return from && to && (from.x === to.x || from.y === to.y) ? [{ ...to, from }] : [];
  });
}

/** Returns what stays still while the slides are shown. */
export function withoutSlides(cells: Cells, slides: readonly Slide[]): Cells {
  const rows = cells.map((row) => [...row]);
  for (const { x, y, sprite } of slides) {
    const row = rows[y] ?? [];
    row[x] = row[x]?.filter((other) => other !== sprite) ?? [];
  }
  return rows;
}

/** Shows the slides on `layer`, and resolves when they have all ended. */
export async function animateSlides(slides: readonly Slide[], layer: SVGElement): Promise<void> {
  const animations = slides.map((slide) => {
    const [dx, dy] = [slide.from.x - slide.x, slide.from.y - slide.y];
    const transform = [`translate(${dx * CELL_SIZE}px, ${dy * CELL_SIZE}px)`, "none"];
    const duration = STEP_MS * Math.sqrt(Math.abs(dx + dy));
    const element = layer.appendChild(drawSprite(slide));
    return element.animate({ transform }, { duration, easing: "ease-out" }).finished;
  });
  await Promise.allSettled(animations);
}

/**
 * Finds the sprites of `cells` that `reference` lacks, ignoring each cell's bottom layer. Maps each
 * sprite index to its one such placement, or to null if there are several.
 */
function missingFrom(reference: Cells, cells: Cells): Map<number, PlacedSprite | null> {
  const missing = new Map<number, PlacedSprite | null>();
  for (const [y, row] of cells.entries()) {
    for (const [x, cell] of row.entries()) {
      for (const [depth, sprite] of cell.entries()) {
        if (depth === 0 || reference[y]?.[x]?.includes(sprite)) continue;
        missing.set(sprite, missing.has(sprite) ? null : { x, y, sprite });
      }
    }
  }
  return missing;
}
