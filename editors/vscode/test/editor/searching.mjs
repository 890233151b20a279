import assert from "node:assert/strict";
import { after } from "node:test";
import { example } from "../harness/sandbox.mjs";
import { eventually } from "../harness/wait.mjs";
import { gameWith, PITS, WALLED } from "./levels.mjs";

/** Rules that try the player on every free cell. */
const MOVE_PLAYER = "[Player] -> []\nchoose 1 [No Obstacle] -> [Player]\n";

export function searching(session) {
  // The options last as long as the panel, and no other suite expects any.
  after(() => session.panel.close());

  /** Opens a game with these rules beside a new panel, which has no options set. */
  async function openWithRules(stem, game, rules) {
    await session.panel.close();
    session.sandbox.write(`north/${stem}.transform`, rules);
    return session.openBeside(`north/${stem}.pz`, game, "Suggest");
  }

  /** Starts a search that only the test ends, and waits for its first result. */
  async function startEndless(stem) {
    const { panel } = session;
    const crates = example("puzzlescript/crates.puzzlescript");
    const room = ["P*.O.....", ...Array(5).fill(".........")].join("\n");
    const game = `${crates.slice(0, crates.lastIndexOf("LEVELS"))}LEVELS\n\n${room}\n`;
    const editor = await openWithRules(stem, game, "choose 9 [No Obstacle No Target] -> [Wall]\n");
    await (await panel.option("Seconds")).fill("600");
    await panel.root.locator(".options summary").click();
    await panel.startSearch("own");
    await panel.cards.first().waitFor();
    await progress().waitFor();
    return editor;
  }

  const progress = () =>
    session.workbench.page.locator(".statusbar-item:visible", { hasText: "Suggesting" });

  const lengths = async () =>
    (await session.panel.cards.locator("strong").allTextContents()).map((text) => parseInt(text));

  session.test("results appear during a search, and Stop keeps them", async () => {
    const { panel } = session;
    await startEndless("stopped");
    await panel.hasFocus(panel.button("Stop"));
    await panel.press("Enter");
    await progress().waitFor({ state: "detached" });
    await panel.textMatches(".summary", /^Stopped\. These are the best/);
    const [length] = await lengths();
    await panel.cards.first().click();
    await panel.textMatches(".verdict", new RegExp(`✓ ${length} moves`));
  });

  session.test(
    "a card keeps its place and focus as results arrive, and can be applied",
    async () => {
      const { panel } = session;
      await startEndless("running");
      await panel.press("Tab", "Tab");
      const card = await panel.root.locator(".card:focus").elementHandle();
      const label = await card.getAttribute("aria-label");
      const text = () => panel.cards.allTextContents();
      const before = await text();
      await eventually(async () => assert.notDeepEqual(await text(), before));
      await panel.hasFocus(card);
      assert.equal(await panel.cards.first().getAttribute("aria-label"), label);

      await panel.press("Enter");
      await progress().waitFor({ state: "detached" });
      await eventually(async () => assert.equal(await card.getAttribute("aria-pressed"), "true"));
      await panel.textMatches(".verdict", new RegExp(`✓ ${(await lengths())[0]} moves`));
    },
  );

  session.test("length, rank and one shortest solution bound the results", async () => {
    const { panel } = session;
    await openWithRules("bounds", gameWith("P*.O.\n.....\n....."), MOVE_PLAYER);
    await (await panel.option("Least moves")).fill("4");
    await (await panel.option("Most moves")).fill("5");
    await (await panel.option("Rank")).selectOption("length");
    await panel.suggest("own");
    assert.deepEqual(await lengths(), [5, 5, 4, 4]);

    await (await panel.option("One shortest solution")).check();
    await (await panel.option("Rank")).selectOption("challenge");
    await panel.suggest("own");
    await panel.textMatches(".card small", /challenge \d/);
    assert.deepEqual((await lengths()).sort(), [4, 4, 5]);

    await session.openBeside("north/remembered.ice.yaml", WALLED, "Suggest");
    await panel.textMatches(".options summary", /at least 4 moves, at most 5 moves, by challenge/);
    await panel.button("Reset").click();
    await panel.textMatches(".options summary", /^Options$/);
  });

  session.test("symmetry changes both sides", async () => {
    const { panel } = session;
    const game = gameWith(".....\n..P..\n..*..\n..O..");
    await openWithRules("symmetry", game, "choose 1 [No Obstacle No Target] -> [Crate]\n");
    await (await panel.option("Symmetry")).selectOption("left-right");
    await panel.suggest("own");
    await panel.textMatches(
      ".card .description",
      /\(0, ?(\d)\)[^(]*\(4, ?\1\)|\(1, ?(\d)\)[^(]*\(3, ?\2\)/,
    );
  });

  session.test("goals are chosen by keys, and the summary says why nothing met them", async () => {
    const { panel } = session;
    const game = `${PITS.slice(0, PITS.indexOf("P*~.E"))}P*~.E\n`;
    await openWithRules("goals", game, MOVE_PLAYER);
    const goal = async (list) => (await panel.option(list)).getByRole("button", { name: "pits" });
    await (await goal("Needs")).click();
    await panel.startSearch("own");
    await panel.textMatches(".summary", /^(?!Searching).*pits/);
    assert.equal(await panel.cards.count(), 0);

    await (await goal("Needs")).press("Space");
    await panel.press("Tab");
    await eventually(async () => {
      await panel.press("ArrowRight");
      assert.equal(await panel.root.locator(".chip:focus").textContent(), "pits");
    });
    await panel.press("Space");
    await panel.textMatches(".options summary", /^Options: avoids pits$/);
    await panel.suggest("own");
    assert.deepEqual(await lengths(), [1]);
  });

  session.test("a wrong value gets the server's message, and leaves the last results", async () => {
    const { panel } = session;
    await openWithRules("wrong", gameWith("P*.O\n...."), MOVE_PLAYER);
    const count = await (await panel.suggest("own")).count();
    const seconds = await panel.option("Seconds");
    for (const [value, message] of [
      ["-1", /seconds/i],
      ["soon", /soon/],
    ]) {
      await seconds.fill(value);
      await seconds.press("Enter");
      await panel.textMatches(".toast", message);
    }
    assert.equal(await panel.cards.count(), count);
    await panel.cards.first().click();
    await panel.root.locator('.card[aria-pressed="true"]').waitFor();
  });
}
