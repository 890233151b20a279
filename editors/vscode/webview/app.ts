import type { BoardState, DebugRequest, LevelList, Preferences } from "../src/panel/messages";
import type { Finding } from "../src/panel/protocol";
import { BoardCanvas } from "./board-canvas";
import { button, markChosen, withArrowNavigation } from "./controls";
import { changeDetector, html, setAttributes } from "./dom";
import { defineSprites, spriteSheet } from "./drawing/tiles";
import { onFileKey } from "./file-keys";
import { Header } from "./header";
import { levelRefOf } from "./host";
import { LevelPicker } from "./level-picker";
import { LevelStrip } from "./strip/strip";
import { dismissToast, toast } from "./toast";
import { BoardView } from "./views/board";
import { OverlayToggles } from "./views/overlay-toggles";
import { PaintView } from "./views/paint";
import { PlayView } from "./views/play";
import { SuggestView } from "./views/suggest";
import type { View } from "./views/view";

/**
 * The whole page: a header, the strip of levels, the board canvas, and a tab for each view. The views share the canvas.
 */
export class App {
  private readonly picker = new LevelPicker();
  private readonly header = new Header(this.picker);
  private readonly strip = new LevelStrip(this.picker);
  private readonly canvas = new BoardCanvas();
  private readonly tabs = new Map<View, HTMLElement>();
  private readonly controls = html("div", { class: "controls" });
  private readonly body = html(
    "div",
    { class: "body", role: "tabpanel" },
    this.canvas.element,
    this.controls,
  );
  private readonly main = html("main", { hidden: "" });
  private readonly empty = html(
    "div",
    { class: "empty", hidden: "" },
    html("h1", {}, "No level to show"),
    html("p", {}, "Open or write an ice level, a kitchen or a PuzzleScript game."),
  );
  private readonly levelChanged = changeDetector();
  private readonly cursorChanged = changeDetector();
  private readonly play = new PlayView(this.canvas);
  private readonly suggest = new SuggestView(this.canvas);
  private readonly firstView: View;
  private view: View;
  private state: BoardState | null = null;

  constructor(preferences: Preferences) {
    const { canvas } = this;
    const toggles = new OverlayToggles(preferences, () => this.show(this.state));
    this.view = this.firstView = new BoardView(
      canvas,
      toggles,
      (target) => this.debug({ kind: "trace", ...target }),
      (finding) => this.mend(finding),
    );
    const others = [new PaintView(canvas, toggles), this.play, this.suggest];
    for (const view of [this.firstView, ...others]) this.tabs.set(view, this.tab(view));
    const tabList = html("div", { role: "tablist", "aria-label": "Views" }, ...this.tabs.values());
    this.main.append(
      this.header.element,
      this.strip.element,
      withArrowNavigation(tabList),
      this.body,
    );
    document.body.append(spriteSheet, this.main, this.empty, toast);
    this.choose(this.view);

    document.addEventListener("keydown", (event) => this.onKey(event));
    canvas.surface.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.surface.addEventListener("pointerdown", (event) => {
      dismissToast();
      this.view.onPress?.(canvas.pointAt(event), event);
    });
    const dismissUnlessOnBoard = (event: Event): void => {
      // A press on the board has dismissed the old message already, and may have brought a new one.
      if (!event.composedPath().includes(canvas.surface)) dismissToast();
    };
    this.main.addEventListener("click", dismissUnlessOnBoard, { capture: true });
    document.addEventListener("click", (event) => this.focusBoardAfter(event));
    this.keepFocus();
  }

  show(state: BoardState | null): void {
    this.state = state;
    this.main.hidden = !state;
    this.empty.hidden = !!state;
    if (!state) {
      this.view.deactivate();
      return;
    }
    const { board } = state;
    for (const [view, tab] of this.tabs) tab.hidden = !view.isAvailableFor(board);
    if (!this.view.isAvailableFor(board)) this.choose(this.firstView);
    this.body.classList.toggle("outdated", state.staleReason !== null);
    for (const part of [this.picker, this.header, this.strip]) part.update(state);
    defineSprites(board.sprites);
    this.canvas.setBoard(board);
    this.followCursor(state);
    this.view.update(state);
  }

  showLevels(list: LevelList): void {
    this.strip.setList(list);
  }

  /** Opens the Play tab, and hands the request to its debugger. */
  debug(request: DebugRequest): void {
    if (this.view !== this.play) this.choose(this.play);
    this.show(this.state);
    this.play.debugger.handle(request);
  }

  /** Opens the Suggest tab, and searches there for changes that clear a finding. */
  private mend(finding: Finding): void {
    this.choose(this.suggest);
    this.show(this.state);
    this.suggest.mend(finding);
  }

  /**
   * Gives the focus to the board after a mouse click on a control of the header or the strip, or
   * anywhere in the Play tab, so that Space and Enter go to the game. A click made with the keyboard
   * has no `detail`, and leaves the focus where it is.
   */
  private focusBoardAfter(event: MouseEvent): void {
    const path = event.composedPath();
    const isOnControl = path.some(
      (part) => part instanceof Element && part.matches("button, [role=option]"),
    );
    const picksLevel =
      isOnControl && [this.header, this.strip].some(({ element }) => path.includes(element));
    const isSelectingText = !isOnControl && getSelection()?.type === "Range";
    if (event.detail === 0 || isSelectingText) return;
    if (picksLevel || this.view === this.play) this.canvas.focus();
  }

  /** Moves the mark to the text cursor in a new level, or when the user has moved that cursor. */
  private followCursor(state: BoardState): void {
    const { cursor } = state.board;
    const isNewLevel = this.levelChanged(levelRefOf(state));
    const hasMoved = this.cursorChanged(state.cursorMoves);
    if (isNewLevel || (hasMoved && cursor)) this.canvas.selectCell(cursor);
  }

  /** Restores the focus to the control that last had it. VS Code gives it back only to the page. */
  private keepFocus(): void {
    let last: HTMLElement | SVGElement = this.canvas.surface;
    document.addEventListener("focusin", ({ target }) => {
      if (target instanceof HTMLElement || target instanceof SVGElement) last = target;
    });
    window.addEventListener("focus", () => {
      if (document.activeElement !== document.body) return;
      (last.isConnected ? last : this.canvas.surface).focus({ preventScroll: true });
    });
  }

  private tab(view: View): HTMLElement {
    const open = (): void => {
      if (view !== this.view) this.choose(view);
      this.show(this.state);
      // Focus the board, so that the arrow keys act on it and do not switch tabs.
      this.canvas.focus();
    };
    return setAttributes(button(open, view.title), { role: "tab" });
  }

  private choose(chosen: View): void {
    this.view.deactivate();
    this.view = chosen;
    this.canvas.showSelection(chosen.onPress !== undefined);
    for (const [view, tab] of this.tabs) markChosen(tab, "aria-selected", view === chosen);
    setAttributes(this.body, { "aria-label": chosen.title, "data-view": chosen.title });
    this.controls.replaceChildren(chosen.element);
  }

  private onKey(event: KeyboardEvent): void {
    if (event.key === "Escape") dismissToast();
    if (!this.state) return;
    const isOnCanvas = event.target === this.canvas.surface;
    if (!this.view.onKey?.(event, isOnCanvas) && !onFileKey(event, this.state)) return;
    event.preventDefault();
    // Keep VS Code from acting on the key as well.
    event.stopPropagation();
  }
}
