import type { Preferences } from "../../src/panel/messages";
import type { Board, Overlay } from "../../src/panel/protocol";
import { button, sectionWith } from "../controls";
import { changeDetector, html, set, svg } from "../dom";
import { drawArrows } from "../drawing/arrows";
import { drawSpots, frame } from "../drawing/marks";
import { call } from "../host";
import { complain } from "../toast";

/** The findings' frames have a switch like any overlay. */
const FINDINGS: Overlay = {
  id: "findings",
  title: "Findings",
  colour: "#d9a514",
  isSpoiler: false,
  isUsual: true,
  spots: [],
  arrows: [],
};

/** Which overlays are drawn. The choices outlast the panel. */
export class Switches {
  private readonly chips = html("div", { class: "row" });
  private readonly spoilers = set(
    button(
      () => {
        this.preferences.showsSpoilers = !this.preferences.showsSpoilers;
        this.save();
      },
      "Spoilers",
      html("span", { class: "track" }),
    ),
    { class: "switch quiet", role: "switch", title: "Show what gives the solution away" },
  );
  readonly element = sectionWith("Overlays", this.spoilers, this.chips);
  private readonly offerChanged = changeDetector();
  private readonly chipOf = new Map<Overlay, HTMLElement>();

  constructor(
    private readonly preferences: Preferences,
    private readonly onChange: () => void,
  ) {}

  get showsSpoilers(): boolean {
    return this.preferences.showsSpoilers;
  }

  update(board: Board): void {
    const overlays = [...board.overlays, FINDINGS];
    if (this.offerChanged(overlays.map(({ id }) => id))) {
      this.chipOf.clear();
      for (const overlay of overlays) this.chipOf.set(overlay, this.chip(overlay));
      this.chips.replaceChildren(...this.chipOf.values());
    }
    set(this.spoilers, { "aria-checked": this.showsSpoilers });
    this.spoilers.hidden = board.verdict === null;
    for (const [overlay, chip] of this.chipOf) {
      set(chip, { "aria-pressed": this.isOn(overlay), "aria-disabled": this.isSecret(overlay) });
    }
  }

  /** Draws what is switched on, once `played` moves of the solution have been made. */
  marks(board: Board, played = 0): SVGElement[] {
    const overlays = board.overlays.filter((overlay) => this.isOn(overlay));
    const findings = this.isOn(FINDINGS) ? board.findings : [];
    return [
      ...findings.flatMap(({ cells, severity }) => cells.map((cell) => frame(cell, severity))),
      ...overlays.flatMap((overlay) => drawArrows(overlay, played)),
      ...drawSpots(overlays),
    ];
  }

  private isSecret({ isSpoiler }: Overlay): boolean {
    return isSpoiler && !this.showsSpoilers;
  }

  private isOn(overlay: Overlay): boolean {
    return !this.isSecret(overlay) && (this.preferences.overlays[overlay.id] ?? overlay.isUsual);
  }

  private chip(overlay: Overlay): HTMLElement {
    const dot = svg("circle", { r: 4, fill: overlay.colour, stroke: overlay.colour });
    const swatch = svg("svg", { viewBox: "-5 -5 10 10", "aria-hidden": true }, dot);
    const toggle = (): void => {
      this.preferences.overlays[overlay.id] = !this.isOn(overlay);
      this.save();
    };
    return set(button(toggle, swatch, overlay.title), { class: "chip" });
  }

  private save(): void {
    call("remember", this.preferences).catch(complain);
    this.onChange();
  }
}
