import assert from "node:assert/strict";
import { eventually } from "./wait.mjs";

/**
 * Selects inlay hints. VS Code marks them only with the class that it generates for their style.
 */
const HINT = '[class*="dyn-rule-"]';

/** One open file. Lines and columns count from 1, as in the status bar. */
export class Editor {
  constructor(workbench, path) {
    this.workbench = workbench;
    this.page = workbench.page;
    this.root = this.page.locator(`.monaco-editor[data-uri$="${path}"]`);
  }

  /** The lines on screen, saved or not, without their inlay hints. */
  async text() {
    // Find and read the lines in one step, because one that is redrawn in between has no position.
    const lines = await this.root.evaluateAll(
      (editors, hint) =>
        // Sort by position, because the editor reuses elements and their DOM order means nothing.
        editors
          .flatMap((editor) => [...editor.querySelectorAll(".view-lines > .view-line")])
          .sort((a, b) => a.offsetTop - b.offsetTop)
          .map((line) =>
            [...line.querySelectorAll(`span > span:not(${hint})`)]
              .map((span) => span.textContent)
              .join(""),
          ),
      HINT,
    );
    return plainSpaces(lines.join("\n"));
  }

  textMatches(pattern) {
    return eventually(async () => assert.match(await this.text(), pattern));
  }

  async moveTo(line, column) {
    await this.workbench.pick(`:${line}:${column}`, `line ${line}`);
    await this.cursorIs(line, column);
  }

  /** Takes the focus back from the panel, and leaves the cursor where it is. */
  async focus() {
    const group = this.page.locator(".editor-group-container").first();
    await this.workbench.leavingPanel(async () => {
      await group.locator(".tab.active .label-name").click();
      await this.root.and(this.page.locator(".focused")).waitFor();
    });
  }

  async cursorIs(line, column) {
    await this.page
      .locator('[id="status.editor.selection"]')
      .getByText(`Ln ${line}, Col ${column}`, { exact: true })
      .waitFor();
  }

  /** Makes a column selection, whose top left corner is at a position. */
  async selectBox(line, column, width, height) {
    await this.moveTo(line, column);
    for (let i = 1; i < height; i++) await this.workbench.command("Add Cursor Below");
    for (let i = 0; i < width; i++) await this.page.keyboard.press("Shift+ArrowRight");
    await this.page
      .locator('[id="status.editor.selection"]')
      .getByText(`${height} selections (${width * height} characters selected)`)
      .waitFor();
  }

  /** Waits for the cursor's code actions to have one with this title, and runs it. */
  async codeAction(title) {
    const action = this.page.locator(".action-widget .monaco-list-row", { hasText: title }).first();
    // Reopen the list on each try, because it never updates while it shows.
    await eventually(async () => {
      for (const key of ["Escape", "Control+."]) await this.page.keyboard.press(key);
      await action.waitFor({ timeout: 15_000 });
    });
    // The list ignores clicks until the pointer has moved.
    await action.hover({ force: true });
    await action.click();
  }

  /** Types over the characters that start at a position. */
  async overtype(line, column, text) {
    await this.moveTo(line, column);
    for (let i = 0; i < text.length; i++) await this.page.keyboard.press("Shift+ArrowRight");
    await this.page.keyboard.type(text);
  }

  /** Waits for the suggestion that mentions `label`, and accepts it. */
  async accept(label) {
    await this.suggestion(label).first().click();
  }

  suggestion(label) {
    return this.page.locator(".suggest-widget.visible .monaco-list-row", { hasText: label });
  }

  /**
   * The lines as they look: each arrow of the path replaces the character that it is drawn over.
   * A character that is out of its column shows as `!`.
   */
  async renderedText() {
    const lines = await this.root.evaluateAll((editors) =>
      editors
        .flatMap((editor) => [...editor.querySelectorAll(".view-lines > .view-line")])
        .sort((a, b) => a.offsetTop - b.offsetTop)
        .map((line) => {
          const spans = [...line.querySelectorAll("span > span")];
          const first = spans.find((span) => span.textContent);
          if (!first) return "";
          const origin = first.getBoundingClientRect();
          const width = origin.width / first.textContent.length;
          const columnOf = (span) =>
            Math.round((span.getBoundingClientRect().left - origin.left) / width);
          const cells = [];
          for (const span of spans.filter((span) => span.textContent)) {
            const isInPlace = columnOf(span) === cells.length;
            cells.push(...[...span.textContent].map((cell) => (isInPlace ? cell : "!")));
          }
          for (const span of spans) {
            const arrow = /^"(.)"$/.exec(getComputedStyle(span, "::before").content);
            if (arrow) cells[columnOf(span)] = arrow[1];
          }
          return cells.join("");
        }),
    );
    return plainSpaces(lines.join("\n"));
  }

