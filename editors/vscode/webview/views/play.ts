import type { Shown } from "../../src/panel/messages";
import type { Board, Outlook, Run } from "../../src/panel/protocol";
import { button, enable, help, icon, type Icon, iconButton, row } from "../controls";
import { changeDetector, html, set, write } from "../dom";
import { call, Latest, targetOf } from "../host";
import type { Stage } from "../stage";
import { complain } from "../toast";
import { capitalised, counted, moveName, moveSign } from "../words";
import { isChord, type View } from "./view";

/** The keyboard's keys, in lower case, and what the server calls them. */
const KEYS: Record<string, string> = {
  ...{ arrowup: "U", arrowdown: "D", arrowleft: "L", arrowright: "R" },
  ...{ w: "U", s: "D", a: "L", d: "R" },
  ...{ x: "X", " ": "X", enter: "X", z: "Z", backspace: "Z", r: "!", ".": "." },
};
const PAD: Record<string, Icon> = { U: "up", L: "left", X: "action", R: "right", D: "down" };

type Mood = "good" | "bad" | "";

/** Plays the level. All that it keeps is the keys that were pressed. */
export class PlayView implements View {
  readonly title = "Play";
  private readonly figures = html("dl", { class: "figures" });
  private readonly news = html("p", { class: "news", role: "status" });
  private readonly trail = html("p", { class: "moves", "aria-hidden": true });
  private readonly pad = new Map(
    Object.entries(PAD).map(([key, name]) => {
      const control = iconButton(name, capitalised(name), () => this.send(key));
      control.classList.add(name);
      return [key, control];
    }),
  );
  private readonly undo = button(() => this.send("Z"), icon("undo"), "Undo");
  private readonly restart = button(() => this.send("!"), icon("restart"), "Restart");
  private readonly check = button(() => this.foresee(false), "Still winnable?");
  private readonly hint = button(() => this.foresee(true), "Hint");
  private readonly save = set(
    button(() => this.saveRun(), "Save as solution"),
    { class: "primary" },
  );
  readonly element = html(
    "div",
    {},
    this.figures,
    this.news,
    html(
      "div",
      { class: "console" },
      html("div", { class: "pad", role: "group", "aria-label": "Moves" }, ...this.pad.values()),
      html("div", {}, row(this.undo, this.restart), row(this.check, this.hint), row(this.save)),
    ),
    this.trail,
    help("Arrows or `WASD` move. `X` action, `.` wait, `Z` undo, `R` restart, `H` hint."),
  );
  private readonly latest = new Latest();
  private readonly levelChanged = changeDetector();
  private readonly textChanged = changeDetector();
  private shown: Shown | undefined;
  private keys = "";
  private run: Run | undefined;
  private isReplaying = false;
  /** A question that waits for the moves before it to be played. */
  private question: { hints: boolean } | undefined;
  private saved: string | undefined;

  constructor(private readonly stage: Stage) {}

  suits(board: Board): boolean {
    return board.verdict !== null || board.isPlayable;
  }

  update(shown: Shown): void {
    const isBack = !this.shown;
    this.shown = shown;
    const { board } = shown;
    // A run survives an edit of the rules or of par, but not of the board that it began on.
    if (this.levelChanged([targetOf(shown), board.cells])) {
      this.keys = "";
      this.run = this.saved = this.question = undefined;
    }
    if (!this.textChanged([targetOf(shown), board.version, this.canPlay()]) && !isBack) return;
    if (!this.canPlay()) this.run = undefined;
    this.show();
    this.replay();
  }

  leave(): void {
    this.latest.renew();
    this.shown = this.question = undefined;
  }

  key(event: KeyboardEvent, isOnStage: boolean): boolean {
    const name = event.key.toLowerCase();
    const pressesButton = !isOnStage && (name === " " || name === "enter");
    if (isChord(event) || pressesButton) return false;
    const key = KEYS[name];
    if (key) this.send(key);
    else if (name === "h") this.foresee(true);
    return key !== undefined || name === "h";
  }

  private canPlay(): boolean {
    return this.shown?.trouble === null && this.shown.board.isPlayable;
  }

