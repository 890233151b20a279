import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { test } from "node:test";

const require = createRequire(import.meta.url);
const { configurationDefaults, semanticTokenScopes } = require("../../package.json").contributes;
const tokenScopes = semanticTokenScopes.flatMap(({ scopes }) => Object.values(scopes));

test("the server's tokens get the scopes that the grammars give", () => {
  const mapped = tokenScopes.map(([own, common]) => `${common} ${own}`);
  for (const game of ["ice", "kitchen"]) {
    const { tiles } = require(`../../../../syntaxes/${game}.tmLanguage.json`).repository;
    for (const { name } of tiles.patterns) assert.ok(mapped.includes(name), name);
  }
});

test("the palettes colour exactly the tiles", () => {
  const palettes = configurationDefaults["editor.tokenColorCustomizations"];
  for (const theme of ["[*Dark*]", "[*Light*]"]) {
    assert.deepEqual(
      palettes[theme].textMateRules.map(({ scope }) => scope).sort(),
      [...new Set(tokenScopes.map(([own]) => own))].sort(),
    );
  }
});

test("a PuzzleScript level has the tiles of an ice grid, with floor as ice", () => {
  const scopesOf = (id) => semanticTokenScopes.find(({ language }) => language === id).scopes;
  const ice = scopesOf("levelsmith-ice");
  assert.deepEqual(scopesOf("puzzlescript"), { ...ice, "operator.floor": ice["operator.ice"] });
});
