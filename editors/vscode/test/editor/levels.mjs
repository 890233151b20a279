/**
 * Returns a tutorial level that the moves RDR win. Without the wall at `SHORTCUT_WALL`, RD wins.
 */
export function pond(par) {
  return `difficulty: tutorial
par: ${par}
grid:
  - "#######"
  - "#S  # #"
  - "##    #"
  - "#    G#"
  - "#  #  #"
  - "#######"
`;
}

/** Positions in `pond`, as line and column. */
export const PAR = [2, 6];
export const SHORTCUT_WALL = [5, 10];
export const GOAL = [7, 11];

/** A game whose first level is won by RR, and its second by LLL. */
export const GAME = `OBJECTS
Background
black

Player
#3366cc

Crate
orange

Target
green

LEGEND
. = Background
P = Player
* = Crate
O = Target
SOUNDS
COLLISIONLAYERS
Background
Target
Player, Crate
RULES
[ > Player | Crate ] -> [ > Player | > Crate ]
WINCONDITIONS
all Target on Crate
LEVELS
P*.O

O..*P
`;

/** Returns the line and column of the first occurrence of `word`. */
export function positionOf(word, text) {
  const lines = text.slice(0, text.indexOf(word)).split("\n");
  return [lines.length, lines.at(-1).length + 1];
}
