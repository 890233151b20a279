import assert from "node:assert/strict";
import { test } from "node:test";
import { loadGrammar } from "../harness/grammar.mjs";
import { example } from "../harness/sandbox.mjs";

const { tokens, scoped } = await loadGrammar("puzzlescript");

/** Checks the tokens of each scope, which are given with spaces between them. */
function expectScopes(text, expected) {
  const found = Object.keys(expected).map((scope) => [scope, scoped(scope, text).join(" ")]);
  assert.deepEqual(Object.fromEntries(found), expected);
}

const comments = (text) => scoped("comment.block", text).join("");

test("headers count in any case, with or without dividers", () => {
  expectScopes("====\nObjects\n====\n  LEGEND (glyphs)\nsounds\nCollisionLayers\nRULES", {
    "markup.heading": "Objects LEGEND sounds CollisionLayers RULES",
    "comment.line.divider": "==== ====",
  });
});

test("a name that only starts like a header or a keyword is a name", () => {
  expectScopes("RULES\nRules_Sign\n[ Nothing Vine upé | win2 ]", {
    "markup.heading": "RULES",
    "entity.name.type": "Rules_Sign Nothing Vine upé win2",
  });
});

test("comments nest, and hide the headers in them", () => {
  const text = "RULES\n( a (b\nLEVELS\n) c ) [ Crate ]";
  assert.equal(comments(text), "( a (bLEVELS) c )");
  expectScopes(text, { "markup.heading": "RULES", "entity.name.type": "Crate" });
});

test("the prelude has text, numbers, colours and flags", () => {
  const text = `Title Red Rules 2 (draft)\nnoaction\nflickscreen 9x7\nagain_interval .25
text_color #fA0\nbackground_color DarkBlue\ncolor_palette c64`;
  expectScopes(text, {
    "keyword.other":
      "Title noaction flickscreen again_interval text_color background_color color_palette",
    "string.unquoted": "Red Rules 2  c64",
    "constant.numeric": "9x7 .25",
    "support.constant.color": "#fA0 DarkBlue",
  });
  assert.equal(comments(text), "(draft)");
});

test("an object has a name, a glyph, colours and a sprite", () => {
  expectScopes("OBJECTS\nWall # (solid)\n#123456 lightgrey\n(top)\n.01..\n11111 (base)", {
    "entity.name.type": "Wall",
    "variable.other.glyph": "#",
    "support.constant.color": "#123456 lightgrey",
    "constant.numeric.pixel": "01 11111",
    tile: ". ..",
    "comment.block": "( solid ) ( top ) ( base )",
  });
});

test("an object may be named like a colour or a number, and may follow another at once", () => {
  expectScopes("OBJECTS\nRed\nred\n\n1\nblue\n00000\nBluebell\nblue\nLEGEND", {
    "entity.name.type": "Red 1 Bluebell",
    "support.constant.color": "red blue blue",
    "markup.heading": "OBJECTS LEGEND",
  });
});

test("any character can be a legend's key", () => {
  expectScopes('LEGEND\n[ = Wall\n= = Crate AND Target\n"=Door\nSolid = Wall or Door', {
    "variable.other.glyph": '[ = "',
    "keyword.operator": "= = = =",
    "keyword.control": "AND or",
    "entity.name.type": "Wall Crate Target Door Solid Wall Door",
  });
});

test("sounds, layers and win conditions have their own words", () => {
  const text = `SOUNDS\nCrate move up 123\nsfx10 45\nCOLLISIONLAYERS\nMove, All
WINCONDITIONS\nall Crate on Target`;
  expectScopes(text, {
    "keyword.control": "move all on",
    "constant.language": "up",
    "constant.numeric": "123 45",
    "support.function": "sfx10",
    "entity.name.type": "Crate Move All Crate Target",
  });
});

test("each part of a rule has its scope", () => {
  const text = `RULES\nstartloop\n+ late Down [> Player|...|no Wall]->[v Player|...|randomdir Ghost] sfx0 again
endloop`;
  expectScopes(text, {
    "keyword.control": "startloop + no endloop",
    "storage.modifier": "late",
    "constant.language.direction": "Down",
    "constant.language.movement": "> v randomdir",
    "keyword.operator": "... -> ...",
    "support.function": "sfx0 again",
    "entity.name.type": "Player Wall Player Ghost",
  });
});

test("a parenthesis in a message opens no comment", () => {
  const text = "RULES\n[ Trap ] -> Message Ouch :( [no]\nLEVELS\n message Sorry (again\n#P#";
  assert.deepEqual(scoped("string.unquoted.message", text), ["Ouch :( [no]", "Sorry (again"]);
  expectScopes(text, { comment: "", "tile.wall": "# #" });
});

test("a level's characters are no keywords, and its notes are comments", () => {
  const text = "LEVELS\n(par: 3)\n#.no[=# (exit)\n=.win.#";
  assert.equal(comments(text), "(par: 3)(exit)");
  expectScopes(text, { "string.unquoted.row": "no[= = win", keyword: "", "tile.wall": "# # #" });
});

for (const name of ["crates", "sheepdog"]) {
  test(`every word of ${name} has a scope`, () => {
    const bare = tokens(example(`puzzlescript/${name}.puzzlescript`)).filter(
      ({ text, scope }) => text.trim() && /^(?:source|meta)\./.test(scope),
    );
    assert.deepEqual(bare, []);
  });
}
