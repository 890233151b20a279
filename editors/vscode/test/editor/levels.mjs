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

/** A pond whose transform rules add one wall anywhere, so that a search soon runs out of candidates. */
export const WALLED = `${pond(3)}transform: choose 1 [No Obstacle] -> [Wall]\n`;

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

/** Returns the same game with other levels. */
export function gameWith(...levels) {
  return `${GAME.slice(0, GAME.indexOf("P*.O"))}${levels.join("\n\n")}\n`;
}

/**
 * A game whose levels make different uses of its pits. The first needs them. The second is meant
 * to, but DDRRRRRRRUU goes round. The third has none, but has an idle crate at (5, 0), an
 * unreachable cell at (7, 0), and a dead end after RR.
 */
export const PITS = `OBJECTS
Background
black
Wall
gray
Player
yellow
Crate
orange
Pit
darkblue
Exit
green
LEGEND
. = Background
# = Wall
P = Player
* = Crate
~ = Pit
E = Exit
SOUNDS
COLLISIONLAYERS
Background
Pit, Exit
Player, Wall, Crate
RULES
[ > Player | Crate ] -> [ > Player | > Crate ]
[ > Player | Pit ] -> cancel

(mechanic: pits)
late [ Crate Pit ] -> [ ]

WINCONDITIONS
all Player on Exit
LEVELS
P*~.E

(needs: pits)
P.*.~..E
.######.
........

P*.E#*#.
....####
`;

/** Returns the game of pits with one other level. */
export function pitsWith(level) {
  return `${PITS.slice(0, PITS.indexOf("P*~.E"))}${level}\n`;
}

/** Returns the line and column of the first occurrence of `word`. */
export function positionOf(word, text) {
  const lines = text.slice(0, text.indexOf(word)).split("\n");
  return [lines.length, lines.at(-1).length + 1];
}
