import assert from "node:assert/strict";
import { eventually } from "../harness/wait.mjs";
import { gameWith, pond, positionOf } from "./levels.mjs";

/** Tests the strip of levels. */
export function strip(session) {
  /** Waits until a thumbnail has a pixel of this colour. */
  const shows = (thumbnail, colour) =>
    eventually(async () => {
      const bytes = await thumbnail.locator("canvas").evaluate((canvas) => {
        return [...canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data];
      });
      assert.ok(`,${bytes.join()},`.includes(`,${colour.join()},255,`));
    });

  session.test("a rule edit that breaks a level out of sight is seen at once", async () => {
    const { panel } = session;
    const game = gameWith(...Array(8).fill("P*O"), "P\n*\nO").replace("[ > P", "           $&");
    const editor = await session.openBeside("north/broken.pz", game, "Board");
    await panel.button("Solved: 9 levels").waitFor();
    await shows(panel.thumbnail(1), [0x33, 0x66, 0xcc]);
    assert.equal(await panel.thumbnail(9).count(), 0);

    await editor.focus();
    await editor.overtype(...positionOf("           [", game), "horizontal");
    await panel.button("Unsolvable: level 9").waitFor();
    await panel.levelIs(1, 9);
    await editor.overtype(...positionOf("3366cc", game), "aa");
    await shows(panel.thumbnail(1), [0xaa, 0x66, 0xcc]);

    await panel.button("Unsolvable: level 9").click();
    await panel.levelIs(9, 9);
    assert.match(await panel.thumbnail(9).getAttribute("aria-label"), /unsolvable/);
    await panel.thumbnail(8).click();
    await panel.levelIs(8, 9);
    await panel.hasFocus();
  });

  session.test("levels are added, duplicated, moved and removed, and stay in view", async () => {
    const { panel } = session;
    const [name, a, b, c] = ["north/arranged.pz", "P*O", "P.*O", "P..*O"];
    await session.openBeside(name, gameWith(a, b, c), "Board");
    await panel.button("Duplicate the level").click();
    await panel.levelIs(2, 4);
    await session.savesAs(name, gameWith(a, a, b, c));
    await panel.button("Move the level later").dblclick();
    await panel.levelIs(4, 4);
    await session.savesAs(name, gameWith(a, b, c, a));
    await panel.button("Remove the level").click();
    await panel.levelIs(3, 3);
    await panel.button("Add a level").click();
    await panel.levelIs(4, 4);
    await panel.press("Control+z", "Control+z");
    await session.savesAs(name, gameWith(a, b, c, a));
    await panel.levelIs(4, 4);
  });

  session.test("keys alone pick, move and remove levels", async () => {
    const { panel } = session;
    const [name, a, b, c] = ["north/keyed.pz", "P*O", "P.*O", "P..*O"];
    await session.openBeside(name, gameWith(a, b, c), "Board");
    await panel.thumbnail(3).waitFor();
    await panel.strip.focus();
    await panel.press("ArrowRight", "ArrowRight", "Shift+ArrowLeft", "End", "Delete");
    await session.savesAs(name, gameWith(a, c));
    await panel.levelIs(2, 2);
    await panel.press("Home", "Shift+ArrowLeft");
    await panel.textMatches(".toast", /first level already/);
  });

  session.test("of a thousand levels only those in sight are drawn", async () => {
    const { panel } = session;
    const game = gameWith(...Array(1000).fill("P*O"));
    await session.openBeside("north/thousand.pz", game, "Board");
    await panel.strip.press("End");
    await panel.levelIs(1000, 1000);
    await shows(panel.thumbnail(1000), [0x33, 0x66, 0xcc]);
    assert.ok((await panel.strip.getByRole("option").count()) < 20);

    await session.openBeside("north/single.ice.yaml", pond(3), "Board");
    await panel.strip.waitFor({ state: "hidden" });
  });
}
