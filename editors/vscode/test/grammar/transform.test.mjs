import assert from "node:assert/strict";
import { test } from "node:test";
import { loadGrammar } from "../harness/grammar.mjs";

const transform = await loadGrammar("transform");
const ice = await loadGrammar("ice");

const RULE = "Choose 3 option 0.5 up [Wall | No Obstacle] -> [ | Wall] or [Lava] -> []";

test("each part of a script has its scope, with or without line breaks", () => {
  const script = `( thin (the) walls ) Hot = Lava or Coals ${RULE}`;
  for (const text of [script, script.replace(/ (?=Hot|Choose|or \[)/g, "\n")]) {
    const words = (scope) => transform.scoped(scope, text).join(" ");
    assert.equal(transform.scoped("comment", text).join(""), "( thin (the) walls )");
    assert.equal(words("keyword.control"), "or Choose option No or");
    assert.equal(words("constant.numeric"), "3 0.5");
    assert.equal(words("constant.language"), "up");
    assert.equal(words("keyword.operator"), "= -> ->");
    assert.equal(words("support.type"), "Obstacle");
    assert.equal(words("entity.name.type"), "Hot Lava Coals Wall Wall Lava");
  }
});

test("a game's commands, and words that only start like ours, are names", () => {
  const names = ["Message", "Win", "Options", "Orb", "Warp1"];
  assert.deepEqual(transform.scoped("entity.name.type", `[${names.join(" ")}]`), names);
});

const isRuleToken = ({ scope }) =>
  /(?<!embedded|levelsmith)\.(?:transform|puzzlescript)$/.test(scope);

for (const [style, value] of Object.entries({
  "a block": `| # vary\n\n  ${RULE}`,
  "a folded block": `>-\n  ${RULE}`,
  "double quotes": `"${RULE}" # vary`,
  "single quotes": `'${RULE}'`,
  "plain text": `${RULE} # vary`,
})) {
  test(`an ice level's transform has the same scopes in ${style}`, () => {
    const level = `notes: choose 1\ntransform: ${value}\nname: Wall or Lava`;
    assert.deepEqual(
      ice.tokens(level).filter(isRuleToken),
      transform.tokens(RULE).filter(isRuleToken),
    );
    assert.deepEqual(ice.scoped("entity.name.tag", level), ["notes", "transform", "name"]);
  });
}

for (const value of ["|\n  ( half typed", '"( half typed"']) {
  test(`an open comment in ${JSON.stringify(value)} ends at the level's next key`, () => {
    const level = `transform: ${value}\npar: 3`;
    assert.equal(ice.scoped("comment", level).join(""), "( half typed");
    assert.deepEqual(ice.scoped("constant.numeric", level), ["3"]);
  });
}
