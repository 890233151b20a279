import assert from "node:assert/strict";
import { eventually } from "../harness/wait.mjs";
import { gameWith, positionOf } from "./levels.mjs";

const THREE = gameWith("P*O", "P.*O", "P..*O\n.....");
const RULE = positionOf("> Crate ]", THREE);
const THIRD_LEVEL = positionOf("P..*O", THREE);

/** Tests that one level is in view, and that only the user changes which. */
export function view(session) {
  /** Opens the game beside the board, and moves the cursor into level 3 and then to the rule. */
  async function watchThirdLevel(name, tab) {
    const editor = await session.openBeside(name, THREE, tab);
    await editor.focus();
    await editor.moveTo(...THIRD_LEVEL);
    await session.panel.levelIs(3, 3);
    await editor.moveTo(...RULE);
    return editor;
  }

  session.test(
    "painting and commands keep to the level while the cursor is in a rule",
    async () => {
      const { panel, workbench } = session;
      const editor = await watchThirdLevel("north/watched.pz", "Paint");
      await workbench.command("levelsmith: Insert Solution");
      await editor.textMatches(/^P\.\*O\n\n\(solution: RRR\)\nP\.\.\*O$/m);
      await editor.moveTo(...positionOf("* = Crate", THREE));
      await panel.tile("Crate").click();
      await panel.stroke([0, 1]);
      await editor.textMatches(/^P\.\.\*O\n\*\.{4}$/m);
      await panel.levelIs(3, 3);
    },
  );

  session.test("a run is replayed under a rule that is edited", async () => {
    const { panel } = session;
    const editor = await watchThirdLevel("north/replayed.pz", "Play");
    await panel.tab("Play").click();
    await panel.press("ArrowRight", "ArrowRight", "ArrowRight");
    await panel.cellIs(4, 0, "crate on target on background");
    await editor.focus();
    await editor.overtype(...RULE, "v");
    await panel.cellIs(3, 1, "crate on background");
    await panel.levelIs(3, 3);
  });

  session.test("the level stays in view as its number changes, and through a restart", async () => {
    const { panel, sandbox, workbench } = session;
    const editor = await watchThirdLevel("north/kept.pz", "Board");
    sandbox.write("north/kept.pz", THREE.replace("P*O", "O*P\n\n$&"));
    await panel.levelIs(4, 4);

    const starts = sandbox.starts().length;
    await workbench.command("levelsmith: Restart Server");
    await eventually(() => assert.equal(sandbox.starts().length, starts + 1));
    await workbench.command("levelsmith: Set Par");
    await editor.textMatches(/^\(par: 3\)\nP\.\.\*O$/m);
    await panel.levelIs(4, 4);
  });

  session.test("a new level comes into view as it is typed", async () => {
    const { panel } = session;
    const editor = await session.openBeside("north/typed.pz", `${THREE}\n\n`, "Board");
    await editor.focus();
    await panel.press("Control+End", "O");
    await panel.levelIs(4, 4);
  });

  session.test("a level that is picked on the board is scrolled to in the text", async () => {
    const { panel } = session;
    const game = gameWith(...Array(40).fill("P*O"), "O*...P");
    const editor = await session.openBeside("north/scrolled.pz", game, "Board");
    await panel.strip.press("End");
    await editor.textMatches(/^O\*\.\.\.P$/m);
    await panel.levelIs(41, 41);
    await panel.hasFocus(panel.strip);
  });

  session.test("a suggestion that changes the last row leaves its level in view", async () => {
    const { panel } = session;
    const game = gameWith("P*.O\n....", "O..*P");
    session.sandbox.write("north/last.transform", "choose 1 [No Player No Crate] -> [Crate]\n");
    const editor = await session.openBeside("north/last.pz", game, "Suggest");
    const [line] = positionOf("....", game);
    await editor.focus();
    await editor.moveTo(line, 1);
    await panel.press("Shift+End");
    await panel.textMatches(".suggest .help", /^Only the selected cells/);
    await (await panel.suggest("own")).first().click();
    await editor.textMatches(/^P\*\.O\n\.*\*\.*$/m);
    await panel.cellIs(3, 0, "target on background");
    await panel.levelIs(1, 2);
    await panel.textMatches(".suggest .help", /^Only the selected cells/);

    await panel.press("Control+z");
    await editor.textMatches(/^LEVELS\nP\*\.O\n\.{4}$/m);
    await panel.levelIs(1, 2);
  });

  session.test("Set Par, Insert Solution and Ctrl+S work from the board", async () => {
    const { panel, workbench } = session;
    const editor = await session.openBeside("north/focused.pz", THREE, "Board");
    await panel.button("Next level").click();
    await panel.levelIs(2, 3);
    await workbench.command("levelsmith: Set Par");
    await editor.textMatches(/\(par: 2\)/);
    await workbench.command("levelsmith: Insert Solution");
    await editor.textMatches(/\(solution: RR\)/);
    await panel.hasFocus();
    await session.savesAs(
      "north/focused.pz",
      THREE.replace("P.*O", "(par: 2)\n(solution: RR)\n$&"),
    );
  });
}
