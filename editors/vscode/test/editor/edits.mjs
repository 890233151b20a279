import assert from "node:assert/strict";
import { eventually } from "../harness/wait.mjs";
import { GAME, gameWith, pond, positionOf } from "./levels.mjs";

/** Tests that edits land where they were meant, and leave the mark, selection and focus alone. */
export function edits(session) {
  const textIs = (editor, text) => eventually(async () => assert.equal(await editor.text(), text));

  /** Runs `action` while the server is paused, so that its answers come late. */
  async function withServerPaused(action) {
    const [{ pid }] = session.sandbox.runningServers();
    process.kill(pid, "SIGSTOP");
    try {
      await action();
    } finally {
      process.kill(pid, "SIGCONT");
    }
  }

  async function addLineAtTop(editor) {
    await editor.focus();
    await session.panel.press("Control+Home", "Enter");
    await editor.textMatches(/^\nOBJECTS/);
  }

  session.test("a stroke is made again if the text changes under it", async () => {
    const { panel } = session;
    const editor = await session.openBeside("north/remade.pz", GAME, "Paint");
    await panel.tile("Crate").click();
    await withServerPaused(async () => {
      await panel.stroke([2, 0]);
      await addLineAtTop(editor);
    });
    await textIs(editor, `\n${GAME.replace("P*.O", "P**O")}`);
  });

  session.test("a stroke is refused if its level's number may have changed", async () => {
    const { panel } = session;
    const editor = await session.openBeside("north/renumbered.pz", GAME, "Paint");
    await panel.tile("Crate").click();
    await withServerPaused(async () => {
      await panel.stroke([2, 0]);
      await editor.focus();
      await editor.moveTo(...positionOf("P*.O", GAME));
      await editor.page.keyboard.insertText("P.*O\n\n");
      await editor.textMatches(/^P\.\*O$/m);
    });
    await panel.textMatches(".toast", /text changed meanwhile/);
    await session.savesAs("north/renumbered.pz", GAME.replace("P*.O", "P.*O\n\n$&"));
  });

  session.test("a command's edit does not land on text that has changed", async () => {
    const editor = await session.openBeside("north/late.pz", GAME, "Board");
    await session.panel.textMatches(".verdict", /✓ 2 moves/);
    await withServerPaused(async () => {
      await session.workbench.command("levelsmith: Set Par");
      await addLineAtTop(editor);
    });
    await textIs(editor, `\n${GAME.replace("P*.O", "(par: 2)\n$&")}`);
  });

  session.test("the mark stays on its row while an edit pushes the text cursor", async () => {
    const { panel } = session;
    const editor = await session.openBeside("north/mark.ice.yaml", pond(3), "Paint");
    await editor.focus();
    await editor.moveTo(8, 8);
    await panel.textMatches(".resize > span", /^Row 4 Column 2$/);
    await panel.stroke([panel.RULER, 2]);
    await panel.button("Add a row above").click();
    await panel.sizeIs(7, 7);
    await panel.textMatches(".resize > span", /^Row 2 Column 2$/);
    await panel.button("Remove the row").click();
    await textIs(editor, pond(3));
    await editor.focus();
    await editor.cursorIs(8, 8);
  });

  session.test("a selection in the text survives painting over it", async () => {
    const { panel } = session;
    const editor = await session.openBeside("north/selected.ice.yaml", pond(3), "Paint");
    await editor.focus();
    await editor.moveTo(7, 8);
    await panel.press("Shift+ArrowRight", "Shift+ArrowRight");
    await panel.tile("dirt").click();
    await panel.stroke([1, 3], [4, 3]);
    await editor.textMatches(/"#\.{4}G#"/);
    await panel.button("Add a row above").click();
    await panel.sizeIs(7, 7);
    await editor.focus();
    await editor.page.keyboard.type("XX");
    await editor.textMatches(/"#\.XX\.G#"/);
  });

  session.test("keys that follow an undo at once go to the board", async () => {
    const { panel } = session;
    const editor = await session.openBeside("north/quick.pz", GAME, "Paint");
    await panel.tile("Crate").click();
    await panel.stroke([2, 0]);
    await panel.press("Control+z", "o", "Control+y", "Control+z", "ArrowLeft", "Space");
    await textIs(editor, GAME.replace("P*.O", "PO.O"));
    await panel.hasFocus();
  });

  session.test("the board's undo keeps in step with typing and undo in the text", async () => {
    const { panel } = session;
    const editor = await session.openBeside("north/mixed.pz", GAME, "Paint");
    const [once, twice] = ["P**O", "P***"].map((row) => GAME.replace("P*.O", row));
    await panel.tile("Crate").click();
    await panel.stroke([2, 0]);
    await panel.stroke([3, 0]);
    await textIs(editor, twice);
    await editor.focus();
    await panel.press("Control+z");
    await textIs(editor, once);
    await editor.overtype(...positionOf("3366cc", GAME), "aa");
    const typed = once.replace("3366cc", "aa66cc");
    await textIs(editor, typed);

    for (const [step, text] of [
      ["Undo", once],
      ["Undo", GAME],
      ["Redo", once],
      ["Redo", typed],
    ]) {
      await panel.button(step).click();
      await textIs(editor, text);
    }
    await panel.button("Redo").click();
    await panel.textMatches(".toast", /nothing to redo/);
  });

  session.test("undoing a stroke in another level brings that level into view", async () => {
    const { panel } = session;
    const game = gameWith("P*.O", "O..*P").replaceAll("\n", "\r\n");
    await session.openBeside("north/other.pz", game, "Paint");
    await panel.tile("Crate").click();
    await panel.stroke([2, 0]);
    await panel.button("Next level").click();
    await panel.levelIs(2, 2);
    await panel.press("Control+z");
    await panel.levelIs(1, 2);
    await panel.cellIs(2, 0, "background");
    await panel.press("Control+y");
    await session.savesAs("north/other.pz", game.replace("P*.O", "P**O"));
  });
}
