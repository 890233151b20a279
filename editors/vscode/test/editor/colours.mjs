import assert from "node:assert/strict";
import { eventually } from "../harness/wait.mjs";

const TILES = "_#SG.X~i1P*B";
const GRIDS = {
  list: `grid:\n  - "${TILES}"\n`,
  block: `grid: |\n     ${TILES}\n`,
};
/** Levels with custom legends, whose tiles only the server's semantic tokens can colour. */
const LEGENDS = {
  "ice.yaml": `grid:\n  - "abcdefghjklm"\ntiles: {a: ice, b: wall, c: start, d: goal, e: dirt, f: coals,
  g: lava, h: thin_ice, j: warp, k: rock, l: plate, m: barrier}\n`,
  yaml: `grid:\n  - "abcdefg"\nspawns: [[0, 0]]\ntiles:
  a: {kind: floor}
  b: {kind: floor, station: stove}
  c: {kind: floor, station: serve}
  d: {kind: floor, station: spawn_shelf, item: egg}
  e: {kind: wall}
  f: {kind: counter}
  g: {kind: void}\n`,
};
/** In all grids the tiles start at this offset of line 2. */
const INDENT = 5;

export function colours(session) {
  for (const [theme, kind] of [
    ["Dark 2026", "vs-dark"],
    ["Light 2026", "vs"],
    ["Dark Modern", "vs-dark"],
    ["Light Modern", "vs"],
  ]) {
    session.test(`each tile has its own colour in ${theme}`, async () => {
      session.configure({ "workbench.colorTheme": theme });
      await session.workbench.page.locator(`.monaco-workbench.${kind}`).waitFor();
      const files = [
        ...Object.entries(GRIDS).map(([style, text]) => [`${style}.ice.yaml`, text]),
        ...Object.entries(LEGENDS).map(([extension, text]) => [`legend.${extension}`, text]),
      ];
      for (const [name, text] of files) {
        const editor = await session.open(`north/${theme.replace(" ", "")}-${name}`, text);
        const { length } = text.split("\n")[1].slice(INDENT).replace('"', "");
        await eventually(async () => {
          const drawn = (await editor.colours(2)).slice(INDENT, INDENT + length);
          assert.equal(new Set(drawn).size, length, `${name}: ${drawn.join(" ")}`);
        });
      }
    });
  }
}
