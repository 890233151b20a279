import type { Preferences, Shown } from "../src/panel/messages";
import { button, chooseByArrows, markChosen } from "./controls";
import { changeDetector, html, set } from "./dom";
import { defineSprites, spriteSheet } from "./drawing/tiles";
import { Header } from "./header";
import { targetOf } from "./host";
import { Stage } from "./stage";
import { dismiss, toast } from "./toast";
import { LookView } from "./views/look";
import { PaintView } from "./views/paint";
import { PlayView } from "./views/play";
import { SuggestView } from "./views/suggest";
import { Switches } from "./views/switches";
import type { View } from "./views/view";

/** The page: a header, a stage, and the tabs whose views take turns on it. */
export class App {
  private readonly header = new Header();
  private readonly stage = new Stage();
  private readonly tabs = new Map<View, HTMLElement>();
  private readonly controls = html("div", { class: "controls" });
  private readonly body = html(
    "div",
    { class: "body", role: "tabpanel" },
    this.stage.element,
    this.controls,
  );
  private readonly main = html("main", { hidden: "" });
  private readonly empty = html(
    "div",
    { class: "empty", hidden: "" },
    html("h1", {}, "No level to show"),
    html("p", {}, "Open or write an ice level, a kitchen or a PuzzleScript game."),
  );
  private readonly cursorChanged = changeDetector();
  private readonly firstView: View;
  private view: View;
  private shown: Shown | null = null;

  constructor(preferences: Preferences) {
    const { stage } = this;
    const switches = new Switches(preferences, () => this.show(this.shown));
    this.view = this.firstView = new LookView(stage, switches);
    const others = [new PaintView(stage, switches), new PlayView(stage), new SuggestView(stage)];
    for (const view of [this.firstView, ...others]) this.tabs.set(view, this.tab(view));
    const tabList = html("div", { role: "tablist", "aria-label": "Views" }, ...this.tabs.values());
    this.main.append(this.header.element, chooseByArrows(tabList), this.body);
    document.body.append(spriteSheet, this.main, this.empty, toast);
    this.choose(this.view);

    document.addEventListener("keydown", (event) => this.key(event));
    stage.surface.addEventListener("contextmenu", (event) => event.preventDefault());
    stage.surface.addEventListener("pointerdown", (event) => {
      dismiss();
      this.view.press?.(stage.pointAt(event), event);
    });
    this.main.addEventListener("click", dismiss, { capture: true });
    this.keepFocus();
  }

  show(shown: Shown | null): void {
    this.shown = shown;
    this.main.hidden = !shown;
    this.empty.hidden = !!shown;
    if (!shown) {
      this.view.leave();
      return;
    }
    const { board } = shown;
    for (const [view, tab] of this.tabs) tab.hidden = !view.suits(board);
    if (!this.view.suits(board)) this.choose(this.firstView);
    this.body.classList.toggle("outdated", shown.trouble !== null);
    this.header.update(shown);
    defineSprites(board.sprites);
    this.stage.setBoard(board, this.view.press !== undefined);
    if (this.cursorChanged([targetOf(shown), board.cursor])) this.stage.mark(board.cursor);
    this.view.update(shown);
  }

  /** VS Code gives the focus back to the page, but not to the control that had it. */
  private keepFocus(): void {
    let last: HTMLElement | SVGElement = this.stage.surface;
    document.addEventListener("focusin", ({ target }) => {
      if (target instanceof HTMLElement || target instanceof SVGElement) last = target;
    });
    window.addEventListener("focus", () => {
      if (document.activeElement !== document.body) return;
      (last.isConnected ? last : this.stage.surface).focus({ preventScroll: true });
    });
  }

  private tab(view: View): HTMLElement {
    const open = (): void => {
      if (view !== this.view) this.choose(view);
      this.show(this.shown);
      // The arrow keys should now reach the board, not the next tab.
      this.stage.focus();
    };
    return set(button(open, view.title), { role: "tab" });
  }

  private choose(chosen: View): void {
    this.view.leave();
    this.view = chosen;
    for (const [view, tab] of this.tabs) markChosen(tab, "aria-selected", view === chosen);
    set(this.body, { "aria-label": chosen.title, "data-view": chosen.title });
    this.controls.replaceChildren(chosen.element);
  }

  private key(event: KeyboardEvent): void {
    if (event.key === "Escape") dismiss();
    if (!this.view.key?.(event, event.target === this.stage.surface)) return;
    event.preventDefault();
    // VS Code would act on the key as well.
    event.stopPropagation();
  }
}
