import type { BoardState } from "../../src/panel/messages";
import type { Board, Outlook, PlayResult } from "../../src/panel/protocol";
import type { BoardCanvas } from "../board-canvas";
import { button, help, icon, type Icon, iconButton, row, setEnabled } from "../controls";
import { changeDetector, html, setAttributes, setText } from "../dom";
import { capitalised, moveName, moveSymbol, pluralised } from "../format";
import { call, LatestCall, levelRefOf } from "../host";
import { showError } from "../toast";
import { hasModifier, type View } from "./view";

/** Maps keyboard keys, in lower case, to the server's input characters. */
const KEYS: Record<string, string> = {
  ...{ arrowup: "U", arrowdown: "D", arrowleft: "L", arrowright: "R" },
  ...{ w: "U", s: "D", a: "L", d: "R" },
  ...{ x: "X", " ": "X", enter: "X", z: "Z", backspace: "Z", r: "!", ".": "." },
};
const PAD_ICONS: Record<string, Icon> = { U: "up", L: "left", X: "action", R: "right", D: "down" };

type Tone = "good" | "bad" | "";

/** The Play tab. The game's only state is the keys pressed so far, which the server replays. */
export class PlayView implements View {
  readonly title = "Play";
  private readonly stats = html("dl", { class: "stats" });
  private readonly statusLine = html("p", { class: "play-status", role: "status" });
  private readonly moveList = html("p", { class: "moves", "aria-hidden": true });
  private readonly pad = new Map(
    Object.entries(PAD_ICONS).map(([key, name]) => {
      const control = iconButton(name, capitalised(name), () => this.send(key));
      control.classList.add(name);
      return [key, control];
    }),
  );
  private readonly undo = button(() => this.send("Z"), icon("undo"), "Undo");
  private readonly restart = button(() => this.send("!"), icon("restart"), "Restart");
  private readonly check = button(() => this.solveFromHere(false), "Still winnable?");
  private readonly hint = button(() => this.solveFromHere(true), "Hint");
  private readonly save = setAttributes(
    button(() => this.saveRun(), "Save as solution"),
    { class: "primary" },
  );
  readonly element = html(
    "div",
    {},
    this.stats,
    this.statusLine,
    html(
      "div",
      { class: "play-controls" },
      html("div", { class: "pad", role: "group", "aria-label": "Moves" }, ...this.pad.values()),
      html("div", {}, row(this.undo, this.restart), row(this.check, this.hint), row(this.save)),
    ),
    this.moveList,
    help("Arrows or `WASD` move. `X` action, `.` wait, `Z` undo, `R` restart, `H` hint."),
  );
  private readonly latestCall = new LatestCall();
  private readonly levelChanged = changeDetector();
  private readonly textChanged = changeDetector();
  private state: BoardState | undefined;
  private keys = "";
  private run: PlayResult | undefined;
  private isReplaying = false;
  /** A solve request that is waiting for the earlier moves to be replayed. */
  private pendingSolve: { showsHint: boolean } | undefined;
  private saved: string | undefined;

  constructor(private readonly canvas: BoardCanvas) {}

  isAvailableFor(board: Board): boolean {
    return board.verdict !== null || board.isPlayable;
  }

  update(state: BoardState): void {
    const isReactivated = !this.state;
    this.state = state;
    const { board } = state;
    // Start over if the level or its starting board changed. A game in progress survives an edit of
    // the rules or of par.
    if (this.levelChanged([levelRefOf(state), board.cells])) {
      this.keys = "";
      this.run = this.saved = this.pendingSolve = undefined;
    }
    if (!this.textChanged([levelRefOf(state), board.version, this.canPlay()]) && !isReactivated)
      return;
    if (!this.canPlay()) this.run = undefined;
    this.show();
    this.replay();
  }

  deactivate(): void {
    this.latestCall.nextSignal();
    this.state = this.pendingSolve = undefined;
  }

  onKey(event: KeyboardEvent, isOnCanvas: boolean): boolean {
    const name = event.key.toLowerCase();
    const pressesButton = !isOnCanvas && (name === " " || name === "enter");
    if (hasModifier(event) || pressesButton) return false;
    const key = KEYS[name];
    if (key) this.send(key);
    else if (name === "h") this.solveFromHere(true);
    return key !== undefined || name === "h";
  }

  private canPlay(): boolean {
    return this.state?.staleReason === null && this.state.board.isPlayable;
  }

