import type { Board, Brush, Cell, LayerObject } from "../../src/panel/protocol";
import { button, type Icon, iconButton, markChosen, withArrowNavigation } from "../controls";
import { changeDetector, html, setAttributes, setText } from "../dom";
import { thumbnail } from "../drawing/tiles";
import { idOf, isBrush, type PaintTool, type Tool } from "./tools";
import { hasSuggestions } from "./view";

/** A game with more objects than this gets a box to search them. */
const MAX_UNFILTERED = 20;

/** Lists the objects and tiles that can be painted, and holds the chosen tool. */
export class Palette {
  private readonly eraser = this.toolButton("eraser", "eraser", "Eraser");
  private readonly picker = this.toolButton("picker", "picker", "Picker");
  private readonly lock = this.toolButton("lock", "lock", "Lock");
  readonly toolButtons = [this.eraser, this.picker, this.lock];
  /** Names the chosen tool, which may be scrolled out of sight. */
  readonly description = html("p", { class: "tool-name line", role: "status" });
  private readonly filter = html("input", {
    type: "search",
    placeholder: "Find an object",
    "aria-label": "Find an object",
  });
  private readonly objectList = radioGroup("Objects", "layers");
  private readonly tileList = radioGroup("Tiles", "palette");
  private readonly noMatch = html("p", { class: "help" }, "No object has such a name.");
  private readonly objectSection = html(
    "section",
    {},
    html("div", { class: "heading" }, html("h2", {}, "Objects, by layer"), this.filter),
    this.objectList,
    this.noMatch,
  );
  private readonly tileHeading = html("h2");
  readonly sections = [this.objectSection, html("section", {}, this.tileHeading, this.tileList)];
  private readonly changed = changeDetector();
  private readonly choices = new Map<string, { tool: PaintTool; control: HTMLElement }>();
  private tiles: readonly Brush[] = [];
  /** The last object or tile, to go back to when another tool is switched off. */
  private brush: PaintTool | undefined;
  tool: Tool | undefined;

  constructor(private readonly onChoose: () => void) {
    this.filter.addEventListener("input", () => this.applyFilter());
  }

  update(board: Board): void {
    const { palette, objects } = board;
    this.lock.hidden = !hasSuggestions(board);
    if (this.lock.hidden && this.tool?.kind === "lock") this.choose(this.brush);
    if (!this.changed([palette, objects])) return;
    const focused = [...this.choices].find(([, { control }]) => control.matches(":focus"))?.[0];
    this.tiles = palette;
    this.choices.clear();
    this.tileList.replaceChildren(...palette.map((tile) => this.tileChoice(tile)));
    this.objectList.replaceChildren(...this.layerRows(objects));
    this.objectSection.hidden = objects.length === 0;
    this.filter.hidden = objects.length <= MAX_UNFILTERED;
    if (this.filter.hidden) this.filter.value = "";
    setText(this.tileHeading, objects.length > 0 ? "Legend, whole cells" : "Tiles");

    const [first] = this.choices.values();
    this.brush = (this.brush && this.sameAs(this.brush)) ?? first?.tool;
    if (!this.tool || isBrush(this.tool)) this.tool = this.brush;
    this.applyFilter();
    if (focused) this.choices.get(focused)?.control.focus({ preventScroll: true });
  }

  choose(tool: Tool | undefined): void {
    this.tool = tool;
    if (tool && isBrush(tool)) this.brush = tool;
    this.markChoice();
    const control = tool && this.choices.get(idOf(tool))?.control;
    if (control) scrollWithinList(control);
    this.onChoose();
  }

  /**
   * Chooses the tile that is written with `character`, or else with its other case. Returns whether
   * there is one.
   */
  chooseCharacter(character: string): boolean {
    const tile =
      this.tiles.find((each) => each.character === character) ??
      this.tiles.find((each) => each.character.toLowerCase() === character.toLowerCase());
    if (tile) this.choose({ kind: "tile", tile });
    return tile !== undefined;
  }

