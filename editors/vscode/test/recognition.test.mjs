// Tests which files belong to a game. That code does not use VS Code, so these tests run without
// it.
import { build } from "esbuild";
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { example, EXTENSION, Sandbox } from "./harness/sandbox.mjs";

const sandbox = new Sandbox();
after(() => sandbox.remove("."));

await build({
  stdin: {
    contents: ["kitchen", "puzzlescript", "yaml"]
      .map((name) => `export * from "./src/${name}";`)
      .join(""),
    resolveDir: EXTENSION,
  },
  outfile: sandbox.path("recognition.mjs"),
  bundle: true,
  format: "esm",
  platform: "node",
});
const { hasSections, hasGenericExtension, isInCampaign, looksLikeKitchen, topLevelEntries } =
  await import(sandbox.path("recognition.mjs"));

const BOOK = example("kitchen/recipes.yaml");
const KIOSK = example("kitchen/kiosk.yaml");
const COOKBOOK = "recipes:\n  # Sunday's\n  - name: Soup\n    steps: [boil]\n";

/** Each case is about its last file, in a workspace folder named `levels`. */
const CASES = [
  ["a level with no book", true, { "a.yaml": KIOSK }],
  ["a level with CRLF and a BOM", true, { "a.yaml": '\uFEFF"grid":\r\n- "#"\r\norders: {}\r\n' }],
  ["a book by its recipes", true, { "recipes.yml": BOOK }],
  ["a broken book beside a level", true, { "a.yaml": KIOSK, "recipes.yaml": "recipse:\n" }],
  ["an empty file below a book", true, { "recipes.yaml": BOOK, "quay/a.yaml": "" }],
  [
    "a grid below a repository's book",
    true,
    { ".git": "", "recipes.yaml": BOOK, "a.yaml": "grid:" },
  ],
  [
    "a workflow below a repository's book",
    false,
    { ".git": "", "recipes.yaml": BOOK, "ci/a.yaml": "on: push" },
  ],
  ["a cookbook", false, { "recipes.yaml": COOKBOOK }],
  ["a file beside a cookbook", false, { "recipes.yaml": COOKBOOK, "a.yaml": "" }],
  ["a file whose book is outside the workspace", false, { "../recipes.yaml": BOOK, "a.yaml": "" }],
  ["a level's keys, nested", false, { "a.yaml": "jobs:\n  grid: [a]\n  spawns: 2\n" }],
];

for (const [index, [name, expected, files]] of CASES.entries()) {
  test(`${name} is ${expected ? "" : "not "}a kitchen's`, async () => {
    const root = `${index}/levels`;
    const paths = Object.entries(files).map(([file, text]) =>
      sandbox.write(`${root}/${file}`, text),
    );
    const [path, entries] = [paths.at(-1), topLevelEntries(Object.values(files).at(-1))];
    const isKitchen =
      looksLikeKitchen(path, entries) || (await isInCampaign(path, entries, sandbox.path(root)));
    assert.equal(isKitchen, expected);
  });
}

const GAME = example("puzzlescript/crates.puzzlescript");

for (const [name, expected, path, text] of [
  ["a game", true, "a.txt", GAME],
  ["a game in lower case, with CRLF", true, "A.PS", GAME.toLowerCase().replaceAll("\n", "\r\n")],
  [
    "headers with a BOM and comments",
    true,
    "a.txt",
    "\uFEFFOBJECTS\n LEGEND (a)\nRULES\nCOLLISIONLAYERS",
  ],
  ["a game quoted in Markdown", false, "a.md", GAME],
  ["design notes", false, "a.txt", "Objects\nLegend\nSounds\nRules\nLevels\n"],
  [
    "prose about the headers",
    false,
    "a.txt",
    "OBJECTS first\nLEGEND next\nRULES then\nCOLLISIONLAYERS last",
  ],
  ["one header, repeated", false, "a.txt", "WINCONDITIONS\n".repeat(4)],
]) {
  test(`${name} is ${expected ? "" : "not "}PuzzleScript`, () => {
    assert.equal(hasGenericExtension(path) && hasSections(text), expected);
  });
}
