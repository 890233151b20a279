import assert from "node:assert/strict";
import { example } from "../harness/sandbox.mjs";
import { eventually } from "../harness/wait.mjs";
import { GAME, GOAL, pond } from "./levels.mjs";

export function paint(session) {
  /** Opens an example kitchen in a folder of its own, and returns the file's name. */
  async function openKitchen(folder, level) {
    session.sandbox.write(`south/${folder}/recipes.yaml`, example("kitchen/recipes.yaml"));
    const name = `south/${folder}/${folder}.yaml`;
    await session.openBeside(name, example(`kitchen/${level}.yaml`), "Paint");
    return name;
  }

  session.test("a painted wall changes the text and the verdict", async () => {
    const { panel } = session;
    const open = pond(2).replace("#S  # #", "#S    #");
    const editor = await session.openBeside("north/wall.ice.yaml", open, "Paint");
    await panel.textMatches(".verdict", /✓ 2 moves/);
    await panel.tile("wall").click();
    await panel.stroke([4, 1]);
    await editor.textMatches(/"#S {2}# #"/);
    await panel.textMatches(".verdict", /✓ 3 moves/);
    await panel.cellIs(4, 1, "wall");
  });

  session.test("a drag is one edit, which the panel undoes and redoes", async () => {
    const { panel } = session;
    const editor = await session.openBeside("north/drag.ice.yaml", pond(3), "Paint");
    await panel.tile("dirt").click();
    await panel.stroke([1, 4]);
    await panel.stroke([2, 2], [4, 2], [4, 3]);
    const painted = /"##\.{3} #"\n.*"# {3}\.G#"\n.*"#\. # {2}#"/;
    await editor.textMatches(painted);

    await panel.press("Control+z");
    await editor.textMatches(/"## {4}#"\n.*"# {4}G#"\n.*"#\. # {2}#"/);
    await panel.button("Redo").click();
    await editor.textMatches(painted);
    await panel.button("Undo").click();
    await panel.cellIs(2, 2, "ice");
    await panel.button("Undo").click();
    await eventually(async () => assert.equal(await editor.text(), pond(3)));
  });

  session.test("keys alone paint, and go on doing so after an undo", async () => {
    const { panel } = session;
    const editor = await session.openBeside("north/keys.ice.yaml", pond(3), "Paint");
    await panel.textMatches(".caption", /^\(3, 3\)/);
    await panel.press("~", "ArrowLeft", "Space");
    await editor.textMatches(/"# ~ {2}G#"/);
    await panel.press("Control+z");
    await editor.textMatches(/"# {4}G#"/);
    await panel.hasFocus();
    await panel.press("ArrowUp", "Shift+ArrowRight");
    await editor.textMatches(/"##~~ {2}#"/);
  });

  session.test("rows and columns come and go", async () => {
    const { panel } = session;
    const editor = await session.openBeside("north/shape.ice.yaml", pond(3), "Paint");
    await panel.stroke([panel.RULER, 2]);
    await panel.stroke([2, panel.RULER]);
    await panel.textMatches(".resize > span", /^Row 2 Column 2$/);
    await panel.button("Add a row above").click();
    await editor.textMatches(/"#S {2}# #"\n.*"# {5}#"\n.*"## {4}#"/);
    await panel.button("Add a column on the right").click();
    await editor.textMatches(/"#S {3}# #"/);
    await panel.button("Remove the column").click();
    await panel.button("Remove the row").click();
    await eventually(async () => assert.equal(await editor.text(), pond(3)));
  });

  session.test("a game and a kitchen are painted with their own legends", async () => {
    const { panel, sandbox } = session;
    const game = await session.openBeside("north/painted.puzzlescript", GAME, "Paint");
    await panel.tile("Crate").click();
    await panel.stroke([2, 0]);
    await game.textMatches(/^P\*\*O$/m);

    sandbox.write("south/galley/recipes.yaml", example("kitchen/recipes.yaml"));
    const ferry = example("kitchen/ferry.yaml");
    const kitchen = await session.openBeside("south/galley/ferry.yaml", ferry, "Paint");
    await panel.tile("counter").click();
    await panel.stroke([5, 2], [6, 2]);
    await kitchen.textMatches(/"#\.{4}==\.{6}V#"/);
  });

  session.test("a fire stays on its stove when another is painted above it", async () => {
    const { panel } = session;
    const name = await openKitchen("tower", "lighthouse");
    await panel.tile("stove").click();
    await panel.stroke([3, 2]);
    const painted = example("kitchen/lighthouse.yaml").replace("##K.", "##KT");
    await session.savesAs(name, painted.replace("stove_0", "stove_1"));
  });

  session.test("removing a kitchen's row drops no legend entry", async () => {
    const { panel, sandbox } = session;
    const name = await openKitchen("deck", "ferry");
    await panel.stroke([panel.RULER, 1]);
    await panel.button("Remove the row").click();
    await panel.sizeIs(15, 4);
    await panel.press("Control+s");
    await eventually(() => assert.doesNotMatch(sandbox.read(name), /#f\.p/));
    const legendOf = (text) => /^tiles:[^]*^spawns/m.exec(text)[0];
    assert.equal(legendOf(sandbox.read(name)), legendOf(example("kitchen/ferry.yaml")));
  });

  session.test("the picker tells apart tiles that look alike", async () => {
    const { panel } = session;
    await openKitchen("shelves", "ferry");
    await panel.button("Picker").click();
    await panel.stroke([3, 1]);
    await panel.textMatches(".tool-name", /potato/);
  });

  session.test("a click on a ragged grid says why it does not paint", async () => {
    const { panel } = session;
    const editor = await session.openBeside("north/ragged.ice.yaml", pond(3), "Paint");
    await editor.focus();
    await editor.moveTo(...GOAL);
    await panel.press("#");
    await panel.textMatches(".verdict", /last picture/);
    await panel.stroke([2, 2]);
    await panel.textMatches(".toast", /grid cannot be read.*cannot be painted/);
  });
}