  /** Finds a brush in the new palette. In another game, its character may mean something else. */
  private sameAs(brush: PaintTool): PaintTool | undefined {
    const found = this.choices.get(idOf(brush))?.tool;
    return found && describe(found, false) === describe(brush, false) ? found : undefined;
  }

  private toolButton(kind: "eraser" | "picker" | "lock", icon: Icon, label: string): HTMLElement {
    return iconButton(icon, label, () => {
      this.choose(this.tool?.kind === kind ? this.brush : { kind });
    });
  }

  private tileChoice(tile: Brush): HTMLElement {
    const { name, character, sprites } = tile;
    const title = `${name} (${character === " " ? "space" : character})`;
    return setAttributes(this.choice({ kind: "tile", tile }, name, sprites), { title });
  }

  private layerRows(objects: readonly LayerObject[]): HTMLElement[] {
    const layers = [...new Set(objects.map(({ layer }) => layer))].sort((a, b) => a - b);
    return layers.map((layer, index) => {
      const choices = objects
        .filter((object) => object.layer === layer)
        .map((object) => this.choice({ kind: "object", object }, object.name, [object.sprite]));
      return html(
        "div",
        { class: "layer", role: "group", "aria-label": `Layer ${index + 1}` },
        html("small", { "aria-hidden": true }, String(index + 1)),
        html("div", {}, ...choices),
      );
    });
  }

  private choice(tool: PaintTool, name: string, sprites: Cell): HTMLElement {
    const control = button(() => this.choose(tool), thumbnail([[sprites]]), html("span", {}, name));
    this.choices.set(idOf(tool), { tool, control });
    return setAttributes(control, { role: "radio", class: "quiet", title: name });
  }

  private applyFilter(): void {
    const query = this.filter.value.trim().toLowerCase();
    for (const { tool, control } of this.choices.values()) {
      if (tool.kind === "object") control.hidden = !tool.object.name.toLowerCase().includes(query);
    }
    this.noMatch.hidden = !!this.objectList.querySelector(SHOWN);
    this.markChoice();
  }

  private markChoice(): void {
    const { tool } = this;
    const id = tool && idOf(tool);
    for (const [key, { control }] of this.choices) markChosen(control, "aria-checked", key === id);
    // Let Tab reach a list that does not hold the chosen tool.
    for (const list of [this.objectList, this.tileList]) {
      if (!list.querySelector(`${SHOWN}[tabindex="0"]`)) {
        list.querySelector(SHOWN)?.setAttribute("tabindex", "0");
      }
    }
    setAttributes(this.eraser, { "aria-pressed": id === "eraser" });
    setAttributes(this.picker, { "aria-pressed": id === "picker" });
    setAttributes(this.lock, { "aria-pressed": id === "lock" });
    setText(this.description, tool ? describe(tool, !this.objectSection.hidden) : "");
  }
}

const SHOWN = "button:not([hidden])";

function radioGroup(label: string, kind: string): HTMLElement {
  return withArrowNavigation(html("div", { class: kind, role: "radiogroup", "aria-label": label }));
}

function describe(tool: Tool, hasLayers: boolean): string {
  switch (tool.kind) {
    case "tile":
      return hasLayers ? `${tool.tile.name}, as the whole cell` : tool.tile.name;
    case "object":
      return `${tool.object.name}, on its layer`;
    case "eraser":
      return hasLayers ? "Erase the top object" : "Erase";
    case "picker":
      return "Pick from a cell";
    case "lock":
      return "Lock or unlock cells";
  }
}

/** Scrolls a choice into sight in its list. The page stays put, so that the board does too. */
function scrollWithinList(control: HTMLElement): void {
  const list = control.closest('[role="radiogroup"]');
  if (!list) return;
  const [inner, outer] = [control.getBoundingClientRect(), list.getBoundingClientRect()];
  list.scrollTop += Math.min(inner.top - outer.top, 0) + Math.max(inner.bottom - outer.bottom, 0);
}
