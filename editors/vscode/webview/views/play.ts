import type { BoardState } from "../../src/panel/messages";
import type { Board } from "../../src/panel/protocol";
import type { BoardCanvas } from "../board-canvas";
import { Debugger } from "../debugger/debugger";
import { changeDetector, html } from "../dom";
import { openingPicture, type Picture } from "../drawing/picture";
import { call, levelRefOf } from "../host";
import { showError } from "../toast";
import { Clock } from "./play-clock";
import { PlayControls } from "./play-controls";
import { KEY, KEYBOARD, takesKey } from "./play-keys";
import { compareLevels } from "./play-level";
import { MessageBox } from "./play-message";
import { Run } from "./play-run";
import { hasModifier, type View } from "./view";

/** The Play tab. It plays the level in view, and goes on through the game after each win. */
export class PlayView implements View {
  readonly title = "Play";
  private readonly controls = new PlayControls({
    press: (key) => this.press(key),
    ask: (wantsHint) => this.ask(wantsHint),
    togglePause: () => this.togglePause(),
    proceed: () => this.proceed(),
    save: () => this.save(),
    startLevel: () => this.startLevel(),
    startGame: () => this.goToLevel(1),
    trace: () => this.debugger.traceLastMove(),
    pickRule: () => this.debugger.pickRule(),
  });
  readonly debugger: Debugger;
  readonly element: HTMLElement;
  private readonly messageBox = new MessageBox(() => this.proceed());
  private readonly clock = new Clock(() => {
    if (this.isClockRunning()) this.run.tick();
    else this.show();
  });
  private readonly textChanged = changeDetector();
  private state: BoardState | undefined;
  private run = this.newRun();
  /** The last board on which the run could be played. */
  private playedOn: BoardState | undefined;
  private drawn: Picture | undefined;
  private isPaused = false;
  /** Whether the player has gone on from winning the last level. */
  private hasFinished = false;

  constructor(private readonly canvas: BoardCanvas) {
    canvas.element.append(this.messageBox.element);
    this.debugger = new Debugger(canvas, {
      keys: () => this.run.keys,
      playKeys: (keys) => this.playKeys(keys),
      show: () => this.show(),
    });
    this.element = html("div", {}, this.controls.element, this.debugger.element);
    for (const type of ["focus", "blur"]) window.addEventListener(type, () => this.show());
    document.addEventListener("visibilitychange", () => this.show());
  }

  isAvailableFor(board: Board): boolean {
    return board.verdict !== null || board.isPlayable;
  }

  update(state: BoardState): void {
    const previous = this.state;
    this.state = state;
    const text = [levelRefOf(state), state.board.version, this.canPlay()];
    const hasChanged = this.textChanged(text) || !previous;
    this.debugger.update(state, this.canPlay(), hasChanged);
    if (hasChanged) this.follow(state, previous);
    this.show();
  }

  deactivate(): void {
    this.state = undefined;
    this.run.suspend();
    this.debugger.deactivate();
    this.clock.stop();
    this.messageBox.hide();
  }

  onKey(event: KeyboardEvent, isOnCanvas: boolean): boolean {
    const name = event.key.toLowerCase();
    const isOnControl = !isOnCanvas && event.target !== document.body;
    if (hasModifier(event) || (isOnControl && (name === " " || name === "enter"))) return false;
    if (this.debugger.onKey(event)) return true;
    if (this.debugger.isOpen) return false;
    const key = KEYBOARD[name];
    if (key === KEY.action && this.canProceed()) {
      // A key that is still held from the last move must not skip what that move brought up.
      if (!event.repeat) this.proceed();
    } else if (key) this.press(key);
    else if (name === "h") this.ask(true);
    else if (name === "p") this.togglePause();
    else return false;
    return true;
  }

  /** Carries the run over to a new board, or starts a new run if the level is not the same. */
  private follow(state: BoardState, previous: BoardState | undefined): void {
    const change = this.playedOn ? compareLevels(this.playedOn, state) : "other";
    // While the same level is replayed, its last picture stays, so that typing makes no flicker.
    const keepsPicture = change === "same" && previous && compareLevels(previous, state) === "same";
    if (!keepsPicture) this.draw(openingPicture(state.board));
    if (change === "other") this.debugger.close();
    this.hasFinished = false;
    if (!this.canPlay()) {
      // The keys are kept, because the text may be broken only while it is being typed.
      this.run.suspend();
    } else if (change === "other") {
      this.startLevel();
    } else {
      // An open trace keeps its keys, to show what they do on the new grid.
      if (change === "edited" && !this.debugger.isOpen) this.replaceRun();
      this.playedOn = state;
      this.run.replay(state);
    }
  }

