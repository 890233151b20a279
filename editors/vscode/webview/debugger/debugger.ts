import type { BoardState, DebugRequest, Highlight, TraceTarget } from "../../src/panel/messages";
import type { Stop } from "../../src/panel/protocol";
import type { BoardCanvas } from "../board-canvas";
import { changeDetector, html } from "../dom";
import { call, levelRefOf } from "../host";
import { showError } from "../toast";
import { KEYBOARD } from "../views/play-keys";
import { drawStep } from "./drawing";
import { Session } from "./session";
import { TraceView } from "./trace-view";
import { WhoLine } from "./who";

/** After a breakpoint, the game's keys are dropped until the player has left them for this long. */
const SETTLE_MS = 400;

/** What the debugger needs of the Play tab. */
export interface Player {
  keys(): string;
  /** Replaces the run with one of these keys. */
  playKeys(keys: string): void;
  /** Shows the tab again, which calls `Debugger.show`. */
  show(): void;
}

/** The Play tab's debugger. While a trace is open, it has the board and the keyboard. */
export class Debugger {
  readonly element = html("div", { hidden: "" });
  private readonly who: WhoLine;
  private readonly highlightChanged = changeDetector();
  private state: BoardState | undefined;
  private canPlay = false;
  private opened: { readonly session: Session; readonly view: TraceView } | undefined;
  /** When a breakpoint stopped the run, or the last key of the game that followed on from that. */
  private stoppedAt: number | undefined;

  constructor(
    private readonly canvas: BoardCanvas,
    private readonly player: Player,
  ) {
    this.who = new WhoLine(canvas);
  }

  get isOpen(): boolean {
    return this.opened !== undefined;
  }

  /** Takes each new board. An open trace is asked for again if the text has changed. */
  update(state: BoardState, canPlay: boolean, hasTextChanged: boolean): void {
    [this.state, this.canPlay] = [state, canPlay];
    if (hasTextChanged) this.opened?.session.load(canPlay ? state : undefined);
  }

  deactivate(): void {
    this.close();
    this.state = undefined;
    this.who.update(false);
  }

  handle(request: DebugRequest): void {
    if (request.kind === "trace") {
      this.player.playKeys(request.route.slice(0, request.move));
      this.open(request);
    } else {
      if (!this.opened) this.traceLastMove();
      this.opened?.session.explain();
    }
  }

  traceLastMove(line?: number): void {
    const route = this.player.keys();
    this.open({ route, move: route.length, line });
  }

  stopAt({ line }: Stop): void {
    // An explanation may have been asked for while the key that stops was on its way.
    const isExplaining = this.opened?.session.explanation !== undefined;
    this.traceLastMove(line);
    if (isExplaining) this.opened?.session.explain();
    this.stoppedAt = performance.now();
  }

  /** Lets the user pick a rule, which the extension then asks to have explained. */
  pickRule(): void {
    if (this.state) call("pickRule", { uri: this.state.uri }).catch(showError);
  }

  /** Closes the trace. The caller then shows the run. */
  close(): void {
    this.opened?.session.load(undefined);
    this.opened = this.stoppedAt = undefined;
    this.element.hidden = true;
    this.element.replaceChildren();
    this.highlight(null);
  }

  /** Handles a key press, and returns whether it used the key. */
  onKey(event: KeyboardEvent): boolean {
    if (!this.state?.board.ruleLines) return false;
    const name = event.key.toLowerCase();
    if (event.shiftKey && name.startsWith("arrow")) {
      this.canvas.showSelection(true);
      return this.canvas.moveSelection(event.key);
    }
    if (name === "escape") this.canvas.showSelection(false);
    if (this.opened) {
      const isGameKey = name in KEYBOARD;
      if (isGameKey && this.isStillPlaying(event)) return true;
      return this.opened.view.toolbar.onKey(event) || isGameKey;
    }
    if (name === "t") this.traceLastMove();
    else if (name === "y") this.pickRule();
    else return false;
    return true;
  }

  /** Shows the open trace, if any. `isAtRest` tells whether the run's own board has settled. */
  show(isAtRest: boolean): void {
    const { state, opened } = this;
    if (!state) return;
    if (opened) this.showTrace(state, opened.session, opened.view);
    const isSettled = this.canPlay && (opened ? opened.session.isCurrent : isAtRest);
    const hasRules = !!state.board.ruleLines;
    const moment = {
      ...levelRefOf(state),
      version: state.board.version,
      keys: opened?.session.keys ?? this.player.keys(),
      step: opened?.session.step,
    };
    this.who.update(hasRules, hasRules && isSettled ? moment : undefined);
  }

  private open(target: TraceTarget): void {
    if (!this.state || !this.canPlay || !this.state.board.ruleLines) return;
    this.close();
    const session = new Session(target, () => {
      // Going on along a route plays it. Looking back at earlier moves leaves the run as it is.
      if (session.move > this.player.keys().length) this.player.playKeys(session.keys);
      this.player.show();
    });
    const view = new TraceView(session, this.state, {
      continue: () => this.resume(session),
      why: () => this.pickRule(),
      close: () => this.backToPlay(),
    });
    this.opened = { session, view };
    this.element.hidden = false;
    this.element.append(view.element);
    session.load(this.state);
    this.player.show();
    this.focusBoard();
  }

  private resume(session: Session): void {
    session.goToBreakpoint(this.state?.breakpoints ?? []).then((hasStopped) => {
      if (!hasStopped) this.backToPlay();
    }, showError);
  }

  private backToPlay(): void {
    this.close();
    this.player.show();
    this.focusBoard();
  }

  /** Moves the focus off the controls that were just hidden, but never takes it from the text. */
  private focusBoard(): void {
    if (document.hasFocus()) this.canvas.focus();
  }

  /** Whether a key was meant for the game, by a player who has not yet seen that it has stopped. */
  private isStillPlaying({ repeat, timeStamp }: KeyboardEvent): boolean {
    const isPlaying =
      this.stoppedAt !== undefined && (repeat || timeStamp - this.stoppedAt < SETTLE_MS);
    this.stoppedAt = isPlaying ? timeStamp : undefined;
    return isPlaying;
  }

  private showTrace(state: BoardState, session: Session, view: TraceView): void {
    view.update(state, this.canPlay);
    const { trace, isCurrent, step, reason, explanation } = session;
    if (!trace || !this.canPlay) this.highlight(null);
    if (!trace || !isCurrent) return;
    drawStep(this.canvas, trace, step, reason);
    const { version } = trace;
    const stepLine = trace.steps[step]?.line ?? null;
    const isExplained = typeof explanation === "object" && explanation.version === version;
    const explainedLine = isExplained ? explanation.line : null;
    const revealedLine = session.isChosen ? (stepLine ?? (reason ? explainedLine : null)) : null;
    this.highlight({ uri: state.uri, version, stepLine, explainedLine, revealedLine });
  }

  private highlight(highlight: Highlight | null): void {
    if (this.highlightChanged(highlight)) call("highlight", highlight).catch(showError);
  }
}
