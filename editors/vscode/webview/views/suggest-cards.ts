import type { Found, SuggestionStatus } from "../../src/panel/messages";
import { arrangeChildren, html } from "../dom";
import { Card, type CardActions } from "./suggest-card";

/**
 * The cards of a search's results, the best first. A result keeps its card from one list to the
 * next. A card that is in use keeps its place too, so that a click never lands on another.
 */
export class CardList {
  readonly element = html("div", { class: "cards", role: "group", "aria-label": "Suggestions" });
  private cards: Card[] = [];
  private found: Found | undefined;
  private status: SuggestionStatus = "stale";

  constructor(private readonly actions: CardActions) {
    this.element.addEventListener("pointerleave", () => this.arrange());
    this.element.addEventListener("focusout", ({ relatedTarget }) => {
      const isLeft = relatedTarget instanceof Node && !this.element.contains(relatedTarget);
      if (isLeft) this.arrange();
    });
  }

  /** The results whose cards show, in their order. */
  get shown(): Found["results"] {
    return this.cards.map(({ suggestion }) => suggestion);
  }

  has(card: Card): boolean {
    return this.cards.includes(card);
  }

  show(found: Found | undefined, status: SuggestionStatus): void {
    const last = this.found;
    [this.found, this.status] = [found, status];
    if (found?.token !== last?.token) this.cards = [];
    if (found?.results !== last?.results) this.arrange();
    else for (const card of this.cards) card.show(status);
  }

  private arrange(): void {
    const ranked = (this.found?.results ?? []).map((result) => {
      const card = this.cards.find(({ suggestion }) => suggestion.id === result.id);
      if (card) card.suggestion = result;
      return card ?? new Card(result, this.actions);
    });
    const held = this.cards.filter(({ isInUse }) => isInUse);
    const cards = ranked.filter((card) => !held.includes(card));
    for (const card of held) cards.splice(this.cards.indexOf(card), 0, card);
    this.cards = cards;
    for (const card of cards) card.show(this.status);
    arrangeChildren(
      this.element,
      cards.map(({ element }) => element),
    );
  }
}
