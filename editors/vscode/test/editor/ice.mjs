import assert from "node:assert/strict";
import { GOAL, PAR, pond, SHORTCUT_WALL } from "./levels.mjs";

export function ice(session) {
  session.test("a diagnostic follows the typing", async () => {
    const editor = await session.open("north/typing.ice.yaml", pond(4));
    await editor.squigglesAre(1);
    await editor.hoverMatches(...PAR, /par is 4, but this 3-move route wins: RDR/);

    await editor.overtype(...SHORTCUT_WALL, " ");
    await editor.lens("✓ 2 moves").waitFor();
    await editor.hoverMatches(...PAR, /par is 4, but this 2-move route wins: RD(?![UDLR])/);

    await editor.overtype(...PAR, "2");
    await editor.squigglesAre(0);
  });

  session.test("hover tells what a tile is and where", async () => {
    const editor = await session.open("north/hover.ice.yaml", pond(3));
    await editor.hoverMatches(...GOAL, /goal[^]*\(5, ?3\)/i);
  });

  session.test("the lenses write the solution and par", async () => {
    const editor = await session.open("north/lenses.ice.yaml", pond(4));
    await editor.lens("✓ 3 moves").waitFor();
    assert.deepEqual((await editor.lenses()).slice(1), [
      "Solve",
      "Insert solution",
      "Set par",
      "Suggest…",
    ]);

    await editor.lens("Insert solution").click();
    await editor.textMatches(/^solution: RDR$/m);
    await editor.lens("Set par").click();
    await editor.textMatches(/^par: 3$/m);
    await editor.squigglesAre(0);

    await editor.save();
    assert.equal(session.sandbox.read("north/lenses.ice.yaml"), `${pond(3)}solution: RDR\n`);
  });

  session.test("the palette acts on the active level", async () => {
    const editor = await session.open("south/palette.ice.yaml", pond(5));
    await session.workbench.command("levelsmith: Set Par");
    await editor.textMatches(/^par: 3$/m);
    await session.workbench.command("levelsmith: Insert Solution");
    await editor.textMatches(/^solution: RDR$/m);

    await editor.overtype(...SHORTCUT_WALL, " ");
    await session.workbench.command("levelsmith: Update Par and Solution");
    await editor.textMatches(/^par: 2$[^]*^solution: RD$/m);
  });

  session.test("clicking the verdict shows the solution", async () => {
    const editor = await session.open("north/verdict.ice.yaml", pond(3));
    await editor.lens("✓ 3 moves").click();
    await session.workbench.notification(/RDR/).waitFor();
    await session.workbench.command("Notifications: Clear All Notifications");
  });

  session.test("saving updates par and solution when the user asks for it", async () => {
    const editor = await session.open("north/save.ice.yaml", `${pond(3)}solution: RDR\n`);
    await editor.overtype(...SHORTCUT_WALL, " ");
    await editor.lens("✓ 2 moves").waitFor();
    await editor.save();
    assert.match(session.sandbox.read("north/save.ice.yaml"), /^par: 2$[^]*^solution: RD$/m);
  });
}
