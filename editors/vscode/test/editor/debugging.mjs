import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually } from "../harness/wait.mjs";
import { positionOf } from "./levels.mjs";
import { pictureIs, smallGame } from "./picture.mjs";

const PUSH = "[ > Player | Crate ]";
/** This rule comes after the push, which leaves no crate stationary in front of the player. */
const SHADOWED = "[ > Player | stationary Crate ] -> [ > Player | Target ]";
const MARK = "late [ Player no Target ] -> [ Player Target ]";

const lineOf = (text, game) => positionOf(text, game)[0];

export function debugging(session) {
  const trace = () => session.panel.root.locator(".trace");
  const moveIs = (move) =>
    session.panel.textMatches(".trace > .heading h2", new RegExp(`^Move ${move}\\b`));
  const stepIs = (step) =>
    session.panel.textMatches(".trace .count", new RegExp(`^Step ${step} of`));
  const movesAre = (count) => session.panel.textMatches(".stats dd", new RegExp(`^${count}$`));
  const litLinesAre = (editor, ...lines) =>
    editor.linesHaveBackground("editor.stackFrameHighlightBackground", ...lines);
  const marksAre = (kind, ...expected) =>
    eventually(async () => {
      const marks = session.panel.root.locator(`.movement.${kind}`);
      const found = await marks.evaluateAll((all) => all.map((mark) => mark.dataset.movement));
      assert.deepEqual(found.sort(), expected);
    });
  const countIs = (selector, count) =>
    eventually(async () => assert.equal(await session.panel.root.locator(selector).count(), count));
  const runOnRule = async (editor, line, command) => {
    await editor.focus();
    await editor.moveTo(line, 1);
    await session.workbench.command(`levelsmith: ${command}`);
  };

  session.test("a move is stepped through, and its rule lights up in the text", async () => {
    const { panel } = session;
    const game = smallGame({ rules: MARK, levels: "P*O*\n\nO*P" }).replace(
      "all Target on Crate",
      "no Player",
    );
    const editor = await session.openBeside("north/step.pz", game, "Play");
    await panel.press("ArrowRight", "ArrowRight");
    await movesAre(1);
    await panel.press("t");
    await moveIs(2);
    await panel.press("PageUp");
    await moveIs(1);
    await pictureIs(panel, "P*O*");
    await marksAre("pending", "0,0 right");

    await panel.press("ArrowDown");
    await litLinesAre(editor, lineOf(PUSH, game));
    await marksAre("pending", "0,0 right", "1,0 right");
    await countIs(".frame.matched", 2);
    await panel.press("ArrowDown");
    await marksAre("moved", "0,0 right", "1,0 right");
    await pictureIs(panel, ".P**");
    await litLinesAre(editor);
    await panel.press("ArrowRight");
    await litLinesAre(editor, lineOf(MARK, game));
    await panel.button("Previous rule").click();
    await stepIs(2);

    await panel.press("PageDown");
    await moveIs(2);
    await trace().getByRole("option").nth(2).click();
    await marksAre("blocked", "1,0 right", "2,0 right");
    await panel.press("ArrowUp");
    await litLinesAre(editor, lineOf(PUSH, game));
    await panel.press("Escape");
    await litLinesAre(editor);
    await marksAre("pending");
    await panel.press("ArrowLeft");
    await movesAre(2);
  });

  session.test("an open trace follows edits of the rules and of the grid", async () => {
    const { panel } = session;
    const game = smallGame({ levels: "P*.O" });
    const editor = await session.openBeside("north/retrace.pz", game, "Play");
    await panel.press("d", "t");
    await stepIs(1);
    await panel.press("ArrowDown");
    await litLinesAre(editor, lineOf(PUSH, game));
    await editor.focus();
    await editor.overtype(...positionOf("> Crate ]", game), "?");
    await panel.textMatches(".trace > .bad", /cannot be played/);
    await litLinesAre(editor);
    await panel.press("Backspace", "<");
    await marksAre("pending", "0,0 right", "1,0 left");
    await litLinesAre(editor, lineOf(PUSH, game));
    await editor.overtype(...positionOf(".O", game), "O");
    await pictureIs(panel, "P*OO");
    await marksAre("pending", "0,0 right", "1,0 left");
  });

  session.test("the light goes out with the tab, the level and the panel", async () => {
    const { panel } = session;
    const game = smallGame({ levels: "P*.O\n\nP*..O" });
    const editor = await session.openBeside("north/light.pz", game, "Play");
    for (const leave of [
      () => panel.button("Next level").click(),
      () => panel.tab("Board").click(),
      () => panel.close(),
    ]) {
      await panel.tab("Play").click();
      await panel.press("r", "d", "t");
      await stepIs(1);
      await panel.press("F10");
      await litLinesAre(editor, lineOf(PUSH, game));
      await leave();
      await litLinesAre(editor);
    }
  });

  session.test("a breakpoint stops play, but not the replay after an edit", async () => {
    const { panel } = session;
    const game = smallGame({ levels: "P.*....O" });
    const editor = await session.openBeside("north/break.pz", game, "Play");
    const line = lineOf(PUSH, game);
    await editor.toggleBreakpoint(line);
    await panel.tab("Play").click();
    await panel.press("d", "d", "d", "d");
    await moveIs(2);
    await stepIs(2);
    await litLinesAre(editor, line);
    await countIs(".steps .breakpoint", 1);
    await panel.button("Previous step").click();
    await marksAre("pending", "1,0 right");
    await panel.button("Continue").click();
    await stepIs(2);
    await panel.press("F5");
    await pictureIs(panel, "..P*...O");
    await movesAre(2);

    await editor.focus();
    await editor.overtype(...positionOf("> Crate ]", game), "<");
    await pictureIs(panel, ".P*....O");
    assert.equal(await trace().count(), 0);
    await session.workbench.command("Disable All Breakpoints");
    await editor.root.locator(".codicon-debug-breakpoint-disabled").waitFor();
    await panel.tab("Play").click();
    await panel.press("d", "a");
    await pictureIs(panel, "P.*....O");
    await session.workbench.command("Remove All Breakpoints");
  });

  session.test("a breakpoint stops the clock until the trace is closed", async () => {
    const { panel } = session;
    const rule = "right [ stationary Crate | no Target ] -> [ > Crate | ]";
    const game = smallGame({
      prelude: "realtime_interval 0.02",
      rules: rule,
      levels: "*..O\nP...",
    });
    const editor = await session.open("north/tick.pz", game);
    await editor.toggleBreakpoint(lineOf(rule, game));
    await panel.open();
    await panel.root.locator(".file", { hasText: "tick.pz" }).waitFor();
    await panel.tab("Play").click();
    await moveIs(1);
    // A slow machine can only make this check more lenient.
    await sleep(300);
    await moveIs(1);
    await panel.button("Close the trace").click();
    await moveIs(2);
  });

  session.test("why not names the earlier rule, and its fix makes the rule fire", async () => {
    const { panel } = session;
    const game = smallGame({ rules: SHADOWED, levels: "P*..O" });
    const editor = await session.openBeside("north/why.pz", game, "Play");
    const [push, shadowed] = [lineOf(PUSH, game), lineOf(SHADOWED, game)];
    await panel.press("ArrowRight");
    await movesAre(1);
    await runOnRule(editor, shadowed, "Why Didn't This Rule Fire?");
    const chosen = ".reasons [aria-pressed=true]";
    await panel.textMatches(chosen, new RegExp(`not stationary: line ${push} made it move right`));
    await countIs(".frame.culprit", 1);
    await editor.linesHaveBackground("editor.focusedStackFrameHighlightBackground", shadowed);
    await panel.root
      .locator(".reasons")
      .getByRole("button", { name: `line ${push}`, exact: true })
      .first()
      .click();
    await editor.focus();
    await editor.cursorIs(push, 1);

    await panel.root.locator(".fix").first().click();
    await editor.textMatches(/stationary Crate.*\n\[ > Player \| Crate/);
    await panel.root.locator(".explanation .good").waitFor();
    await panel.textMatches(".source", new RegExp(`stationary.*line ${push}$`));
    await litLinesAre(editor, push);
    await panel.press("Control+z");
    await panel.root.locator(".explanation .bad").waitFor();
    await panel.textMatches(".source", new RegExp(`stationary.*line ${shadowed}$`));

    await editor.focus();
    await editor.overtype(...positionOf("stationary", game), ">         ");
    await panel.root.locator(".explanation .good").waitFor();
    await panel.press("Control+Shift+k");
    await panel.textMatches(".toast", /no longer in the text/);
    await panel.root.locator(".explanation").waitFor({ state: "hidden" });
    await moveIs(1);
  });

  session.test("why not opens the board, and the board offers the rules", async () => {
    const { panel, workbench } = session;
    await panel.close();
    const game = smallGame({ rules: SHADOWED, levels: "P*..O" });
    const editor = await session.open("north/ask.pz", game);
    await runOnRule(editor, lineOf(SHADOWED, game), "Why Didn't This Rule Fire?");
    await panel.textMatches(".source", /stationary/);
    await panel.button("Close the trace").click();
    await panel.press("ArrowRight", "y");
    await workbench.page.locator(".quick-input-list").getByText(PUSH).click();
    await panel.root.locator(".explanation .good").waitFor();
    await litLinesAre(editor, lineOf(PUSH, game));
  });

  session.test("a move of the solution is traced, and a breakpoint stops its replay", async () => {
    const { panel } = session;
    const game = smallGame({ levels: "P..*..O" });
    const editor = await session.openBeside("north/route.pz", game, "Board");
    await panel.textMatches(".scrubber .count", /^0 \/ 5$/);
    await panel.button("Next move").click();
    await panel.button("Next move").click();
    await panel.button("Trace move 2").click();
    await moveIs(2);
    await pictureIs(panel, ".P.*..O");
    await panel.press("PageDown");
    await moveIs(3);
    await panel.press("Escape");
    await movesAre(3);
    await pictureIs(panel, "...P*.O");

    await editor.focus();
    await editor.moveTo(lineOf(PUSH, game), 1);
    await panel.press("F9");
    await editor.root.locator(".codicon-debug-breakpoint").waitFor();
    await panel.tab("Board").click();
    await panel.button("Play the route").click();
    await moveIs(3);
    await litLinesAre(editor, lineOf(PUSH, game));
    await panel.button("Continue").click();
    await moveIs(4);
    await stepIs(2);
  });

  session.test("a rule is made to fire in another level, after none is found in this", async () => {
    const { panel, workbench } = session;
    const rule = "[ > Crate | Crate ] -> [ > Crate | > Crate ]";
    const game = smallGame({ rules: rule, levels: "P*O\n\nP..**OO" });
    const editor = await session.openBeside("north/fire.pz", game, "Board");
    const line = lineOf(rule, game);
    await workbench.command("Notifications: Clear All Notifications");
    await runOnRule(editor, line, "Make This Rule Fire");
    const aboutRule = workbench.notification(`line ${line}`);
    await aboutRule.filter({ hasNotText: "Looking for" }).waitFor();
    await panel.levelIs(1, 2);
    await workbench.command("Notifications: Clear All Notifications");

    await runOnRule(editor, line, "Why Didn't This Rule Fire?");
    await panel.button("Make it fire in any level").click();
    await panel.levelIs(2, 2);
    await moveIs(3);
    await litLinesAre(editor, line);
    await panel.press("Escape");
    await pictureIs(panel, "...P**O");

    await panel.close();
    await runOnRule(editor, lineOf(PUSH, game), "Make This Rule Fire");
    await moveIs(3);
    await litLinesAre(editor, lineOf(PUSH, game));
  });

  session.test("a cell names the rule that last changed it", async () => {
    const { panel } = session;
    const game = smallGame({ rules: MARK, levels: "P..*O" });
    const editor = await session.openBeside("north/who.pz", game, "Play");
    const line = lineOf(MARK, game);
    const link = panel.root.locator(".who").getByRole("button", { name: `line ${line}` });
    await panel.press("ArrowRight");
    await movesAre(1);
    await panel.pointAt(1, 0);
    await link.click();
    await editor.focus();
    await editor.cursorIs(line, 1);

    await panel.button("Trace").click();
    await stepIs(1);
    await panel.press("Shift+ArrowRight", "Shift+ArrowLeft", "Shift+ArrowRight");
    await panel.textMatches(".caption", /^\(1, 0\)/);
    await panel.textMatches(".who", /./);
    assert.equal(await link.count(), 0);
    await panel.press("End");
    await link.waitFor();

    await editor.focus();
    await editor.moveTo(1, 1);
    await panel.page.keyboard.down("Control");
    await panel.stroke([1, 0]);
    await panel.page.keyboard.up("Control");
    await editor.focus();
    await editor.cursorIs(line, 1);
  });

  session.test("a trace of thousands of steps draws only the rows in sight", async () => {
    const { panel } = session;
    const rules = `[ action Player ] [ no Target ] -> [ action Player ] [ Target ] again
[ stationary Player ] [ Crate ] -> [ Player ] [ ]`;
    const rows = ["P*O", ...Array(49).fill("")].map((row) => row.padEnd(50, "."));
    await session.openBeside(
      "north/long.pz",
      smallGame({ rules, levels: rows.join("\n") }),
      "Play",
    );
    await panel.press("x", "t");
    await panel.textMatches(".trace .count", /^Step 1 of \d{4}$/);
    await marksAre("pending", "0,0 action");
    await panel.press("End");
    await panel.textMatches(".trace .count", /^Step (\d+) of \1$/);
    await trace().getByRole("option", { selected: true }).waitFor();
    assert.ok((await trace().getByRole("option").count()) < 50);
    await panel.textMatches(".steps .turn", /^Turn 2$/);
  });
}
