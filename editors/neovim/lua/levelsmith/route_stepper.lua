-- Keeps a place in one of a level's routes, for the play window.
local Float = require("levelsmith.float")

--- How many moves are listed at once. A longer route scrolls.
local LISTED_MOVES = 48

---@class levelsmith.Route
---@field title string
---@field moves string
---@field kind "solution"|"shortest"|"different"|"witness"

---@class levelsmith.RouteStepper
---@field private routes levelsmith.Route[]
---@field private index integer
---@field private played integer
local RouteStepper = {}
RouteStepper.__index = RouteStepper

---@param routes levelsmith.Route[]
---@param index integer
---@return levelsmith.RouteStepper
function RouteStepper.new(routes, index)
  return setmetatable({ routes = routes, index = index, played = 0 }, RouteStepper)
end

--- Returns the moves up to the current place.
---@return string
function RouteStepper:keys()
  return self.routes[self.index].moves:sub(1, self.played)
end

--- Goes forward or back by some moves, but not beyond the route's ends.
---@param count integer
function RouteStepper:step(count)
  self.played = math.max(0, math.min(self.played + count, #self.routes[self.index].moves))
end

--- Follows a key of the play window that keeps to the route: its next move, undo or restart.
---@param keys string What was played before it.
---@param letter string
---@return boolean is_on_route
function RouteStepper:follow(keys, letter)
  local next_move = self.routes[self.index].moves:sub(self.played + 1, self.played + 1)
  local counts = keys == self:keys() and { [next_move] = 1, Z = -1 } or {}
  local count = letter == "!" and -self.played or counts[letter]
  if count then
    self:step(count)
  end
  return count ~= nil
end

--- Goes to the start of a later or an earlier route. The first follows the last.
---@param count integer
function RouteStepper:switch(count)
  self.index, self.played = (self.index - 1 + count) % #self.routes + 1, 0
end

--- Returns the route's title, and its moves with the next one marked.
---@param keys string What has been played, which differs from the route after a move of one's own.
---@return levelsmith.Line[]
function RouteStepper:lines(keys)
  local route, played = self.routes[self.index], self.played
  local lines =
    Float.paragraph(("Route %d of %d: %s"):format(self.index, #self.routes, route.title))
  if keys ~= self:keys() then
    return vim.list_extend(lines, Float.paragraph("You have left the route.", "LevelsmithNote"))
  end
  local first = math.max(1, math.min(played - LISTED_MOVES / 2, #route.moves - LISTED_MOVES + 1))
  local last = first + LISTED_MOVES - 1
  lines[#lines + 1] = {
    { (first > 1 and "…" or "") .. route.moves:sub(first, played), "LevelsmithNote" },
    { route.moves:sub(played + 1, played + 1), "LevelsmithChanged" },
    { route.moves:sub(played + 2, last) .. (last < #route.moves and "…" or "") },
  }
  return lines
end

return RouteStepper
