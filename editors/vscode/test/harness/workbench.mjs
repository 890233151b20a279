import { basename } from "node:path";
import { Editor } from "./editor.mjs";
import { eventually } from "./wait.mjs";

/** How often VS Code checks whether a webview has the focus. */
const FOCUS_POLL_MS = 250;

/** The window around the editors, driven as a person would drive it. */
export class Workbench {
  constructor(page) {
    this.page = page;
    /** The rows of the quick pick that is open. */
    this.choices = page.locator(".quick-input-list .monaco-list-row:visible");
  }

  async open(path) {
    await this.pick(path, basename(path));
    const editor = new Editor(this, path);
    await editor.root.locator(".view-line").first().waitFor();
    return editor;
  }

  /** Runs a command from the palette by its full title. */
  command(title) {
    return this.pick(`>${title}`, title);
  }

  /** Types `query` into Quick Open and chooses `label`. */
  async pick(query, label) {
    const input = this.page.locator(".quick-input-box input");
    // Retry from the start, because the list is built once as it opens and misses entries that come
    // late.
    await eventually(async () => {
      const attempt = { timeout: 10_000 };
      await this.page.keyboard.press("Escape");
      await this.leavingPanel(async () => {
        await this.page.keyboard.press("F1");
        await input.fill(query, attempt);
      });
      await this.#entry(label).waitFor(attempt);
    });
    await this.#entry(label).click();
  }

  /**
   * Runs `moveFocus`. If the panel has the focus, it waits before and after for VS Code to poll the
   * panel's frame. Otherwise VS Code may be wrong about where the focus is, and when the palette
   * closes it gives the focus to the wrong editor, or to none.
   */
  async leavingPanel(moveFocus) {
    const focused = await this.page.evaluateHandle(() => document.activeElement);
    const frame = await focused.asElement().contentFrame();
    // A timer in the frame that polls cannot fire before the next poll, however slow the machine.
    const nextPoll = () =>
      frame?.evaluate((delay) => new Promise((done) => setTimeout(done, delay)), FOCUS_POLL_MS);
    await nextPoll();
    await moveFocus();
    await nextPoll();
  }

  #entry(label) {
    const rows = this.page.locator(".quick-input-list .monaco-list-row .label-name");
    return rows.filter({ hasText: label }).first();
  }

  /** Waits for the status bar to name the active editor's language mode. */
  languageIs(name) {
    return this.page
      .locator('[id="status.editor.mode"]')
      .getByText(name, { exact: true })
      .waitFor();
  }

  notification(text) {
    return this.page.locator(".notification-list-item").filter({ hasText: text });
  }

  /** The messages that are showing, from oldest to newest. */
  notifications() {
    return this.page.locator(".notification-list-item-message").allTextContents();
  }
}
