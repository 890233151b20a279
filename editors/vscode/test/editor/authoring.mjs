import assert from "node:assert/strict";
import { example } from "../harness/sandbox.mjs";
import { pond, SHORTCUT_WALL } from "./levels.mjs";

export function authoring(session) {
  const keyboard = () => session.workbench.page.keyboard;

  session.test("the path moves after an edit, and shifts no column", async () => {
    const editor = await session.open("north/path.ice.yaml", pond(3));
    await editor.rowsAre("#S→↓# #", "## ↓  #", "#  →→G#");
    await editor.overtype(...SHORTCUT_WALL, " ");
    await editor.rowsAre("#S→→→↓#", "##   ↓#", "#    G#");
    await editor.overtype(5, 8, "#");
    await editor.rowsAre("#S#   #", "##    #", "#    G#");
  });

  session.test("Toggle Path hides the path and brings it back", async () => {
    const editor = await session.open("north/toggle.ice.yaml", pond(3));
    await editor.rowsAre("#S→↓# #");
    await session.workbench.command("levelsmith: Toggle Path");
    await editor.rowsAre("#S  # #");
    await session.workbench.command("levelsmith: Toggle Path");
    await editor.rowsAre("#S→↓# #");
  });

  session.test("a key, its value and a tile complete", async () => {
    const level = pond(3).replace("difficulty: tutorial", "");
    const editor = await session.open("north/complete.ice.yaml", level);
    await editor.lens("✓ 3 moves").waitFor();
    await editor.moveTo(1, 1);
    await keyboard().type("diffi");
    await editor.accept("difficulty");
    await editor.textMatches(/^difficulty: $/m);
    await keyboard().type("tut");
    await editor.accept("tutorial");
    await editor.textMatches(/^difficulty: tutorial$/m);

    await editor.moveTo(8, 7);
    for (const key of ["Delete", "Control+Space"]) await keyboard().press(key);
    await editor.accept("lava");
    await editor.rowsAre("#~ #  #");
  });

  session.test("an empty ice file completes to a level that can be won", async () => {
    const editor = await session.open("north/new.ice.yaml", "");
    await editor.moveTo(1, 1);
    await keyboard().type("level");
    await editor.suggestion("level").first().waitFor();
    assert.equal(await editor.suggestion("level").count(), 1);
    await editor.accept("level");
    await editor.lens("✓").waitFor();
    await editor.squigglesAre(0);
  });

  session.test("an empty file below a book completes to a clean kitchen", async () => {
    session.sandbox.write("south/fresh/recipes.yaml", example("kitchen/recipes.yaml"));
    const editor = await session.open("south/fresh/pier.yaml", "");
    await session.workbench.languageIs("Kitchen");
    await editor.moveTo(1, 1);
    await keyboard().type("level");
    await editor.accept("level");
    await editor.caption("(100%)").waitFor();
    await editor.hint("serve_0").waitFor();
    await editor.squigglesAre(0);
  });
}
