// Takes the manual's pictures in real VS Code: .ci/vscode screenshot
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { positionOf } from "./editor/levels.mjs";
import { example, REPOSITORY } from "./harness/sandbox.mjs";
import { Session } from "./harness/session.mjs";
import { eventually } from "./harness/wait.mjs";

/** Positions in the lake, as line and column. */
const PAR = [5, 6];
const SHORTCUT_WALL = [9, 10];
/** Positions in the boathouse. */
const SHELF = [11, 7];
const CHOP_BOARD = [11, 14];

const ECHO = readFileSync(join(REPOSITORY, "tests/it/support/levels/echo.puzzlescript"), "utf8");

const session = new Session();

function save(name, scale = "device") {
  const path = join(REPOSITORY, "docs/images", name);
  return session.workbench.page
    .locator(".part.editor")
    .screenshot({ path, scale, animations: "disabled" });
}

function savePanel(name) {
  const path = join(REPOSITORY, "docs/images", name);
  return session.workbench.page.locator("iframe.webview.ready").screenshot({ path, scale: "css" });
}

async function showShortcut() {
  const { workbench } = session;
  const editor = await session.open("north/lake.ice.yaml", example("ice/lake.ice.yaml"));
  await editor.lens("✓ 11 moves").waitFor();
  await workbench.command("View: Toggle Primary Side Bar Visibility");

  await editor.overtype(...SHORTCUT_WALL, " ");
  await editor.lens("✓ 8 moves").waitFor();
  await workbench.command("Notifications: Clear All Notifications");
  await editor.moveTo(PAR[0] - 1, 1);
  // Show the problem inline, because a hover would cover the text.
  await workbench.page.keyboard.press("F8");
  await editor.root.getByText("par is 11, but this 8-move route wins").first().waitFor();
  await save("vscode.png");
  await workbench.command("View: Revert and Close Editor");
}

async function showPuzzleScript() {
  const { workbench } = session;
  const game = example("puzzlescript/crates.puzzlescript");
  await workbench.page.setViewportSize({ width: 1400, height: 760 });
  const editor = await session.open("north/crates.puzzlescript", game);
  await eventually(async () => assert.notDeepEqual(await editor.swatches(), []));
  await workbench.command("View: Split Editor Right");
  await editor.moveTo(...positionOf("#.O#O.#", game));
  await editor.lens("✓ 21 moves").filter({ visible: true }).waitFor();
  await save("vscode-puzzlescript.png", "css");
  await workbench.command("View: Close All Editor Groups");
}

async function showBothGames() {
  const { sandbox, workbench } = session;
  await workbench.page.setViewportSize({ width: 1600, height: 620 });
  const ice = await session.open("north/gatehouse.ice.yaml", example("ice/gatehouse.ice.yaml"));
  // Wait for the lenses now, because VS Code stops fetching them for an editor that loses the
  // focus.
  await ice.lens("✓ 15 moves").waitFor();
  await workbench.command("View: New Editor Group to the Right");
  for (const name of ["recipes.yaml", "kiosk.yaml"]) {
    sandbox.write(`south/${name}`, example(`kitchen/${name}`));
  }
  const kitchen = await session.open("south/boathouse.yaml", example("kitchen/boathouse.yaml"));
  // Wait for the server's semantic tokens. The grammar alone draws a shelf like any other station.
  const waitForTokens = () =>
    eventually(async () => {
      const colours = await kitchen.colours(SHELF[0]);
      assert.notEqual(colours[SHELF[1] - 1], colours[CHOP_BOARD[1] - 1]);
    });
  await kitchen.caption("reachable").waitFor();
  await kitchen.hint("serve_0").waitFor();
  await waitForTokens();
  await save("vscode-dark.png", "css");

  const onDark = String(await kitchen.colours(1));
  session.configure({ "workbench.colorTheme": "Light Modern" });
  await eventually(async () => assert.notEqual(String(await kitchen.colours(1)), onDark));
  await waitForTokens();
  await save("vscode-light.png", "css");
}

