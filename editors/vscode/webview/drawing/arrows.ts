import type { Arrow, Overlay, Point } from "../../src/panel/protocol";
import { svg } from "../dom";
import { badge, BADGE_HEIGHT } from "./marks";
import { CELL_SIZE } from "./tiles";

/**
 * How far an arrow is shifted to its right, so that opposite arrows over the same cells both show.
 */
const LANE_OFFSET = 3.4;
const HEAD_LENGTH = 4.2;
/**
 * How many of the next arrows are drawn opaque. Later ones are faint, because a long solution
 * crosses itself.
 */
const MAX_OPAQUE_ARROWS = 24;

/** Draws the arrows of an overlay that remain after `played` moves of its route. */
export function drawArrows({ arrows, colour }: Overlay, played: number): SVGElement[] {
  const isAhead = ({ move }: Arrow): boolean => move === null || move > played;
  const ahead = mergeStraightSteps(arrows.filter(isAhead).filter((arrow) => lengthOf(arrow) > 0));
  const isOpaque = ({ move }: Arrow, index: number): boolean =>
    move === null || index < MAX_OPAQUE_ARROWS;
  const [opaque, faint] = [ahead.filter(isOpaque), ahead.filter((arrow, i) => !isOpaque(arrow, i))];
  const lines = (list: Arrow[]): SVGElement[] =>
    list.map((arrow) => drawArrow(arrow, colour)).reverse();
  return [
    svg("g", { class: "faint" }, ...lines(faint)),
    ...lines(opaque),
    ...drawMoveNumbers(opaque, colour),
  ];
}

/** Merges one-cell steps in a straight line into one arrow, with the move number of the first. */
function mergeStraightSteps(arrows: readonly Arrow[]): Arrow[] {
  const result: Arrow[] = [];
  const heading = ({ from, to }: Arrow): number => Math.atan2(to.y - from.y, to.x - from.x);
  const isStep = (arrow: Arrow): boolean => arrow.move !== null && lengthOf(arrow) === CELL_SIZE;
  arrows.forEach((arrow, index) => {
    const [previous, last] = [arrows[index - 1], result.at(-1)];
    const continuesLine =
      previous?.to.x === arrow.from.x &&
      previous.to.y === arrow.from.y &&
      [previous, arrow].every(isStep) &&
      heading(previous) === heading(arrow);
    if (continuesLine && last) result[result.length - 1] = { ...last, to: arrow.to };
    else result.push(arrow);
  });
  return result;
}

function lengthOf({ from, to }: Arrow): number {
  return Math.hypot(to.x - from.x, to.y - from.y) * CELL_SIZE;
}

/**
 * Returns the point at distance `along` the arrow from its first cell's centre, and `aside` to its
 * right.
 */
function pointOnArrow(arrow: Arrow, along: number, aside = 0): Point {
  const { from, to } = arrow;
  const scale = CELL_SIZE / lengthOf(arrow);
  const [dx, dy] = [(to.x - from.x) * scale, (to.y - from.y) * scale];
  return {
    x: (from.x + 0.5) * CELL_SIZE + dx * along - dy * (LANE_OFFSET + aside),
    y: (from.y + 0.5) * CELL_SIZE + dy * along + dx * (LANE_OFFSET + aside),
  };
}

function drawArrow(arrow: Arrow, colour: string): SVGElement {
  const tip = lengthOf(arrow) - 1;
  const pathThrough = (...points: Point[]): string =>
    `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}`;
  const shaft = pathThrough(
    pointOnArrow(arrow, LANE_OFFSET),
    pointOnArrow(arrow, tip - HEAD_LENGTH),
  );
  const head = `${pathThrough(pointOnArrow(arrow, tip), pointOnArrow(arrow, tip - HEAD_LENGTH, -2.4), pointOnArrow(arrow, tip - HEAD_LENGTH, 2.4))}z`;
  return svg(
    "g",
    { class: arrow.isJump ? "arrow jump" : "arrow" },
    svg("path", { class: "shaft halo", d: shaft }),
    svg("path", { class: "head", d: head, fill: colour }),
    svg("path", { class: "shaft", d: shaft, stroke: colour }),
  );
}

/** Draws each move's number at the first free spot along its arrow. */
function drawMoveNumbers(arrows: readonly Arrow[], colour: string): SVGElement[] {
  const taken: Point[] = [];
  const isFree = (point: Point): boolean =>
    taken.every(({ x, y }) => Math.hypot(x - point.x, y - point.y) > BADGE_HEIGHT * 0.9);
  return arrows.flatMap((arrow, index) => {
    if (arrow.move === null || arrow.move === arrows[index - 1]?.move) return [];
    for (
      let along = CELL_SIZE / 2;
      along < lengthOf(arrow) - HEAD_LENGTH * 2;
      along += BADGE_HEIGHT + 1
    ) {
      const point = pointOnArrow(arrow, along);
      if (!isFree(point)) continue;
      taken.push(point);
      return [badge(point, String(arrow.move), colour)];
    }
    return [];
  });
}
