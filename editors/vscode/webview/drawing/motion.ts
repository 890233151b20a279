import { CELL_SIZE, type PlacedSprite } from "./tiles";

const STEP_MS = 70;

/**
 * Animates each sprite that moved from one cell to one other in the same row or column. Moves are
 * inferred only by comparing the two boards, so this works for any game.
 */
export function animateMoves(
  before: readonly PlacedSprite[],
  drawn: ReadonlyMap<PlacedSprite, SVGElement>,
): void {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const after = [...drawn.keys()];
  const [departed, arrived] = [missingFrom(after, before), missingFrom(before, after)];
  for (const [sprite, to] of arrived) {
    const from = departed.get(sprite);
    if (!from || !to || (from.x !== to.x && from.y !== to.y)) continue;
    const [dx, dy] = [from.x - to.x, from.y - to.y];
    const transform = [`translate(${dx * CELL_SIZE}px, ${dy * CELL_SIZE}px)`, "none"];
    const duration = STEP_MS * Math.sqrt(Math.abs(dx + dy));
    drawn.get(to)?.animate({ transform }, { duration, easing: "ease-out" });
  }
}

/**
 * Finds the placed sprites that `reference` lacks, ignoring each cell's bottom layer. Maps each
 * sprite index to its one such placement, or to null if there are several.
 */
function missingFrom(
  reference: readonly PlacedSprite[],
  placedSprites: readonly PlacedSprite[],
): Map<number, PlacedSprite | null> {
  const key = ({ sprite, x, y }: PlacedSprite): string => `${sprite} ${x} ${y}`;
  const present = new Set(reference.map(key));
  const missing = new Map<number, PlacedSprite | null>();
  for (const placed of placedSprites.filter(
    (placed) => placed.depth > 0 && !present.has(key(placed)),
  )) {
    missing.set(placed.sprite, missing.has(placed.sprite) ? null : placed);
  }
  return missing;
}
