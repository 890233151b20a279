import type { Position, Range } from "./panel/protocol";

export interface TextEdit {
  readonly range: Range;
  readonly newText: string;
}

/** Splits text into lines, each with its line break. */
function linesOf(text: string): string[] {
  return text.split(/(?<=\n)/);
}

/** For comparing texts, because VS Code converts an edit's line breaks to the document's. */
export function withPlainBreaks(text: string): string {
  return text.replaceAll("\r\n", "\n");
}

type LineComparison = (a: string | undefined, b: string | undefined) => boolean;

const areEqual: LineComparison = (a, b) => a === b;

/** Whether two lines could be one row of a grid, before and after some of its cells changed. */
const areAlike: LineComparison = (a = "", b = "") =>
  a === b || (a.length === b.length && Array.from(a.trimEnd()).some((each, i) => each === b[i]));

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
 * levels between a legend and a grid that both change are left alone.
 */
export function diffLines(from: string, to: string, areSame = areEqual): TextEdit[] {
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
    if (areSame(oldLines[oldIndex], newLines[newIndex])) continue;
    const [nextOld, nextNew] = nextMatch(oldLines, oldIndex, newLines, newIndex, areSame);
    const range = { start: startOf(oldIndex), end: startOf(nextOld) };
    edits.push({ range, newText: newLines.slice(newIndex, nextNew).join("") });
    [oldIndex, newIndex] = [nextOld, nextNew];
  }
  return edits;
}

/**
 * As `diffLines`, for following the rows of a grid with `mapLine`. Unless lines are only added or
 * only removed, a row whose cells change keeps its place, even if it now reads like its neighbour.
 */
export function diffRows(from: string, to: string): TextEdit[] {
  const edits = diffLines(from, to);
  const onlyAdds = edits.every(({ range }) => range.start.line === range.end.line);
  const onlyRemoves = edits.every(({ newText }) => newText === "");
  return onlyAdds || onlyRemoves ? edits : diffLines(from, to, areAlike);
}

/** Returns where a line is after the edits from `diffLines`. A replaced line keeps its place. */
export function mapLine(line: number, edits: readonly TextEdit[]): number {
  let shift = 0;
  for (const { range, newText } of edits) {
    if (line < range.start.line) break;
    // Only an edit that reaches the end of a text with no final line break ends within a line.
    const end = range.end.line + (range.end.character > 0 ? 1 : 0);
    const added = newText === "" ? 0 : linesOf(newText).length;
    if (line < end) return shift + Math.min(line, range.start.line + Math.max(0, added - 1));
    shift += added - (end - range.start.line);
  }
  return line + shift;
}

/**
 * Returns where a line of `from` is in `to`, after one change that may have moved it or rewritten it
 * in its place. Returns undefined if it is gone.
 */
export function followLine(line: number, from: string, to: string): number | undefined {
  const trimmedLines = (text: string): string[] => text.split("\n").map((each) => each.trim());
  const [oldLines, newLines] = [trimmedLines(from), trimmedLines(to)];
  const edits = diffLines(`${oldLines.join("\n")}\n`, `${newLines.join("\n")}\n`);
  const isReplaced = (old: number, { range }: TextEdit): boolean =>
    old >= range.start.line && old < range.end.line;
  const edit = edits.find((each) => isReplaced(line, each));
  if (!edit) return mapLine(line, edits);

  const removed = [...oldLines.keys()].filter((old) => edits.some((each) => isReplaced(old, each)));
  const kept = [...oldLines.keys()].filter((old) => !removed.includes(old));
  const taken = new Set(kept.map((old) => mapLine(old, edits)));
  const moved = newLines.findIndex((text, index) => text === oldLines[line] && !taken.has(index));
  if (moved >= 0) return moved;

  const place = mapLine(line, edits);
  const { start, end } = edit.range;
  const isInPlace = edit.newText.split("\n").length - 1 === end.line - start.line;
  const isOtherLine = removed.some((old) => oldLines[old] === newLines[place]);
  return isInPlace && newLines[place] && !isOtherLine ? place : undefined;
}

/**
 * Returns the indices of the nearest pair of equal lines, or the ends of both texts if there is
 * none. Of pairs that are equally near, it takes the one that starts the longest run of equal
 * lines, because the rows of a grid often repeat.
 */
function nextMatch(
  oldLines: string[],
  oldIndex: number,
  newLines: string[],
  newIndex: number,
  areSame: LineComparison,
): [number, number] {
  const best = { run: 0, pair: [oldLines.length, newLines.length] as [number, number] };
  const consider = (a: number, b: number): void => {
    let run = 0;
    while (a + run < oldLines.length && areSame(oldLines[a + run], newLines[b + run])) run++;
    if (run > best.run) [best.run, best.pair] = [run, [a, b]];
  };
  const reach = Math.max(oldLines.length - oldIndex, newLines.length - newIndex);
  for (let distance = 1; distance < reach && best.run === 0; distance++) {
    for (let other = distance; other >= 0; other--) {
      consider(oldIndex + distance, newIndex + other);
      consider(oldIndex + other, newIndex + distance);
    }
  }
  return best.pair;
}
