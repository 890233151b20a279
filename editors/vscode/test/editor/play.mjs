import assert from "node:assert/strict";
import { GAME, pond } from "./levels.mjs";

export function play(session) {
  session.test("an ice level is played to a win by keys, and the run is saved", async () => {
    const { panel } = session;
    const editor = await session.openBeside("north/win.ice.yaml", pond(3), "Play");
    await panel.press("ArrowRight", "ArrowLeft");
    await panel.textMatches(".stats dd", /^2 3$/);
    await panel.press("z");
    await panel.textMatches(".stats dd", /^1 3$/);
    await panel.cellIs(3, 1, "player on ice");
    await panel.press("r");
    await panel.textMatches(".stats dd", /^0 3$/);
    assert.equal(await panel.button("Save as solution").isEnabled(), false);

    await panel.press("ArrowRight", "ArrowDown", "ArrowRight");
    await panel.textMatches(".play-status", /^Won in 3 moves, on par\.$/);
    await panel.button("Save as solution").click();
    await editor.textMatches(/^solution: RDR$/m);
    await panel.textMatches(".play-status", /^Won.*Saved/);
  });

  session.test("a PuzzleScript level is played to a win by keys", async () => {
    const { panel } = session;
    const editor = await session.openBeside("north/win.puzzlescript", GAME, "Play");
    await panel.button("Next level").click();
    await panel.textMatches("nav", /^2/);
    await panel.press("ArrowLeft", "a", "ArrowLeft");
    await panel.textMatches(".play-status", /^Won in 3 moves\.$/);
    await panel.cellIs(0, 0, "crate on target on background");
    await panel.button("Save as solution").click();
    await editor.textMatches(/^\(solution: LLL\)\nO\.\.\*P$/m);
  });

  session.test("the solver gives a hint, and knows a dead end", async () => {
    const { panel } = session;
    await session.openBeside(
      "north/hint.puzzlescript",
      GAME.replace("P*.O", "...\nP..\n*..\nO.."),
      "Play",
    );
    await panel.press("ArrowRight", "ArrowLeft", "h");
    await panel.textMatches(".play-status", /^Hint: down/);
    await panel.button("Still winnable?").click();
    await panel.textMatches(".play-status.good", /^Winnable in 1 more/);

    await panel.press("ArrowRight", "ArrowDown", "ArrowDown", "ArrowLeft", "ArrowUp", "ArrowUp");
    await panel.textMatches(".stats dd", /^8$/);
    await panel.button("Still winnable?").click();
    await panel.textMatches(".play-status.bad", /^Not winnable/);
  });

  session.test("health falls on coals, and a loss can be undone", async () => {
    const { panel } = session;
    const level = `health: 10\n${pond(3).replace("#S  # #", "#S X# #").replace("#    G#", "#  ~ G#")}`;
    await session.openBeside("north/coals.ice.yaml", level, "Play");
    await panel.textMatches(".stats dd", /^0 3 10$/);
    await panel.press("ArrowRight");
    await panel.textMatches(".stats dd", /^1 3 \d$/);
    await panel.press("ArrowDown");
    await panel.textMatches(".play-status", /^Lost: .*lava/);
    await panel.press("z");
    await panel.textMatches(".play-status", /^Your move/);
    await panel.cellIs(3, 1, "player on coals");
  });
}
