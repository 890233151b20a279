import type { Calls, Shown, Standing, Target } from "../../src/panel/messages";
import type { Board, Suggestion } from "../../src/panel/protocol";
import { button, enable, row, watchPointing } from "../controls";
import { changeDetector, html, set, write } from "../dom";
import { frame } from "../drawing/marks";
import { thumbnail } from "../drawing/tiles";
import { call, Latest, onNews, targetOf } from "../host";
import type { Stage } from "../stage";
import { complain } from "../toast";
import { capitalised, counted } from "../words";
import type { View } from "./view";

const STALE = "The text has changed since these were found. Undo that, or suggest again.";

/** Runs the transformer. Its list comes whole, and stays as it is until the next search ends. */
export class SuggestView implements View {
  readonly title = "Suggest";
  private readonly scripts = html("select", { "aria-label": "Script" });
  private readonly start = set(
    button(() => this.toggle()),
    { class: "primary" },
  );
  private readonly scope = html("p", { class: "help line" });
  private readonly progress = html("div", { class: "progress" });
  private readonly summary = html("p", { class: "summary", role: "status" });
  private readonly cards = html("div", {
    class: "cards",
    role: "group",
    "aria-label": "Suggestions",
  });
  private readonly revert = button(() => this.adopt("original"), "Back to the original");
  private readonly list = html("div", {}, this.cards, row(this.revert));
  readonly element = html(
    "div",
    { class: "suggest" },
    row(this.scripts, this.start),
    ...[this.scope, this.progress, this.summary, this.list],
  );
  private readonly latest = new Latest();
  private readonly scriptsChanged = changeDetector();
  private shown: Shown | undefined;
  private isSearching = false;
  private found: (Target & Calls["suggest"][1]) | undefined;
  private standing: Standing = "original";
  private previewed: Suggestion | undefined;

  constructor(private readonly stage: Stage) {
    onNews((news) => {
      if (news.kind !== "standing") return;
      this.standing = news.standing;
      this.show();
    });
  }

  suits(board: Board): boolean {
    return board.verdict !== null || board.scripts.length > 0;
  }

  update(shown: Shown): void {
    this.shown = shown;
    const { scripts } = shown.board;
    if (scripts.length > 0 && this.scriptsChanged(scripts)) {
      const chosen = this.scripts.value;
      this.scripts.replaceChildren(
        ...scripts.map(({ name, purpose }) => {
          return new Option(`${capitalised(name)}: ${purpose}`, name, false, name === chosen);
        }),
      );
    }
    this.show();
  }

  /** A search goes on, since it does not draw on the stage. */
  leave(): void {
    this.shown = this.previewed = undefined;
  }

  private toggle(): void {
    if (!this.shown) return;
    const [signal, target] = [this.latest.renew(), targetOf(this.shown)];
    this.isSearching = !this.isSearching;
    this.show();
    if (!this.isSearching) return;
    call("suggest", { ...target, script: this.scripts.value }, signal)
      .then((suggestions) => {
        this.found = { ...target, ...suggestions };
        this.previewed = undefined;
        this.cards.replaceChildren(...suggestions.results.map((result, i) => this.card(result, i)));
      }, complain)
      .finally(() => {
        if (!signal.aborted) this.isSearching = false;
        this.show();
      });
  }

  private card(suggestion: Suggestion, index: number): HTMLElement {
    const { cells, changed, length, effort, title } = suggestion;
    const card = button(
      () => this.adopt(index),
      thumbnail(cells, ...changesOf(suggestion)),
      html("strong", {}, counted(length, "move")),
      html(
        "small",
        {},
        html("span", {}, `effort ${effort.toLocaleString("en")}`),
        html("span", {}, counted(changed.length, "change")),
      ),
    );
    watchPointing(card, (isPointedAt) => {
      this.previewed = isPointedAt ? suggestion : undefined;
      this.show();
    });
    return set(card, { class: "card", "aria-label": title });
  }

  private adopt(choice: "original" | number): void {
    if (this.found) call("adopt", { offer: this.found.offer, choice }).catch(complain);
  }

  private show(): void {
    if (!this.shown) return;
    const { uri, board, hasSelection, trouble } = this.shown;
    const isHere = this.found?.uri === uri && this.found.level === board.level;
    const found = isHere ? this.found : undefined;
    const isStale = this.standing === "stale";

    write(this.start, this.isSearching ? "Cancel" : "Suggest");
    enable(this.start, this.isSearching || (!trouble && board.scripts.length > 0));
    const scope = hasSelection
      ? "Only the selected cells may change."
      : "Select text to limit what changes.";
    write(this.scope, scope);
    this.progress.classList.toggle("running", this.isSearching);
    this.list.hidden = !found?.results.length;
    const warns = isStale && !this.list.hidden && !this.isSearching;
    const summary = this.isSearching
      ? "Searching…"
      : warns
        ? STALE
        : capitalised(found?.summary ?? "");
    write(set(this.summary, { title: summary }), summary);
    this.summary.classList.toggle("troubled", warns);
    [...this.cards.children].forEach((card, index) => {
      set(card, { "aria-pressed": index === this.standing, "aria-disabled": isStale });
    });
    enable(this.revert, typeof this.standing === "number");

    const previewed = found && !isStale ? this.previewed : undefined;
    this.stage.draw(previewed?.cells ?? board.cells, previewed ? changesOf(previewed) : []);
  }
}

function changesOf({ changed }: Suggestion): SVGElement[] {
  return changed.map((cell) => frame(cell, "changed"));
}
