import type { Position, Range } from "./protocol";

export interface TextEdit {
  readonly range: Range;
  readonly newText: string;
}

/** Splits text into lines, each with its line break. */
function linesOf(text: string): string[] {
  return text.split(/(?<=\n)/);
}

/** Returns the text with the edits applied. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  const starts = [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const offset = ({ line, character }: Position): number =>
    (starts[line] ?? text.length) + character;
  let result = "";
  let copied = 0;
  for (const edit of [...edits].sort((a, b) => offset(a.range.start) - offset(b.range.start))) {
    result += text.slice(copied, offset(edit.range.start)) + edit.newText;
    copied = offset(edit.range.end);
  }
  return result + text.slice(copied);
}

/**
 * Returns the edits that turn `from` into `to`. They touch only the lines that differ, so that the
 * cursor stays in its level even when a legend far above changes too.
 */
export function diffLines(from: string, to: string): TextEdit[] {
  const [oldLines, newLines] = [linesOf(from), linesOf(to)];
  const edits: TextEdit[] = [];
  const startOf = (line: number): Position =>
    line === oldLines.length && !from.endsWith("\n")
      ? { line: line - 1, character: oldLines.at(-1)?.length ?? 0 }
      : { line, character: 0 };
  for (
    let [oldIndex, newIndex] = [0, 0];
    oldIndex < oldLines.length || newIndex < newLines.length;
    oldIndex++, newIndex++
  ) {
    if (oldLines[oldIndex] === newLines[newIndex]) continue;
    const [nextOld, nextNew] = nextMatch(oldLines, oldIndex, newLines, newIndex);
    const range = { start: startOf(oldIndex), end: startOf(nextOld) };
    edits.push({ range, newText: newLines.slice(newIndex, nextNew).join("") });
    [oldIndex, newIndex] = [nextOld, nextNew];
  }
  return edits;
}

/**
 * Returns the indices of the nearest pair of equal lines, or the ends of both texts if there is
 * none.
 */
function nextMatch(
  oldLines: string[],
  oldIndex: number,
  newLines: string[],
  newIndex: number,
): [number, number] {
  for (
    let distance = 1;
    distance < oldLines.length - oldIndex + newLines.length - newIndex;
    distance++
  ) {
    for (let skipped = 0; skipped <= distance; skipped++) {
      const [a, b] = [oldIndex + skipped, newIndex + distance - skipped];
      if (a < oldLines.length && oldLines[a] === newLines[b]) return [a, b];
    }
  }
  return [oldLines.length, newLines.length];
}
