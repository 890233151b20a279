import assert from "node:assert/strict";
import { example } from "../harness/sandbox.mjs";
import { eventually } from "../harness/wait.mjs";
import { positionOf } from "./levels.mjs";

const BOOK = example("kitchen/recipes.yaml");
const KIOSK = example("kitchen/kiosk.yaml");

export function kitchen(session) {
  const { sandbox } = session;

  session.test("an edit to the book lights up a level that is not open", async (context) => {
    const { workbench } = session;
    sandbox.write("south/harbour/quay/closed.yaml", KIOSK.replace("id: kiosk", "id: closed"));
    const book = await session.open("south/harbour/recipes.yaml", BOOK);
    await workbench.languageIs("Kitchen");
    await book.overtype(...positionOf("prep", BOOK), "sink");

    await workbench.command("View: Focus Problems");
    context.after(() => workbench.command("View: Toggle Panel Visibility"));
    const problems = workbench.page.locator(".markers-panel");
    const finding = problems.getByRole("treeitem", { name: /salad.*sink/ });
    await problems
      .getByRole("treeitem", { name: /closed\.yaml/ })
      .first()
      .waitFor();
    await finding.first().waitFor();

    await book.overtype(...positionOf("prep", BOOK), "prep");
    await eventually(async () => assert.equal(await finding.count(), 0));
  });

  session.test("a level has its caption, its hover and its dimmed floor", async () => {
    sandbox.write("south/closet/recipes.yaml", BOOK);
    const level = KIOSK.replace("tiles:", '  - "#..######"\ntiles:');
    const editor = await session.open("south/closet/kiosk.yaml", level);
    await editor.caption(/18\/20\sfloor\scells\sreachable/).click();
    const dimmed = editor.root.locator(".squiggly-inline-unnecessary");
    await eventually(async () => assert.equal((await dimmed.allTextContents()).join(""), ".."));
    await editor.squigglesAre(0);
    await editor.hoverMatches(...positionOf("V#", level), /serve_0/);
    assert.deepEqual(await session.workbench.notifications(), []);
  });

  session.test("a file below a book is a kitchen, until it says game: ice", async () => {
    sandbox.write("south/mixed/recipes.yaml", BOOK);
    const editor = await session.open("south/mixed/deep/new.yaml", "game: ace\n");
    await session.workbench.languageIs("Kitchen");
    await editor.overtype(1, 7, "i");
    await session.workbench.languageIs("Ice Level");
  });

  session.test("a level needs no book to be known, and says that it has none", async () => {
    const editor = await session.open("north/kiosk.yaml", KIOSK);
    await session.workbench.languageIs("Kitchen");
    await editor.squigglesAre(1);
  });
}
