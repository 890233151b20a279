import type { BoardState } from "../../src/panel/messages";
import type { Board } from "../../src/panel/protocol";

/**
 * Tells how `next` differs from the board that a run was played on: it is the same level, or that
 * level with another grid, or another level. An edit may give a level a new number.
 */
export function compareLevels(last: BoardState, next: BoardState): "same" | "edited" | "other" {
  if (last.uri !== next.uri) return "other";
  const hasSameNumber = last.board.level === next.board.level;
  if (last.board.version === next.board.version) return hasSameNumber ? "same" : "other";
  // Sprite indices change with the objects, so compare characters and names. An edit of the legend
  // or a rename changes only one of the two, while an edit of the grid changes both.
  if ([charactersOf, namesOf].some((of) => of(last.board) === of(next.board))) return "same";
  return hasSameNumber ? "edited" : "other";
}

function charactersOf({ glyphs }: Board): string {
  return glyphs.join("\n");
}

function namesOf({ cells, sprites }: Board): string {
  return JSON.stringify(cells, (_, value: unknown) =>
    typeof value === "number" ? sprites[value]?.name : value,
  );
}
