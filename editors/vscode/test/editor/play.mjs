import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { example } from "../harness/sandbox.mjs";
import { eventually } from "../harness/wait.mjs";
import { GAME, pond, positionOf } from "./levels.mjs";
import { pictureIs, smallGame } from "./picture.mjs";

/** The action key starts the crate rolling to the right, a cell in each `again` turn. */
const ROLL = `right [ Player Target ] [ Crate | ] -> [ Player Target ] [ > Crate | ] again
[ action Player ] -> [ Player Target ] again`;

/** Returns a game with `ROLL` that cannot be won. */
function rollingGame(seconds) {
  const game = smallGame({
    prelude: `again_interval ${seconds}`,
    rules: ROLL,
    levels: "*...\nP...",
  });
  return game.replace("all Target on Crate", "no Player");
}

export function play(session) {
  const messageIs = (text) =>
    session.panel.root.locator(".game-message").getByText(text, { exact: true }).waitFor();
  const noMessageShows = () =>
    session.panel.root.locator(".game-message").waitFor({ state: "hidden" });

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
    assert.equal(await panel.button("Save as solution").isEnabled(), false);

    await editor.focus();
    await panel.press("Control+z");
    await panel.textMatches(".play-status", /^Won in 3 moves, on par\.$/);
    assert.equal(await panel.button("Save as solution").isEnabled(), true);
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

  session.test("ice has no action or wait, and no hint leads past par", async () => {
    const { panel } = session;
    await session.openBeside("north/slide.ice.yaml", example("ice/first-slide.ice.yaml"), "Play");
    await panel.textMatches(".controls .help", /move\. Z\sundo, R\srestart, H\shint\.$/);
    assert.equal(await panel.button("Action").count(), 0);
    await panel.press("ArrowDown", "h");
    await panel.textMatches(".play-status.bad", /^No win within par; undo 1 move/);
    assert.equal(await panel.root.locator(".pad .primary").count(), 0);
  });

  session.test("keys that the game forbids do nothing, and their buttons look dead", async () => {
    const { panel } = session;
    const game = smallGame({ prelude: "noundo\nnorestart", levels: "P...*O" });
    await session.openBeside("north/forbid.pz", game, "Play");
    await panel.press("ArrowRight", "z", "r", "ArrowRight");
    await pictureIs(panel, "..P.*O");
    for (const name of ["Undo", "Restart"])
      assert.equal(await panel.button(name).isEnabled(), false);
    await panel.button("Start level again").click();
    await pictureIs(panel, "P...*O");
  });

  session.test("again turns are shown one by one", async () => {
    const { panel } = session;
    await session.openBeside("north/again.pz", rollingGame(0.05), "Play");
    await panel.cellIs(2, 0, "background");
    const caption = panel.root.locator(".caption");
    await caption.evaluate((element) => {
      const { MutationObserver } = element.ownerDocument.defaultView;
      element.history = [];
      const record = () => element.history.push(element.textContent);
      new MutationObserver(record).observe(element, { childList: true });
    });
    await panel.press("x");
    await pictureIs(panel, "...*", "P...");
    assert.deepEqual(await caption.evaluate((element) => element.history), [
      "(2, 0) crate on background",
      "(2, 0) background",
    ]);
  });

  session.test("a key cuts again turns short, and is not lost", async () => {
    const { panel } = session;
    await session.openBeside("north/hurry.pz", rollingGame(600), "Play");
    await panel.press("x");
    await panel.cellIs(0, 1, "player on target on background");
    await pictureIs(panel, "*...", "P...");
    await panel.press("ArrowRight");
    await pictureIs(panel, "...*", "OP..");
  });

  session.test("a game is played from level 1 through its messages to the end", async () => {
    const { panel } = session;
    const game = smallGame({
      prelude: "background_color #402060\ntext_color #ffee00",
      rules: "[ action Player ] -> [ Player ] message <b>Hm</b>",
      levels: "message One\nmessage Two\n\nP*O\n\nmessage Three\n\nO*P\n\nmessage Bye",
    });
    const editor = await session.openBeside("north/whole.pz", game, "Play");
    await editor.focus();
    await editor.moveTo(...positionOf("O*P", game));
    await messageIs("Three");
    await panel.button("Play from level 1").click();
    await messageIs("One");
    const colours = await panel.root.locator(".game-message").evaluate((box) => {
      const { color, backgroundImage } = box.ownerDocument.defaultView.getComputedStyle(box);
      return `${color} on ${backgroundImage}`;
    });
    assert.match(colours, /^rgb\(255, 238, 0\) on .*rgb\(64, 32, 96\)/);

    await panel.press("ArrowRight", "Space");
    await messageIs("Two");
    await panel.press("Enter", "x");
    await messageIs("<b>Hm</b>");
    await panel.root.locator(".game-message").click();
    await pictureIs(panel, "P*O");
    await panel.press("ArrowRight");
    await panel.textMatches(".play-status", /^Won in 1 move/);
    await panel.press("Space");
    await messageIs("Three");
    await panel.press("Space", "ArrowLeft");
    await pictureIs(panel, "*P.");
    await panel.button("Continue").click();
    await messageIs("Bye");
    await panel.press("Space");
    await messageIs("The end");
  });

  session.test("a checkpoint is noted, and Restart goes back to it", async () => {
    const { panel } = session;
    const rules = "late [ Player Target ] -> [ Player ] checkpoint";
    await session.openBeside("north/checkpoint.pz", smallGame({ rules, levels: "PO..*O" }), "Play");
    await panel.press("ArrowRight");
    await panel.textMatches(".play-status", /^Checkpoint saved/);
    await panel.press("ArrowRight");
    await pictureIs(panel, "..P.*O");
    await panel.press("r");
    await pictureIs(panel, ".P..*O");
    await panel.button("Start level again").click();
    await pictureIs(panel, "PO..*O");
  });

  session.test("the clock runs, but not while paused, behind a message or hidden", async () => {
    const { panel, workbench } = session;
    const game = smallGame({
      prelude: "realtime_interval 0.02",
      rules:
        "horizontal [ stationary Crate | ] -> [ > Crate | ]\n[ action Player ] -> message Wait",
      levels: "*.\nPO",
    });
    const editor = await session.openBeside("north/clock.pz", game, "Play");
    const moves = panel.root.locator('dd[aria-label="Moves"]');
    const ticks = async () => Number(await moves.textContent());
    const clockRuns = async () => {
      const before = await ticks();
      await eventually(async () => assert.ok((await ticks()) > before + 3));
    };
    // One tick may still be on its way. A slow machine can only make this check more lenient.
    const clockStands = async () => {
      const before = await ticks();
      await sleep(500);
      assert.ok((await ticks()) <= before + 1);
    };
    await clockRuns();
    await panel.press("p");
    await panel.textMatches(".play-status", /^Paused\.$/);
    await clockStands();
    await panel.button("Resume").click();
    await clockRuns();

    await panel.press("x");
    await messageIs("Wait");
    await clockStands();
    await panel.press("x");
    await clockRuns();

    await editor.focus();
    await workbench.command("View: Toggle Maximize Editor Group");
    await panel.textMatches(".play-status", /^Paused until/);
    await clockStands();
    await workbench.command("View: Toggle Maximize Editor Group");
    await panel.stroke([0, 0]);
    await clockRuns();
    await panel.tab("Board").click();
    await panel.cellIs(0, 0, "crate on background");
  });

  session.test("the level in view and its run survive edits of rules and objects", async () => {
    const { panel } = session;
    const game = smallGame({ levels: "P*O\n\nO*P\n\nmessage Hello\n\n.P*..O" });
    const editor = await session.openBeside("north/survive.pz", game, "Play");
    await editor.focus();
    await editor.moveTo(...positionOf(".P*..O", game));
    await messageIs("Hello");
    await panel.button("Continue").click();
    await panel.press("ArrowRight", "ArrowRight");
    await pictureIs(panel, "...P*O");

    await editor.focus();
    await editor.overtype(...positionOf("> Crate ]", game), "?");
    await panel.textMatches(".play-status", /cannot be played/);
    await pictureIs(panel, "...P*O");
    await panel.press("Backspace");
    await pictureIs(panel, ".P*..O");
    await panel.textMatches(".play-status", /^Your move/);
    await panel.textMatches("nav", /^3/);
    await panel.press(">");
    await pictureIs(panel, "...P*O");

    // Each edit is above the one before, so that the positions in `game` stay right.
    await editor.moveTo(...positionOf("Player, Crate", game));
    await panel.page.keyboard.insertText("Dust\n");
    await editor.moveTo(...positionOf("Target\nSOUNDS", game));
    await panel.page.keyboard.insertText("Dust and ");
    await editor.moveTo(...positionOf("Background", game));
    await panel.page.keyboard.insertText("Dust\ntransparent\n\n");
    await panel.cellIs(5, 0, "dust on target on background");
    await pictureIs(panel, "...P*O");
    await noMessageShows();
  });

  session.test("a key whose turn never ends is refused, and the run goes on", async () => {
    const { panel } = session;
    const rules = `startloop
[ action Player ] [ no Player no Target ] -> [ action Player ] [ Target ]
+ [ action Player ] [ Target ] -> [ action Player ] [ ]
endloop`;
    const rows = ["P...*O", ...Array(29).fill("")].map((row) => row.padEnd(30, "."));
    await session.openBeside(
      "north/endless.pz",
      smallGame({ rules, levels: rows.join("\n") }),
      "Play",
    );
    await panel.press("ArrowRight");
    await panel.textMatches(".stats dd", /^1$/);
    await panel.press("x");
    await panel.textMatches(".play-status.bad", /does not come to rest/);
    await panel.press("ArrowRight");
    await panel.textMatches(".play-status", /^Your move/);
    await panel.cellIs(2, 0, "player on background");
  });

  session.test("an edit of the grid starts the run again", async () => {
    const { panel } = session;
    const game = smallGame({ levels: "P*...O" });
    const editor = await session.openBeside("north/regrid.pz", game, "Play");
    await panel.press("ArrowRight");
    await pictureIs(panel, ".P*..O");
    await editor.focus();
    await editor.overtype(...positionOf(".O", game), "O");
    await pictureIs(panel, "P*..OO");
  });

  session.test("Space is the game's after a click, and a button's after Tab", async () => {
    const { panel } = session;
    const rules = "[ action Player | Crate ] -> [ Player | Target ]";
    const game = smallGame({ rules, levels: "P*O\n\nP.*O\n\nO*P" });
    await session.openBeside("north/space.pz", game, "Play");
    await panel.button("Next level").click();
    await pictureIs(panel, "P.*O");
    await panel.press("ArrowRight", "Space");
    await pictureIs(panel, ".POO");
    await panel.button("Restart").click();
    await pictureIs(panel, "P.*O");
    await panel.press("ArrowRight", "Enter");
    await pictureIs(panel, ".POO");

    await panel.button("Undo").focus();
    await panel.press("Tab", "Space");
    await pictureIs(panel, "P.*O");

    await panel.thumbnail(3).click();
    await pictureIs(panel, "O*P");
    await panel.press("Space");
    await pictureIs(panel, "OOP");
  });
}
