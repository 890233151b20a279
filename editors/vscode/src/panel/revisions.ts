import type { Position, Range } from "./protocol";

export interface TextEdit {
  readonly range: Range;
  readonly newText: string;
}

/** Each line keeps its line break. */
function linesOf(text: string): string[] {
  return text.split(/(?<=\n)/);
}

/** The text that the edits would leave. */
export function revise(text: string, edits: readonly TextEdit[]): string {
  const starts = [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const offset = ({ line, character }: Position): number =>
    (starts[line] ?? text.length) + character;
  let revised = "";
  let copied = 0;
  for (const edit of [...edits].sort((a, b) => offset(a.range.start) - offset(b.range.start))) {
    revised += text.slice(copied, offset(edit.range.start)) + edit.newText;
    copied = offset(edit.range.end);
  }
  return revised + text.slice(copied);
}

/**
 * Edits from one text to another. They are kept to the lines that differ, so that the cursor
 * stays in its level even when a legend far above changes too.
 */
export function difference(from: string, to: string): TextEdit[] {
  const [old, wanted] = [linesOf(from), linesOf(to)];
  const edits: TextEdit[] = [];
  const startOf = (line: number): Position =>
    line === old.length && !from.endsWith("\n")
      ? { line: line - 1, character: old.at(-1)?.length ?? 0 }
      : { line, character: 0 };
  for (let [here, there] = [0, 0]; here < old.length || there < wanted.length; here++, there++) {
    if (old[here] === wanted[there]) continue;
    const [nextHere, nextThere] = nextMatch(old, here, wanted, there);
    const range = { start: startOf(here), end: startOf(nextHere) };
    edits.push({ range, newText: wanted.slice(there, nextThere).join("") });
    [here, there] = [nextHere, nextThere];
  }
  return edits;
}

/** The nearest pair of equal lines, or else both ends. */
function nextMatch(old: string[], here: number, wanted: string[], there: number): [number, number] {
  for (let distance = 1; distance < old.length - here + wanted.length - there; distance++) {
    for (let skipped = 0; skipped <= distance; skipped++) {
      const [a, b] = [here + skipped, there + distance - skipped];
      if (a < old.length && old[a] === wanted[b]) return [a, b];
    }
  }
  return [old.length, wanted.length];
}
