import type { Arrangement, BoardState, LevelList } from "../../src/panel/messages";
import { type Icon, iconButton, setEnabled } from "../controls";
import { changeDetector, html, setAttributes } from "../dom";
import type { Appearance } from "../drawing/tile-layer";
import { call } from "../host";
import type { LevelPicker } from "../level-picker";
import { showError } from "../toast";
import { ITEM_PIXELS, StripItem } from "./item";
import { PictureCache } from "./pictures";
import { StripSummary } from "./summary";

const TOOLS: readonly (readonly [Arrangement, Icon, string])[] = [
  ["add", "add", "Add a level"],
  ["duplicate", "copy", "Duplicate the level"],
  ["earlier", "earlier", "Move the level earlier"],
  ["later", "later", "Move the level later"],
  ["remove", "trash", "Remove the level"],
];

/**
 * The strip of all levels of a file, with the buttons that add, move and remove them. Only the
 * levels in sight have elements and pictures, so its cost does not grow with the game.
 */
export class LevelStrip {
  private readonly summary = new StripSummary((level) => this.picker.goTo(level));
  private readonly tools = new Map(
    TOOLS.map(([arrangement, icon, label]) => {
      const tool = iconButton(icon, label, () => this.arrange(arrangement));
      return [arrangement, setAttributes(tool, { class: "square quiet" })];
    }),
  );
  private readonly track = html("div", { class: "strip-track" });
  private readonly scroller = html(
    "div",
    { class: "strip-scroller", role: "listbox", tabindex: 0, "aria-label": "Levels" },
    this.track,
  );
  readonly element: HTMLElement = html(
    "div",
    { class: "strip", hidden: "" },
    this.scroller,
    html("div", { class: "strip-bar" }, this.summary.element, ...this.tools.values()),
  );
  private readonly items = new Map<number, StripItem>();
  private readonly pictures = new PictureCache(() => this.drawItems());
  private readonly appearanceChanged = changeDetector();
  private readonly viewChanged = changeDetector();
  private appearance: Appearance = { sprites: [], background: null };
  private list: LevelList | undefined;
  private state: BoardState | undefined;

  constructor(private readonly picker: LevelPicker) {
    const { scroller } = this;
    setAttributes(scroller, { "aria-orientation": "horizontal" });
    scroller.style.setProperty("--item-width", `${ITEM_PIXELS}px`);
    scroller.addEventListener("scroll", () => this.drawItems());
    scroller.addEventListener("keydown", (event) => this.onKey(event));
    scroller.addEventListener("wheel", (event) => this.onWheel(event), { passive: false });
    new ResizeObserver(() => this.drawItems()).observe(scroller);
  }

  setList(list: LevelList): void {
    if (list.uri !== this.list?.uri) {
      this.items.clear();
      this.track.replaceChildren();
    }
    this.list = list;
    const { sprites, background } = list;
    if (this.appearanceChanged([sprites, background])) this.appearance = { sprites, background };
    if (this.state) this.update(this.state);
  }

  update(state: BoardState): void {
    this.state = state;
    const { inView, uri } = state;
    const list = this.list?.uri === uri ? this.list : undefined;
    // Keep the strip's room while a game's list is on its way, so that the board does not jump.
    this.element.hidden = list
      ? !list.canArrange && list.levels.length < 2
      : state.board.levels < 2;
    this.element.classList.toggle("waiting", !list);
    if (!list) return;

    const count = list.levels.length;
    this.summary.update(list.levels, inView);
    const isPossible: Partial<Record<Arrangement, boolean>> = {
      earlier: inView > 1,
      later: inView < count,
      remove: count > 1,
    };
    for (const [arrangement, tool] of this.tools) {
      tool.hidden = !list.canArrange;
      setEnabled(tool, isPossible[arrangement] ?? true);
    }
    this.track.style.width = `${count * ITEM_PIXELS}px`;
    setAttributes(this.scroller, { "aria-activedescendant": `level-${inView}` });
    if (inView <= count && this.viewChanged([uri, inView])) this.scrollTo(inView);
    this.drawItems();
  }

  /** Scrolls a level into sight, with half of each neighbour to show that there are more. */
  private scrollTo(level: number): void {
    const { scrollLeft, clientWidth } = this.scroller;
    const [start, end] = [(level - 1.5) * ITEM_PIXELS, (level + 0.5) * ITEM_PIXELS];
    this.scroller.scrollLeft = Math.min(start, Math.max(scrollLeft, end - clientWidth));
  }

  private drawItems(): void {
    const { list, state, scroller } = this;
    if (!list || list.uri !== state?.uri || this.element.hidden) return;
    const inSight = list.levels.slice(
      Math.floor(scroller.scrollLeft / ITEM_PIXELS),
      Math.ceil((scroller.scrollLeft + scroller.clientWidth) / ITEM_PIXELS),
    );
    for (const [level, item] of this.items) {
      if (inSight.some((summary) => summary.level === level)) continue;
      item.element.remove();
      this.items.delete(level);
    }
    for (const summary of inSight) {
      const item = this.items.get(summary.level) ?? this.addItem(summary.level);
      item.update(summary, list.levels.length, summary.level === state.inView);
      // An item keeps its old picture until the new one arrives, so that typing makes no flicker.
      const cells = this.pictures.get(list.uri, summary);
      if (cells !== undefined) item.draw(cells, this.appearance);
    }
    this.pictures.fetch(list, inSight);
  }

  private addItem(level: number): StripItem {
    const item = new StripItem(level);
    item.element.addEventListener("click", () => this.picker.goTo(level));
    this.track.insertBefore(item.element, this.items.get(level + 1)?.element ?? null);
    this.items.set(level, item);
    return item;
  }

  /** Lets a wheel that only goes up and down scroll the strip, as it does a row of tabs. */
  private onWheel(event: WheelEvent): void {
    const { scroller } = this;
    if (event.deltaX !== 0 || event.ctrlKey || scroller.scrollWidth <= scroller.clientWidth) return;
    scroller.scrollLeft += event.deltaY;
    event.preventDefault();
  }

  private onKey(event: KeyboardEvent): void {
    const act = event.ctrlKey || event.metaKey || event.altKey ? undefined : this.actionOf(event);
    if (!act) return;
    act();
    event.preventDefault();
    event.stopPropagation();
  }

  private actionOf({ key, shiftKey, repeat }: KeyboardEvent): (() => void) | undefined {
    const { picker } = this;
    const page = Math.max(1, Math.floor(this.scroller.clientWidth / ITEM_PIXELS));
    const actions: Record<string, () => void> = {
      ArrowLeft: () => (shiftKey ? this.arrange("earlier") : picker.step(-1)),
      ArrowRight: () => (shiftKey ? this.arrange("later") : picker.step(1)),
      PageUp: () => picker.step(-page),
      PageDown: () => picker.step(page),
      Home: () => picker.step(-Infinity),
      End: () => picker.step(Infinity),
      // A key that is held must not remove one level after another.
      Delete: () => (repeat ? undefined : this.arrange("remove")),
    };
    return actions[key];
  }

  private arrange(arrangement: Arrangement): void {
    if (this.state) call("arrange", { uri: this.state.uri, arrangement }).catch(showError);
  }
}
