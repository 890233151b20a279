import { messageOf } from "../../src/errors";
import type { BoardState, ExplainedRule, MoveRef, TraceTarget } from "../../src/panel/messages";
import type { Reason, Trace } from "../../src/panel/protocol";
import { capitalised } from "../format";
import { call, LatestCall, levelRefOf } from "../host";
import { isAbort, showError } from "../toast";
import { firstFiring } from "./steps";

/** An open trace: the move and the step that it is at, and the server's answers about them. */
export class Session {
  private readonly latestTrace = new LatestCall();
  private readonly latestWhy = new LatestCall();
  private readonly latestSearch = new LatestCall();
  /** The board that is asked about. It is absent while the level cannot be played. */
  private state: BoardState | undefined;
  /** The line whose first firing is to be shown once the trace has arrived. */
  private wantedLine: number | undefined;
  /** The keys that the trace can go along. */
  readonly route: string;
  /** How many of the route's keys lead up to and include the traced move. */
  move: number;
  /** Why the trace is at this move, if the user did not choose it. */
  note: string | undefined;
  trace: Trace | undefined;
  /** Whether `trace` is for the present move and text. The last one stays until the next comes. */
  isCurrent = false;
  /** Why the server would not trace the move. */
  refusal: string | undefined;
  step = 0;
  /** The explanation, or words that stand in for it. It is absent if none was asked for. */
  explanation: ExplainedRule | string | undefined;
  /** Whether `explanation` is the last one, which stays until the next comes. */
  isExplanationOld = false;
  reason: Reason | undefined;
  /** Whether the user brought up this step. After an edit, the text must not scroll to its line. */
  isChosen = true;

  constructor(
    { route, move, line, note }: TraceTarget,
    private readonly onChange: () => void,
  ) {
    [this.route, this.move, this.wantedLine, this.note] = [route, move, line, note];
  }

  get keys(): string {
    return this.route.slice(0, this.move);
  }

  /** Asks about the move under this text. With no board, it only drops the answers still to come. */
  load(state: BoardState | undefined): void {
    if (this.trace && state?.board.version !== this.trace.version) {
      [this.isChosen, this.note] = [false, undefined];
    }
    [this.state, this.isCurrent, this.refusal] = [state, false, undefined];
    this.latestWhy.nextSignal();
    this.latestSearch.nextSignal();
    const signal = this.latestTrace.nextSignal();
    if (state) void this.requestTrace(state, signal);
  }

  goToStep(step: number, reason?: Reason): void {
    [this.step, this.reason, this.isChosen] = [step, reason, true];
    this.onChange();
  }

  goToMove(move: number, line?: number): void {
    [this.move, this.wantedLine, this.note] = [move, line, undefined];
    [this.step, this.isChosen] = [0, true];
    this.load(this.state);
    this.onChange();
  }

  /** Goes to the next firing at a breakpoint, in this move or a later one. Tells if there is one. */
  async goToBreakpoint(breakpoints: readonly number[]): Promise<boolean> {
    // Stay in a move whose trace is still to come, so that none of its firings is passed over.
    if (this.state && !this.isCurrent && this.refusal === undefined) return true;
    const steps = this.isCurrent ? (this.trace?.steps ?? []) : [];
    const step = firstFiring(steps, breakpoints, this.step + 1);
    if (step !== undefined) {
      this.goToStep(step);
      return true;
    }
    if (!this.state || breakpoints.length === 0 || this.move === this.route.length) return false;
    const params = { ...levelRefOf(this.state), keys: this.route, solve: false };
    const signal = this.latestSearch.nextSignal();
    const { stoppedAt } = await call("play", { ...params, breakFrom: this.move }, signal);
    if (stoppedAt) this.goToMove(stoppedAt.keys, stoppedAt.line);
    return !!stoppedAt;
  }

  /** Explains the rule that the extension has been given, on this move and on any that follows. */
  explain(): void {
    [this.explanation, this.reason, this.isChosen] = ["Asking…", undefined, true];
    if (this.state && this.isCurrent) void this.requestWhy(this.state, true);
    this.onChange();
  }

  closeExplanation(): void {
    this.latestWhy.nextSignal();
    this.explanation = this.reason = undefined;
    this.onChange();
  }

  moveRef(state: BoardState): MoveRef {
    return { ...levelRefOf(state), keys: this.keys };
  }

  private async requestTrace(state: BoardState, signal: AbortSignal): Promise<void> {
    try {
      const trace = await call("trace", this.moveRef(state), signal);
      // An answer about another text has other sprites and lines. That text's board will ask again.
      if (trace.version !== state.board.version) return;
      const wanted = firstFiring(trace.steps, this.wantedLine ? [this.wantedLine] : []);
      this.step = wanted ?? Math.min(this.step, trace.steps.length - 1);
      [this.trace, this.isCurrent] = [trace, true];
      this.wantedLine = this.reason = undefined;
      if (this.explanation !== undefined) void this.requestWhy(state, wanted === undefined);
    } catch (error) {
      if (isAbort(error)) return;
      [this.trace, this.refusal] = [undefined, capitalised(messageOf(error))];
    }
    this.onChange();
  }

  private async requestWhy(state: BoardState, goesToReason: boolean): Promise<void> {
    this.isExplanationOld = true;
    try {
      const answer = await call("why", this.moveRef(state), this.latestWhy.nextSignal());
      if (answer && answer.version !== state.board.version) return;
      this.explanation = answer ?? undefined;
      if (!answer) showError("The explained rule is no longer in the text.");
      else if (goesToReason) this.goToFirstReason(answer);
    } catch (error) {
      if (isAbort(error)) return;
      this.explanation = capitalised(messageOf(error));
    }
    this.isExplanationOld = false;
    this.onChange();
  }

  private goToFirstReason({ reasons: [reason], line }: ExplainedRule): void {
    this.reason = reason;
    this.step = reason?.step ?? firstFiring(this.trace?.steps ?? [], [line]) ?? this.step;
  }
}