  private send(key: string): void {
    if (!this.canPlay()) return;
    this.keys += key;
    this.question = undefined;
    this.replay();
  }

  /** Keys that come while an answer is awaited go together in the next question. */
  private replay(): void {
    this.latest.renew();
    const { shown, keys } = this;
    if (!shown || !this.canPlay() || this.isReplaying) return;
    this.isReplaying = true;
    const isCurrent = (): boolean =>
      this.shown?.uri === shown.uri &&
      this.shown.board.level === shown.board.level &&
      this.shown.board.version === shown.board.version;
    call("play", { ...targetOf(shown), keys, solve: false })
      .then((run) => {
        if (!isCurrent()) return;
        this.run = run;
        this.show();
      }, complain)
      .finally(() => {
        this.isReplaying = false;
        if (this.keys !== keys || !isCurrent()) this.replay();
        else if (this.question) this.foresee(this.question.hints);
      });
  }

  private foresee(hints: boolean): void {
    this.question = this.isReplaying ? { hints } : undefined;
    if (this.question || !this.shown || this.run?.status !== "playing") return;
    this.announce("Solving from here…", "");
    const wish = { ...targetOf(this.shown), keys: this.keys, solve: true };
    const signal = this.latest.renew();
    call("play", wish, signal).then(
      (run) => {
        this.run = run;
        this.show(hints);
      },
      (error: unknown) => {
        complain(error);
        if (!signal.aborted) this.show();
      },
    );
  }

  private saveRun(): void {
    if (!this.shown || !this.run) return;
    const solution = this.run.moves;
    call("edit", { ...targetOf(this.shown), solution }).then(() => {
      this.saved = solution;
      this.show();
    }, complain);
  }

  private show(hints = false): void {
    if (!this.shown) return;
    const { run } = this;
    const [moves, par] = [run?.moves ?? "", this.shown.board.par];
    this.stage.draw(run?.cells ?? this.shown.board.cells, [], { slides: true });
    this.figures.replaceChildren(
      ...figure("Moves", moves.length, par !== null && moves.length > par),
      ...figure("Par", par),
      ...figure("Health", run?.health ?? null),
    );
    this.trail.replaceChildren(...Array.from(moves, (move) => html("span", {}, moveSign(move))));

    const hint = hints ? run?.outlook?.moves?.[0] : undefined;
    for (const [key, control] of this.pad) {
      enable(control, run?.status === "playing");
      control.classList.toggle("primary", key === hint);
    }
    for (const control of [this.undo, this.restart]) enable(control, !!run && this.keys !== "");
    for (const control of [this.check, this.hint]) enable(control, run?.status === "playing");
    enable(this.save, run?.status === "won" && this.saved !== moves);
    this.announce(...this.situation(hint));
  }

  private situation(hint: string | undefined): [string, Mood] {
    const { run } = this;
    if (!this.canPlay()) return ["This level cannot be played until its errors are mended.", "bad"];
    if (run?.status === "lost") return [`Lost: ${run.cause ?? "the game is over"}.`, "bad"];
    if (run?.status === "won") {
      const saved = this.saved === run.moves ? " Saved as the solution." : "";
      return [`Won in ${counted(run.moves.length, "move")}${againstPar(run)}.${saved}`, "good"];
    }
    if (hint) return [`Hint: ${moveName(hint)}.`, "good"];
    return run?.outlook ? prospect(run.outlook) : ["Your move.", ""];
  }

  private announce(text: string, mood: Mood): void {
    write(set(this.news, { class: `news ${mood}` }), text);
  }
}

function figure(name: string, value: number | null, isOver = false): HTMLElement[] {
  if (value === null) return [];
  const amount = html("dd", { "aria-label": name }, String(value));
  return [html("div", { class: isOver ? "over" : "" }, html("dt", {}, name), amount)];
}

function againstPar({ moves, par }: Run): string {
  if (par === null) return "";
  const over = moves.length - par;
  return over === 0 ? ", on par" : `, ${Math.abs(over)} ${over > 0 ? "over" : "under"} par`;
}

function prospect({ status, text }: Outlook): [string, Mood] {
  return [capitalised(text), status === "solved" ? "good" : status === "unsolvable" ? "bad" : ""];
}
