import { UNPLAYABLE } from "../../src/errors";
import type { BoardState } from "../../src/panel/messages";
import type { Step } from "../../src/panel/protocol";
import { help, withCode } from "../controls";
import { html, setText } from "../dom";
import { capitalised } from "../format";
import { call, levelRefOf } from "../host";
import { showError } from "../toast";
import { ExplanationView } from "./explanation";
import { withLineLink } from "./line-link";
import type { Session } from "./session";
import { StepList } from "./step-list";
import { otherRule } from "./steps";
import { type Actions, Toolbar } from "./toolbar";

const KEYS =
  "`↑`\u00a0`↓`\u00a0step, `←`\u00a0`→`\u00a0rule, `PgUp`\u00a0`PgDn`\u00a0move, `C`\u00a0continue, " +
  "`Y`\u00a0why not, `Esc`\u00a0close. `Shift` with arrows marks a cell.";

/** The controls of one open trace, which take the place of the Play tab's own. */
export class TraceView {
  readonly toolbar = new Toolbar();
  private readonly title = html("h2");
  private readonly count = html("span", { class: "count" });
  private readonly note = html("p", { class: "play-status", role: "status" });
  private readonly details = html("div", { class: "step", "aria-live": "polite" });
  private readonly list = new StepList((step) => this.session.goToStep(step));
  private readonly explanation = new ExplanationView({
    choose: (reason) => this.session.goToStep(reason.step ?? this.session.step, reason),
    applyFix: (fix, version) => {
      call("applyFix", { ...levelRefOf(this.state), version, fix }).catch(showError);
    },
    fire: (anyLevel) => call("fire", { anyLevel }).catch(showError),
    close: () => this.session.closeExplanation(),
  });
  private readonly answers = html(
    "div",
    { class: "answers" },
    ...[this.explanation.element, this.details, this.list.element],
  );
  readonly element = html(
    "div",
    { class: "trace" },
    this.toolbar.element,
    html("div", { class: "heading" }, this.title, this.count),
    ...[this.note, this.answers, help(KEYS)],
  );
  private shownStep: Step | undefined;

  constructor(
    private readonly session: Session,
    private state: BoardState,
    private readonly actions: Actions,
  ) {}

  update(state: BoardState, canPlay: boolean): void {
    this.state = state;
    const { trace, isCurrent, step, note, refusal, explanation, reason } = this.session;
    const steps = trace?.steps ?? [];
    const problem = canPlay ? refusal : UNPLAYABLE;
    setText(this.title, trace?.title ?? "Trace");
    setText(this.note, problem ?? note ?? "");
    this.note.hidden = this.note.textContent === "";
    this.note.classList.toggle("bad", problem !== undefined);
    this.toolbar.update({ ...this.actions, ...this.navigation() });
    this.answers.hidden = !trace;
    this.answers.inert = !isCurrent;
    if (!isCurrent) return;
    setText(this.count, `Step ${step + 1} of ${steps.length}`);
    this.explanation.update(state.uri, explanation, reason);
    this.explanation.element.inert = this.session.isExplanationOld;
    this.showDetails(steps[step]);
    this.list.update(steps, step, state.breakpoints);
  }

  private showDetails(step: Step | undefined): void {
    if (!step || step === this.shownStep) return;
    this.shownStep = step;
    this.details.replaceChildren(
      html("p", {}, ...withLineLink(this.state.uri, step.text, step.line)),
      ...step.details.map((detail) =>
        html("p", { class: "help" }, ...withCode(capitalised(detail))),
      ),
    );
  }

  private navigation(): Actions {
    const { trace, isCurrent, step, move, route } = this.session;
    const steps = trace && isCurrent ? trace.steps : [];
    const goTo = (to: number | undefined): (() => void) | undefined =>
      to !== undefined && to !== step && steps[to] ? () => this.session.goToStep(to) : undefined;
    return {
      firstStep: goTo(0),
      previousRule: goTo(otherRule(steps, step, -1)),
      previousStep: goTo(step - 1),
      nextStep: goTo(step + 1),
      nextRule: goTo(otherRule(steps, step, 1)),
      lastStep: goTo(steps.length - 1),
      previousMove: move > 0 ? () => this.session.goToMove(move - 1) : undefined,
      nextMove: move < route.length ? () => this.session.goToMove(move + 1) : undefined,
    };
  }
}
