import type { BoardState, Calls, LevelRef, SuggestionStatus } from "../../src/panel/messages";
import type { Board, Suggestion } from "../../src/panel/protocol";
import type { BoardCanvas } from "../board-canvas";
import { button, onHoverOrFocus, row, setEnabled, withCode } from "../controls";
import { changeDetector, html, setAttributes, setText } from "../dom";
import { frame } from "../drawing/marks";
import { thumbnail } from "../drawing/tiles";
import { capitalised, pluralised } from "../format";
import { call, LatestCall, levelRefOf, onHostEvent } from "../host";
import { showError } from "../toast";
import type { View } from "./view";

const STALE = "The text has changed since these were found. Undo that, or suggest again.";

/**
 * The Suggest tab: runs the transformer. The results arrive all at once, and stay unchanged until
 * the next search ends.
 */
export class SuggestView implements View {
  readonly title = "Suggest";
  private readonly scripts = html("select", { "aria-label": "Script" });
  private readonly startButton = setAttributes(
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
  private readonly revert = button(() => this.applySuggestion("original"), "Back to the original");
  private readonly list = html("div", {}, this.cards, row(this.revert));
  readonly element = html(
    "div",
    { class: "suggest" },
    row(this.scripts, this.startButton),
    ...[this.scope, this.progress, this.summary, this.list],
  );
  private readonly latestCall = new LatestCall();
  private readonly scriptsChanged = changeDetector();
  private readonly summaryChanged = changeDetector();
  private state: BoardState | undefined;
  private isSearching = false;
  private found: (LevelRef & Calls["suggest"][1]) | undefined;
  private suggestionStatus: SuggestionStatus = "original";
  private previewed: Suggestion | undefined;

  constructor(private readonly canvas: BoardCanvas) {
    onHostEvent((event) => {
      if (event.kind !== "suggestionStatus") return;
      this.suggestionStatus = event.suggestionStatus;
      this.show();
    });
  }

  isAvailableFor(board: Board): boolean {
    return board.verdict !== null || board.scripts.length > 0;
  }

  update(state: BoardState): void {
    this.state = state;
    const { scripts } = state.board;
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

  /** Leaves a running search alone, since it does not draw on the canvas. */
  deactivate(): void {
    this.state = this.previewed = undefined;
  }

  private toggle(): void {
    if (!this.state) return;
    const [signal, target] = [this.latestCall.nextSignal(), levelRefOf(this.state)];
    this.isSearching = !this.isSearching;
    this.show();
    if (!this.isSearching) return;
    call("suggest", { ...target, script: this.scripts.value }, signal)
      .then((suggestions) => {
        this.found = { ...target, ...suggestions };
        this.previewed = undefined;
        this.cards.replaceChildren(...suggestions.results.map((result, i) => this.card(result, i)));
      }, showError)
      .finally(() => {
        if (!signal.aborted) this.isSearching = false;
        this.show();
      });
  }

  private card(suggestion: Suggestion, index: number): HTMLElement {
    const { cells, changed, length, effort, title } = suggestion;
    const card = button(
      () => this.applySuggestion(index),
      thumbnail(cells, ...changesOf(suggestion)),
      html("strong", {}, pluralised(length, "move")),
      html(
        "small",
        {},
        html("span", {}, `effort ${effort.toLocaleString("en")}`),
        html("span", {}, pluralised(changed.length, "change")),
      ),
    );
    onHoverOrFocus(card, (isActive) => {
      this.previewed = isActive ? suggestion : undefined;
      this.show();
    });
    return setAttributes(card, { class: "card", "aria-label": title });
  }

  private applySuggestion(choice: "original" | number): void {
    if (this.found) call("applySuggestion", { listId: this.found.listId, choice }).catch(showError);
  }

  private show(): void {
    if (!this.state) return;
    const { uri, board, hasSelection, staleReason } = this.state;
    const isForThisLevel = this.found?.uri === uri && this.found.level === board.level;
    const found = isForThisLevel ? this.found : undefined;
    const isStale = this.suggestionStatus === "stale";

    setText(this.startButton, this.isSearching ? "Cancel" : "Suggest");
    setEnabled(this.startButton, this.isSearching || (!staleReason && board.scripts.length > 0));
    const scope = hasSelection
      ? "Only the selected cells may change."
      : "Select text to limit what changes.";
    setText(this.scope, scope);
    this.progress.classList.toggle("running", this.isSearching);
    this.list.hidden = !found?.results.length;
    const warns = isStale && !this.list.hidden && !this.isSearching;
    const summary = this.isSearching
      ? "Searching…"
      : warns
        ? STALE
        : capitalised(found?.summary ?? "");
    if (this.summaryChanged(summary)) this.summary.replaceChildren(...withCode(summary));
    this.summary.classList.toggle("stale", warns);
    [...this.cards.children].forEach((card, index) => {
      setAttributes(card, {
        "aria-pressed": index === this.suggestionStatus,
        "aria-disabled": isStale,
      });
    });
    setEnabled(this.revert, typeof this.suggestionStatus === "number");

    const previewed = found && !isStale ? this.previewed : undefined;
    this.canvas.draw(previewed?.cells ?? board.cells, previewed ? changesOf(previewed) : []);
  }
}

function changesOf({ changed }: Suggestion): SVGElement[] {
  return changed.map((cell) => frame(cell, "changed"));
}
