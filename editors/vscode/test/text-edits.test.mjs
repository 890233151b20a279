// Tests the functions that compare and edit texts. They do not need VS Code.
import { transform } from "esbuild";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { EXTENSION } from "./harness/sandbox.mjs";

const source = readFileSync(join(EXTENSION, "src/text-edits.ts"), "utf8");
const { code } = await transform(source, { loader: "ts" });
const { diffLines, diffRows, applyEdits, followLine, mapLine } = await import(
  `data:text/javascript,${encodeURIComponent(code)}`
);

function edit([line, character], [endLine, endCharacter], newText) {
  const end = { line: endLine, character: endCharacter };
  return { range: { start: { line, character }, end }, newText };
}

test("edits apply by their places, and in their order at one place", () => {
  const edits = [edit([1, 2], [1, 3], "x"), edit([0, 0], [0, 0], "1"), edit([0, 0], [0, 0], "2")];
  assert.equal(applyEdits("ab\r\n🧊c\r\n", edits), "12ab\r\n🧊x\r\n");
});

test("lines between two changes are left alone", () => {
  assert.deepEqual(diffLines("legend\nrules\n#.#\n", "legend\nQ = Crate\nrules\n#Q#\n"), [
    edit([1, 0], [1, 0], "Q = Crate\n"),
    edit([2, 0], [3, 0], "#Q#\n"),
  ]);
});

test("a line keeps its place among rows that repeat", () => {
  const placesOf = (from, to) => {
    const edits = diffLines(...[from, to].map((rows) => `${[...rows].join("\n")}\n`));
    return [...from].map((_, line) => mapLine(line, edits));
  };
  assert.deepEqual(placesOf("abc", "bbc"), [0, 1, 2]);
  assert.deepEqual(placesOf("wwwx", "pwwwx"), [1, 2, 3, 4]);
  assert.deepEqual(placesOf("abcd", "acd"), [0, 1, 1, 2]);
  assert.deepEqual(placesOf("lrab", "lLrAB"), [0, 2, 3, 4]);
});

test("rows that are alike keep their places, though they swap or get comments above", () => {
  const placesOf = (from, to) => [0, 1].map((line) => mapLine(line, diffRows(from, to)));
  assert.deepEqual(placesOf("#*.#\n#..#\n", "#..#\n#*.#\n"), [0, 1]);
  assert.deepEqual(placesOf("P*.O....\n........\n", "(par: 3)\n.*.O....\nP.......\n"), [1, 2]);
  assert.deepEqual(placesOf("#*.#\n#.O#\n", "#*.#\n#..#\n#.O#\n"), [0, 2]);
});

test("a line is followed when it is moved or rewritten, but never to another line", () => {
  const placesOf = (from, to) => {
    const [before, after] = [from, to].map((rows) => [...rows].join("\r\n"));
    return [...from].map((_, line) => followLine(line, before, after) ?? "-").join("");
  };
  assert.equal(placesOf("abc", "xabc"), "123");
  assert.equal(placesOf("abcde", "aebcd"), "02341");
  assert.equal(placesOf("abc", "bac"), "102");
  assert.equal(placesOf("abcde", "adcbe"), "03214");
  assert.equal(placesOf("abc", "aBc"), "012");
  assert.equal(placesOf("abc", "ABC"), "012");
  assert.equal(placesOf("abc", "ac"), "0-1");
  assert.equal(placesOf("abc", "a c"), "0-2");
  assert.equal(placesOf("abc", "axyc"), "0-3");
  assert.equal(placesOf("abcde", "aecd"), "0-231");
  assert.equal(placesOf("abca", "bca"), "-012");
});

test("the difference of any two short texts leads from one to the other", () => {
  const grow = (texts) => ["", ...texts.flatMap((text) => [..."ab\n"].map((end) => text + end))];
  const texts = grow(grow(grow(grow(grow([""])))));
  for (const from of texts) {
    for (const to of texts) assert.equal(applyEdits(from, diffLines(from, to)), to);
  }
});