async function showBrokenIntent() {
  const { panel, workbench } = session;
  await workbench.command("View: Close All Editor Groups");
  session.configure({ "editor.fontSize": 13, "editor.lightbulb.enabled": "off" });
  await workbench.page.setViewportSize({ width: 1500, height: 960 });
  const game = ECHO.replace("(crates fill pits)", "(mechanic: pits)")
    .replace("(a bell on", "\n(a bell on")
    .replace("(par: 7)", "(needs: pits)\n(par: 7)");
  const editor = await session.openBeside("south/echo.puzzlescript", game, "Board");
  await panel.root.locator("body.vscode-dark").waitFor();
  await editor.focus();
  await editor.moveTo(...positionOf("WINCONDITIONS", game));
  await workbench.command("View: Split Editor Down");
  await editor.moveTo(...positionOf("(needs: pits)", game));
  await editor.lens("✓ 7 moves").filter({ visible: true }).waitFor();
  await panel.button("Watch").click();
  await panel.routeMatches(/^Without pits/);
  await panel.root.getByRole("slider").press("ArrowRight");
  await panel.root.getByRole("slider").press("Home");
  await panel.textMatches(".marks .badge", /^1 /);
  await panel.textMatches(".notes", /^Challenge(?!.*Analysing)/);
  await editor
    .hint(/4:\soptional/)
    .first()
    .waitFor();
  await panel.root.getByRole("heading", { level: 1 }).click();
  await save("shortcut.png");
}

async function showDebugger() {
  const { panel, workbench } = session;
  await workbench.command("View: Close All Editor Groups");
  await workbench.page.setViewportSize({ width: 1400, height: 950 });
  const editor = await session.openBeside("north/echo.puzzlescript", ECHO, "Play");
  const [[push], [shadowed]] = ["[ > Player | Crate", "stationary"].map((text) =>
    positionOf(text, ECHO),
  );
  await editor.focus();
  await editor.moveTo(shadowed, 1);
  await editor.toggleBreakpoint(push);
  await panel.button("Right").click();
  await panel.textMatches(".trace .count", /^Step 2/);
  await editor.focus();
  await workbench.command("levelsmith: Why Didn't This Rule Fire?");
  await panel.root.locator(".fix").first().waitFor();
  await editor.linesHaveBackground("editor.focusedStackFrameHighlightBackground", shadowed);
  await editor.hint("needed").first().waitFor();
  await workbench.page.mouse.move(0, 0);
  await save("vscode-debugger.png");
}

async function showPanel() {
  const { panel, workbench } = session;
  await workbench.command("View: Close All Editor Groups");
  session.configure({ "editor.fontSize": 15, "editor.wordWrap": "on" });
  await workbench.page.setViewportSize({ width: 1240, height: 760 });
  const ice = await session.open("south/gatehouse.ice.yaml", example("ice/gatehouse.ice.yaml"));
  await ice.lens("✓ 15 moves").waitFor();
  await panel.open();
  await panel.textMatches(".marks .badge", /15/);
  await panel.textMatches(".notes", /^Challenge(?!.*Analysing)/);
  await workbench.page.mouse.move(0, 0);
  await save("panel.png");

  await workbench.page.setViewportSize({ width: 1700, height: 810 });
  const game = example("puzzlescript/crates.puzzlescript");
  const editor = await session.openBeside("south/crates.puzzlescript", game, "Suggest");
  await editor.focus();
  await editor.moveTo(...positionOf("#P#..#O#", game));
  await panel.textMatches("nav", /^3/);
  await (await panel.suggest("harder")).first().hover();
  await savePanel("panel-suggest.png");

  session.configure({ "workbench.colorTheme": "Light Modern" });
  await panel.root.locator("body.vscode-light").waitFor();
  await workbench.page.setViewportSize({ width: 1700, height: 720 });
  await session.openBeside("south/lighthouse.yaml", example("kitchen/lighthouse.yaml"), "Paint");
  await panel.tile("sink").click();
  await savePanel("panel-paint.png");
}

try {
  await session.start({
    settings: {
      "breadcrumbs.enabled": false,
      "editor.fontSize": 16,
      "editor.occurrencesHighlight": "off",
      "workbench.activityBar.location": "hidden",
      "workbench.colorTheme": "Dark Modern",
    },
    page: { viewport: { width: 960, height: 660 }, deviceScaleFactor: 2 },
  });
  await showShortcut();
  await showPuzzleScript();
  await showBothGames();
  await showPanel();
  await showBrokenIntent();
  await showDebugger();
} finally {
  await session.stop();
}
