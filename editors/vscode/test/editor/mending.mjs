import assert from "node:assert/strict";
import { eventually } from "../harness/wait.mjs";
import { pitsWith, positionOf } from "./levels.mjs";

/** A level that should need its pit, and does once one wall closes the way round. */
const GRID = "P.*.~..E\n.######.\n........\n";
const SHORTCUT = pitsWith(`(needs: pits)\n${GRID}`);

export function mending(session) {
  session.test("Mend beside a finding searches in the Suggest tab", async () => {
    const { panel } = session;
    await session.openBeside("north/mend.pz", SHORTCUT, "Board");
    const finding = panel.root.locator(".findings li", { hasText: "INTENT_BROKEN" });
    await finding.getByRole("button", { name: "Mend", exact: true }).press("Enter");
    await panel.textMatches(".suggest .help", /^Mends INTENT_BROKEN/);
    assert.equal(await panel.script.inputValue(), "mend");
    await panel.hasFocus(panel.root.locator(".suggest .primary"));
    await panel.cards.first().click();
    await panel.root.locator('.card[aria-pressed="true"]').waitFor();

    await panel.tab("Board").click();
    await panel.textMatches(".notes", /^Challenge(?!.*Analysing)/);
    await finding.waitFor({ state: "detached" });
  });

  session.test("the code action mends a finding, though its text is selected", async () => {
    const { choices, page } = session.workbench;
    const editor = await session.open("north/mend-action.pz", SHORTCUT);
    await editor.moveTo(...positionOf("pits)\nP", SHORTCUT));
    await editor.squigglesAre(1);
    await page.keyboard.press("Shift+ArrowRight");
    await editor.codeAction("Mend INTENT_BROKEN…");
    await choices.filter({ hasText: /^1\..*\(\d, ?\d\)/ }).click();
    await eventually(async () => assert.ok(!(await editor.text()).includes(GRID)));
    await editor.lens("✓").waitFor();
    await editor.squigglesAre(0);
  });
}
