import { type Piece, SIDE } from "./tiles";

const STEP_MS = 70;

/**
 * Slides each sprite that left one cell and came to one other in line with it. This is read from
 * the two pictures alone, so it holds for any game.
 */
export function slide(before: readonly Piece[], drawn: ReadonlyMap<Piece, SVGElement>): void {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const after = [...drawn.keys()];
  const [left, came] = [missingFrom(after, before), missingFrom(before, after)];
  for (const [sprite, to] of came) {
    const from = left.get(sprite);
    if (!from || !to || (from.x !== to.x && from.y !== to.y)) continue;
    const [dx, dy] = [from.x - to.x, from.y - to.y];
    const transform = [`translate(${dx * SIDE}px, ${dy * SIDE}px)`, "none"];
    const duration = STEP_MS * Math.sqrt(Math.abs(dx + dy));
    drawn.get(to)?.animate({ transform }, { duration, easing: "ease-out" });
  }
}

/** For each sprite, its one piece above the ground that `picture` lacks, or null for several. */
function missingFrom(
  picture: readonly Piece[],
  pieces: readonly Piece[],
): Map<number, Piece | null> {
  const key = ({ sprite, x, y }: Piece): string => `${sprite} ${x} ${y}`;
  const present = new Set(picture.map(key));
  const missing = new Map<number, Piece | null>();
  for (const piece of pieces.filter((piece) => piece.depth > 0 && !present.has(key(piece)))) {
    missing.set(piece.sprite, missing.has(piece.sprite) ? null : piece);
  }
  return missing;
}
