import assert from "node:assert/strict";
import { example } from "../harness/sandbox.mjs";
import { eventually } from "../harness/wait.mjs";
import { pond } from "./levels.mjs";

/**
 * A level whose transform rules add one wall anywhere, so that the search soon runs out of
 * candidates.
 */
const WALLED = `${pond(3)}transform: choose 1 [No Obstacle] -> [Wall]\n`;
const walls = (text) => text.split("#").length - 1;

export function suggest(session) {
  /** Selects the two cells of ice at (4, 2) and (5, 2). */
  async function selectCorner(editor) {
    await editor.focus();
    await editor.moveTo(6, 10);
    await session.panel.press("Shift+ArrowRight", "Shift+ArrowRight");
  }

  session.test("a click applies a suggestion, and another takes its place", async () => {
    const { panel } = session;
    const editor = await session.openBeside("north/cards.ice.yaml", WALLED, "Suggest");
    const cards = await panel.suggest("own");
    const box = await cards.nth(1).boundingBox();
    const texts = [WALLED];
    for (const card of [cards.nth(0), cards.nth(1)]) {
      const [moves] = /\d+ moves?/.exec(await card.textContent());
      await card.click();
      await eventually(async () => assert.equal(await card.getAttribute("aria-pressed"), "true"));
      await eventually(async () => assert.ok(!texts.includes(await editor.text())));
      texts.push(await editor.text());
      assert.equal(walls(texts.at(-1)), walls(WALLED) + 1);
      assert.match(texts.at(-1), new RegExp(`^par: ${parseInt(moves)}$`, "m"));
      await panel.textMatches(".verdict", new RegExp(`✓ ${moves}`));
    }
    assert.deepEqual(await cards.nth(1).boundingBox(), box);

    await panel.button("Back to the original").click();
    await eventually(async () => assert.equal(await editor.text(), WALLED));
  });

  session.test("a suggestion is not applied to a text that has changed", async () => {
    const { panel } = session;
    const editor = await session.openBeside("north/stale.ice.yaml", WALLED, "Suggest");
    const cards = await panel.suggest("own");
    await editor.focus();
    await editor.overtype(2, 6, "4");
    await panel.textMatches(".summary", /text has changed/);
    await cards.first().click({ force: true });

    await editor.focus();
    await panel.press("Control+z");
    await eventually(async () => assert.equal(await editor.text(), WALLED));
    await cards.first().click();
    await eventually(async () => assert.equal(walls(await editor.text()), walls(WALLED) + 1));
  });

  session.test("the panel's suggestions keep to the selection", async () => {
    const { panel } = session;
    const editor = await session.openBeside("north/region.ice.yaml", WALLED, "Suggest");
    await selectCorner(editor);
    await panel.textMatches(".suggest .help", /^Only the selected cells/);
    const cards = await panel.suggest("own");
    assert.equal(await cards.count(), 2);
    await cards.first().click();
    await editor.textMatches(/"## {2}(# | #)#"/);
  });

  session.test("a search can be cancelled, and a refusal is explained", async () => {
    const { panel, workbench } = session;
    const game = example("puzzlescript/crates.puzzlescript");
    await session.openBeside("north/cancel.puzzlescript", game, "Suggest");
    for (let level = 2; level <= 6; level++) {
      await panel.button("Next level").click();
      await panel.textMatches("nav", new RegExp(`^${level}`));
    }
    await panel.root.getByRole("combobox").selectOption("shuffle");
    await panel.button("Suggest").click();
    const progress = workbench.page.locator(".statusbar-item:visible", { hasText: "Suggesting" });
    await progress.waitFor();
    await panel.button("Cancel").click();
    await progress.waitFor({ state: "detached" });
    await panel.textMatches(".summary, .toast", /^ $/);

    const blocked = pond(3).replace("#S  # #", "#S#   #");
    await session.openBeside("north/refused.ice.yaml", blocked, "Suggest");
    await panel.root.getByRole("combobox").selectOption("harder");
    await panel.button("Suggest").click();
    await panel.textMatches(".toast", /needs a level that is solved/);
  });

  session.test("the lens offers quick picks, and keeps to the selection", async () => {
    const editor = await session.open("north/lens.ice.yaml", WALLED);
    const choices = editor.page.locator(".quick-input-list .monaco-list-row:visible");
    await selectCorner(editor);
    await editor.lens("Suggest…").click();
    await choices.filter({ hasText: /^own/ }).click();
    await choices.filter({ hasText: /^1\./ }).waitFor();
    const coordinates = (await choices.allTextContents()).map((title) =>
      /\((\d), ?(\d)\)/.exec(title),
    );
    assert.deepEqual(coordinates.map(([, x, y]) => x + y).sort(), ["42", "52"]);
    await choices.filter({ hasText: /\(5, ?2\)/ }).click();
    await editor.textMatches(/"## {3}##"[^]*^solution: RDR$/m);
  });
}
