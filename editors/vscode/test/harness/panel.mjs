import assert from "node:assert/strict";
import { eventually } from "./wait.mjs";

/** The board panel. Cells count from 0, as on its rulers. */
export class Panel {
  /** A coordinate on a ruler, just outside the first cell. */
  RULER = -0.65;

  constructor(workbench) {
    this.workbench = workbench;
    this.page = workbench.page;
    this.root = this.page.frameLocator("iframe.webview.ready").frameLocator("#active-frame");
    this.board = this.root.getByRole("application");
    this.strip = this.root.getByRole("listbox", { name: "Levels" });
    this.script = this.root.getByRole("combobox", { name: "Script" });
    this.cards = this.root.getByRole("group", { name: "Suggestions" }).locator(".card");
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
    return this.#choice("Tiles", name);
  }

  object(name) {
    return this.#choice("Objects", name);
  }

  #choice(list, name) {
    const group = this.root.getByRole("radiogroup", { name: list });
    return group.getByRole("radio", { name, exact: true });
  }

  thumbnail(level) {
    return this.strip.getByRole("option", { name: `Level ${level}:` });
  }

  levelIs(level, count) {
    return this.textMatches("nav", new RegExp(`^${level} / ${count}$`));
  }

  sizeIs(width, height) {
    return this.root.getByRole("application", { name: `, ${width} by ${height}` }).waitFor();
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

  hasFocus(control = this.board) {
    const isFocused = (element) => document.hasFocus() && document.activeElement === element;
    return eventually(async () => assert.ok(await control.evaluate(isFocused)));
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async pointAt(x, y) {
    const ground = this.board.locator(".background");
    // Scroll to the top, because the header would cover a board that is scrolled under it.
    await ground.evaluate(() => scrollTo(0, 0));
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

  /** Locates a control of the Suggest tab's options, and unfolds them. */
  async option(name) {
    const folded = this.root.locator(".options:not([open]) summary");
    if (await folded.count()) await folded.click();
    return this.root.locator(".options").getByLabel(name, { exact: true });
  }

  /** Starts a script, once the level is known well enough for it to run. */
  async startSearch(script) {
    await this.script.selectOption(script);
    await this.button("Suggest").click();
  }

  /** Runs a script to its end, and gives the cards of its suggestions. */
  async suggest(script) {
    await this.startSearch(script);
    await this.button("Suggest").waitFor();
    await this.cards.first().waitFor();
    return this.cards;
  }
}
