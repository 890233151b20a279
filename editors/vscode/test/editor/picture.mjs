import assert from "node:assert/strict";
import { eventually } from "../harness/wait.mjs";
import { GAME, positionOf } from "./levels.mjs";

/** The character that stands for each colour of `smallGame` in an expected picture. */
const CHARACTERS = { "#000000": ".", "#3366cc": "P", "#ff8800": "*", "#00aa00": "O" };

/** Returns `GAME` with known colours, and with a prelude, more rules and levels of its own. */
export function smallGame({ prelude = "", rules = "", levels }) {
  return `${prelude}\n${GAME}`
    .replace("orange", "#ff8800")
    .replace("green", "#00aa00")
    .replace("WINCONDITIONS", `${rules}\nWINCONDITIONS`)
    .replace(/(?<=LEVELS\n).*/s, `${levels}\n`);
}

/** Returns the colours of the board's bitmap, at the middle of each of so many equal parts. */
function sampleColours(panel, columns, rows) {
  const sample = (canvas, [columns, rows]) => {
    const { width, height } = canvas;
    const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
    const middles = (count, size) =>
      Array.from({ length: count }, (_, index) => Math.floor(((index + 0.5) * size) / count));
    const colourAt = (start) =>
      [...data.slice(start, start + (data[start + 3] === 255 ? 3 : 4))]
        .map((byte) => byte.toString(16).padStart(2, "0"))
        .join("");
    return middles(rows ?? height, height).map((y) =>
      middles(columns ?? width, width).map((x) => `#${colourAt(4 * (y * width + x))}`),
    );
  };
  return panel.root.locator("canvas.tiles").evaluate(sample, [columns, rows]);
}

/** Waits until the board shows exactly these rows of a `smallGame`. */
export function pictureIs(panel, ...rows) {
  const [width, height] = [rows[0].length, rows.length];
  return eventually(async () => {
    const label = await panel.board.getAttribute("aria-label");
    assert.match(label, new RegExp(`, ${width} by ${height}$`));
    const colours = await sampleColours(panel, width, height);
    const drawn = colours.map((row) => row.map((colour) => CHARACTERS[colour] ?? "?").join(""));
    assert.deepEqual(drawn, rows);
  });
}

export function picture(session) {
  const asWritten = () => session.panel.root.getByRole("switch", { name: "As written" });

  session.test("the board shows the opening turn, with a switch for as written", async () => {
    const { panel } = session;
    const game = smallGame({
      prelude: "run_rules_on_level_start",
      rules: "[ Target | no Target no Crate no Player ] -> [ Target | Target ]",
      levels: "P*.O\n\nP*O",
    });
    await session.openBeside("north/opening.pz", game, "Board");
    await pictureIs(panel, "P*OO");
    await asWritten().click();
    await pictureIs(panel, "P*.O");
    await panel.tab("Play").click();
    await pictureIs(panel, "P*OO");
    await panel.tab("Board").click();
    await asWritten().click();
    await panel.tab("Paint").click();
    await pictureIs(panel, "P*.O");

    await panel.tab("Board").click();
    await panel.button("Next level").click();
    await pictureIs(panel, "P*O");
    await asWritten().waitFor({ state: "hidden" });
  });

  session.test("every tab draws sharp pixel art on the game's background", async () => {
    const { panel } = session;
    const game = smallGame({ prelude: "background_color #402060", levels: "P*O" })
      .replace("black", "transparent")
      .replace("#3366cc", "#ffffff #3366cc\n01.10\n10101\n.101.\n10101\n01.10");
    await session.openBeside("north/background.pz", game, "Board");
    for (const tab of ["Board", "Play", "Suggest", "Paint"]) {
      await panel.tab(tab).click();
      await eventually(async () => {
        const [top] = await sampleColours(panel, 15, 5);
        assert.deepEqual(top.slice(0, 3), ["#ffffff", "#3366cc", "#402060"]);
        const colours = new Set((await sampleColours(panel)).flat());
        assert.equal([...colours].sort().join(" "), "#00aa00 #3366cc #402060 #ff8800 #ffffff");
      });
    }
    const fill = await panel.root
      .locator(".palette .thumbnail .background")
      .first()
      .evaluate((ground) => ground.ownerDocument.defaultView.getComputedStyle(ground).fill);
    assert.equal(fill, "rgb(64, 32, 96)");
  });

  session.test("flickscreen shows the player's screen, and clicks land on its cells", async () => {
    const { panel } = session;
    const game = smallGame({
      prelude: "flickscreen 3x2",
      levels: "......\n......\n......\nO*..P.",
    });
    const editor = await session.openBeside("north/flick.pz", game, "Board");
    await pictureIs(panel, "...", ".P.");
    await panel.stroke([1, 1]);
    await panel.textMatches(".caption", /^\(4, 3\) player on background$/);
    await editor.focus();
    await editor.cursorIs(...positionOf("P.\n", game));

    await panel.textMatches(".count", /^0 \/ 3$/);
    await panel.root.getByRole("slider").press("ArrowRight");
    await pictureIs(panel, "...", "P..");
    await panel.root.getByRole("slider").press("ArrowRight");
    await pictureIs(panel, "...", "O*P");
    await asWritten().click();
    await pictureIs(panel, "......", "......", "......", "O*P...");
    await asWritten().click();

    await panel.tab("Play").click();
    await pictureIs(panel, "...", ".P.");
    await panel.press("ArrowUp", "ArrowUp");
    await panel.pointAt(1, 1);
    await panel.textMatches(".caption", /^\(4, 1\) player on background$/);
  });

  session.test("zoomscreen follows the player over a large map", async () => {
    const { panel } = session;
    const rows = Array(80).fill(".".repeat(64));
    rows[40] = "O...*.P".padStart(40, ".").padEnd(64, ".");
    const game = smallGame({ prelude: "zoomscreen 5x3", levels: rows.join("\n") });
    const editor = await session.openBeside("north/zoom.pz", game, "Play");
    await pictureIs(panel, ".....", "*.P..", ".....");
    await panel.press("ArrowLeft", "ArrowUp");
    await pictureIs(panel, ".....", "..P..", ".*...");
    await panel.tab("Paint").click();
    await pictureIs(panel, ...rows);

    // The map scrolls in Paint, so the last cell can be pointed at only if the board followed.
    await editor.focus();
    await editor.moveTo(game.trimEnd().split("\n").length, 64);
    await panel.textMatches(".caption", /^\(63, 79\)/);
    await panel.cellIs(62, 78, "background");
  });
}
