import type { Board, CellChange, Cells, Point, Screen } from "../../src/panel/protocol";

/** A board's cells, and the part of them that the game shows, or null for all of them. */
export interface Picture {
  readonly cells: Cells;
  readonly screen: Screen | null;
}

/** Returns the level as the game shows it when it starts. */
export function openingPicture({ opening, cells, screen }: Board): Picture {
  return { cells: opening?.cells ?? cells, screen };
}

/** Returns the cells that show, as a rectangle that is within the board. */
export function visibleArea({ cells, screen }: Picture): Screen {
  const [width, height] = [cells[0]?.length ?? 0, cells.length];
  if (!screen) return { x: 0, y: 0, width, height };
  const { x, y } = screen;
  return {
    x,
    y,
    width: Math.min(screen.width, width - x),
    height: Math.min(screen.height, height - y),
  };
}

/** Whether the picture's screen hides some of its cells. */
export function isCropped(picture: Picture): boolean {
  const { width, height } = visibleArea(picture);
  return height < picture.cells.length || width < (picture.cells[0]?.length ?? 0);
}

export function isWithin({ x, y }: Point, area: Screen): boolean {
  return x >= area.x && y >= area.y && x < area.x + area.width && y < area.y + area.height;
}

/** Returns the cell of `area` that is nearest to `point`. */
export function nearestWithin({ x, y }: Point, area: Screen): Point {
  const clamp = (value: number, start: number, size: number): number =>
    Math.max(start, Math.min(value, start + size - 1));
  return { x: clamp(x, area.x, area.width), y: clamp(y, area.y, area.height) };
}

/** Returns the cells with the changes. Rows that do not change are shared, to keep long chains small. */
export function withChanges(cells: Cells, changes: readonly CellChange[]): Cells {
  const changedRows = new Set(changes.map(({ y }) => y));
  const copies = cells.map((row, y) => (changedRows.has(y) ? [...row] : undefined));
  for (const { x, y, sprites } of changes) copies[y]?.splice(x, 1, sprites);
  return cells.map((row, y) => copies[y] ?? row);
}
