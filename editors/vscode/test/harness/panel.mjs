import assert from "node:assert/strict";
import { eventually } from "./wait.mjs";

/** The board panel. Cells count from 0, as on its rulers. */
export class Panel {
  constructor(workbench) {
    this.workbench = workbench;
    this.page = workbench.page;
    this.root = this.page.frameLocator("iframe.webview.ready").frameLocator("#active-frame");
    this.board = this.root.getByRole("application");
    this.editorTab = this.page.locator(".tab", { hasText: /^Board$/ });
  }

  /** Opens the panel with the button in the editor's title bar. */
  async open() {
    if (await this.editorTab.count()) return;
    await this.page.getByRole("button", { name: "Open Board" }).click();
    await this.board.waitFor();
  }

  async close() {
    if (!(await this.editorTab.count())) return;
    await this.editorTab.click({ button: "middle" });
    await this.editorTab.waitFor({ state: "detached" });
  }

  tab(name) {
    return this.root.getByRole("tab", { name });
  }

  button(name) {
    return this.root.getByRole("button", { name, exact: true });
  }

  tile(name) {
    return this.root.getByRole("radio", { name, exact: true });
  }

  /**
   * Waits until the texts of all elements that `selector` finds, joined by spaces, match `pattern`.
   */
  textMatches(selector, pattern) {
    return eventually(async () => {
      assert.match((await this.root.locator(selector).allTextContents()).join(" "), pattern);
    });
  }

  /** Waits until the chosen entry of the list of routes matches `pattern`. */
  routeMatches(pattern) {
    return this.textMatches(".route-picker option:checked", pattern);
  }

  hasFocus() {
    const isFocused = (board) => document.hasFocus() && document.activeElement === board;
    return eventually(async () => assert.ok(await this.board.evaluate(isFocused)));
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async pointAt(x, y) {
    const ground = this.board.locator(".background");
    const [box, label] = [await ground.boundingBox(), await this.board.getAttribute("aria-label")];
    const [width, height] = /(\d+) by (\d+)$/.exec(label).slice(1);
    await this.page.mouse.move(
      box.x + ((x + 0.5) * box.width) / width,
      box.y + ((y + 0.5) * box.height) / height,
    );
  }

  /** Clicks one cell, or drags across several. */
  async stroke(first, ...others) {
    await this.pointAt(...first);
    await this.page.mouse.down();
    for (const cell of others) await this.pointAt(...cell);
    await this.page.mouse.up();
  }

  /** Waits for the caption to name what is drawn in a cell. */
  async cellIs(x, y, contents) {
    await this.pointAt(x, y);
    await this.textMatches(".caption", new RegExp(`^\\(${x}, ${y}\\) ${contents}$`));
  }

  /** Runs a script, and gives the cards of its suggestions. */
  async suggest(script) {
    await this.root.getByRole("combobox", { name: "Script" }).selectOption(script);
    await this.button("Suggest").click();
    await this.button("Suggest").waitFor();
    const cards = this.root.getByRole("group", { name: "Suggestions" }).getByRole("button");
    await cards.first().waitFor();
    return cards;
  }
}
