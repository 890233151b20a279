import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { eventually } from "../harness/wait.mjs";
import { GAME, positionOf } from "./levels.mjs";

const RULE = positionOf("[ > Player", GAME);
const CRATE_IN_RULE = positionOf("Crate ] ->", GAME);
const FIRST_LEVEL = positionOf("P*.O", GAME);
const SECOND_LEVEL = positionOf("O..*P", GAME);

export function puzzlescript(session) {
  const keyboard = () => session.workbench.page.keyboard;

  async function openSolved(name) {
    const editor = await session.open(name, GAME);
    await editor.lens("✓ 2 moves").waitFor();
    await editor.lens("✓ 3 moves").waitFor();
    return editor;
  }

  session.test("a game in a text file has a verdict over each level", async () => {
    const editor = await openSolved("north/game.txt");
    await session.workbench.languageIs("PuzzleScript");
    await editor.squigglesAre(0);
  });

  session.test("a text file becomes a game with its headers, and can be moved back", async () => {
    const { workbench } = session;
    const editor = await session.open("north/draft.txt", "OBJECTS\nLEGEND\nRULES\n");
    await workbench.languageIs("Plain Text");
    await editor.moveTo(4, 1);
    await keyboard().type("WINCONDITIONS");
    await workbench.languageIs("PuzzleScript");
    await editor.root.locator(".squiggly-error").first().waitFor();

    await workbench.command("Change Language Mode");
    await keyboard().type("plaintext");
    await keyboard().press("Enter");
    await workbench.languageIs("Plain Text");
    await editor.overtype(1, 1, "o");
    await editor.save();
    await workbench.languageIs("Plain Text");
  });

  session.test("a misspelt name is underlined and explained", async () => {
    const editor = await openSolved("north/typo.puzzlescript");
    await editor.overtype(...CRATE_IN_RULE, "G");
    await editor.squigglesAre(1);
    await editor.hoverMatches(...CRATE_IN_RULE, /Grate[^]*levelsmith/i);
  });

  session.test("hover names the objects of a level's character", async () => {
    const editor = await openSolved("north/hover.pz");
    await editor.hoverMatches(...positionOf("*.O", GAME), /crate/i);
  });

  session.test("Insert solution writes a comment above its own level", async () => {
    const editor = await openSolved("north/solution.pzl");
    await editor.moveTo(...SECOND_LEVEL);
    await session.workbench.command("levelsmith: Insert Solution");
    await editor.textMatches(/^LEVELS\nP\*\.O\n\n\(solution: LLL\)\nO\.\.\*P$/m);

    const other = await openSolved("north/lens.pzl");
    await other.lens("Insert solution").first().click();
    await other.textMatches(/^LEVELS\n\(solution: RR\)\nP\*\.O\n\nO/m);
  });

  session.test("rename changes an object everywhere", async () => {
    const editor = await openSolved("north/rename.puzzlescript");
    await editor.moveTo(...CRATE_IN_RULE);
    await keyboard().press("F2");
    await editor.page.locator(".rename-box input:focus").fill("Box");
    await keyboard().press("Enter");
    await editor.textMatches(/^all Target on Box$/m);
    await editor.save();
    assert.equal(
      session.sandbox.read("north/rename.puzzlescript"),
      GAME.replaceAll("Crate", "Box"),
    );
  });

  session.test("colours have swatches, and a level's characters have colours", async () => {
    const editor = await openSolved("north/colours.puzzlescript");
    await eventually(async () => {
      const swatches = await editor.swatches();
      assert.equal(swatches.length, 4);
      assert.ok(swatches.includes("rgb(51, 102, 204)"), swatches.join(" "));
      assert.equal(new Set((await editor.colours(FIRST_LEVEL[0])).slice(0, 4)).size, 4);
    });
  });

  session.test("a game's budget applies, and Solve goes beyond it", async (context) => {
    context.after(() => session.configure({}));
    await session.configureServer({ "levelsmith.puzzlescript.budget.normal": 1 });
    const editor = await session.open("north/budget.pz", GAME.replace("P*.O\n\nO..*P", "P*....O"));
    await editor.lens(/^Solve$/).waitFor();
    await eventually(async () => assert.doesNotMatch((await editor.lenses()).join(), /solving/i));
    assert.doesNotMatch((await editor.lenses()).join(), /✓/);
    await editor.lens(/^Solve$/).click();
    await editor.lens("✓ 5 moves").waitFor();
  });

  session.test("the server hears which line the cursor is on", async (context) => {
    const { sandbox } = session;
    context.after(() => session.configure({}));
    await session.configureServer({ "levelsmith.trace.server": "verbose" });
    const reportedLines = () =>
      readdirSync(sandbox.path("user-data/logs"), { recursive: true })
        .filter((name) => name.endsWith("levelsmith.log"))
        .map((name) => sandbox.read(`user-data/logs/${name}`))
        .flatMap((log) => [...log.matchAll(/'levelsmith\/focus'[^}]*focus\.pz[^}]*"line": (\d+)/g)])
        .map(([, line]) => Number(line) + 1);

    const editor = await session.open("north/focus.pz", GAME);
    for (const [line, column] of [SECOND_LEVEL, [SECOND_LEVEL[0], 3], FIRST_LEVEL]) {
      await editor.moveTo(line, column);
      await eventually(() => assert.equal(reportedLines().at(-1), line));
    }
    assert.equal(reportedLines().filter((line) => line === SECOND_LEVEL[0]).length, 1);
  });

  session.test("transform rules are checked against their game, and completed", async () => {
    session.sandbox.write("north/varied.puzzlescript", GAME);
    const rules = "choose 1 [Grate] -> []\n";
    const editor = await session.open("north/varied.transform", rules);
    await editor.squigglesAre(1);
    await editor.hoverMatches(...positionOf("Grate", rules), /Grate[^]*Crate/);

    await editor.moveTo(...positionOf("Grate", rules));
    await keyboard().press("Control+Delete");
    await keyboard().type("Tar");
    await editor.accept("Target");
    await editor.textMatches(/^choose 1 \[Target\] -> \[\]$/m);
    await editor.squigglesAre(0);
  });

  session.test("a comment is made with parentheses, in games and in transform rules", async () => {
    for (const [name, text, place, mode] of [
      ["north/comment.pz", GAME, RULE, "PuzzleScript"],
      ["north/comment.transform", "[Wall] -> []\n", [1, 1], "Transform Rules"],
    ]) {
      const editor = await session.open(name, text);
      await session.workbench.languageIs(mode);
      await editor.moveTo(...place);
      await keyboard().press("Control+/");
      await editor.textMatches(/^\( \[.*\] \)$/m);
    }
  });
}
