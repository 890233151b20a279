import assert from "node:assert/strict";
import { pond } from "./levels.mjs";

/** A grid that cannot be won, so that saving has no par or solution to add. */
const BLOCK_GRID = "grid: |\n  #S   \n  #    \n  #  G \n  #    \n  #    \n";

/**
 * Tests the language modes. The session's settings trim trailing spaces on save, as many users' do.
 */
export function languages(session) {
  /** Opens a file whose first line is `name: A`, changes that line, and returns the saved text. */
  async function saveInMode(mode, name, text) {
    const editor = await session.open(name, `name: A\n${text}`);
    await session.workbench.languageIs(mode);
    await editor.overtype(1, 7, "B");
    await editor.save();
    return session.sandbox.read(name);
  }

  session.test("saving keeps a grid's trailing spaces", async () => {
    const saved = await saveInMode("Ice Level", "north/spaces.ice.yml", BLOCK_GRID);
    assert.equal(saved, `name: B\n${BLOCK_GRID}`);
  });

  session.test("so it does in plain YAML with game: ice, here with CRLF", async () => {
    const text = `game: "ice" # a level\n${BLOCK_GRID}`.replaceAll("\n", "\r\n");
    const saved = await saveInMode("Ice Level", "north/spaces.yaml", text);
    assert.equal(saved, `name: B\r\n${text}`);
  });

  session.test("other YAML keeps its mode and its settings", async () => {
    const saved = await saveInMode("YAML", "north/shop.yaml", "stock:  \n  game: ice\n");
    assert.equal(saved, "name: B\nstock:\n  game: ice\n");
  });

  session.test("typing game: ice makes a file a level", async () => {
    const editor = await session.open("north/becomes.yaml", `game: dice\n${pond(3)}`);
    await session.workbench.languageIs("YAML");
    await editor.moveTo(1, 7);
    await editor.page.keyboard.press("Delete");
    await session.workbench.languageIs("Ice Level");
    await editor.lens("✓ 3 moves").waitFor();
  });
}
