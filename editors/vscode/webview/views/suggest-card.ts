import type { ListedSuggestion, SuggestionStatus } from "../../src/panel/messages";
import type { Suggestion } from "../../src/panel/protocol";
import {
  button,
  icon,
  iconButton,
  labelled,
  onHoverOrFocus,
  setEnabled,
  withCode,
} from "../controls";
import { changeDetector, html, setAttributes } from "../dom";
import { frame } from "../drawing/marks";
import { thumbnail } from "../drawing/tiles";
import { pluralised } from "../format";

const ADD = "Add as a new level";

export interface CardActions {
  apply(id: number): void;
  add(id: number): void;
  preview(card: Card | undefined): void;
}

/** One suggestion: a button that shows and applies it, and one that adds it as a new level. */
export class Card {
  private readonly text = html("span");
  private readonly applyButton: HTMLElement;
  private readonly addButton: HTMLButtonElement;
  readonly element: HTMLElement;
  private readonly textChanged = changeDetector();
  private readonly addedChanged = changeDetector();

  constructor(
    public suggestion: ListedSuggestion,
    actions: CardActions,
  ) {
    const { id, cells } = suggestion;
    const picture = thumbnail(cells, ...drawChanges(suggestion));
    this.applyButton = button(() => actions.apply(id), picture, this.text);
    this.addButton = iconButton("add", ADD, () => actions.add(id));
    setAttributes(this.applyButton, { class: "card" });
    this.addButton.classList.add("quiet");
    this.element = html("div", {}, this.applyButton, this.addButton);
    const preview = (isActive: boolean): void => actions.preview(isActive ? this : undefined);
    for (const control of [this.applyButton, this.addButton]) onHoverOrFocus(control, preview);
  }

  /** Whether the pointer or the keyboard's focus is on the card. */
  get isInUse(): boolean {
    return this.element.matches(":hover, :has(:focus-visible)");
  }

  show(status: SuggestionStatus): void {
    const { id, canAdd, title, description, brings } = this.suggestion;
    const isStale = status === "stale";
    const isAdded = !isStale && status.added.includes(id);
    if (this.textChanged([title, description, brings])) this.showText();
    setAttributes(this.applyButton, { "aria-pressed": !isStale && status.applied === id });
    setEnabled(this.applyButton, !isStale);
    setEnabled(this.addButton, !isStale && !isAdded);
    this.addButton.hidden = !canAdd;
    if (this.addedChanged(isAdded)) {
      this.addButton.replaceChildren(icon(isAdded ? "check" : "add"));
      labelled(this.addButton, isAdded ? "Added as a new level" : ADD);
    }
  }

  private showText(): void {
    const { title, description, brings, length, effort, challenge } = this.suggestion;
    const bound = this.suggestion.effort_is_bound ? "> " : "";
    const figures = [`effort ${bound}${effort.toLocaleString("en")}`];
    if (challenge !== undefined) {
      figures.push(`challenge ${challenge.toLocaleString("en", { maximumFractionDigits: 1 })}`);
    }
    const warning = brings.length > 0 ? [`Brings ${brings.join(", ")}`] : [];
    this.text.replaceChildren(
      html("strong", {}, pluralised(length, "move")),
      html("small", {}, figures.join(" · ")),
      html("span", { class: "description" }, ...withCode(description)),
      ...warning.map((text) => html("span", { class: "brings" }, icon("warning"), text)),
    );
    const sentences = [title, description, ...warning];
    setAttributes(this.applyButton, {
      title: sentences.join("\n"),
      "aria-label": sentences.join(". "),
    });
  }
}

export function drawChanges({ changed }: Suggestion): SVGElement[] {
  return changed.map((cell) => frame(cell, "changed"));
}
