// What a stroke can be made with, and what each of those does to a cell.
import type { Board, Brush, Cell, Change, LayerObject, Point } from "../../src/panel/protocol";

/** A tool that changes cells. */
export type PaintTool =
  | { readonly kind: "tile"; readonly tile: Brush }
  | { readonly kind: "object"; readonly object: LayerObject }
  | { readonly kind: "eraser" };

export type StrokeTool = PaintTool | { readonly kind: "lock" | "unlock" };

export type Tool = PaintTool | { readonly kind: "picker" } | { readonly kind: "lock" };

/** Whether a tool is one of the palette's tiles or objects. */
export function isBrush(
  tool: Tool | StrokeTool,
): tool is Extract<Tool, { kind: "tile" | "object" }> {
  return tool.kind === "tile" || tool.kind === "object";
}

/** Identifies a tool from one board to the next, though its sprites may be numbered anew. */
export function idOf(tool: Tool): string {
  if (tool.kind === "tile") return `tile ${tool.tile.character}`;
  return tool.kind === "object" ? `object ${tool.object.name}` : tool.kind;
}

export function changeOf(tool: StrokeTool, cells: readonly Point[]): Change {
  if (tool.kind === "tile") return { paint: { character: tool.tile.character, cells } };
  if (tool.kind === "object") return { paintObject: { sprite: tool.object.sprite, cells } };
  if (tool.kind === "eraser") return { erase: { cells } };
  return tool.kind === "lock" ? { lock: { cells } } : { unlock: { cells } };
}

/** Returns what a stroke of the lock tool does: it unlocks if it begins on a locked cell. */
export function lockToolAt({ locked }: Board, { x, y }: Point): StrokeTool {
  return { kind: locked.some((cell) => cell.x === x && cell.y === y) ? "unlock" : "lock" };
}

/** Returns a function that gives a cell as it will be once the tool has been used on it. */
export function previewOf(tool: StrokeTool, objects: readonly LayerObject[]): (cell: Cell) => Cell {
  if (tool.kind === "tile") return () => tool.tile.sprites;
  if (tool.kind === "eraser") return (cell) => (cell.length > 1 ? cell.slice(0, -1) : cell);
  if (tool.kind !== "object") return (cell) => cell;
  const layers = new Map(objects.map(({ sprite, layer }) => [sprite, layer]));
  const layerOf = (sprite: number): number => layers.get(sprite) ?? -1;
  const { sprite, layer } = tool.object;
  return (cell) => [
    ...cell.filter((other) => layerOf(other) < layer),
    sprite,
    ...cell.filter((other) => layerOf(other) > layer),
  ];
}

/** Returns the tool that paints what is at a point: its top object, or else its tile. */
export function toolAt(board: Board, { x, y }: Point): PaintTool | undefined {
  const cell = board.cells[y]?.[x] ?? [];
  const object = board.objects.find(({ sprite }) => sprite === cell.at(-1));
  if (object) return { kind: "object", object };
  const alike = board.palette.filter(({ sprites }) => sprites.join() === cell.join());
  // Tiles can look alike, as two shelves do. The cell's character tells them apart.
  const character = Array.from(board.glyphs[y] ?? "")[x];
  const tile = alike.find((each) => each.character === character) ?? alike[0];
  return tile && { kind: "tile", tile };
}
