import type { Board, Cells, Point, Screen } from "../src/panel/protocol";
import { changeDetector, html, setAttributes, setText, svg } from "./dom";
import { BADGE_HEIGHT, frame } from "./drawing/marks";
import { animateSlides, findSlides, type Slide, withoutSlides } from "./drawing/motion";
import { isCropped, isWithin, nearestWithin, type Picture, visibleArea } from "./drawing/picture";
import { drawRulers, RULER_PIXELS } from "./drawing/rulers";
import { type Appearance, TileLayer } from "./drawing/tile-layer";
import { ART_PIXELS, CELL_SIZE, describeCell, isPixelArt } from "./drawing/tiles";

const MAX_CELL_PIXELS = 60;
/** Labels stay near this height in pixels, whatever the size of a cell. */
const BADGE_PIXELS = 15;
/** How much of its size a board of pixel art may give up to make all its pixels equally large. */
const MAX_SHRINK = 0.2;

const STEPS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

interface Art extends Appearance {
  readonly isPixelArt: boolean;
}

interface DrawOptions {
  /** Whether pieces slide from where they were. Pixel art never does, as in its game. */
  readonly animates?: boolean;
  /** The only cells to show. */
  readonly screen?: Screen | null;
  /** Whether a smaller picture takes the whole level's room, so that nothing around it moves. */
  readonly keepsRoom?: boolean;
}

/**
 * The large board that every view draws on, with its rulers and its selected cell. Points are
 * always those of the whole level, even while only a screen of it shows.
 */
export class BoardCanvas {
  private readonly tiles = new TileLayer();
  private readonly bounds = svg("rect", { class: "background" });
  private readonly clip = svg("rect");
  private readonly rulers = svg("g", { class: "rulers" });
  private readonly slideLayer = svg("g");
  private readonly marks = svg("g", { class: "marks" });
  private readonly selectionLayer = svg("g", { class: "selection-layer" });
  private readonly hoverLayer = svg("g", { class: "hover-layer" });
  private readonly layers = svg(
    "g",
    {},
    ...[this.slideLayer, this.selectionLayer, this.hoverLayer, this.marks],
  );
  private readonly caption = html("p", { class: "caption", "aria-live": "polite" });
  /** The SVG element over the tiles, which receives the pointer and keyboard events. */
  readonly surface = svg(
    "svg",
    { class: "surface", tabindex: 0, role: "application", "aria-roledescription": "board" },
    ...[svg("clipPath", { id: "screen" }, this.clip), this.bounds, this.rulers, this.layers],
  );
  private readonly stage = html("div", { class: "stage" }, this.tiles.element, this.surface);
  private readonly scroller = html("div", { class: "scroller" }, this.stage);
  readonly element = html("div", { class: "board-canvas" }, this.scroller, this.caption);
  private readonly artChanged = changeDetector();
  private readonly selectionChanged = changeDetector();
  private readonly layoutChanged = changeDetector();
  private board: Board | undefined;
  private art: Art = { sprites: [], background: null, isPixelArt: false };
  /** What is on show. It keeps its own art, because a new board may number its sprites anew. */
  private drawn: Picture & { art: Art; keepsRoom?: boolean } = {
    cells: [],
    screen: null,
    art: this.art,
  };
  private slides: readonly Slide[] = [];
  private showsSelection = true;
  private pointer: MouseEvent | null = null;
  /** The cell that the editor's cursor or the panel's own keys were last on. */
  selectedCell: Point | null = null;
  /** Called with `pointedCell` whenever that may have changed. */
  onPoint: ((cell: Point | null) => void) | undefined;

  constructor() {
    new ResizeObserver(() => this.paint()).observe(this.element);
    window.addEventListener("resize", () => this.paint());
    this.surface.addEventListener("pointermove", (event) => this.hover(event));
    this.surface.addEventListener("pointerleave", () => this.hover(null));
    this.stage.style.setProperty("--ruler", `${RULER_PIXELS}px`);
  }

  /** Sets the board whose sprites the next `draw` uses, and gives its background to all thumbnails. */
  setBoard(board: Board): void {
    this.board = board;
    const { sprites, background } = board;
    if (this.artChanged([sprites, background])) {
      const isAllPixelArt = sprites.every(({ shapes }) => shapes.every(isPixelArt));
      this.art = { sprites, background, isPixelArt: isAllPixelArt };
      document.body.style.setProperty("--game-background", background);
    }
    this.selectCell(this.selectedCell);
  }

  draw(
    cells: Cells,
    marks: readonly SVGElement[] = [],
    { animates = false, screen = null, keepsRoom }: DrawOptions = {},
  ): void {
    const { art, drawn } = this;
    this.marks.replaceChildren(...marks);
    this.drawn = { cells, screen, art, keepsRoom };
    if (cells !== drawn.cells || art !== drawn.art) {
      const slides = animates && art === drawn.art && !art.isPixelArt;
      this.startSlides(slides ? findSlides(drawn.cells, cells) : []);
    }
    this.paint();
    this.hover(this.pointer);
  }

  /** Shows the selected cell, or hides it for a view that does not use it. */
  showSelection(isShown: boolean): void {
    this.showsSelection = isShown;
    this.selectCell(this.selectedCell);
  }

  /** Selects a cell. A point outside the board selects the nearest cell. */
  selectCell(point: Point | null): void {
    const { width = 1, height = 1 } = this.board ?? {};
    this.selectedCell = point && nearestWithin(point, { x: 0, y: 0, width, height });
    this.selectionLayer.replaceChildren(
      ...(this.selectedCell && this.showsSelection ? [frame(this.selectedCell, "selected")] : []),
    );
    if (this.selectionChanged(this.selectedCell)) this.scrollToSelection();
    this.updateCaption();
  }

