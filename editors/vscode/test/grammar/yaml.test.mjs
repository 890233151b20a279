import assert from "node:assert/strict";
import { test } from "node:test";
import { loadGrammar } from "../harness/grammar.mjs";

const { tokens, scoped } = await loadGrammar("ice");
const kitchen = await loadGrammar("kitchen");

const ROW = "S#G _.X~i19WP*B";
const TILES = Object.entries({
  start: "S",
  wall: "#",
  goal: "G",
  ice: " _",
  dirt: ".",
  coals: "X",
  lava: "~",
  "thin-ice": "i",
  warp: "19W",
  rock: "P",
  plate: "*",
  barrier: "B",
}).map(([name, text]) => ({ text, scope: `tile.${name}.ice` }));

for (const [style, text] of Object.entries({
  "double-quoted rows": `grid:\n  - "${ROW}"`,
  "single-quoted rows": `grid:\n  - '${ROW}'`,
  "plain rows": `grid:\n  - ${ROW}`,
  "rows that are not indented": `grid: # rows\n# first\n\n- "${ROW}" # SG`,
  "a flow list": `grid: [\n  "${ROW}",\n]`,
  "a row whose quote is not yet closed": `grid:\n  - "${ROW}`,
  "a block": `grid: |\n  ${ROW}`,
  "a block with indicators and a comment": `"grid": |2- # SG\n\n  ${ROW}`,
})) {
  test(`each tile has its scope in ${style}, and the grid ends at the next key`, () => {
    const level = `name: SG\n${text}\npar: 19\nnotes: "#SG"`;
    assert.deepEqual(
      tokens(level).filter(({ scope }) => scope.startsWith("tile.")),
      TILES,
    );
    assert.deepEqual(scoped("entity.name.tag", level).slice(-2), ["par", "notes"]);
    assert.deepEqual(scoped("constant.numeric", level), ["19"]);
  });
}

test("walls in a block are not a comment", () => {
  const level = "grid: |\n  ###\n  S #\n# the end";
  assert.deepEqual(scoped("tile.wall", level), ["###", "#"]);
  assert.deepEqual(scoped("comment", level), ["# the end"]);
});

test("walls that YAML takes for a comment look like one", () => {
  assert.deepEqual(scoped("comment", "grid:\n  - ####\n  - .S #G"), ["####", "#G"]);
});

test("a grid quoted in the notes is only text", () => {
  const level = "notes: |\n  grid:\n  - S #G\npar: 3";
  assert.deepEqual(scoped("string.unquoted.block", level), ["  grid:", "  - S #G"]);
  assert.deepEqual(scoped("entity.name.tag", level), ["notes", "par"]);
});

test("the keys of a legend are keys, and an apostrophe opens no string", () => {
  const level = `name: Bob's Pond\ntiles: {".": ice, F: goal}\nid: pond`;
  assert.deepEqual(scoped("entity.name.tag", level), ["name", "tiles", '"."', "F", "id"]);
});

test("a key is a key before its colon is typed", () => {
  assert.deepEqual(scoped("entity.name.tag", "name: Pond\ndiffic"), ["name", "diffic"]);
});

test("a kitchen's grid has tiles, and its legend has none", () => {
  const level = `grid:\n  - "#T.=" # stove\ntiles:\n  "#": {kind: wall}\nspawns: [[1, 2]]`;
  assert.deepEqual(
    kitchen.tokens(level).filter(({ scope }) => scope.startsWith("tile.")),
    [
      { text: "#", scope: "tile.wall.kitchen" },
      { text: "T", scope: "tile.station.kitchen" },
      { text: ".", scope: "tile.floor.kitchen" },
    ],
  );
  assert.deepEqual(kitchen.scoped("entity.name.tag", level), [
    "grid",
    "tiles",
    '"#"',
    "kind",
    "spawns",
  ]);
  assert.deepEqual(kitchen.scoped("comment", level), ["# stove"]);
  assert.deepEqual(kitchen.scoped("constant.numeric", level), ["1", "2"]);
});

test("a book's anchors, merges, decimals and booleans have their scopes", () => {
  const book = "a: &chop {seconds: 1.5}\nb: {<<: *chop, plated: no}\nname: no 5 *star";
  assert.deepEqual(kitchen.scoped("entity.name.type.anchor", book), ["&chop", "*chop"]);
  assert.deepEqual(kitchen.scoped("constant", book), ["1.5", "no"]);
  assert.ok(kitchen.scoped("entity.name.tag", book).includes("<<"));
});
