import type { Cells, LevelSummary } from "../../src/panel/protocol";
import { icon } from "../controls";
import { changeDetector, html, setAttributes } from "../dom";
import { visibleArea } from "../drawing/picture";
import { type Appearance, TileLayer } from "../drawing/tile-layer";
import { ART_PIXELS } from "../drawing/tiles";
import { CONDITIONS, isIn } from "./status";

/** The width that an item takes in the strip, in pixels. */
export const ITEM_PIXELS = 68;

/** One level in the strip: its thumbnail, its number, and signs for its verdict and findings. */
export class StripItem {
  private readonly tiles = new TileLayer();
  private readonly label = html("span", { class: "strip-label" });
  readonly element = html("div", { role: "option" }, this.tiles.element, this.label);
  private readonly summaryChanged = changeDetector();
  private drawn: { cells: Cells | null; appearance: Appearance } | undefined;

  constructor(level: number) {
    setAttributes(this.element, { id: `level-${level}`, "aria-posinset": level });
    this.element.style.left = `${(level - 1) * ITEM_PIXELS}px`;
    setAttributes(this.tiles.element, { class: "strip-picture blank" });
  }

  update(summary: LevelSummary, count: number, isInView: boolean): void {
    setAttributes(this.element, { "aria-selected": isInView, "aria-setsize": count });
    const { level, verdict, status, severity } = summary;
    if (!this.summaryChanged([verdict, status, severity])) return;
    const conditions = CONDITIONS.filter((condition) => isIn(summary, condition));
    const name = `Level ${level}: ${conditions.map(({ title }) => title.toLowerCase()).join(", ")}`;
    const title = verdict === null ? name : `${name}\n${verdict}`;
    setAttributes(this.element, { class: `strip-item ${status}`, "aria-label": name, title });
    this.label.replaceChildren(
      String(level),
      ...conditions.map((each) => html("span", { class: `condition ${each.id}` }, icon(each.icon))),
    );
  }

  draw(cells: Cells | null, appearance: Appearance): void {
    if (cells === this.drawn?.cells && appearance === this.drawn.appearance) return;
    this.drawn = { cells, appearance };
    this.tiles.element.classList.toggle("blank", !cells);
    if (!cells) return;
    const area = visibleArea({ cells, screen: null });
    // Paint whole pixels of pixel art, at no less than the size shown. The page scales that down.
    const side = (ITEM_PIXELS * devicePixelRatio) / Math.max(area.width, area.height, 1);
    this.tiles.paint(cells, area, appearance, Math.ceil(side / ART_PIXELS) * ART_PIXELS);
  }
}
