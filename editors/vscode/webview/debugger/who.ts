import { messageOf } from "../../src/errors";
import type { MoveRef } from "../../src/panel/messages";
import type { Point } from "../../src/panel/protocol";
import type { BoardCanvas } from "../board-canvas";
import { changeDetector, html } from "../dom";
import { call, LatestCall } from "../host";
import { isAbort } from "../toast";
import { goToLine, withLineLink } from "./line-link";

/** How long the pointer rests on a cell before the server is asked. */
const DELAY_MS = 200;

/** The board that is on show: the end of a move, or one of its steps, in one version of the text. */
export interface Moment extends MoveRef {
  readonly version: number;
  readonly step?: number;
}

/**
 * Says what last changed the cell that is pointed at or marked. The answer stays when the pointer
 * leaves the board, so that its link can be reached.
 */
export class WhoLine {
  private readonly element = html("p", { class: "who", "aria-live": "polite", hidden: "" });
  private readonly latestCall = new LatestCall();
  private readonly momentChanged = changeDetector();
  private readonly cellChanged = changeDetector();
  private moment: Moment | undefined;
  private timer: number | undefined;

  constructor(private readonly canvas: BoardCanvas) {
    canvas.element.append(this.element);
    canvas.onPoint = (cell) => {
      if (this.cellChanged(cell)) this.schedule();
    };
    canvas.surface.addEventListener("click", (event) => {
      const cell = canvas.pointAt(event);
      if ((event.ctrlKey || event.metaKey) && canvas.contains(cell)) void this.ask(cell, true);
    });
  }

  /** `moment` is undefined while the board is changing. */
  update(isShown: boolean, moment?: Moment): void {
    this.element.hidden = !isShown;
    this.moment = moment;
    if (!this.momentChanged(moment)) return;
    this.element.replaceChildren();
    this.schedule();
  }

  private schedule(): void {
    this.cancel();
    const cell = this.canvas.pointedCell();
    if (cell && this.moment) this.timer = setTimeout(() => void this.ask(cell), DELAY_MS);
  }

  private cancel(): AbortSignal {
    clearTimeout(this.timer);
    return this.latestCall.nextSignal();
  }

  private async ask(cell: Point, goesToLine = false): Promise<void> {
    if (!this.moment) return;
    const { version, ...params } = this.moment;
    const show = (text: string, line: number | null): void =>
      this.element.replaceChildren(...withLineLink(params.uri, text, line));
    try {
      // A click has its answer even if the pointer moves on.
      const signal = goesToLine ? undefined : this.cancel();
      const answer = await call("who", { ...params, cell }, signal);
      if (answer.version !== version) return;
      if (!goesToLine) show(answer.text, answer.line);
      else if (answer.line !== null) goToLine(params.uri, answer.line);
    } catch (error) {
      if (!isAbort(error)) show(messageOf(error), null);
    }
  }
}
