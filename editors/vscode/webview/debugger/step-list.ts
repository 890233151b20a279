import type { Step } from "../../src/panel/protocol";
import { withCode } from "../controls";
import { html, setAttributes } from "../dom";

const ROW_PIXELS = 22;
/** The list takes the room that is left in the panel, within these numbers of rows. */
const MIN_ROWS = 4;
const MAX_ROWS = 20;
/** How many rows are drawn beyond each edge, so that scrolling shows no gap. */
const SPARE_ROWS = 10;

/** A step, or the heading of a turn. */
type Row = { readonly index: number; readonly step: Step } | { readonly turn: number };

/** Lists a trace's steps by turn. Only the rows in sight are drawn, as there can be thousands. */
export class StepList {
  private readonly content = html("div", { role: "none" });
  readonly element = html(
    "div",
    { class: "steps", role: "listbox", "aria-label": "Steps", tabindex: 0 },
    this.content,
  );
  private steps: readonly Step[] = [];
  private rows: Row[] = [];
  private breakpoints: readonly number[] = [];
  private selected = 0;
  /** The rows that are drawn. They are kept, because a click is lost if its row is replaced. */
  private readonly drawn = new Map<Row, HTMLElement>();

  constructor(private readonly onPick: (index: number) => void) {
    this.element.style.setProperty("--row", `${ROW_PIXELS}px`);
    this.element.addEventListener("scroll", () => this.draw());
  }

  update(steps: readonly Step[], selected: number, breakpoints: readonly number[]): void {
    const hasMoved = steps !== this.steps || selected !== this.selected;
    if (steps !== this.steps) {
      this.rows = rowsOf(steps);
      this.content.style.height = `${this.rows.length * ROW_PIXELS}px`;
    }
    [this.steps, this.selected, this.breakpoints] = [steps, selected, breakpoints];
    const height = this.rowsThatFit();
    this.element.style.setProperty("--rows", String(height));
    if (hasMoved) this.scrollToSelected(height);
    setAttributes(this.element, { "aria-activedescendant": `step-${selected}` });
    this.draw();
  }

  private rowsThatFit(): number {
    const room = innerHeight - this.element.getBoundingClientRect().top - scrollY;
    return Math.max(MIN_ROWS, Math.min(Math.floor(room / ROW_PIXELS), MAX_ROWS));
  }

  /** Scrolls the list, never the page, until the selected row and its neighbours show. */
  private scrollToSelected(height: number): void {
    const place = this.rows.findIndex((row) => "index" in row && row.index === this.selected);
    const [least, most] = [(place + 2 - height) * ROW_PIXELS, (place - 1) * ROW_PIXELS];
    this.element.scrollTop = Math.max(least, Math.min(this.element.scrollTop, most));
  }

  private draw(): void {
    const top = Math.floor(this.element.scrollTop / ROW_PIXELS);
    const first = Math.max(0, top - SPARE_ROWS);
    const rows = this.rows.slice(first, top + MAX_ROWS + SPARE_ROWS);
    for (const [row, element] of this.drawn) {
      if (rows.includes(row)) continue;
      element.remove();
      this.drawn.delete(row);
    }
    rows.forEach((row, offset) => {
      const element = this.drawn.get(row) ?? this.elementFor(row);
      this.drawn.set(row, element);
      if (!element.parentNode)
        this.content.insertBefore(element, this.content.children.item(offset));
      if (!("step" in row)) return;
      setAttributes(element, { "aria-selected": row.index === this.selected });
      element.classList.toggle("breakpoint", this.breakpoints.includes(row.step.line ?? 0));
    });
    this.content.style.paddingTop = `${first * ROW_PIXELS}px`;
  }

  private elementFor(row: Row): HTMLElement {
    if ("turn" in row) return html("div", { class: "turn", role: "none" }, `Turn ${row.turn + 1}`);
    const { index, step } = row;
    const element = html(
      "div",
      { id: `step-${index}`, class: step.kind === "rule" ? "rule" : "", role: "option" },
      html("span", { class: "line" }, ...withCode(step.text)),
    );
    element.addEventListener("click", () => this.onPick(index));
    return setAttributes(element, {
      "aria-posinset": index + 1,
      "aria-setsize": this.steps.length,
    });
  }
}

/** A trace of one turn needs no heading. */
function rowsOf(steps: readonly Step[]): Row[] {
  const hasTurns = steps.some(({ turn }) => turn > 0);
  return steps.flatMap((step, index) => {
    const startsTurn = hasTurns && step.turn !== steps[index - 1]?.turn;
    return [...(startsTurn ? [{ turn: step.turn }] : []), { index, step }];
  });
}
