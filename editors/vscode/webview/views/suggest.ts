import type { BoardState } from "../../src/panel/messages";
import type { Board, Finding } from "../../src/panel/protocol";
import type { BoardCanvas } from "../board-canvas";
import { button, row, setEnabled, withCode } from "../controls";
import { changeDetector, html, setAttributes, setText } from "../dom";
import { drawLocks } from "../drawing/marks";
import { capitalised } from "../format";
import { call, levelRefOf } from "../host";
import { dismissToast, showError } from "../toast";
import { type Card, drawChanges } from "./suggest-card";
import { CardList } from "./suggest-cards";
import { OptionsForm } from "./suggest-options";
import { ScriptPicker } from "./suggest-scripts";
import { type Outcome, Search } from "./suggest-search";
import { hasSuggestions, type View } from "./view";

/** The script that takes a finding. */
const MEND = "mend";
const STALE = "The text has changed since these were found. Undo that, or suggest again.";

/** The Suggest tab: runs the transformer, and shows its results as they are found. */
export class SuggestView implements View {
  readonly title = "Suggest";
  private readonly search = new Search(() => this.show());
  private readonly scripts = new ScriptPicker(() => {
    this.finding = undefined;
    this.show();
  });
  private readonly startButton = setAttributes(
    button(() => (this.search.isRunning ? this.search.stop() : this.start())),
    { class: "primary" },
  );
  private readonly startRow = row(this.scripts.element, this.startButton);
  private readonly options = new OptionsForm(() => this.start());
  private readonly scope = html("p", { class: "help line" });
  private readonly progress = html("div", { class: "progress" });
  private readonly summary = html("p", { class: "summary", role: "status" });
  private readonly cards = new CardList({
    apply: (id) => this.adopt((token) => call("applySuggestion", { token, id })),
    add: (id) => this.adopt((token) => call("addSuggestion", { token, id })),
    preview: (card) => {
      this.previewed = card;
      this.draw();
    },
  });
  private readonly revert = button(
    () => this.adopt((token) => call("applySuggestion", { token, id: null })),
    "Back to the original",
  );
  private readonly list = html("div", {}, this.cards.element, row(this.revert));
  readonly element = html(
    "div",
    { class: "suggest" },
    ...[this.startRow, this.options.element, this.scope, this.progress, this.summary, this.list],
  );
  private readonly summaryChanged = changeDetector();
  private state: BoardState | undefined;
  /** The finding whose Mend button was pressed, until another script is chosen. */
  private finding: Finding | undefined;
  private previewed: Card | undefined;

  constructor(private readonly canvas: BoardCanvas) {}

  isAvailableFor(board: Board): boolean {
    return hasSuggestions(board);
  }

  update(state: BoardState): void {
    this.state = state;
    this.scripts.update(state.board);
    this.options.update(state.board);
    this.show();
  }

  /** Leaves a running search alone, since it does not draw on the canvas. */
  deactivate(): void {
    this.state = this.previewed = undefined;
  }

  mend(finding: Finding): void {
    this.finding = finding;
    this.scripts.choose(MEND);
    this.startButton.focus();
    this.start();
    this.show();
  }

  private get outcome(): Outcome | undefined {
    return this.state && this.search.outcomeFor(levelRefOf(this.state));
  }

  private get canStart(): boolean {
    return this.state?.staleReason === null && !!this.scripts.chosen && !this.scripts.reason;
  }

  /** The finding to mend, if the level in view has it. An edit may have moved it. */
  private get findingToMend(): Finding | undefined {
    const { rule, message, range } = this.finding ?? {};
    const alike = (this.state?.board.findings ?? []).filter(
      (each) => each.canMend && each.rule === rule,
    );
    return (
      alike.find((each) => JSON.stringify(each.range) === JSON.stringify(range)) ??
      alike.find((each) => each.message === message)
    );
  }

  private start(): void {
    if (!this.state || !this.canStart) return;
    const [script, finding] = [this.scripts.chosen, this.findingToMend];
    // Stay on this script, even if a result makes it unavailable.
    this.scripts.choose(script);
    dismissToast();
    this.search.start({
      ...levelRefOf(this.state),
      ...this.options.value,
      script,
      finding: finding && { rule: finding.rule, range: finding.range },
    });
  }

  /** Stops the search first, so that the card stays in the list. */
  private adopt(send: (token: string) => Promise<null>): void {
    const { outcome } = this;
    if (!outcome) return;
    this.search.stop(this.cards.shown);
    send(outcome.token).catch(showError);
  }

  private show(): void {
    if (!this.state) return;
    const { board, hasSelection } = this.state;
    const { outcome, findingToMend } = this;
    const { isRunning, status } = this.search;

    const hasScripts = board.noScriptsReason === null;
    this.startRow.hidden = !hasScripts && !isRunning;
    this.options.element.hidden = this.scope.hidden = !hasScripts;
    setText(this.startButton, isRunning ? "Stop" : "Suggest");
    setEnabled(this.startButton, isRunning || this.canStart);
    const scope = hasSelection
      ? "Only the selected cells may change."
      : "Select text to limit what changes.";
    setText(this.scope, findingToMend ? `Mends ${findingToMend.rule}. ${scope}` : scope);
    this.progress.classList.toggle("running", isRunning);

    const summary = this.summaryOf(board, outcome);
    if (this.summaryChanged(summary)) this.summary.replaceChildren(...withCode(summary));
    this.summary.classList.toggle("stale", summary === STALE);
    this.list.hidden = !hasScripts || !outcome?.results.length;
    this.cards.show(outcome, status);
    setEnabled(this.revert, status !== "stale" && status.applied !== null);
    this.draw();
  }

  private summaryOf({ noScriptsReason }: Board, outcome: Outcome | undefined): string {
    const { reason, chosen } = this.scripts;
    if (noScriptsReason !== null) return capitalised(noScriptsReason);
    if (this.search.isRunning) return "Searching…";
    const hasResults = !!outcome?.results.length;
    const isStale = this.search.status === "stale";
    // A result that mends the level leaves its own script nothing to do, which is no news.
    const isOwnResult = hasResults && !isStale && outcome.request.script === chosen;
    if (reason && !isOwnResult) return capitalised(reason);
    return hasResults && isStale ? STALE : capitalised(outcome?.summary ?? "");
  }

  private draw(): void {
    if (!this.state) return;
    const { board } = this.state;
    // A card that is removed reports no end to its preview.
    const card = this.previewed && this.cards.has(this.previewed) ? this.previewed : undefined;
    const previewed = this.search.status === "stale" ? undefined : card?.suggestion;
    if (previewed) this.canvas.draw(previewed.cells, drawChanges(previewed), { keepsRoom: true });
    else this.canvas.draw(board.cells, drawLocks(board));
  }
}
