import { messageOf } from "../../src/errors";
import type { BoardState } from "../../src/panel/messages";
import type { Outlook, PlayResult, Stop } from "../../src/panel/protocol";
import { openingPicture } from "../drawing/picture";
import { call, LatestCall, levelRefOf } from "../host";
import { showError } from "../toast";
import { FrameQueue } from "./play-frames";
import { KEY } from "./play-keys";

/** One run through a level. Its only state is the keys pressed so far, which the server replays. */
export class Run {
  readonly frames = new FrameQueue(
    () => this.onChange(),
    () => (this.hasCheckpoint = this.isAtCheckpoint = true),
  );
  private readonly latestSolve = new LatestCall();
  /** The board that the run is played on. It is absent while the run is suspended. */
  private state: BoardState | undefined;
  private answeredKeys = 0;
  /** How many keys no breakpoint stops at. It is absent while the opening turn can still stop. */
  private passedKeys: number | undefined;
  /** Whether `result` is for the present text. */
  private isCurrent = false;
  /** Whether the next answer's turns are shown one by one. A replay shows only where it ends. */
  private showsTurns = false;
  private isRequesting = false;
  result: PlayResult | undefined;
  /** Why the server would not play the last keys. */
  refusal: string | undefined;
  /** The last question to the solver, until the next key. It gains an outlook with the answer. */
  question: { readonly wantsHint: boolean; outlook?: Outlook } | undefined;
  hasCheckpoint = false;
  /** Whether a checkpoint was saved since the player's last key. */
  isAtCheckpoint = false;

  constructor(
    private readonly onChange: () => void,
    private readonly onStop: (stop: Stop) => void,
    public keys = "",
  ) {}

  get hasKeys(): boolean {
    return this.keys !== "";
  }

  /** The keys that the server has not answered yet. */
  get pendingKeys(): string {
    return this.keys.slice(this.answeredKeys);
  }

  /** Whether the run has been won or lost, and no key is on its way to take that back. */
  get isOver(): boolean {
    const takesBack = [KEY.undo, KEY.restart].some((key) => this.pendingKeys.includes(key));
    return this.isCurrent && this.result?.status !== "playing" && !takesBack;
  }

  /** Starts the level as the game does, with its messages and its opening turns. */
  start(state: BoardState): void {
    [this.state, this.showsTurns] = [state, true];
    this.frames.picture = openingPicture(state.board);
    this.frames.addMessages(state.board.messagesBefore);
    this.request();
  }

  /** Plays the keys again under the present text, and shows only where they lead. */
  replay(state: BoardState): void {
    this.suspend();
    [this.state, this.passedKeys] = [state, this.keys.length];
    this.request();
  }

  /** Stops all work and ignores late answers, until the next `replay`. */
  suspend(): void {
    this.state = this.refusal = undefined;
    this.isCurrent = this.showsTurns = this.isAtCheckpoint = false;
    this.frames.clear();
    this.dropQuestion();
  }

  /** Takes a key from the player, which cuts short the turns that are still being shown. */
  press(key: string): void {
    // Keys that the server refuses to replay cannot be undone by adding more.
    if (this.refusal !== undefined && !this.isCurrent) {
      if (key !== KEY.undo && key !== KEY.restart) return;
      this.keys = key === KEY.undo ? this.keys.slice(0, -1) : "";
      if (this.state) this.replay(this.state);
      return;
    }
    this.frames.skipDelays();
    this.isAtCheckpoint = false;
    this.add(key);
  }

  tick(): void {
    this.add(KEY.wait);
  }

  /** Asks the solver about the rest of the level, once all the keys have been played. */
  ask(wantsHint: boolean): void {
    this.dropQuestion();
    this.question = { wantsHint };
    if (!this.isRequesting) this.solve();
    this.onChange();
  }

  private add(key: string): void {
    this.keys += key;
    this.dropQuestion();
    this.request();
    this.onChange();
  }

  private dropQuestion(): void {
    this.latestSolve.nextSignal();
    this.question = undefined;
  }

  /** Sends all the keys. Those pressed while a request is in flight go together in the next one. */
  private request(): void {
    const { state, keys } = this;
    if (!state || this.isRequesting) return;
    this.isRequesting = true;
    const framesFrom = this.showsTurns ? this.answeredKeys : undefined;
    const breakFrom = this.passedKeys === keys.length ? undefined : (this.passedKeys ?? 0);
    call("play", { ...levelRefOf(state), keys, solve: false, framesFrom, breakFrom })
      .then(
        (result) => {
          // An answer about another text has other sprites. That text's board will replay the run.
          if (this.state !== state || result.version !== state.board.version) return;
          const { stoppedAt } = result;
          if (stoppedAt) [this.keys, this.question] = [keys.slice(0, stoppedAt.keys), undefined];
          this.answeredKeys = this.passedKeys = stoppedAt?.keys ?? keys.length;
          [this.result, this.refusal] = [result, undefined];
          this.isCurrent = this.showsTurns = true;
          if (stoppedAt) this.onStop(stoppedAt);
          this.frames.addTurns(result, stoppedAt ? 0 : state.board.againMs);
        },
        (error: unknown) => {
          if (this.state !== state) return;
          this.refusal = messageOf(error);
          this.question = undefined;
          if (this.isCurrent) this.keys = this.keys.slice(0, this.answeredKeys);
        },
      )
      .finally(() => {
        this.isRequesting = false;
        if (this.state !== state || this.keys.length > keys.length) this.request();
        else this.solve();
        this.onChange();
      });
  }

  private solve(): void {
    const { state, keys, question } = this;
    if (!state || !question || question.outlook) return;
    call("play", { ...levelRefOf(state), keys, solve: true }, this.latestSolve.nextSignal())
      .then(({ outlook }) => (question.outlook = outlook ?? undefined), showError)
      .finally(() => {
        if (this.question === question && !question.outlook) this.question = undefined;
        this.onChange();
      });
  }
}
