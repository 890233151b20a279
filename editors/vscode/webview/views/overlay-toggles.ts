import type { Preferences } from "../../src/panel/messages";
import type { Board, Overlay, Point, Screen } from "../../src/panel/protocol";
import { button, row, sectionWithTools } from "../controls";
import { changeDetector, html, setAttributes, svg } from "../dom";
import { drawArrows } from "../drawing/arrows";
import { drawLabels, drawUnlabelledSpots, frame } from "../drawing/marks";
import { isCropped, isWithin } from "../drawing/picture";
import { drawSymbol } from "../drawing/symbols";
import { CELL_SIZE } from "../drawing/tiles";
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
  private readonly spoilers = this.switchFor(
    "showsSpoilers",
    "Spoilers",
    "Show what gives the solution away",
  );
  private readonly written = this.switchFor(
    "showsWritten",
    "As written",
    "Show the whole level as it is in the text, before any rule runs",
  );
  readonly element = sectionWithTools("Overlays", row(this.written, this.spoilers), this.chips);
  private readonly chipsChanged = changeDetector();
  private readonly chipOf = new Map<Overlay, HTMLElement>();

  constructor(
    private readonly preferences: Preferences,
    private readonly onChange: () => void,
  ) {}

  get showsSpoilers(): boolean {
    return this.preferences.showsSpoilers;
  }

  get showsWritten(): boolean {
    return this.preferences.showsWritten ?? false;
  }

  update(board: Board): void {
    const overlays = [...board.overlays, FINDINGS];
    if (this.chipsChanged(overlays.map(({ id, title, colour }) => [id, title, colour]))) {
      this.chipOf.clear();
      for (const overlay of overlays) this.chipOf.set(overlay, this.chip(overlay));
      this.chips.replaceChildren(...this.chipOf.values());
    }
    setAttributes(this.spoilers, { "aria-checked": this.showsSpoilers });
    this.spoilers.hidden = board.verdict === null;
    setAttributes(this.written, { "aria-checked": this.showsWritten });
    this.written.hidden = !board.opening && !isCropped(board);
    for (const [overlay, chip] of this.chipOf) {
      setAttributes(chip, { "aria-pressed": this.isOn(overlay) });
      // Hide the toggle too, because it would tell that the level has such cells.
      chip.hidden = this.isHiddenSpoiler(overlay);
    }
  }

  /** Draws what is switched on within `screen`, once `played` moves of the route have been made. */
  marks(board: Board, played = 0, screen: Screen | null = null): SVGElement[] {
    const shows = (point: Point): boolean => !screen || isWithin(point, screen);
    const overlays = board.overlays
      .filter((overlay) => this.isOn(overlay))
      .map((overlay) => ({ ...overlay, spots: overlay.spots.filter(shows) }));
    const findings = this.isOn(FINDINGS) ? board.findings : [];
    return [
      ...drawUnlabelledSpots(overlays),
      ...findings.flatMap(({ cells, severity }) => cells.map((cell) => frame(cell, severity))),
      ...overlays.flatMap((overlay) => drawArrows(overlay, played)),
      ...drawLabels(overlays),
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

  private switchFor(
    preference: "showsSpoilers" | "showsWritten",
    label: string,
    title: string,
  ): HTMLElement {
    const toggle = (): void => {
      this.preferences[preference] = !this.preferences[preference];
      this.save();
    };
    const control = button(toggle, label, html("span", { class: "track" }));
    return setAttributes(control, { class: "switch quiet", role: "switch", title });
  }

  private chip(overlay: Overlay): HTMLElement {
    const toggle = (): void => {
      this.preferences.overlays[overlay.id] = !this.isOn(overlay);
      this.save();
    };
    return setAttributes(button(toggle, swatch(overlay), overlay.title), { class: "chip" });
  }

  private save(): void {
    call("savePreferences", this.preferences).catch(showError);
    this.onChange();
  }
}

/** Draws what marks an overlay on the board: its symbol, or else a dot of its colour. */
function swatch(overlay: Overlay): SVGElement {
  const [middle, colour] = [CELL_SIZE / 2, overlay.colour];
  const mark =
    drawSymbol(overlay, { x: 0, y: 0 }) ??
    svg("circle", { cx: middle, cy: middle, r: 5, fill: colour, stroke: colour });
  return svg("svg", { viewBox: `0 0 ${CELL_SIZE} ${CELL_SIZE}`, "aria-hidden": true }, mark);
}
