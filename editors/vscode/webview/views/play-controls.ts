import type { Board } from "../../src/panel/protocol";
import { button, help, icon, type Icon, iconButton, row, setEnabled } from "../controls";
import { changeDetector, html, setAttributes, setText } from "../dom";
import { capitalised, moveSymbol } from "../format";
import { describeKeys, KEY, takesKey } from "./play-keys";
import type { Run } from "./play-run";
import { hintOf, statusOf } from "./play-status";

const PAD_ICONS: Record<string, Icon> = { U: "up", L: "left", X: "action", R: "right", D: "down" };
/** Only the latest moves are listed, because a real-time game adds one at each tick. */
const MAX_LISTED_MOVES = 120;

export interface PlayActions {
  press(key: string): void;
  ask(wantsHint: boolean): void;
  togglePause(): void;
  proceed(): void;
  save(): void;
  startLevel(): void;
  startGame(): void;
  trace(): void;
  pickRule(): void;
}

/** What the controls show, besides the board and the run. */
export interface PlayState {
  readonly canPlay: boolean;
  /** Whether the run takes keys now. */
  readonly isLive: boolean;
  readonly isWon: boolean;
  readonly isPaused: boolean;
  /** Whether there is a message to dismiss, or something to go on to after a win. */
  readonly canProceed: boolean;
}

/** The Play tab's figures, status and buttons. */
export class PlayControls {
  private readonly stats = html("dl", { class: "stats" });
  private readonly statusLine = html("p", { class: "play-status", role: "status" });
  private readonly moveList = html("p", { class: "moves", "aria-hidden": true });
  private readonly keyHelp = html("div");
  private readonly pad = new Map(
    Object.entries(PAD_ICONS).map(([key, name]) => {
      const control = iconButton(name, capitalised(name), () => this.actions.press(key));
      control.classList.add(name);
      return [key, control];
    }),
  );
  private readonly undo = button(() => this.actions.press(KEY.undo), icon("undo"), "Undo");
  private readonly restart = button(
    () => this.actions.press(KEY.restart),
    icon("restart"),
    "Restart",
  );
  private readonly pause = button(() => this.actions.togglePause());
  private readonly check = button(() => this.actions.ask(false), "Still winnable?");
  private readonly hint = button(() => this.actions.ask(true), "Hint");
  private readonly save = button(() => this.actions.save(), "Save as solution");
  private readonly proceed = button(() => this.actions.proceed(), "Continue");
  private readonly startLevel = button(() => this.actions.startLevel(), "Start level again");
  private readonly startGame = button(() => this.actions.startGame(), "Play from level 1");
  private readonly starts = row(this.startLevel, this.startGame);
  private readonly trace = button(() => this.actions.trace(), icon("list"), "Trace");
  private readonly why = button(() => this.actions.pickRule(), icon("question"), "Why not…");
  private readonly debugging = row(this.trace, this.why);
  readonly element = html(
    "div",
    { class: "playing" },
    this.stats,
    this.statusLine,
    html(
      "div",
      { class: "play-controls" },
      html("div", { class: "pad", role: "group", "aria-label": "Moves" }, ...this.pad.values()),
      html(
        "div",
        {},
        row(this.undo, this.restart, this.pause),
        row(this.check, this.hint),
        row(this.save, this.proceed),
      ),
      this.debugging,
      this.starts,
    ),
    this.keyHelp,
    this.moveList,
  );
  private readonly figuresChanged = changeDetector();
  private readonly pauseChanged = changeDetector();
  private readonly keysChanged = changeDetector();

  constructor(private readonly actions: PlayActions) {}

  update(board: Board, run: Run, state: PlayState): void {
    const [text, tone] = statusOf(run, board, state);
    setText(setAttributes(this.statusLine, { class: `play-status ${tone}` }), text);
    this.showFigures(run.result?.moves ?? "", board.par, run.result?.health ?? null);
    this.showKeys(board, run, state);
    this.showProgress(board, run, state);
    this.debugging.hidden = !board.ruleLines;
    for (const control of [this.trace, this.why]) setEnabled(control, state.canPlay);
  }

  private showFigures(moves: string, par: number | null, health: number | null): void {
    if (!this.figuresChanged([moves, par, health])) return;
    this.stats.replaceChildren(
      ...stat("Moves", moves.length, par !== null && moves.length > par),
      ...stat("Par", par),
      ...stat("Health", health),
    );
    const listed = moves.length > MAX_LISTED_MOVES ? `…${moves.slice(-MAX_LISTED_MOVES)}` : moves;
    this.moveList.replaceChildren(
      ...Array.from(listed, (move) => html("span", {}, moveSymbol(move))),
    );
  }

  private showKeys(board: Board, run: Run, { isLive, isPaused }: PlayState): void {
    const canMove = isLive && !run.isOver;
    for (const [key, control] of this.pad) {
      setEnabled(control, canMove);
      control.hidden = !takesKey(board, key);
      control.classList.toggle("primary", key === hintOf(run));
    }
    for (const control of [this.check, this.hint, this.pause]) setEnabled(control, canMove);
    for (const name of ["undo", "restart"] as const) {
      setEnabled(this[name], isLive && run.hasKeys && board.controls[name]);
      this[name].title = board.controls[name] ? "" : `This game has no ${name}`;
    }
    this.pause.hidden = board.tickMs === null;
    if (this.pauseChanged(isPaused)) {
      this.pause.replaceChildren(icon(isPaused ? "play" : "pause"), isPaused ? "Resume" : "Pause");
    }
    const keys = describeKeys(board);
    if (this.keysChanged(keys)) this.keyHelp.replaceChildren(help(keys));
  }

  private showProgress(board: Board, run: Run, { isWon, canProceed }: PlayState): void {
    const { levels, messagesBefore, messagesAfter, controls } = board;
    const isWholeGame = levels > 1 || messagesBefore.length + messagesAfter.length > 0;
    setEnabled(this.save, isWon && board.writtenSolution !== run.result?.moves);
    this.save.classList.toggle("primary", !canProceed);
    setEnabled(this.proceed, canProceed);
    this.proceed.classList.add("primary");
    this.proceed.hidden = !isWholeGame && !canProceed;
    this.startGame.hidden = !isWholeGame;
    // Offer this only where Restart does not lead back to the level's start.
    this.startLevel.hidden = controls.restart && !run.hasCheckpoint;
    this.starts.hidden = this.startGame.hidden && this.startLevel.hidden;
  }
}

function stat(name: string, value: number | null, isOver = false): HTMLElement[] {
  if (value === null) return [];
  const amount = html("dd", { "aria-label": name }, String(value));
  return [html("div", { class: isOver ? "over" : "" }, html("dt", {}, name), amount)];
}