  private send(key: string): void {
    if (!this.canPlay()) return;
    this.keys += key;
    this.pendingSolve = undefined;
    this.replay();
  }

  /**
   * Asks the server to replay all the keys. Keys pressed while a request is in flight are sent
   * together in the next one.
   */
  private replay(): void {
    this.latestCall.nextSignal();
    const { state, keys } = this;
    if (!state || !this.canPlay() || this.isReplaying) return;
    this.isReplaying = true;
    const isCurrent = (): boolean =>
      this.state?.uri === state.uri &&
      this.state.board.level === state.board.level &&
      this.state.board.version === state.board.version;
    call("play", { ...levelRefOf(state), keys, solve: false })
      .then((run) => {
        if (!isCurrent()) return;
        this.run = run;
        this.show();
      }, showError)
      .finally(() => {
        this.isReplaying = false;
        if (this.keys !== keys || !isCurrent()) this.replay();
        else if (this.pendingSolve) this.solveFromHere(this.pendingSolve.showsHint);
      });
  }

  private solveFromHere(showsHint: boolean): void {
    this.pendingSolve = this.isReplaying ? { showsHint } : undefined;
    if (this.pendingSolve || !this.state || this.run?.status !== "playing") return;
    this.showStatus("Solving from here…", "");
    const params = { ...levelRefOf(this.state), keys: this.keys, solve: true };
    const signal = this.latestCall.nextSignal();
    call("play", params, signal).then(
      (run) => {
        this.run = run;
        this.show(showsHint);
      },
      (error: unknown) => {
        showError(error);
        if (!signal.aborted) this.show();
      },
    );
  }

  private saveRun(): void {
    if (!this.state || !this.run) return;
    const solution = this.run.moves;
    call("edit", { ...levelRefOf(this.state), solution }).then(() => {
      this.saved = solution;
      this.show();
    }, showError);
  }

  private show(showsHint = false): void {
    if (!this.state) return;
    const { run } = this;
    const [moves, par] = [run?.moves ?? "", this.state.board.par];
    this.canvas.draw(run?.cells ?? this.state.board.cells, [], { animates: true });
    this.stats.replaceChildren(
      ...stat("Moves", moves.length, par !== null && moves.length > par),
      ...stat("Par", par),
      ...stat("Health", run?.health ?? null),
    );
    this.moveList.replaceChildren(
      ...Array.from(moves, (move) => html("span", {}, moveSymbol(move))),
    );

    const hint = showsHint ? run?.outlook?.moves?.[0] : undefined;
    for (const [key, control] of this.pad) {
      setEnabled(control, run?.status === "playing");
      control.classList.toggle("primary", key === hint);
    }
    for (const control of [this.undo, this.restart]) setEnabled(control, !!run && this.keys !== "");
    for (const control of [this.check, this.hint]) setEnabled(control, run?.status === "playing");
    setEnabled(this.save, run?.status === "won" && this.saved !== moves);
    this.showStatus(...this.statusMessage(hint));
  }

  private statusMessage(hint: string | undefined): [string, Tone] {
    const { run } = this;
    if (!this.canPlay()) return ["This level cannot be played until its errors are mended.", "bad"];
    if (run?.status === "lost") return [`Lost: ${run.cause ?? "the game is over"}.`, "bad"];
    if (run?.status === "won") {
      const saved = this.saved === run.moves ? " Saved as the solution." : "";
      return [`Won in ${pluralised(run.moves.length, "move")}${againstPar(run)}.${saved}`, "good"];
    }
    if (hint) return [`Hint: ${moveName(hint)}.`, "good"];
    return run?.outlook ? outlookMessage(run.outlook) : ["Your move.", ""];
  }

  private showStatus(text: string, tone: Tone): void {
    setText(setAttributes(this.statusLine, { class: `play-status ${tone}` }), text);
  }
}

function stat(name: string, value: number | null, isOver = false): HTMLElement[] {
  if (value === null) return [];
  const amount = html("dd", { "aria-label": name }, String(value));
  return [html("div", { class: isOver ? "over" : "" }, html("dt", {}, name), amount)];
}

function againstPar({ moves, par }: PlayResult): string {
  if (par === null) return "";
  const over = moves.length - par;
  return over === 0 ? ", on par" : `, ${Math.abs(over)} ${over > 0 ? "over" : "under"} par`;
}

function outlookMessage({ status, text }: Outlook): [string, Tone] {
  return [capitalised(text), status === "solved" ? "good" : status === "unsolvable" ? "bad" : ""];
}
