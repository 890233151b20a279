import assert from "node:assert/strict";
import { after } from "node:test";
import { eventually } from "../harness/wait.mjs";
import { gameWith, pitsWith, pond, WALLED } from "./levels.mjs";

/** Rules that try the player on every free cell. */
const MOVE_PLAYER = "[Player] -> []\nchoose 1 [No Obstacle] -> [Player]\n";

/** Runs in the page, and keeps the last list that a search has sent it. */
function recordLists() {
  globalThis.addEventListener("message", ({ data }) => {
    if (data.kind === "suggested") globalThis.lastList = data;
  });
}

/**
 * Runs in the page, and sends it the last list with one more result on top. A real search cannot be
 * made to find a better result at a given moment. Returns the first two cards' labels.
 */
function sendBetterResult(body) {
  const { found } = globalThis.lastList;
  const better = { ...found.results[0], id: -1, description: "Better" };
  const data = { kind: "suggested", found: { ...found, results: [better, ...found.results] } };
  globalThis.dispatchEvent(new MessageEvent("message", { data }));
  return [...body.querySelectorAll(".card")].slice(0, 2).map(({ ariaLabel }) => ariaLabel);
}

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
    const room = ["P*.E.....", ...Array(5).fill(".........")].join("\n");
    await openWithRules(stem, pitsWith(room), "choose 9 [No Obstacle No Exit] -> [Wall]\n");
    await panel.root.locator("body").evaluate(recordLists);
    await (await panel.option("Seconds")).fill("600");
    await panel.root.locator(".options summary").click();
    await panel.startSearch("own");
    await panel.cards.first().waitFor();
    await progress().waitFor();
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

  session.test("a card keeps its place and focus in a search, and can be applied", async () => {
    const { panel } = session;
    await startEndless("running");
    await panel.press("Tab", "Tab");
    const card = await panel.root.locator(".card:focus").elementHandle();
    const [first, second] = await panel.root.locator("body").evaluate(sendBetterResult);
    assert.equal(first, await card.getAttribute("aria-label"));
    assert.match(second, /Better/);
    await panel.hasFocus(card);

    await panel.press("Enter");
    await progress().waitFor({ state: "detached" });
    await eventually(async () => assert.equal(await card.getAttribute("aria-pressed"), "true"));
    await panel.textMatches(".verdict", new RegExp(`✓ ${(await lengths())[0]} moves`));
  });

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

  session.test("a card says what changed, and what finding it brings", async () => {
    const { panel } = session;
    await panel.close();
    const rules = "transform: horizontal [Wall | Ice | Wall] -> [Wall | Lava | Wall]\n";
    await session.openBeside("north/brings.ice.yaml", pond(3) + rules, "Suggest");
    await (await panel.option("Rank")).selectOption("quality");
    await panel.suggest("own");
    await panel.textMatches(".card .description", /^Add lava at \(5, ?1\)$/);
    await panel.textMatches(".card .brings", /^Brings HAZARD_DECORATIVE$/);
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
    const game = pitsWith("P*~.E");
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
    assert.deepEqual((await lengths()).sort(), [1, 2]);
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
