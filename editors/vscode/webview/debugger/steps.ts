// Reads a trace: the board at a step, and the steps to skip to.
import type { Movement, Point, Step, Trace } from "../../src/panel/protocol";
import { type Picture, withChanges } from "../drawing/picture";

export interface PendingMovements extends Point {
  readonly movements: readonly Movement[];
}

/** Returns the board after a step, with the movements that are pending on it. */
export function boardAfter(
  { cells, steps }: Trace,
  index: number,
): Picture & { pending: PendingMovements[] } {
  const width = cells[0]?.length ?? 0;
  const latest = new Map<number, Step["changes"][number]>();
  for (const { changes } of steps.slice(0, index + 1)) {
    for (const change of changes) latest.set(change.y * width + change.x, change);
  }
  const changes = [...latest.values()];
  return {
    cells: withChanges(cells, changes),
    screen: steps[index]?.screen ?? null,
    pending: changes.filter(({ movements }) => movements.length > 0),
  };
}

/** Returns the first step from `start` on that is a firing of one of these lines. */
export function firstFiring(
  steps: readonly Step[],
  lines: readonly number[],
  start = 0,
): number | undefined {
  const index = steps.findIndex(
    ({ kind, line }, at) => at >= start && kind === "rule" && line !== null && lines.includes(line),
  );
  return index < 0 ? undefined : index;
}

/** Returns the first of the next or the previous firings in a row of a rule other than this step's. */
export function otherRule(
  steps: readonly Step[],
  index: number,
  direction: 1 | -1,
): number | undefined {
  const lineAt = (at: number): number | null =>
    steps[at]?.kind === "rule" ? steps[at].line : null;
  for (let at = index + direction; at >= 0 && at < steps.length; at += direction) {
    const line = lineAt(at);
    if (line !== null && line !== lineAt(index) && line !== lineAt(at - 1)) return at;
  }
  return undefined;
}
