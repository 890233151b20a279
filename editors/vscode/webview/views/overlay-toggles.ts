import type { Preferences } from "../../src/panel/messages";
import type { Board, Overlay } from "../../src/panel/protocol";
import { button, sectionWithTools } from "../controls";
import { changeDetector, html, setAttributes, svg } from "../dom";
import { drawArrows } from "../drawing/arrows";
import { drawSpots, frame } from "../drawing/marks";
import { call } from "../host";
import { showError } from "../toast";

/** A placeholder overlay that gives the findings' frames a toggle like any other. */
const FINDINGS: Overlay = {
  id: "findings",
  title: "Findings",
  colour: "#d9a514",
  isSpoiler: false,
  isUsual: true,
  spots: [],
  arrows: [],
};

/**
 * The toggles that choose which overlays are drawn. The choices are saved, so they survive closing
 * the panel.
 */
export class OverlayToggles {
  private readonly chips = html("div", { class: "row" });
  private readonly spoilers = setAttributes(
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
  readonly element = sectionWithTools("Overlays", this.spoilers, this.chips);
  private readonly overlayIdsChanged = changeDetector();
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
    if (this.overlayIdsChanged(overlays.map(({ id }) => id))) {
      this.chipOf.clear();
      for (const overlay of overlays) this.chipOf.set(overlay, this.chip(overlay));
      this.chips.replaceChildren(...this.chipOf.values());
    }
    setAttributes(this.spoilers, { "aria-checked": this.showsSpoilers });
    this.spoilers.hidden = board.verdict === null;
    for (const [overlay, chip] of this.chipOf) {
      setAttributes(chip, {
        "aria-pressed": this.isOn(overlay),
        "aria-disabled": this.isHiddenSpoiler(overlay),
      });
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

  private isHiddenSpoiler({ isSpoiler }: Overlay): boolean {
    return isSpoiler && !this.showsSpoilers;
  }

  private isOn(overlay: Overlay): boolean {
    return (
      !this.isHiddenSpoiler(overlay) && (this.preferences.overlays[overlay.id] ?? overlay.isUsual)
    );
  }

  private chip(overlay: Overlay): HTMLElement {
    const dot = svg("circle", { r: 4, fill: overlay.colour, stroke: overlay.colour });
    const swatch = svg("svg", { viewBox: "-5 -5 10 10", "aria-hidden": true }, dot);
    const toggle = (): void => {
      this.preferences.overlays[overlay.id] = !this.isOn(overlay);
      this.save();
    };
    return setAttributes(button(toggle, swatch, overlay.title), { class: "chip" });
  }

  private save(): void {
    call("savePreferences", this.preferences).catch(showError);
    this.onChange();
  }
}