  /** Moves the selection if the key is an arrow key, and returns whether it was. */
  moveSelection(key: string): boolean {
    const [step, from, area] = [STEPS[key], this.selectedCell, visibleArea(this.drawn)];
    if (!step) return false;
    this.hover(null);
    this.selectCell(nearestWithin(from ? { x: from.x + step.x, y: from.y + step.y } : area, area));
    this.selectionLayer.scrollIntoView({ block: "nearest", inline: "nearest" });
    return true;
  }

  /** Returns the cell under the pointer. On a ruler of a whole board, one coordinate is negative. */
  pointAt({ clientX, clientY }: MouseEvent): Point {
    const toUnits = this.surface.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toUnits);
    return { x: Math.floor(x / CELL_SIZE), y: Math.floor(y / CELL_SIZE) };
  }

  /** Returns the cell that the caption names: the one under the pointer, or else the selected one. */
  pointedCell(): Point | null {
    return this.hoveredCell() ?? (this.showsSelection ? this.selectedCell : null);
  }

  /** Whether the cell is on show. */
  contains(point: Point): boolean {
    return isWithin(point, visibleArea(this.drawn));
  }

  focus(): void {
    this.surface.focus({ preventScroll: true });
  }

  /** Centres a selected cell that is scrolled out of sight. It scrolls the board, never the page. */
  private scrollToSelection(): void {
    if (!this.selectedCell || !this.showsSelection) return;
    const cell = this.selectionLayer.getBoundingClientRect();
    const view = this.scroller.getBoundingClientRect();
    const offset = (from: number, to: number, start: number, size: number): number =>
      to > start && from < start + size ? 0 : from - start - size / 2;
    this.scroller.scrollBy(
      offset(cell.left, cell.right, view.left, this.scroller.clientWidth),
      offset(cell.top, cell.bottom, view.top, this.scroller.clientHeight),
    );
  }

  private hover(pointer: MouseEvent | null): void {
    this.pointer = pointer;
    const hovered = this.hoveredCell();
    this.hoverLayer.replaceChildren(...(hovered ? [frame(hovered, "hovered")] : []));
    this.updateCaption();
  }

  private hoveredCell(): Point | null {
    const point = this.pointer && this.pointAt(this.pointer);
    return point && this.contains(point) ? point : null;
  }

  private updateCaption(): void {
    const { cells, art } = this.drawn;
    const point = this.pointedCell();
    const cell = point && cells[point.y]?.[point.x];
    const text = point && cell && `(${point.x}, ${point.y}) ${describeCell(cell, art.sprites)}`;
    setText(this.caption, text ?? "");
    this.onPoint?.(point);
  }

  private startSlides(slides: readonly Slide[]): void {
    this.slides = slides;
    this.slideLayer.replaceChildren();
    if (slides.length === 0) return;
    void animateSlides(slides, this.slideLayer).then(() => {
      if (this.slides !== slides) return;
      this.startSlides([]);
      this.paint();
    });
  }

  private paint(): void {
    const { cells, art } = this.drawn;
    if (!this.board || cells.length === 0) return;
    const area = visibleArea(this.drawn);
    const room = this.drawn.keepsRoom ? this.board : area;
    const side = this.cellSide(room);
    this.layOut(area, side / devicePixelRatio, room.height - area.height);
    this.layers.classList.toggle("cropped", isCropped(this.drawn));
    const label = `${this.board.name}, ${area.width} by ${area.height}`;
    setAttributes(this.surface, { "aria-label": label });
    this.tiles.paint(withoutSlides(cells, this.slides), area, art, side);
  }

  /**
   * Returns the largest side of a cell with which `area` fits the available space. It is a whole
   * number of device pixels, so that all cells are drawn alike.
   */
  private cellSide({ width, height }: Pick<Screen, "width" | "height">): number {
    const style = getComputedStyle(this.element);
    const setting = (name: string): number => Number(style.getPropertyValue(name));
    const available = Math.min(
      (this.element.clientWidth - 2 * RULER_PIXELS) / width,
      (innerHeight * setting("--height-share") - RULER_PIXELS) / height,
      MAX_CELL_PIXELS,
    );
    const side = Math.floor(Math.max(available, setting("--min-cell")) * devicePixelRatio);
    const excess = this.drawn.art.isPixelArt ? side % ART_PIXELS : 0;
    return excess <= side * MAX_SHRINK ? side - excess : side;
  }

  private layOut(area: Screen, cellPixels: number, spareRows: number): void {
    if (!this.layoutChanged([area, cellPixels, spareRows])) return;
    this.stage.style.marginBottom = `${spareRows * cellPixels}px`;
    const pixel = CELL_SIZE / cellPixels;
    const [x, y] = [area.x * CELL_SIZE, area.y * CELL_SIZE];
    const box = { x, y, width: area.width * CELL_SIZE, height: area.height * CELL_SIZE };
    for (const rectangle of [this.bounds, this.clip]) setAttributes(rectangle, box);
    this.rulers.replaceChildren(drawRulers(area, cellPixels));

    this.tiles.element.style.width = `${area.width * cellPixels}px`;
    const width = area.width * cellPixels + 2 * RULER_PIXELS;
    const height = area.height * cellPixels + RULER_PIXELS + 2;
    const margin = RULER_PIXELS * pixel;
    const viewBox = [x - margin, y - margin, width * pixel, height * pixel].join(" ");
    setAttributes(this.surface, { viewBox, width, height });
    const badgeScale = Math.min((BADGE_PIXELS * pixel) / BADGE_HEIGHT, 1.25);
    this.marks.style.setProperty("--badge-scale", String(badgeScale));
    this.scrollToSelection();
  }
}
