import type { Board } from "../../src/panel/protocol";
import { changeDetector, html } from "../dom";
import { capitalised } from "../format";

/** The list of scripts. One that cannot run here is listed with the reason, and can be chosen. */
export class ScriptPicker {
  readonly element = html("select", { "aria-label": "Script" });
  private readonly changed = changeDetector();
  private unavailable: Board["unavailable"] = [];
  /** The user's choice, which comes back after a level that does not list it. */
  private wanted: string | undefined;

  constructor(onChoose: () => void) {
    this.element.addEventListener("change", () => {
      this.wanted = this.chosen;
      onChoose();
    });
  }

  get chosen(): string {
    return this.element.value;
  }

  /** Why the chosen script cannot run, if it cannot. */
  get reason(): string | undefined {
    return this.unavailable.find(({ name }) => name === this.chosen)?.reason;
  }

  choose(name: string): void {
    this.element.value = this.wanted = name;
  }

  update({ scripts, unavailable }: Board): void {
    if (!this.changed([scripts, unavailable])) return;
    this.unavailable = unavailable;
    const option = (name: string, text: string): HTMLElement =>
      new Option(`${capitalised(name)}: ${text}`, name, false, name === this.wanted);
    const refused = unavailable.map(({ name, reason }) => option(name, reason));
    this.element.replaceChildren(
      ...scripts.map(({ name, purpose }) => option(name, purpose)),
      ...(refused.length > 0
        ? [html("optgroup", { label: "Not for this level" }, ...refused)]
        : []),
    );
  }
}
