import { button, onArrowKey } from "../controls";
import { changeDetector, html, setAttributes } from "../dom";

/** A switch for each name that a goal can have. They are one tab stop, and arrows move among them. */
export class GoalPicker {
  readonly label: HTMLElement;
  readonly element: HTMLElement;
  private readonly changed = changeDetector();
  private readonly chips = new Map<string, HTMLElement>();
  /** May hold names from another game, which count again when that game is back. */
  private readonly wanted = new Set<string>();

  constructor(
    title: string,
    private readonly onChange: () => void,
  ) {
    this.label = html("span", { "aria-hidden": true }, title);
    const group = html("div", { class: "row goals", role: "toolbar", "aria-label": title });
    this.element = onArrowKey(group, (next) => next.focus());
    group.addEventListener("focusin", ({ target }) => this.setTabStop(target));
  }

  get chosen(): string[] {
    return [...this.chips.keys()].filter((name) => this.wanted.has(name));
  }

  update(names: readonly string[]): void {
    if (!this.changed(names)) return;
    this.chips.clear();
    for (const name of names) {
      const chip = button(() => this.toggle(name), name);
      this.chips.set(name, setAttributes(chip, { class: "chip" }));
    }
    this.element.replaceChildren(...this.chips.values());
    this.element.hidden = this.label.hidden = names.length === 0;
    this.setTabStop(this.element.firstElementChild);
    this.markChosen();
  }

  clear(): void {
    this.wanted.clear();
    this.markChosen();
  }

  private toggle(name: string): void {
    if (!this.wanted.delete(name)) this.wanted.add(name);
    this.markChosen();
    this.onChange();
  }

  private markChosen(): void {
    for (const [name, chip] of this.chips) {
      setAttributes(chip, { "aria-pressed": this.wanted.has(name) });
    }
  }

  private setTabStop(stop: EventTarget | null): void {
    for (const chip of this.chips.values()) chip.tabIndex = chip === stop ? 0 : -1;
  }
}
