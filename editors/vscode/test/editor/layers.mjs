import assert from "node:assert/strict";
import { eventually } from "../harness/wait.mjs";
import { GAME, pond } from "./levels.mjs";

/** Tests the palette of objects, the eraser and the picker. */
export function layers(session) {
  const toolIs = (pattern) => session.panel.textMatches(".tool-name", pattern);

  session.test("an object replaces only its own layer, and the legend gains a line", async () => {
    const { panel } = session;
    const editor = await session.openBeside("north/layer.pz", GAME, "Paint");
    await panel.object("Player").click();
    await panel.pointAt(1, 0);
    await editor.page.mouse.down();
    await panel.cellIs(1, 0, "player on background");
    await panel.cellIs(3, 0, "player on target on background");
    assert.equal(await editor.text(), GAME);
    await editor.page.mouse.up();
    await editor.textMatches(/^(\S) = (Player and Target|Target and Player)$[^]*^PPP\1$/m);
    await panel.cellIs(3, 0, "player on target on background");

    await panel.press("Control+z");
    await eventually(async () => assert.equal(await editor.text(), GAME));
  });

  session.test("the eraser takes off one object at a time", async () => {
    const { panel } = session;
    const game = GAME.replace("O = Target", "$&\n@ = Crate and Target").replace("P*.O", "P*@O");
    const editor = await session.openBeside("north/erase.pz", game, "Paint");
    await panel.object("Crate").click();
    await panel.button("Eraser").click();
    await panel.stroke([1, 0], [2, 0]);
    await editor.textMatches(/^P\.OO$/m);
    await panel.button("Eraser").click();
    await toolIs(/^Crate/);
    await panel.board.press("Delete");
    await editor.textMatches(/^P\.\.O$/m);

    const ice = await session.openBeside("north/erase.ice.yaml", pond(3), "Paint");
    await panel.button("Eraser").click();
    await panel.stroke([4, 1]);
    await ice.textMatches(/"#S {4}#"/);
    await panel.button("Eraser").click();
  });

  session.test("the picker, Alt+click and a character of either case pick", async () => {
    const { panel } = session;
    const editor = await session.openBeside("north/pick.pz", GAME, "Paint");
    await panel.button("Picker").click();
    await panel.stroke([1, 0]);
    await toolIs(/^Crate, on its layer$/);
    await editor.page.keyboard.down("Alt");
    await panel.stroke([3, 0]);
    await editor.page.keyboard.up("Alt");
    await toolIs(/^Target, on its layer$/);
    await panel.press("p");
    await toolIs(/^Player, as the whole cell$/);
    await panel.stroke([2, 0]);
    await editor.textMatches(/^P\*PO$/m);
  });

  session.test(
    "a tile is not carried over to a game that gives its character to another",
    async () => {
      const { panel } = session;
      await session.openBeside("north/brush-a.pz", GAME, "Paint");
      await panel.tile("Crate").click();
      await session.openBeside("north/brush-b.pz", GAME.replaceAll("Crate", "Keg"), "Paint");
      await toolIs(/^Background, as the whole cell$/);
    },
  );

  session.test("one of many objects is found by name, and no name is broken", async () => {
    const { panel } = session;
    const names = Array.from({ length: 120 }, (_, index) => `Ornamental_Flagstone_${index}`);
    const game = GAME.replace("LEGEND", `${names.map((name) => `${name}\nred\n`).join("\n")}\n$&`)
      .replace("O = Target", "$&\nF = Ornamental_Flagstone_0")
      .replace("Target\nPlayer,", `${names.join(", ")}\n$&`);
    await session.openBeside("north/many.pz", game, "Paint");
    const heightOf = async (choice) => (await choice.locator("span").boundingBox()).height;
    assert.equal(await heightOf(panel.tile(names[0])), await heightOf(panel.tile("Crate")));

    await panel.root.getByRole("searchbox").fill("stone_117");
    await panel.textMatches(".layers button:visible", /^Ornamental_Flagstone_117$/);
    await panel.press("Tab", "Space");
    await panel.stroke([1, 0]);
    await panel.textMatches(".palette button", /Ornamental_Flagstone_117/);
    await panel.cellIs(1, 0, "crate on ornamental flagstone 117 on background");
  });

  session.test("Paint draws a level as it is written", async () => {
    const { panel } = session;
    const rules = GAME.replace("WINCONDITIONS", "[ Crate ] -> [ Target ]\n$&");
    await session.openBeside("north/raw.pz", `run_rules_on_level_start\n\n${rules}`, "Board");
    await panel.cellIs(1, 0, "target on background");
    await panel.tab("Paint").click();
    await panel.cellIs(1, 0, "crate on background");
  });
}