  /** Waits for these rows of the grid to be drawn, one below the other. */
  rowsAre(...rows) {
    return eventually(async () => {
      const drawn = [...(await this.renderedText()).matchAll(/- "(.*?)"/g)].map(([, row]) => row);
      assert.ok(drawn.join("\n").includes(rows.join("\n")), await this.renderedText());
    });
  }

  async save() {
    const unsaved = this.page.locator(".tab.active.dirty");
    await unsaved.waitFor();
    await this.page.keyboard.press("Control+s");
    await unsaved.waitFor({ state: "detached" });
  }

  /** Waits until exactly `count` errors and warnings are underlined. */
  squigglesAre(count) {
    const squiggles = this.root.locator(".squiggly-error, .squiggly-warning");
    return eventually(async () => assert.equal(await squiggles.count(), count, "squiggles"));
  }

  /** Waits for the hover at a position to match, and leaves it showing. */
  async hoverMatches(line, column, pattern) {
    await this.moveTo(line, column);
    const hover = this.root.locator(".monaco-hover:visible");
    // Reopen the hover on each try, because it never updates while it shows.
    await eventually(async () => {
      for (const key of ["Escape", "Control+k", "Control+i"]) await this.page.keyboard.press(key);
      await eventually(
        async () => assert.match(plainSpaces((await hover.allInnerTexts()).join("\n")), pattern),
        5_000,
      );
    });
  }

  /** Sets or removes a breakpoint with a click in the gutter. */
  async toggleBreakpoint(line) {
    const marks = this.root.locator(".codicon-debug-breakpoint");
    const count = await marks.count();
    const number = this.root.locator(".line-numbers").getByText(String(line), { exact: true });
    const [gutter, row] = [await this.root.boundingBox(), await number.boundingBox()];
    await this.page.mouse.click(gutter.x + 9, row.y + row.height / 2);
    await eventually(async () => assert.notEqual(await marks.count(), count));
  }

  /** Waits until exactly these lines on screen have the background of a theme colour. */
  linesHaveBackground(colourId, ...expected) {
    const find = (editor, variable) => {
      const probe = editor.appendChild(document.createElement("div"));
      probe.style.backgroundColor = `var(${variable})`;
      const colour = getComputedStyle(probe).backgroundColor;
      probe.remove();
      const topOf = (element) => element.getBoundingClientRect().top;
      const tops = [...editor.querySelectorAll(".view-overlays .cdr")]
        .filter((overlay) => getComputedStyle(overlay).backgroundColor === colour)
        .map(topOf);
      return [...editor.querySelectorAll(".line-numbers")]
        .filter((number) => tops.includes(topOf(number)))
        .map((number) => Number(number.textContent));
    };
    const variable = `--vscode-${colourId.replace(".", "-")}`;
    return eventually(async () =>
      assert.deepEqual(await this.root.evaluate(find, variable), expected),
    );
  }

  hint(text) {
    return this.root.locator(`.view-line ${HINT}`).filter({ hasText: text });
  }

  /** Locates a lens that has no command, which VS Code does not draw as a link. */
  caption(title) {
    return this.root.locator(".codelens-decoration > span").filter({ hasText: title });
  }

  lens(title) {
    return this.root.locator(".codelens-decoration a").filter({ hasText: title });
  }

  async lenses() {
    return (await this.root.locator(".codelens-decoration a").allTextContents()).map(plainSpaces);
  }

  swatches() {
    return this.root
      .locator(".colorpicker-color-decoration")
      .evaluateAll((elements) =>
        elements.map((swatch) => getComputedStyle(swatch).backgroundColor),
      );
  }

  /** The colour in which each character of a line is drawn. */
  async colours(line) {
    const lines = await this.root
      .locator(".view-lines > .view-line")
      .evaluateAll((elements) =>
        elements
          .sort((a, b) => a.offsetTop - b.offsetTop)
          .map((element) =>
            [...element.querySelectorAll("span > span")].flatMap((token) =>
              [...token.textContent].map(() => getComputedStyle(token).color),
            ),
          ),
      );
    return lines[line - 1];
  }
}

/** Converts the no-break spaces that the editor draws back to ordinary spaces. */
function plainSpaces(text) {
  return text.replaceAll("\u00a0", " ");
}
