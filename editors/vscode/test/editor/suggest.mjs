import assert from "node:assert/strict";
import { eventually } from "../harness/wait.mjs";
import { GAME, gameWith, pitsWith, pond, positionOf, WALLED } from "./levels.mjs";

const walls = (text) => text.split("#").length - 1;

/** A pond whose rules add dirt, which leaves it winnable on each cell of `BOX`. */
const DIRTY = WALLED.replace("[Wall]", "[Dirt]");
/** The line, column, width and height of the cells from (2, 2) to (3, 3). */
const BOX = [6, 8, 2, 2];

/** Returns the first point that each text names, as its two digits, in order. */
const pointsIn = (texts) =>
  texts.map((text) => /\((\d), ?(\d)\)/.exec(text).slice(1).join("")).sort();

export function suggest(session) {
  const choices = () => session.workbench.choices;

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

  session.test("the lens offers quick picks, and keeps to the selection", async () => {
    const editor = await session.open("north/lens.ice.yaml", WALLED);
    await selectCorner(editor);
    await editor.lens("Suggest…").click();
    await choices().filter({ hasText: /^own/ }).click();
    await choices().filter({ hasText: /^1\./ }).waitFor();
    assert.deepEqual(pointsIn(await choices().allTextContents()), ["42", "52"]);
    await choices()
      .filter({ hasText: /\(5, ?2\)/ })
      .click();
    await editor.textMatches(/"## {3}##"[^]*^solution: RDR$/m);
  });

  /** Types over the selections, and checks that they are the box at (2, 2) to (3, 3). */
  async function boxIsSelected(editor) {
    await editor.focus();
    await session.panel.press("~");
    await editor.textMatches(/"#S {2}# #"\n.*"##~ {2}#"\n.*"# ~ G#"\n.*"# {2}# {2}#"/);
  }

  session.test("the panel keeps to a whole column selection, which stays", async () => {
    const { panel } = session;
    const editor = await session.openBeside("north/box.ice.yaml", DIRTY, "Suggest");
    await editor.focus();
    await editor.selectBox(...BOX);
    await panel.textMatches(".suggest .help", /^Only the selected cells/);
    const cards = await panel.suggest("own");
    assert.deepEqual(pointsIn(await cards.allTextContents()), ["22", "23", "32", "33"]);
    await cards.first().click();
    await editor.textMatches(/^solution:/m);
    await boxIsSelected(editor);
  });

  session.test("the lens keeps to a whole column selection, which stays", async () => {
    const editor = await session.open("north/lens-box.ice.yaml", DIRTY);
    await editor.selectBox(...BOX);
    await editor.lens("Suggest…").click();
    await choices().filter({ hasText: /^own/ }).click();
    await choices().filter({ hasText: /^1\./ }).waitFor();
    assert.deepEqual(pointsIn(await choices().allTextContents()), ["22", "23", "32", "33"]);
    await choices().first().click();
    await editor.textMatches(/^solution:/m);
    await boxIsSelected(editor);
  });

  session.test("suggestions are added as new levels, beside one that is applied", async () => {
    const { panel } = session;
    const game = gameWith("P*.O\n....", "O..*P");
    session.sandbox.write(
      "north/added.transform",
      "[Player] -> []\nchoose 1 [No Crate No Target] -> [Player]\n",
    );
    await session.openBeside("north/added.pz", game, "Suggest");
    const cards = await panel.suggest("own");
    for (const count of [3, 4]) {
      await panel.button("Add as a new level").first().click();
      await panel.levelIs(1, count);
      await panel
        .button("Added as a new level")
        .nth(count - 3)
        .waitFor();
    }
    await cards.nth(2).click();
    await cards.nth(2).and(panel.root.locator('[aria-pressed="true"]')).waitFor();
    await panel.press("Control+s");
    await eventually(() => {
      const levels = session.sandbox.read("north/added.pz").split("LEVELS\n")[1].split("\n\n");
      assert.equal(new Set(levels).size, 4);
      assert.deepEqual(
        levels.map((level) => level.includes("(solution:")),
        [true, true, true, false],
      );
    });
    await panel.textMatches(".strip", /Solved: 4 levels/);

    await panel.press("Control+z", "Control+z");
    await panel.levelIs(1, 3);
    await eventually(async () =>
      assert.equal(await panel.button("Added as a new level").count(), 1),
    );
  });

  session.test("two suggestions that each add to the legend are not joined", async () => {
    const { panel } = session;
    const rules = "[Player] -> []\nchoose 1 [Target No Crate] -> [Target Player]\n";
    session.sandbox.write("north/joined.transform", rules);
    const editor = await session.openBeside("north/joined.pz", gameWith("P*.O\n...."), "Suggest");
    const cards = await panel.suggest("own");
    await panel.button("Add as a new level").click();
    await panel.levelIs(1, 2);
    await cards.first().click();
    await panel.textMatches(".toast", /cannot join/);
    assert.equal((await editor.text()).match(/= Player and Target/g).length, 1);
  });

  session.test("an ice suggestion becomes a new file, but never replaces one", async () => {
    const { panel, sandbox, workbench } = session;
    const editor = await session.openBeside("north/copies/one.ice.yaml", WALLED, "Suggest");
    await panel.suggest("own");
    await panel.button("Add as a new level").first().click();
    await panel.textMatches(".file", /^(?!one\.ice).*\.ice\.yaml$/);
    const name = `north/copies/${await panel.root.locator(".file").textContent()}`;
    assert.equal(walls(sandbox.read(name)), walls(WALLED) + 1);

    await workbench.command("View: Close Editor");
    await panel.textMatches(".file", /^one\.ice\.yaml$/);
    assert.equal(await editor.text(), WALLED);
    sandbox.write(name, pond(4));
    await panel.button("Add as a new level").first().click();
    await panel.textMatches(".toast", /was not created/);
    assert.equal(sandbox.read(name), pond(4));
  });

  session.test("a cropped suggestion is previewed without moving the cards", async () => {
    const { panel } = session;
    const roomy = ["########", "#P*~.E.#", "#......#", "#......#", "#......#", "########"];
    const game = pitsWith(roomy.join("\n"));
    await session.openBeside("north/cropped.pz", game, "Suggest");
    const card = (await panel.suggest("tighten")).first();
    await card.scrollIntoViewIfNeeded();
    const box = await card.boundingBox();
    await card.hover();
    await panel.root.getByRole("application", { name: /, \d by [1-5]$/ }).waitFor();
    assert.deepEqual(await card.boundingBox(), box);
    await panel.script.hover();
    await panel.sizeIs(8, 6);
  });

  session.test("a script that cannot run says why, and so does a random game", async () => {
    const { panel } = session;
    await session.openBeside("north/reasons.ice.yaml", WALLED, "Suggest");
    await panel.textMatches(".suggest optgroup", /Backward: \w+/);
    await panel.script.selectOption("backward");
    const [, reason] = /Backward: .(.*)/.exec(await panel.script.locator(":checked").textContent());
    await panel.root.locator(".summary", { hasText: reason }).waitFor();
    assert.ok(await panel.button("Suggest").isDisabled());

    const random = GAME.replace("WINCONDITIONS", "[ Crate ] -> [ randomDir Crate ]\n$&");
    await session.openBeside("north/random.pz", random, "Suggest");
    await panel.textMatches(".summary", /random|chance/i);
    assert.equal(await panel.root.locator('[aria-label="Script"] option').count(), 0);
  });

  session.test("a new file of rules is offered at once, and follows a rename", async () => {
    const { panel, sandbox } = session;
    const editor = await session.openBeside("north/offered.pz", gameWith("P*.O\n...."), "Suggest");
    await panel.textMatches(".verdict", /✓/);
    await panel.textMatches(".suggest option", /^(?!.*Own:).*Shuffle/);
    sandbox.write("north/offered.transform", "choose 1 [No Player No Crate] -> [Crate]\n");
    await panel.textMatches(".suggest option", /Own:/);

    await editor.focus();
    await editor.moveTo(...positionOf("Crate ]", GAME));
    await panel.press("F2");
    await editor.page.locator(".rename-box input:focus").fill("Box");
    await panel.press("Enter");
    await editor.textMatches(/^all Target on Box$/m);
    // VS Code saves the files of a rename that spans several.
    await eventually(() =>
      assert.match(sandbox.read("north/offered.transform"), /No Box\] -> \[Box/),
    );
    assert.match(await (await panel.suggest("own")).first().textContent(), /box/i);

    sandbox.remove("north/offered.transform");
    await panel.textMatches(".suggest option", /^(?!.*Own:).*Shuffle/);
  });

  session.test("painted locks keep suggestions out, and are painted away again", async () => {
    const { panel } = session;
    const editor = await session.openBeside("north/locks.ice.yaml", DIRTY, "Paint");
    const locksAre = (count) =>
      eventually(async () => assert.equal(await panel.board.locator(".locked").count(), count));
    await panel.button("Lock").click();
    await panel.stroke([2, 2], [3, 2]);
    await editor.textMatches(/levelsmith: lock 2,2-3,2/);
    await locksAre(2);

    await panel.tab("Suggest").click();
    await editor.focus();
    await editor.selectBox(...positionOf('    #"\n  - "#    G', await editor.text()), 2, 2);
    await panel.textMatches(".suggest .help", /^Only the selected cells/);
    assert.deepEqual(pointsIn(await (await panel.suggest("own")).allTextContents()), ["23", "33"]);

    await panel.tab("Paint").click();
    await panel.stroke([3, 2], [4, 2]);
    await locksAre(1);
    await panel.press("ArrowLeft", "ArrowLeft", "Space");
    await eventually(async () => assert.equal(await editor.text(), DIRTY));
    await panel.button("Lock").click();
  });
}
