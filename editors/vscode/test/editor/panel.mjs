import assert from "node:assert/strict";
import { example } from "../harness/sandbox.mjs";
import { eventually } from "../harness/wait.mjs";
import { GAME, GOAL, pond, positionOf, SHORTCUT_WALL } from "./levels.mjs";

export function panel(session) {
  session.test("the board follows the typing and the cursor", async () => {
    const { panel } = session;
    const editor = await session.openBeside("north/follow.ice.yaml", pond(3), "Board");
    await panel.textMatches(".verdict", /✓ 3 moves/);
    await panel.textMatches(".marks .badge", /^1 2 3$/);
    await editor.focus();
    await editor.moveTo(...GOAL);
    await panel.textMatches(".caption", /^\(5, 3\) goal$/);

    await editor.overtype(...SHORTCUT_WALL, " ");
    await panel.textMatches(".verdict", /✓ 2 moves/);
    await panel.textMatches(".marks .badge", /^1 2$/);
    await panel.textMatches(".findings", /par is 3, but this 2-move route wins: RD/);

    await panel.press("#");
    await panel.textMatches(".verdict", /last picture/);
    await panel.cellIs(5, 3, "goal");
    await panel.root.locator(".findings").waitFor({ state: "hidden" });
    await panel.press("Backspace");
    await panel.textMatches(".verdict", /✓ 2 moves/);
    await panel.root.locator(".findings").waitFor();
  });

  session.test("a click on a cell or a finding moves the editor's cursor", async () => {
    const { panel } = session;
    const editor = await session.openBeside("north/reveal.ice.yaml", pond(4), "Board");
    await panel.stroke([5, 3]);
    await editor.focus();
    await editor.cursorIs(...GOAL);
    await panel.root.getByRole("button", { name: /^Warning: par is 4/ }).click();
    await editor.focus();
    await editor.cursorIs(2, 6);
  });

  session.test("the scrubber replays the solution, and spoilers can be hidden", async () => {
    const { panel } = session;
    await session.openBeside("north/scrub.ice.yaml", pond(4), "Board");
    const slider = panel.root.getByRole("slider", { name: "Moves played" });
    await slider.press("ArrowRight");
    await panel.cellIs(3, 1, "player on ice");
    await panel.textMatches(".marks .badge", /^2 3$/);
    await panel.button("Play the route").click();
    await panel.cellIs(5, 3, "player on goal");

    const spoilers = panel.root.getByRole("switch", { name: "Spoilers" });
    await panel.button("Where the player can stop").click();
    await panel.textMatches(".marks .badge", /\b0\b/);
    await spoilers.click();
    await slider.waitFor({ state: "hidden" });
    await panel.textMatches(".marks .badge", /^$/);
    await panel.textMatches(".findings", /route wins: …/);

    await panel.close();
    await panel.open();
    assert.equal(await spoilers.isChecked(), false);
    await spoilers.click();
    await panel.button("Where the player can stop").click();
    await panel.textMatches(".marks .badge", /^1 2 3$/);
  });

  session.test("in a game, the board and the cursor keep to the same level", async () => {
    const { panel } = session;
    const editor = await session.openBeside("north/levels.puzzlescript", GAME, "Board");
    await panel.textMatches(".verdict", /✓ 2 moves/);
    await panel.button("Next level").click();
    await panel.textMatches(".verdict", /✓ 3 moves/);
    await editor.focus();
    await editor.cursorIs(...positionOf("O..*P", GAME));
    await editor.moveTo(...positionOf("*.O", GAME));
    await panel.textMatches("nav", /^1 \/ 2$/);
    await panel.textMatches(".caption", /^\(1, 0\) crate on background$/);
  });

  session.test("a kitchen shows its items, hazards and spawns, and cannot be played", async () => {
    const { panel, sandbox } = session;
    sandbox.write("south/pier/recipes.yaml", example("kitchen/recipes.yaml"));
    await session.openBeside("south/pier/ferry.yaml", example("kitchen/ferry.yaml"), "Board");
    await panel.textMatches(".marks .badge", /^fish potato plate fire P1 P2$/);
    await panel.cellIs(8, 1, "chop board on floor");
    await panel.button("Hazards").click();
    await panel.textMatches(".marks .badge", /^fish potato plate P1 P2$/);
    assert.deepEqual(await panel.root.getByRole("tab").allTextContents(), ["Board", "Paint"]);
  });

  session.test("a name that looks like markup appears as just that", async () => {
    const { panel } = session;
    for (const [index, name] of ["<script>", "**x**", "<img src=x>&amp;"].entries()) {
      const text = `name: "${name}"\n${pond(3)}`;
      await session.openBeside(`north/name${index}.ice.yaml`, text, "Board");
      const heading = panel.root.getByRole("heading", { level: 1 });
      await eventually(async () => assert.equal(await heading.textContent(), name));
      assert.equal(await heading.locator("*").count(), 0);
    }
  });

  session.test("a game's errors are among the findings, with their code set off", async () => {
    const { panel } = session;
    const game = GAME.replace("> Crate ]", "> Grate ]");
    await session.openBeside("north/errors.puzzlescript", game, "Board");
    await panel.textMatches(".findings code", /Grate/);
    await panel.textMatches(".findings", /^(?!.*None)[^`]+$/);
  });

  session.test("the verdict stays in sight when the page scrolls", async (context) => {
    const { panel } = session;
    const size = panel.page.viewportSize();
    context.after(() => panel.page.setViewportSize(size));
    await session.openBeside("north/short.ice.yaml", pond(3), "Paint");
    await panel.page.setViewportSize({ ...size, height: 400 });
    const isOnTop = (verdict) => {
      const page = verdict.ownerDocument;
      page.scrollingElement.scrollTop = page.scrollingElement.scrollHeight;
      const { x, y } = verdict.getBoundingClientRect();
      return (
        page.scrollingElement.scrollTop > 100 && page.elementFromPoint(x + 5, y + 5) === verdict
      );
    };
    await eventually(async () => assert.ok(await panel.root.locator(".verdict").evaluate(isOnTop)));
  });

  session.test("the page runs no script but its own", async () => {
    await session.openBeside("north/policy.ice.yaml", pond(3), "Board");
    const hasRun = await session.panel.board.evaluate(({ ownerDocument: page }) => {
      const script = page.createElement("script");
      script.textContent = "document.body.dataset.hasRun = true";
      page.body.append(script);
      return "hasRun" in page.body.dataset;
    });
    assert.equal(hasRun, false);
  });
}
