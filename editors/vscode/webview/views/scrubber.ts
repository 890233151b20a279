import type { BoardState, TraceTarget } from "../../src/panel/messages";
import { button, icon, iconButton, labelled, row, setEnabled } from "../controls";
import { changeDetector, html, setAttributes, setText } from "../dom";
import type { Picture } from "../drawing/picture";
import { moveName, moveSymbol } from "../format";
import { call, LatestCall, levelRefOf } from "../host";
import { showError } from "../toast";

const MOVE_INTERVAL_MS = 450;

/** Steps through a route with a slider. The server replays the moves up to each position. */
export class Scrubber {
  private readonly slider = html("input", { type: "range", min: 0, "aria-label": "Moves played" });
  private readonly count = html("span", { class: "count" });
  private readonly moveList = html("p", { class: "moves", "aria-hidden": true });
  private readonly playButton = iconButton("play", "Play the route", () => this.toggle());
  private readonly previousButton = iconButton("previous", "Previous move", () =>
    this.seek(this.requestedMove - 1),
  );
  private readonly nextButton = iconButton("next", "Next move", () =>
    this.seek(this.requestedMove + 1),
  );
  private readonly traceButton = button(
    () => this.onTrace({ route: this.moves, move: this.moveToTrace() }),
    icon("list"),
    "Trace",
  );
  readonly element = html(
    "div",
    { class: "playback" },
    setAttributes(
      row(
        this.playButton,
        this.previousButton,
        this.slider,
        this.nextButton,
        this.count,
        this.traceButton,
      ),
      { class: "row scrubber" },
    ),
    this.moveList,
  );
  private readonly latestCall = new LatestCall();
  private readonly routeChanged = changeDetector();
  private readonly versionChanged = changeDetector();
  private state: BoardState | undefined;
  private moves = "";
  private requestedMove = 0;
  /** How many moves have been played or skipped to, so that no breakpoint stops at them. */
  private passedMoves = 0;
  private timer: number | undefined;
  /** How many moves are played, and the resulting picture, which is absent at the level's start. */
  position: { played: number; picture?: Picture } = { played: 0 };

  constructor(
    private readonly redraw: () => void,
    private readonly onTrace: (target: TraceTarget) => void,
  ) {
    this.slider.addEventListener("input", () => this.seek(this.slider.valueAsNumber));
  }

  update(state: BoardState, moves: string): void {
    [this.state, this.moves] = [state, moves];
    this.traceButton.hidden = !state.board.ruleLines;
    const isEdited = this.versionChanged(state.board.version);
    if (!this.routeChanged([levelRefOf(state), state.board.cells, this.moves])) {
      // The same moves may lead to another picture under edited rules.
      if (isEdited && this.requestedMove > 0) this.goTo(this.requestedMove);
      return;
    }
    this.moveList.replaceChildren(
      ...Array.from(this.moves, (move) => html("span", {}, moveSymbol(move))),
    );
    this.rewind();
  }

  rewind(): void {
    this.pause();
    this.latestCall.nextSignal();
    this.position = { played: 0 };
    this.passedMoves = 0;
    this.show(0);
  }

  /** Plays the route from its start, which stays on show for the length of a move. */
  replay(): void {
    this.rewind();
    this.play();
  }

  private seek(played: number): void {
    this.pause();
    this.goTo(played);
  }

  /** The move that led to the picture, or the first if none has been played. */
  private moveToTrace(): number {
    return Math.max(1, this.requestedMove);
  }

  private goTo(played: number, stopsAtBreakpoints = false): void {
    if (!this.state) return;
    this.show(played);
    const canStop = stopsAtBreakpoints && played > this.passedMoves;
    if (!canStop) this.passedMoves = played;
    const breakFrom = canStop ? this.passedMoves : undefined;
    const params = {
      ...levelRefOf(this.state),
      keys: this.moves.slice(0, played),
      solve: false,
      breakFrom,
    };
    call("play", params, this.latestCall.nextSignal()).then((picture) => {
      const { stoppedAt } = picture;
      if (stoppedAt) {
        this.onTrace({ route: this.moves, move: stoppedAt.keys, line: stoppedAt.line });
        return;
      }
      this.passedMoves = played;
      this.position = played ? { played, picture } : { played };
      this.redraw();
    }, showError);
  }

  private show(played: number): void {
    this.requestedMove = played;
    const [total, next] = [this.moves.length, this.moves[played]];
    const valueText = `${played} of ${total}${next ? `, next ${moveName(next)}` : ""}`;
    setAttributes(this.slider, { max: total, "aria-valuetext": valueText }).valueAsNumber = played;
    setText(this.count, `${played} / ${total}`);
    labelled(this.traceButton, `Trace move ${this.moveToTrace()}`);
    setEnabled(this.previousButton, played > 0);
    setEnabled(this.nextButton, played < total);
    [...this.moveList.children].forEach((symbol, index) => {
      symbol.className = index < played ? "played" : index === played ? "next" : "";
    });
  }

  private toggle(): void {
    if (this.timer !== undefined) {
      this.pause();
      return;
    }
    this.play();
    this.advance();
  }

  private play(): void {
    this.timer = setInterval(() => this.advance(), MOVE_INTERVAL_MS);
    labelled(this.playButton, "Pause").replaceChildren(icon("pause"));
  }

  private advance(): void {
    this.goTo((this.requestedMove + 1) % (this.moves.length + 1), true);
    if (this.requestedMove === this.moves.length) this.pause();
  }

  private pause(): void {
    clearInterval(this.timer);
    this.timer = undefined;
    labelled(this.playButton, "Play the route").replaceChildren(icon("play"));
  }
}
