// Drives `levelsmith mcp` with the official client, to show that another program can use it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";

import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import Ajv from "ajv";
import Ajv2020 from "ajv/dist/2020.js";

const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));

function findServer() {
  const candidates = process.env.LEVELSMITH_BIN
    ? [resolve(process.env.LEVELSMITH_BIN)]
    : ["release", "debug"].map((profile) => join(REPOSITORY, "target", profile, "levelsmith"));
  const binary = candidates.find((path) => existsSync(path));
  if (binary) return binary;
  throw new Error(`No server at ${candidates.join(" or ")}. Build it, or set LEVELSMITH_BIN.`);
}

const SERVER = findServer();
const levelsmith = (...args) => execFileSync(SERVER, args, { cwd: REPOSITORY, encoding: "utf8" });
const read = (path) => readFileSync(join(REPOSITORY, path), "utf8");

const ICE = { text: read("examples/ice/first-slide.ice.yaml") };
const CRATES = { text: read("examples/puzzlescript/crates.puzzlescript"), level: 1 };
const KITCHEN = {
  text: read("examples/kitchen/kiosk.yaml"),
  recipes: read("examples/kitchen/recipes.yaml"),
};
const UNSOLVABLE = { text: read("tests/it/support/levels/unsolvable.yaml") };
const ENDLESS = { text: read("tests/it/support/levels/endless.yaml") };

const GAMES = [
  { game: "ice", level: ICE, size: [8, 6], moves: "RDLU" },
  { game: "puzzlescript", level: CRATES, size: [7, 6], moves: "RURDD" },
  { game: "kitchen", level: KITCHEN, size: [9, 5] },
];

const client = new Client({ name: "levelsmith-test", version: "1.0.0" });
before(() => client.connect(new StdioClientTransport({ command: SERVER, args: ["mcp"] })));
after(() => client.close());

// The formats only name Rust's number types, such as `uint16`, which ajv does not know.
const validator = ({ $schema }) =>
  new ($schema.includes("draft-07") ? Ajv : Ajv2020)({ validateFormats: false });

// A busy machine must not turn a verdict into `unknown`.
const patient = (level) => ({ ...level, seconds: 50 });

/** A tool's answer, which must be the same as text and as structured content. */
async function call(name, args) {
  const { isError, content, structuredContent } = await client.callTool({ name, arguments: args });
  assert.ok(!isError, content[0].text);
  assert.deepEqual(JSON.parse(content[0].text), structuredContent);
  return structuredContent;
}

function assertHas(actual, expected) {
  const keys = Object.keys(expected);
  assert.deepEqual(Object.fromEntries(keys.map((key) => [key, actual[key]])), expected);
}

test("the nine tools are listed, each with a valid input schema", async () => {
  const { tools } = await client.listTools();
  assert.deepEqual(tools.map(({ name }) => name).sort(), [
    "analyze_difficulty",
    "get_game_rules",
    "get_level_requirements",
    "get_tile_types",
    "play_moves",
    "show_level",
    "solve_level",
    "suggest_levels",
    "validate_level",
  ]);
  for (const { name, inputSchema } of tools) {
    assert.equal(validator(inputSchema).compile(inputSchema)({ game: "chess" }), false, name);
  }
});

for (const { game, level, size, moves } of GAMES) {
  test(`${game}: the rules have a sound example, and the pages of \`explain\``, async () => {
    const { example, example_recipes: recipes, rules } = await call("get_game_rules", { game });
    const checked = await call("validate_level", patient({ text: example, recipes }));
    assertHas(checked, { ok: true, complete: true, errors: [] });
    const { rule, description } = rules.at(-1);
    // A rule that several games share has a page for each, under a heading.
    const pages = levelsmith("explain", rule).split(new RegExp(`^${rule} \\(.*\\)$`, "m"));
    assert.ok(
      pages.slice(1).some((page) => page.trim() === description),
      rule,
    );
  });

  test(`${game}: the requirements admit the example level`, async () => {
    const { min_side, max_side, rules } = await call("get_level_requirements", { game });
    assert.ok(size.every((side) => min_side <= side && side <= max_side));
    assert.ok(rules.some(({ rule }) => rule === (moves ? "PAR_MISMATCH" : "SERVE_REACHABLE")));
  });

  test(`${game}: a level is shown, with a picture and a legend for every cell`, async () => {
    const shown = await client.callTool({
      name: "show_level",
      arguments: { ...level, image: true },
    });
    const { width, height, grid, legend } = shown.structuredContent;
    assert.deepEqual([width, height], size);
    const characters = legend.map(({ character }) => character);
    for (const cell of grid.join("")) assert.ok(characters.includes(cell), cell);
    assertHas(await call("get_tile_types", { text: level.text }), { game, legend });
    assertHas(shown.content[1], { type: "image", mimeType: "image/png" });
    assert.equal(Buffer.from(shown.content[1].data, "base64").toString("latin1", 1, 4), "PNG");
  });
}