  private newRun(keys?: string): Run {
    return new Run(
      () => this.show(),
      (stop) => this.debugger.stopAt(stop),
      keys,
    );
  }

  private replaceRun(keys?: string): void {
    this.run.suspend();
    this.run = this.newRun(keys);
    this.hasFinished = false;
  }

  private playKeys(keys: string): void {
    this.replaceRun(keys);
    if (this.state && this.canPlay()) this.run.replay(this.state);
  }

  private startLevel(): void {
    if (!this.state || !this.canPlay()) return;
    this.replaceRun();
    [this.playedOn, this.isPaused] = [this.state, false];
    this.run.start(this.state);
  }

  private goToLevel(level: number): void {
    if (!this.state) return;
    if (level === this.state.board.level) this.startLevel();
    else call("goToLevel", { uri: this.state.uri, level }).catch(showError);
  }

  private canPlay(): boolean {
    return this.state?.staleReason === null && this.state.board.isPlayable;
  }

  private isLive(): boolean {
    return this.canPlay() && this.run.frames.message === undefined && !this.debugger.isOpen;
  }

  private isWon(): boolean {
    return this.run.isOver && this.run.frames.isIdle && this.run.result?.status === "won";
  }

  private canProceed(): boolean {
    if (!this.state) return false;
    if (this.run.frames.message !== undefined) return true;
    const { levels, messagesAfter } = this.state.board;
    return this.isWon() && !this.hasFinished && (levels > 1 || messagesAfter.length > 0);
  }

  /** The clock needs the focus, which a hidden panel never has. It also spares a run while typing. */
  private isClockRunning(): boolean {
    const isWatched = document.hasFocus() && !document.hidden;
    const { isOver, refusal } = this.run;
    return isWatched && this.isLive() && !this.isPaused && !isOver && refusal === undefined;
  }

  private press(key: string): void {
    if (!this.state || !this.isLive() || !takesKey(this.state.board, key)) return;
    if (this.run.isOver && key !== KEY.undo && key !== KEY.restart) {
      this.run.frames.skipDelays();
      return;
    }
    this.hasFinished = false;
    this.run.press(key);
  }

  /** Dismisses the message, or else goes on from a win. */
  private proceed(): void {
    if (!this.state || !this.canProceed()) return;
    const { level, levels, messagesAfter } = this.state.board;
    if (this.run.frames.message !== undefined) {
      this.run.frames.dismissMessage();
    } else if (level < levels) {
      this.goToLevel(level + 1);
    } else {
      this.hasFinished = true;
      this.run.frames.addMessages(messagesAfter);
    }
  }

  private ask(wantsHint: boolean): void {
    if (!this.isLive() || this.run.isOver) return;
    // Pause the clock, because the answer would be out of date after the next tick.
    this.isPaused = true;
    this.run.ask(wantsHint);
  }

  private togglePause(): void {
    this.isPaused = !this.isPaused;
    this.show();
  }

  private save(): void {
    const solution = this.run.result?.moves;
    if (!this.state || solution === undefined) return;
    call("edit", { ...levelRefOf(this.state), solution }).catch(showError);
  }

  private show(): void {
    if (!this.state) return;
    const { board } = this.state;
    const { picture, message, isIdle } = this.run.frames;
    const isTracing = this.debugger.isOpen;
    if (isTracing) this.drawn = undefined;
    else if (picture && picture !== this.drawn)
      this.draw(picture, this.run.hasKeys && !!this.drawn);
    const isTicking = board.tickMs !== null && this.isClockRunning();
    this.debugger.show(isIdle && !isTicking && this.run.pendingKeys === "");

    if (isTracing) this.messageBox.hide();
    else if (message !== undefined) this.messageBox.show(board, message, "Space to continue");
    else if (this.hasFinished) this.messageBox.show(board, "The end", "");
    else this.messageBox.hide();

    if (!isTicking || !isIdle) this.clock.stop();
    else if (!this.run.pendingKeys.includes(KEY.wait)) this.clock.schedule(board.tickMs);

    this.controls.element.hidden = isTracing;
    this.controls.update(board, this.run, {
      canPlay: this.canPlay(),
      isLive: this.isLive(),
      isWon: this.isWon(),
      isPaused: this.isPaused,
      canProceed: this.canProceed(),
    });
  }

  private draw(picture: Picture, animates = false): void {
    this.drawn = picture;
    this.canvas.draw(picture.cells, [], { screen: picture.screen, animates });
  }
}
