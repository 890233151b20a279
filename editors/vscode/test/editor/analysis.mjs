import assert from "node:assert/strict";
import { eventually } from "../harness/wait.mjs";
import { PITS, positionOf } from "./levels.mjs";

const PIT_RULE = positionOf("[ Crate Pit ]", PITS);
const SECOND_LEVEL = positionOf("P.*.~..E", PITS);
const WAY_ROUND = positionOf(".######.", PITS);
const THIRD_LEVEL = positionOf("P*.E#*#.", PITS);

/** An ice level that is meant to need its rock, though the one move R wins it. */
const ROCK = `needs: [rock]
grid:
  - "#####"
  - "#S G#"
  - "# P #"
  - "#   #"
  - "#####"
`;

export function analysis(session) {
  /** Opens the game beside the board, with the cursor in one of its levels. */
  async function openAt(name, position) {
    const editor = await session.openBeside(name, PITS, "Board");
    await editor.focus();
    await editor.moveTo(...position);
    return editor;
  }

  const markIs = (editor, mark) =>
    editor.root
      .locator(".view-line", { hasText: /^late/ })
      .filter({ hasText: new RegExp(mark.replaceAll(" ", "\\s")) })
      .waitFor();

  const symbolsAt = (id) =>
    session.panel.board
      .locator(`.symbol.${id}`)
      .evaluateAll((symbols) => symbols.map((symbol) => symbol.getAttribute("transform")));

  session.test("the mark beside a rule is for the level that the cursor was last in", async () => {
    const editor = await openAt("north/marks.pz", PIT_RULE);
    await markIs(editor, "level 1: needed");
    await editor.moveTo(...SECOND_LEVEL);
    await markIs(editor, "level 2: optional");
    await editor.hoverMatches(...PIT_RULE, /DDRRRRRRRUU/);
    await markIs(editor, "level 2: optional");
    await session.panel.textMatches("nav", /^2/);
    await session.panel.button("Next level").click();
    await markIs(editor, "level 3: never");
  });

  session.test("a verdict's tooltip gives the challenge", async () => {
    const editor = await openAt("north/tooltip.pz", SECOND_LEVEL);
    await eventually(async () => {
      assert.match((await editor.lens("✓ 7 moves").getAttribute("title")) ?? "", /challenge/i);
    });
  });

  session.test("a broken intent's route can be watched, until the level is mended", async () => {
    const { panel } = session;
    const editor = await openAt("north/intent.pz", SECOND_LEVEL);
    await editor.root.locator(".squiggly-error").waitFor();
    await panel.textMatches(".findings", /DDRRRRRRRUU.*INTENT_BROKEN/);
    await panel.routeMatches(/^Solution · 7 moves$/);
    await panel.button("Watch").click();
    await panel.routeMatches(/^Without pits · 11 moves$/);
    await panel.textMatches(".count", /^11 \/ 11$/);
    await panel.cellIs(7, 0, "player on exit.*");
    await panel.cellIs(4, 0, "pit.*");

    await editor.focus();
    await editor.overtype(...positionOf(".~..E", PITS), "#");
    await panel.textMatches(".verdict", /✓ 11 moves/);
    await editor.overtype(...positionOf(".~..E", PITS), ".");
    await panel.textMatches(".verdict", /✓ 7 moves/);
    await panel.routeMatches(/^Without pits/);

    await editor.overtype(...WAY_ROUND, "#");
    await panel.routeMatches(/^Solution · 7 moves$/);
    await panel.button("Watch").waitFor({ state: "detached" });
    await editor.root.locator(".squiggly-error").waitFor({ state: "detached" });
  });

  session.test("routes are chosen in turn or from the list, for one level only", async () => {
    const { panel } = session;
    await openAt("north/routes.pz", SECOND_LEVEL);
    await panel.button("Watch").waitFor();
    const list = panel.root.getByRole("combobox", { name: "Route" });
    await list.selectOption("Without pits · 11 moves");
    await panel.textMatches(".moves", /^↓↓→{7}↑↑$/);
    await panel.textMatches(".marks .badge", /^1 3 10$/);

    await panel.button("Next level").click();
    await panel.textMatches("nav", /^3/);
    await panel.button("Previous level").click();
    await panel.routeMatches(/^Solution · 7 moves$/);
    await panel.button("Next route").click();
    await panel.routeMatches(/^(?!Solution)\w/);
    await panel.button("Previous route").click();
    await panel.textMatches(".moves", /^→{7}$/);
  });

  session.test("the board marks idle pieces, unused cells and dead ends", async () => {
    const { panel } = session;
    await openAt("north/overlays.pz", THIRD_LEVEL);
    await panel.textMatches(".notes", /challenge/i);
    await eventually(async () => {
      assert.deepEqual(await symbolsAt("idle"), ["translate(100 0)"]);
      assert.ok((await symbolsAt("unreachable")).includes("translate(140 0)"));
    });
    assert.deepEqual(await symbolsAt("spare"), []);

    const toggles = [/spare/i, /dead end/i].map((name) =>
      panel.root.locator(".chip", { hasText: name }),
    );
    for (const toggle of toggles) await toggle.click();
    await panel.board.locator(".symbol.spare").first().waitFor();
    await panel.textMatches(".badge.deadEnds", /\b2\b/);
    for (const toggle of toggles) await toggle.click();
  });

  session.test("with Spoilers off, no route, note or design overlay shows", async () => {
    const { panel } = session;
    await session.openBeside("north/rock.ice.yaml", ROCK, "Board");
    const spoilers = [
      panel.button("Watch").first(),
      panel.root.getByRole("combobox", { name: "Route" }),
      panel.root.locator(".notes"),
      panel.root.locator(".chip", { hasText: /idle/i }),
      panel.board.locator(".symbol").first(),
    ];
    for (const spoiler of spoilers) await spoiler.waitFor();
    await panel.textMatches(".findings", /\bR\b/);

    const toggle = panel.root.getByRole("switch", { name: "Spoilers" });
    await toggle.click();
    for (const spoiler of spoilers) await spoiler.waitFor({ state: "hidden" });
    await panel.textMatches(".findings", /^(?!.*\bR\b).*….*INTENT_BROKEN/);
    await toggle.click();
    for (const spoiler of spoilers) await spoiler.waitFor();
  });
}
