// Breadth-first search over the official PuzzleScript engine, loaded from a checkout that you supply.
//
// Usage: node official-bfs.js CHECKOUT GAME LEVEL:MOVES...
// LEVEL counts boards from 1, and MOVES is a solution to check. Prints a line of JSON for each level.
"use strict";

const fs = require("node:fs");
const path = require("node:path");
const vm = require("node:vm");

const SCRIPTS = `storagewrapper bitvec level languageConstants globalVariables debug_off font rng riffwave sfxr
  codemirror/stringstream colorhelpers colors engine parser compiler`.split(/\s+/);
const INPUTS = { U: 0, D: 2, L: 1, R: 3, X: 4 };
const WARM_UP_MILLIS = 700;
const MOST_RUNS = 5;
const LEVEL_MILLIS = 500;

function loadEngine(checkout) {
  const nothing = () => null;
  Object.assign(globalThis, {
    window: globalThis,
    document: { URL: "", body: { classList: { contains: nothing } }, getElementById: nothing },
    localStorage: { getItem: nothing, setItem: nothing, removeItem: nothing },
    canvas: null,
    lastDownTarget: null,
    forceRegenImages: false,
    canvasResize: nothing,
    redraw: nothing,
  });
  for (const name of SCRIPTS) {
    const filename = path.join(checkout, "src", "js", `${name}.js`);
    vm.runInThisContext(fs.readFileSync(filename, "utf8"), { filename });
  }
  // As in the engine's own tests: messages do not pause play, and a win loads the next entry at once.
  unitTesting = true;
  lazyFunctionGeneration = false;
  muted = 1;
  canSetHTMLColors = false;
}

function settle() {
  while (againing) processInput(-1);
  // A history of undos would only slow the engine down.
  backups.length = 0;
}

function enter(entry) {
  loadLevelFromState(state, entry, "seed");
  settle();
}

/** Plays one input, and says whether the board changed. */
function play(input) {
  const changed = processInput(input);
  settle();
  return changed;
}

const hasWon = (entry) => titleScreen || curlevel !== entry;

/** A view, not a copy. The engine swaps the array whenever it cancels a turn. */
let view = Buffer.alloc(0);
let viewed = null;
function board() {
  if (viewed !== level.objects) {
    viewed = level.objects;
    view = Buffer.from(viewed.buffer, viewed.byteOffset, viewed.byteLength);
  }
  return view;
}

/** A state is the board's bytes as one flat string, which is both its key and its backup. */
function search(entry, inputs, limitMillis = Infinity) {
  enter(entry);
  const began = performance.now();
  let layer = [board().latin1Slice()];
  const seen = new Set(layer);
  for (let length = 1; layer.length > 0; length++) {
    const next = [];
    for (const parent of layer) {
      // Read before the turn, since a winning turn also loads the next level.
      const millis = performance.now() - began;
      if (millis > limitMillis) return null;
      for (const input of inputs) {
        board().latin1Write(parent);
        const changed = play(input);
        if (hasWon(entry)) return { length, states: seen.size, millis };
        if (!changed) continue;
        const child = board().latin1Slice();
        if (seen.size < seen.add(child).size) next.push(child);
      }
    }
    layer = next;
  }
  throw new Error(`entry ${entry} has no solution`);
}

function medianSearch(entry, inputs) {
  const began = performance.now();
  const runs = [];
  do runs.push(search(entry, inputs));
  while (runs.length < MOST_RUNS && performance.now() - began < LEVEL_MILLIS);
  return runs.sort((a, b) => a.millis - b.millis)[(runs.length - 1) >> 1];
}

function winsOnLastMove(entry, moves) {
  enter(entry);
  const winningMove = [...moves].findIndex((move) => {
    play(INPUTS[move]);
    return hasWon(entry);
  });
  return winningMove === moves.length - 1;
}

function main([checkout, game, ...wanted]) {
  loadEngine(checkout);
  compile(["restart"], fs.readFileSync(game, "utf8") + "\n");
  if (errorCount > 0) throw new Error(`the official compiler rejects ${game}`);
  const boards = [...state.levels.keys()].filter((entry) => state.levels[entry].message === undefined);
  const inputs = Object.values(INPUTS).filter((input) => input !== INPUTS.X || !("noaction" in state.metadata));
  const levels = wanted.map((text) => text.split(":")).map(([number, moves]) => ({ entry: boards[number - 1], moves }));

  for (const began = performance.now(); performance.now() - began < WARM_UP_MILLIS; ) {
    for (const { entry } of levels) search(entry, inputs, WARM_UP_MILLIS / levels.length);
  }
  for (const { entry, moves } of levels) {
    console.log(JSON.stringify({ ...medianSearch(entry, inputs), accepts: winsOnLastMove(entry, moves) }));
  }
}

main(process.argv.slice(2));
