import assert from "node:assert/strict";
import { eventually } from "../harness/wait.mjs";
import { PAR, pond } from "./levels.mjs";

export function settings(session) {
  const TINY_BUDGET = { "levelsmith.ice.budget.quick": 1, "levelsmith.ice.budget.normal": 1 };

  session.test("a budget applies at once, and Solve goes beyond it", async (context) => {
    context.after(() => session.configure({}));
    // Set the budget before opening the level, because a level that is already solved stays solved.
    await session.configureServer(TINY_BUDGET);
    const level = pond(3).replace("#  #  #", "#  # ##");
    const editor = await session.open("north/budget.ice.yaml", level);
    await editor.squigglesAre(1);
    assert.doesNotMatch((await editor.lenses()).join(), /✓/);

    await session.workbench.command("levelsmith: Solve");
    await editor.lens("✓ 3 moves").waitFor();
    await editor.squigglesAre(0);
  });

  session.test("unset budgets leave levelsmith.toml in charge", async (context) => {
    context.after(() => session.configure({}));
    session.sandbox.write("south/strict/levelsmith.toml", "[ice.budget]\nquick = 1\nnormal = 1\n");
    const level = pond(3).replace("#  #  #", "## #  #");
    const editor = await session.open("south/strict/toml.ice.yaml", level);
    await editor.squigglesAre(1);

    session.configure({ "levelsmith.ice.budget.normal": 1000 });
    await editor.lens("✓ 3 moves").waitFor();
    await editor.squigglesAre(0);
  });

  session.test("the trace setting fills the log", async (context) => {
    const { workbench } = session;
    context.after(async () => {
      session.configure({});
      await workbench.command("View: Toggle Panel Visibility");
    });
    session.configure({ "levelsmith.trace.server": "messages" });
    const editor = await session.open("north/trace.ice.yaml", pond(3));
    await workbench.command("levelsmith: Show Log");
    const log = workbench.page.locator(".output-view .view-lines");
    await eventually(async () => {
      await editor.overtype(...PAR, "3");
      // Match any request, because only the log's last lines are on screen and an edit sets off
      // many.
      assert.match(await log.innerText(), /Sending\srequest\s'textDocument\//);
    });
  });
}
