import type { Board, Cells, Point } from "../src/panel/protocol";
import { changeDetector, html, set, svg, write } from "./dom";
import { BADGE_HEIGHT, frame } from "./drawing/marks";
import { slide } from "./drawing/motion";
import { describeCell, drawPiece, type Piece, piecesOf, SIDE } from "./drawing/tiles";

/** In pixels. Below the smallest cell, the board scrolls. */
const [SMALLEST_CELL, LARGEST_CELL, RULER] = [6, 60, 18];
/** Labels stay near this height in pixels, whatever the size of a cell. */
const BADGE_PIXELS = 15;

const STEPS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** The large picture that every view draws on, with its rulers and its marked cell. */
export class Stage {
  private readonly rulers = svg("g", { class: "rulers" });
  private readonly tiles = svg("g");
  private readonly marks = svg("g", { class: "marks" });
  private readonly marker = svg("g", { class: "marker" });
  private readonly pointer = svg("g", { class: "pointer" });
  private readonly caption = html("p", { class: "caption", "aria-live": "polite" });
  /** Takes the pointer and the keys. */
  readonly surface = svg(
    "svg",
    { class: "surface", tabindex: 0, role: "application", "aria-roledescription": "board" },
    ...[this.rulers, this.tiles, this.marker, this.pointer, this.marks],
  );
  readonly element = html(
    "div",
    { class: "stage" },
    html("div", { class: "scroller" }, this.surface),
    this.caption,
  );
  private readonly cellsChanged = changeDetector();
  private readonly sizeChanged = changeDetector();
  private board: Board | undefined;
  private cells: Cells = [];
  private pieces: Piece[] = [];
  private showsMark = true;
  private hovered: Point | null = null;
  /** Where the editor's cursor or the panel's own keys last were. */
  marked: Point | null = null;

  constructor() {
    new ResizeObserver(() => this.fit()).observe(this.element);
    window.addEventListener("resize", () => this.fit());
    this.surface.addEventListener("pointermove", (event) => this.hover(this.pointAt(event)));
    this.surface.addEventListener("pointerleave", () => this.hover(null));
  }

  /** A view that has no use for the mark hides it. */
  setBoard(board: Board, showsMark: boolean): void {
    [this.board, this.showsMark] = [board, showsMark];
    const { name, width, height } = board;
    set(this.surface, { "aria-label": `${name}, ${width} by ${height}` });
    this.fit();
    this.mark(this.marked);
  }

  draw(cells: Cells, marks: readonly SVGElement[] = [], { slides = false } = {}): void {
    this.marks.replaceChildren(...marks);
    if (!this.cellsChanged(cells)) return;
    const drawn = new Map(piecesOf(cells).map((piece) => [piece, drawPiece(piece)]));
    this.tiles.replaceChildren();
    for (const element of drawn.values()) this.tiles.append(element);
    if (slides) slide(this.pieces, drawn);
    [this.cells, this.pieces] = [cells, [...drawn.keys()]];
    this.describe();
  }

  /** A point off the board marks the nearest cell. */
  mark(point: Point | null): void {
    const { width = 1, height = 1 } = this.board ?? {};
    const within = (value: number, size: number): number => Math.max(0, Math.min(value, size - 1));
    this.marked = point && { x: within(point.x, width), y: within(point.y, height) };
    this.marker.replaceChildren(
      ...(this.marked && this.showsMark ? [frame(this.marked, "marked")] : []),
    );
    this.describe();
  }

  /** Moves the mark if the key is an arrow, and says whether it was. */
  moveMark(key: string): boolean {
    const [step, from] = [STEPS[key], this.marked];
    if (!step) return false;
    this.hover(null);
    this.mark(from ? { x: from.x + step.x, y: from.y + step.y } : { x: 0, y: 0 });
    this.marker.scrollIntoView({ block: "nearest", inline: "nearest" });
    return true;
  }

  /** On a ruler, one coordinate is negative. */
  pointAt({ clientX, clientY }: MouseEvent): Point {
    const toUnits = this.surface.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toUnits);
    return { x: Math.floor(x / SIDE), y: Math.floor(y / SIDE) };
  }

  contains({ x, y }: Point): boolean {
    return this.cells[y]?.[x] !== undefined;
  }

  focus(): void {
    this.surface.focus({ preventScroll: true });
  }

  private hover(point: Point | null): void {
    this.hovered = point && this.contains(point) ? point : null;
    this.pointer.replaceChildren(...(this.hovered ? [frame(this.hovered, "hovered")] : []));
    this.describe();
  }

  private describe(): void {
    const point = this.hovered ?? (this.showsMark ? this.marked : null);
    const cell = point && this.cells[point.y]?.[point.x];
    const contents = cell && this.board && describeCell(cell, this.board.sprites);
    write(this.caption, point && cell ? `(${point.x}, ${point.y}) ${contents ?? ""}` : "");
  }

  /** Cells take whole pixels, so that all are drawn alike. */
  private fit(): void {
    if (!this.board) return;
    const { width, height } = this.board;
    const share = Number(getComputedStyle(this.element).getPropertyValue("--share"));
    const room = Math.min(
      (this.element.clientWidth - 2 * RULER) / width,
      (innerHeight * share - RULER) / height,
    );
    const cell = Math.max(SMALLEST_CELL, Math.min(Math.floor(room), LARGEST_CELL));
    if (!this.sizeChanged([width, height, cell])) return;
    const pixel = SIDE / cell;
    const [across, down] = [width * cell + 2 * RULER, height * cell + RULER + 2];
    const viewBox = [-RULER, -RULER, across, down].map((pixels) => pixels * pixel).join(" ");
    set(this.surface, { viewBox, width: across, height: down });
    const badgeScale = Math.min((BADGE_PIXELS * pixel) / BADGE_HEIGHT, 1.25);
    this.marks.style.setProperty("--badge-scale", String(badgeScale));

    const every = cell >= 16 ? 1 : 5;
    const labels = (count: number, place: (middle: number) => Point): SVGElement[] =>
      Array.from({ length: Math.ceil(count / every) }, (_, i) =>
        svg("text", { ...place((i * every + 0.5) * SIDE) }, String(i * every)),
      );
    const aside = (-RULER / 2) * pixel;
    set(this.rulers, { "font-size": 9.5 * pixel }).replaceChildren(
      svg("rect", { class: "ground", width: width * SIDE, height: height * SIDE }),
      ...labels(width, (x) => ({ x, y: aside })),
      ...labels(height, (y) => ({ x: aside, y })),
    );
  }
}
