import type { Board, Route } from "../../src/panel/protocol";
import { iconButton, row, setEnabled } from "../controls";
import { changeDetector, html, setAttributes } from "../dom";
import { pluralised } from "../format";

/** Returns the moves of the route that the board's arrows show. */
export function shownMoves(board: Board): string | null {
  return board.route ?? board.solution;
}

/** Chooses among the level's winning routes, from a list or one after the other. */
export class RoutePicker {
  private readonly list = html("select", { "aria-label": "Route" });
  private readonly previous = iconButton("up", "Previous route", () =>
    this.pick(this.list.selectedIndex - 1),
  );
  private readonly next = iconButton("down", "Next route", () =>
    this.pick(this.list.selectedIndex + 1),
  );
  readonly element = setAttributes(row(this.list, this.previous, this.next), {
    class: "row route-picker",
  });
  private readonly routesChanged = changeDetector();
  private readonly boardChanged = changeDetector();
  private routes: readonly Route[] = [];
  /** The title that was last picked, which tells apart routes that have the same moves. */
  private pickedTitle: string | undefined;

  constructor(private readonly onPick: (moves: string) => void) {
    this.list.addEventListener("change", () => this.pick(this.list.selectedIndex));
  }

  update(board: Board): void {
    const [routes, shown] = [board.routes, shownMoves(board)];
    this.routes = routes;
    if (this.routesChanged(routes)) this.list.replaceChildren(...routes.map(optionFor));
    if (!this.boardChanged([routes, board.route])) return;
    if (board.route === null) this.pickedTitle = undefined;
    const matches = routes.filter(({ moves }) => moves === shown);
    const route = matches.find(({ title }) => title === this.pickedTitle) ?? matches[0];
    this.select(route ? routes.indexOf(route) : -1);
  }

  private pick(index: number): void {
    const route = this.routes[index];
    if (!route) return;
    this.pickedTitle = route.title;
    this.select(index);
    this.onPick(route.moves);
  }

  private select(index: number): void {
    this.list.selectedIndex = index;
    setEnabled(this.previous, index > 0);
    setEnabled(this.next, index < this.routes.length - 1);
  }
}

function optionFor({ title, moves }: Route): HTMLOptionElement {
  return html("option", {}, `${title} · ${pluralised(moves.length, "move")}`);
}
