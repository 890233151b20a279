import type { Board, SuggestOptions } from "../../src/panel/protocol";
import { button, row, setEnabled } from "../controls";
import { html, setAttributes, setText } from "../dom";
import { GoalPicker } from "./suggest-goals";

/** The server's words, each with its label. The empty one leaves the choice to the script. */
const RANKS = {
  "": "As the script prefers",
  effort: "Most effort",
  length: "Longest solution",
  quality: "Fewest warnings",
  changes: "Fewest changes",
  challenge: "Highest challenge",
};
const SYMMETRIES = {
  "": "None",
  "left-right": "Left and right",
  "top-bottom": "Top and bottom",
  "half-turn": "Half turn",
};

/** The options of a search. They are folded away under a line that names those that are set. */
export class OptionsForm {
  private readonly minLength = numberBox("Least moves", "least");
  private readonly maxLength = numberBox("Most moves", "most");
  private readonly seconds = numberBox("Seconds", "10");
  private readonly rank = dropdown("Rank", RANKS);
  private readonly symmetry = dropdown("Symmetry", SYMMETRIES);
  private readonly unique = html("input", { type: "checkbox" });
  private readonly needs = new GoalPicker("Needs", () => this.showDigest());
  private readonly avoids = new GoalPicker("Avoids", () => this.showDigest());
  private readonly resetButton = button(() => this.reset(), "Reset");
  private readonly digest = html("span");
  private readonly heading = html("summary", { class: "line" }, "Options", this.digest);
  readonly element = html(
    "details",
    { class: "options" },
    this.heading,
    html(
      "div",
      { class: "fields" },
      ...field("Moves", row(this.minLength, "to", this.maxLength)),
      ...field("Rank", this.rank),
      ...field("Symmetry", this.symmetry),
      ...field("Time", row(this.seconds, "seconds")),
      ...[this.needs, this.avoids].flatMap(({ label, element }) => [label, element]),
      html(
        "div",
        { class: "row whole" },
        html("label", {}, this.unique, "One shortest solution"),
        this.resetButton,
      ),
    ),
  );

  constructor(onSubmit: () => void) {
    this.element.addEventListener("input", () => this.showDigest());
    this.element.addEventListener("keydown", ({ key, target }) => {
      if (key === "Enter" && target instanceof HTMLInputElement) onSubmit();
    });
  }

  /** The options that are set. They are not checked here, since the server says what is wrong. */
  get value(): SuggestOptions {
    const listOf = ({ chosen }: GoalPicker): string[] | undefined =>
      chosen.length > 0 ? chosen : undefined;
    return {
      minLength: numberIn(this.minLength),
      maxLength: numberIn(this.maxLength),
      seconds: numberIn(this.seconds),
      rank: this.rank.value || undefined,
      symmetry: this.symmetry.value || undefined,
      unique: this.unique.checked || undefined,
      needs: listOf(this.needs),
      avoids: listOf(this.avoids),
    };
  }

  update({ goalNames }: Board): void {
    for (const goals of [this.needs, this.avoids]) goals.update(goalNames);
    this.showDigest();
  }

  private reset(): void {
    for (const control of [
      this.minLength,
      this.maxLength,
      this.seconds,
      this.rank,
      this.symmetry,
    ]) {
      control.value = "";
    }
    this.unique.checked = false;
    for (const goals of [this.needs, this.avoids]) goals.clear();
    this.showDigest();
  }

  private showDigest(): void {
    const digest = describe(this.value).join(", ");
    setText(this.digest, digest && `: ${digest}`);
    setAttributes(this.heading, { title: digest });
    setEnabled(this.resetButton, digest !== "");
  }
}

function describe(options: SuggestOptions): string[] {
  const { minLength, maxLength, rank, symmetry, seconds, unique, needs, avoids } = options;
  return [
    minLength !== undefined && `at least ${minLength} moves`,
    maxLength !== undefined && `at most ${maxLength} moves`,
    rank && `by ${rank}`,
    symmetry,
    seconds !== undefined && `${seconds} s`,
    needs && `needs ${needs.join(" and ")}`,
    avoids && `avoids ${avoids.join(" and ")}`,
    unique && "one shortest solution",
  ].filter((part) => typeof part === "string");
}

function field(label: string, control: HTMLElement): HTMLElement[] {
  return [html("span", { "aria-hidden": true }, label), control];
}

/** A box of type `number` is not used, because it reports a mistyped number as empty. */
function numberBox(label: string, placeholder: string): HTMLInputElement {
  return html("input", { type: "text", inputmode: "decimal", "aria-label": label, placeholder });
}

function numberIn({ value }: HTMLInputElement): number | string | undefined {
  if (value.trim() === "") return undefined;
  return Number.isFinite(Number(value)) ? Number(value) : value;
}

function dropdown(label: string, choices: Record<string, string>): HTMLSelectElement {
  const options = Object.entries(choices).map(([word, text]) => new Option(text, word));
  return html("select", { "aria-label": label }, ...options);
}
