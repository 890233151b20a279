-- A cell that the user points at, and the server's answer to what last changed it.

---@class levelsmith.Pointer
---@field cell levelsmith.Point
---@field has_keys boolean Whether the movement keys move it. After a click they do not.
---@field answer? { version: integer?, text: string, line: integer? }
---@field private cancel? fun()
local Pointer = {}
Pointer.__index = Pointer

---@param cell levelsmith.Point
---@param has_keys boolean
---@return levelsmith.Pointer
function Pointer.new(cell, has_keys)
  return setmetatable({ cell = cell, has_keys = has_keys }, Pointer)
end

--- Moves the pointer, but not off the screen.
---@param right integer
---@param down integer
---@param screen levelsmith.Screen
function Pointer:move(right, down, screen)
  self.cell = {
    x = math.max(screen.x, math.min(self.cell.x + right, screen.x + screen.width - 1)),
    y = math.max(screen.y, math.min(self.cell.y + down, screen.y + screen.height - 1)),
  }
end

function Pointer:stop()
  if self.cancel then
    self.cancel()
  end
end

--- Asks about the cell, in place of any question that is still open.
---@param level levelsmith.LevelHandle
---@param keys string
---@param step? integer From 0. Nil for the end of the move.
---@param on_answer fun()
function Pointer:ask(level, keys, step, on_answer)
  self:stop()
  self.answer = nil
  local params = { keys = keys, step = step, cell = self.cell }
  self.cancel = level:request("who", params, function(answer, error_message)
    self.answer = answer or { text = error_message or level.GONE }
    on_answer()
  end)
end

return Pointer
