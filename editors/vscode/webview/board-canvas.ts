import type { Board, Cells, Point } from "../src/panel/protocol";
import { changeDetector, html, setAttributes, setText, svg } from "./dom";
import { BADGE_HEIGHT, frame } from "./drawing/marks";
import { animateMoves } from "./drawing/motion";
import {
  CELL_SIZE,
  describeCell,
  drawSprite,
  type PlacedSprite,
  placeSprites,
} from "./drawing/tiles";

/** Sizes in pixels. A board that does not fit at the minimum cell size scrolls. */
const [MIN_CELL_PIXELS, MAX_CELL_PIXELS, RULER_PIXELS] = [6, 60, 18];
/** Labels stay near this height in pixels, whatever the size of a cell. */
const BADGE_PIXELS = 15;

const STEPS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** The large SVG board that every view draws on, with its rulers and its selected cell. */
export class BoardCanvas {
  private readonly rulers = svg("g", { class: "rulers" });
  private readonly tiles = svg("g");
  private readonly marks = svg("g", { class: "marks" });
  private readonly selectionLayer = svg("g", { class: "selection-layer" });
  private readonly hoverLayer = svg("g", { class: "hover-layer" });
  private readonly caption = html("p", { class: "caption", "aria-live": "polite" });
  /** The SVG element, which receives the pointer and keyboard events. */
  readonly surface = svg(
    "svg",
    { class: "surface", tabindex: 0, role: "application", "aria-roledescription": "board" },
    ...[this.rulers, this.tiles, this.selectionLayer, this.hoverLayer, this.marks],
  );
  readonly element = html(
    "div",
    { class: "board-canvas" },
    html("div", { class: "scroller" }, this.surface),
    this.caption,
  );
  private readonly cellsChanged = changeDetector();
  private readonly sizeChanged = changeDetector();
  private board: Board | undefined;
  private cells: Cells = [];
  private placedSprites: PlacedSprite[] = [];
  private showsSelection = true;
  private hovered: Point | null = null;
  /** The cell that the editor's cursor or the panel's own keys were last on. */
  selectedCell: Point | null = null;

  constructor() {
    new ResizeObserver(() => this.fit()).observe(this.element);
    window.addEventListener("resize", () => this.fit());
    this.surface.addEventListener("pointermove", (event) => this.hover(this.pointAt(event)));
    this.surface.addEventListener("pointerleave", () => this.hover(null));
  }

  /**
   * Sets the board and resizes to fit it. `showsSelection` is false for a view that does not use
   * the selected cell.
   */
  setBoard(board: Board, showsSelection: boolean): void {
    [this.board, this.showsSelection] = [board, showsSelection];
    const { name, width, height } = board;
    setAttributes(this.surface, { "aria-label": `${name}, ${width} by ${height}` });
    this.fit();
    this.selectCell(this.selectedCell);
  }

  draw(cells: Cells, marks: readonly SVGElement[] = [], { animates = false } = {}): void {
    this.marks.replaceChildren(...marks);
    if (!this.cellsChanged(cells)) return;
    const drawn = new Map(placeSprites(cells).map((placed) => [placed, drawSprite(placed)]));
    this.tiles.replaceChildren();
    for (const element of drawn.values()) this.tiles.append(element);
    if (animates) animateMoves(this.placedSprites, drawn);
    [this.cells, this.placedSprites] = [cells, [...drawn.keys()]];
    this.updateCaption();
  }

  /** Selects a cell. A point outside the board selects the nearest cell. */
  selectCell(point: Point | null): void {
    const { width = 1, height = 1 } = this.board ?? {};
    const clamp = (value: number, size: number): number => Math.max(0, Math.min(value, size - 1));
    this.selectedCell = point && { x: clamp(point.x, width), y: clamp(point.y, height) };
    this.selectionLayer.replaceChildren(
      ...(this.selectedCell && this.showsSelection ? [frame(this.selectedCell, "selected")] : []),
    );
    this.updateCaption();
  }

  /** Moves the selection if the key is an arrow key, and returns whether it was. */
  moveSelection(key: string): boolean {
    const [step, from] = [STEPS[key], this.selectedCell];
    if (!step) return false;
    this.hover(null);
    this.selectCell(from ? { x: from.x + step.x, y: from.y + step.y } : { x: 0, y: 0 });
    this.selectionLayer.scrollIntoView({ block: "nearest", inline: "nearest" });
    return true;
  }

  /** Returns the cell under the pointer. On a ruler, one coordinate is negative. */
  pointAt({ clientX, clientY }: MouseEvent): Point {
    const toUnits = this.surface.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toUnits);
    return { x: Math.floor(x / CELL_SIZE), y: Math.floor(y / CELL_SIZE) };
  }

  contains({ x, y }: Point): boolean {
    return this.cells[y]?.[x] !== undefined;
  }

  focus(): void {
    this.surface.focus({ preventScroll: true });
  }

  private hover(point: Point | null): void {
    this.hovered = point && this.contains(point) ? point : null;
    this.hoverLayer.replaceChildren(...(this.hovered ? [frame(this.hovered, "hovered")] : []));
    this.updateCaption();
  }

  private updateCaption(): void {
    const point = this.hovered ?? (this.showsSelection ? this.selectedCell : null);
    const cell = point && this.cells[point.y]?.[point.x];
    const contents = cell && this.board && describeCell(cell, this.board.sprites);
    setText(this.caption, point && cell ? `(${point.x}, ${point.y}) ${contents ?? ""}` : "");
  }

  /**
   * Scales the board to the available space. The cell size is a whole number of pixels, so that all
   * cells are drawn alike.
   */
  private fit(): void {
    if (!this.board) return;
    const { width, height } = this.board;
    const heightShare = Number(getComputedStyle(this.element).getPropertyValue("--height-share"));
    const availablePixels = Math.min(
      (this.element.clientWidth - 2 * RULER_PIXELS) / width,
      (innerHeight * heightShare - RULER_PIXELS) / height,
    );
    const cell = Math.max(MIN_CELL_PIXELS, Math.min(Math.floor(availablePixels), MAX_CELL_PIXELS));
    if (!this.sizeChanged([width, height, cell])) return;
    const pixel = CELL_SIZE / cell;
    const [totalWidth, totalHeight] = [
      width * cell + 2 * RULER_PIXELS,
      height * cell + RULER_PIXELS + 2,
    ];
    const viewBox = [-RULER_PIXELS, -RULER_PIXELS, totalWidth, totalHeight]
      .map((pixels) => pixels * pixel)
      .join(" ");
    setAttributes(this.surface, { viewBox, width: totalWidth, height: totalHeight });
    const badgeScale = Math.min((BADGE_PIXELS * pixel) / BADGE_HEIGHT, 1.25);
    this.marks.style.setProperty("--badge-scale", String(badgeScale));

    const labelInterval = cell >= 16 ? 1 : 5;
    const labels = (count: number, positionAt: (middle: number) => Point): SVGElement[] =>
      Array.from({ length: Math.ceil(count / labelInterval) }, (_, i) =>
        svg(
          "text",
          { ...positionAt((i * labelInterval + 0.5) * CELL_SIZE) },
          String(i * labelInterval),
        ),
      );
    const labelOffset = (-RULER_PIXELS / 2) * pixel;
    setAttributes(this.rulers, { "font-size": 9.5 * pixel }).replaceChildren(
      svg("rect", { class: "background", width: width * CELL_SIZE, height: height * CELL_SIZE }),
      ...labels(width, (x) => ({ x, y: labelOffset })),
      ...labels(height, (y) => ({ x: labelOffset, y })),
    );
  }
}
