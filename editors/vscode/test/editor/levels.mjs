/** A tutorial that RDR wins. Without the wall at `SHORTCUT_WALL`, RD does. */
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

/** Places in `pond`, as line and column. */
export const PAR = [2, 6];
export const SHORTCUT_WALL = [5, 10];
export const GOAL = [7, 11];

/** RR wins its first level, and LLL its second. */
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

/** The line and column at which `word` first stands. */
export function positionOf(word, text) {
  const lines = text.slice(0, text.indexOf(word)).split("\n");
  return [lines.length, lines.at(-1).length + 1];
}