for (const { game, level, moves } of GAMES.filter(({ moves }) => moves)) {
  test(`${game}: the solver's moves win, and fewer do not`, async () => {
    const solved = await call("solve_level", patient(level));
    assertHas(solved, { status: "solved", moves, optimal: true });
    assertHas(await call("play_moves", { ...level, moves }), { status: "won", moves });
    const almost = { ...patient(level), moves: moves.slice(0, -1), solve: true };
    const { status, outlook } = await call("play_moves", almost);
    assert.deepEqual([status, outlook.moves], ["playing", moves.at(-1)]);
  });

  test(`${game}: the analysis finds the one solution`, async () => {
    const analysed = await call("analyze_difficulty", patient(level));
    assertHas(analysed, { moves, solutions: 1 });
    assert.equal(analysed.axes.length, moves.length);
    assert.ok(analysed.challenge.score > 0);
  });

  test(`${game}: a par that is too low is an error on its line`, async () => {
    const text = level.text.replace(`par: ${moves.length}`, "par: 2");
    const line = text.split("\n").findIndex((row) => row.includes("par: 2")) + 1;
    const { ok, errors } = await call("validate_level", patient({ ...level, text }));
    assert.equal(ok, false);
    assertHas(errors[0], { rule: "PAR_MISMATCH", line });
  });

  test(`${game}: a suggestion validates, and solves to its stated length`, async () => {
    const { presets } = await call("suggest_levels", level);
    assert.ok(presets.some(({ name }) => name === "harder"));
    const request = { ...patient(level), preset: "harder", top: 1, candidates: 200 };
    const [best] = (await call("suggest_levels", request)).results;
    assert.ok(best.length > moves.length);
    const variant = patient({ ...level, text: best.text });
    assertHas(await call("validate_level", variant), { ok: true, errors: [] });
    assertHas(await call("solve_level", variant), { length: best.length, optimal: true });
  });
}

test("ice: a level without a win is proven so", async () => {
  assertHas(await call("solve_level", UNSOLVABLE), { status: "unsolvable" });
});

test("kitchen: it has axes, and needs its recipe book", async () => {
  const { difficulty, axes } = await call("analyze_difficulty", KITCHEN);
  assert.deepEqual([difficulty, axes.travel_distance], [1, 4]);
  const { errors } = await call("validate_level", { text: KITCHEN.text });
  assertHas(errors[0], { rule: "RECIPE_BOOK_MISSING" });
});

test("Sokoban text is converted first", async () => {
  const { moves, imported } = await call("solve_level", { text: "######\n#@ $.#\n######\n" });
  assert.equal(moves, "RR");
  assertHas(await call("play_moves", { text: imported.text, moves }), { status: "won" });
});

test("a refusal is a tool error with its cause", async () => {
  for (const [name, args, cause] of [
    ["solve_level", {}, /`text`/],
    ["solve_level", { ...ICE, seconds: "ten" }, /`seconds`/],
    ["solve_level", { ...ICE, colour: "red" }, /`colour`/],
    ["solve_level", { ...CRATES, level: 99 }, /level 99/],
    ["solve_level", KITCHEN, /kitchen is not played or solved/],
    ["play_moves", { ...ICE, moves: "RQ" }, /`moves`.*Q/],
    ["suggest_levels", { ...ICE, preset: "nicer" }, /nicer/],
  ]) {
    const { isError, content } = await client.callTool({ name, arguments: args });
    assert.equal(isError, true, String(cause));
    assert.match(content[0].text, cause);
  }
});

test("a call whose time runs out answers `unknown`", async () => {
  const hurried = { ...ENDLESS, seconds: 0.5 };
  assertHas(await call("solve_level", hurried), { status: "unknown" });
  const { complete, levels } = await call("validate_level", hurried);
  assert.deepEqual([complete, levels[0].status], [false, "unknown"]);
});

test("aborted calls leave the server answering", async () => {
  const controller = new AbortController();
  const request = { name: "solve_level", arguments: { ...ENDLESS, seconds: 300 } };
  const start = () => assert.rejects(client.callTool(request, { signal: controller.signal }));
  // Four calls take every turn, so the last call is answered only once one of them has stopped.
  const aborted = Array.from({ length: 4 }, start);
  // This round trip makes sure that the server has read them before they are aborted.
  await client.listTools();
  controller.abort();
  await Promise.all(aborted);
  assertHas(await call("solve_level", ICE), { moves: "RDLU" });
});

test("the JSON export of the examples meets its schema", () => {
  const schema = JSON.parse(levelsmith("schema", "export"));
  const validate = validator(schema).compile(schema);
  const exported = JSON.parse(levelsmith("export", "examples", "--to", "json"));
  assert.ok(validate(exported), JSON.stringify(validate.errors));
  const games = (list) => new Set(list.map(({ game }) => game));
  assert.deepEqual(games(exported.levels), games(GAMES));
  assert.equal(validate({ ...exported, levels: [{}] }), false);
});
