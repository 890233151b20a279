import type { Arrow, Overlay, Point } from "../../src/panel/protocol";
import { svg } from "../dom";
import { badge, BADGE_HEIGHT } from "./marks";
import { SIDE } from "./tiles";

/** Arrows keep to their right, so that a way there and a way back both show. */
const LANE = 3.4;
const HEAD = 4.2;
/** A long solution crosses itself, so only so many of its next arrows are drawn in full. */
const IN_FULL = 24;

/** An overlay's arrows, once `played` moves of the solution have been made. */
export function drawArrows({ arrows, colour }: Overlay, played: number): SVGElement[] {
  const isAhead = ({ move }: Arrow): boolean => move === null || move > played;
  const ahead = joined(arrows.filter(isAhead).filter((arrow) => lengthOf(arrow) > 0));
  const isFull = ({ move }: Arrow, index: number): boolean => move === null || index < IN_FULL;
  const [full, faint] = [ahead.filter(isFull), ahead.filter((arrow, i) => !isFull(arrow, i))];
  const lines = (list: Arrow[]): SVGElement[] => list.map((arrow) => line(arrow, colour)).reverse();
  return [svg("g", { class: "later" }, ...lines(faint)), ...lines(full), ...numbers(full, colour)];
}

/** Steps in a straight line become one arrow, with the number of the first. */
function joined(arrows: readonly Arrow[]): Arrow[] {
  const result: Arrow[] = [];
  const heading = ({ from, to }: Arrow): number => Math.atan2(to.y - from.y, to.x - from.x);
  const isStep = (arrow: Arrow): boolean => arrow.move !== null && lengthOf(arrow) === SIDE;
  arrows.forEach((arrow, index) => {
    const [previous, last] = [arrows[index - 1], result.at(-1)];
    const goesOn =
      previous?.to.x === arrow.from.x &&
      previous.to.y === arrow.from.y &&
      [previous, arrow].every(isStep) &&
      heading(previous) === heading(arrow);
    if (goesOn && last) result[result.length - 1] = { ...last, to: arrow.to };
    else result.push(arrow);
  });
  return result;
}

function lengthOf({ from, to }: Arrow): number {
  return Math.hypot(to.x - from.x, to.y - from.y) * SIDE;
}

/** The place that lies `along` an arrow from its first cell's centre, and `aside` to its right. */
function at(arrow: Arrow, along: number, aside = 0): Point {
  const { from, to } = arrow;
  const scale = SIDE / lengthOf(arrow);
  const [dx, dy] = [(to.x - from.x) * scale, (to.y - from.y) * scale];
  return {
    x: (from.x + 0.5) * SIDE + dx * along - dy * (LANE + aside),
    y: (from.y + 0.5) * SIDE + dy * along + dx * (LANE + aside),
  };
}

function line(arrow: Arrow, colour: string): SVGElement {
  const tip = lengthOf(arrow) - 1;
  const through = (...points: Point[]): string =>
    `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}`;
  const shaft = through(at(arrow, LANE), at(arrow, tip - HEAD));
  const head = `${through(at(arrow, tip), at(arrow, tip - HEAD, -2.4), at(arrow, tip - HEAD, 2.4))}z`;
  return svg(
    "g",
    { class: arrow.isJump ? "arrow jump" : "arrow" },
    svg("path", { class: "shaft halo", d: shaft }),
    svg("path", { class: "head", d: head, fill: colour }),
    svg("path", { class: "shaft", d: shaft, stroke: colour }),
  );
}

/** Each move's number takes the first free place along its arrow. */
function numbers(arrows: readonly Arrow[], colour: string): SVGElement[] {
  const taken: Point[] = [];
  const isFree = (place: Point): boolean =>
    taken.every(({ x, y }) => Math.hypot(x - place.x, y - place.y) > BADGE_HEIGHT * 0.9);
  return arrows.flatMap((arrow, index) => {
    if (arrow.move === null || arrow.move === arrows[index - 1]?.move) return [];
    for (let along = SIDE / 2; along < lengthOf(arrow) - HEAD * 2; along += BADGE_HEIGHT + 1) {
      const place = at(arrow, along);
      if (!isFree(place)) continue;
      taken.push(place);
      return [badge(place, String(arrow.move), colour)];
    }
    return [];
  });
}
