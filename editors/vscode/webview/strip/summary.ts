import type { LevelSummary } from "../../src/panel/protocol";
import { button, icon, labelled } from "../controls";
import { html, setText } from "../dom";
import { pluralised } from "../format";
import { type Condition, CONDITIONS, isIn } from "./status";

/** How many level numbers are spelt out for one condition. */
const MAX_NUMBERS = 3;

/**
 * Sums up all levels on one line, so that a broken one is seen even when its thumbnail is out of
 * sight. A click on an entry goes to the next level of that kind.
 */
export class StripSummary {
  private readonly entries = CONDITIONS.map((condition) => {
    const text = html("span");
    const control = button(() => this.goToNext(condition), icon(condition.icon), text);
    control.className = `quiet condition ${condition.id}`;
    return { condition, control, text };
  });
  readonly element = html(
    "div",
    { class: "strip-summary", role: "group", "aria-label": "Verdicts" },
    ...this.entries.map(({ control }) => control),
  );
  private levels: readonly LevelSummary[] = [];
  private inView = 1;

  constructor(private readonly goToLevel: (level: number) => void) {}

  update(levels: readonly LevelSummary[], inView: number): void {
    [this.levels, this.inView] = [levels, inView];
    let isFirst = true;
    for (const { condition, control, text } of this.entries) {
      const numbers = this.numbersIn(condition);
      control.hidden = numbers.length === 0;
      if (control.hidden) continue;
      const label = describe(condition, numbers);
      // There is room for the words of the most serious entry only.
      setText(text, isFirst ? label : numbers.length.toLocaleString("en"));
      labelled(control, label);
      isFirst = false;
    }
  }

  private numbersIn(condition: Condition): number[] {
    return this.levels.filter((level) => isIn(level, condition)).map(({ level }) => level);
  }

  private goToNext(condition: Condition): void {
    const numbers = this.numbersIn(condition);
    const next = numbers.find((level) => level > this.inView) ?? numbers[0];
    if (next !== undefined) this.goToLevel(next);
  }
}

function describe({ id, title }: Condition, numbers: readonly number[]): string {
  const isCounted = id === "solved" || id === "solving" || numbers.length > MAX_NUMBERS;
  if (isCounted) return `${title}: ${pluralised(numbers.length, "level")}`;
  return `${title}: ${numbers.length === 1 ? "level" : "levels"} ${numbers.join(", ")}`;
}
