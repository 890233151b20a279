-- Small PuzzleScript games that several tests share.
local M = {}

local TEMPLATE = [[
title Boxes
$prelude

OBJECTS
Background
black

Wall
gray

Player
yellow

Crate
orange

Target
green

Spark
white

LEGEND
. = Background
# = Wall
P = Player
* = Crate
O = Target
S = Spark
SOUNDS
COLLISIONLAYERS
Background
Target
Spark
Player, Wall, Crate
RULES
[ > Player | Crate ] -> [ > Player | > Crate ]
$rules
WINCONDITIONS
all Target on Crate
LEVELS

$levels
]]

--- Returns a game of pushing crates onto targets, with `levels` and any `prelude` and `rules`.
function M.boxes(parts)
  return (TEMPLATE:gsub("%$(%l+)", function(name)
    return parts[name] or ""
  end))
end

return M
