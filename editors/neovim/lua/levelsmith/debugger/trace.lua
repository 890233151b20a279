-- Keeps a place in the steps of one move, and the board as it is after that step.

---@alias levelsmith.Movement "up"|"down"|"left"|"right"|"action"

---@class levelsmith.CellChange: levelsmith.Point
---@field sprites integer[]
---@field movements levelsmith.Movement[]

---@class levelsmith.Step
---@field kind "start"|"rule"|"movement"|"retry"|"end"
---@field turn integer
---@field line? integer
---@field text string
---@field details string[]
---@field cells levelsmith.Point[]
---@field changes levelsmith.CellChange[]
---@field moves? { x: integer, y: integer, direction: levelsmith.Movement, isBlocked: boolean }[]
---@field screen? levelsmith.Screen

---@class levelsmith.Trace
---@field keys string The keys up to the move.
---@field board levelsmith.Board The board whose sprites the cells have.
---@field title string
---@field steps levelsmith.Step[]
---@field index integer The current step, from 1.
---@field cells levelsmith.Cells
---@field moving table<integer, levelsmith.CellChange> The cells that have pending movements.
---@field private replaced levelsmith.CellChange[][] What takes back each step so far.
local Trace = {}
Trace.__index = Trace

---@param answer { title: string, cells: levelsmith.Cells, steps: levelsmith.Step[] }
---@param keys string
---@param board levelsmith.Board
---@return levelsmith.Trace
function Trace.new(answer, keys, board)
  local self = setmetatable({
    keys = keys,
    board = board,
    title = answer.title,
    steps = answer.steps,
    cells = answer.cells,
    index = 0,
    moving = {},
    replaced = {},
  }, Trace)
  self:go_to(1)
  return self
end

---@return levelsmith.Step
function Trace:step()
  return self.steps[self.index]
end

--- Changes cells of the board, and returns the changes that take that back.
---@private
---@param changes levelsmith.CellChange[]
---@return levelsmith.CellChange[]
function Trace:apply(changes)
  local replaced = {}
  for index, change in ipairs(changes) do
    local row = self.cells[change.y + 1]
    local key = change.y * #row + change.x
    replaced[index] = self.moving[key]
      or { x = change.x, y = change.y, sprites = row[change.x + 1], movements = {} }
    row[change.x + 1] = change.sprites
    self.moving[key] = #change.movements > 0 and change or nil
  end
  return replaced
end

--- Goes to a step, or to the nearest that there is.
---@param index number
function Trace:go_to(index)
  index = math.max(1, math.min(index, #self.steps))
  while self.index < index do
    self.index = self.index + 1
    self.replaced[self.index] = self:apply(self:step().changes)
  end
  while self.index > index do
    self:apply(table.remove(self.replaced))
    self.index = self.index - 1
  end
end

--- Returns the first step after `from` that fires a rule on one of `lines`.
---@param lines integer[]
---@param from integer
---@return integer?
function Trace:find_firing(lines, from)
  for index = from + 1, #self.steps do
    local step = self.steps[index]
    if step.kind == "rule" and vim.list_contains(lines, step.line) then
      return index
    end
  end
end

--- Goes to the first firing of the next or the previous rule, and returns whether there is one.
---@param direction 1|-1
---@return boolean
function Trace:skip_rule(direction)
  local steps, index, line = self.steps, self.index, self:step().line
  repeat
    index = index + direction
  until not steps[index] or (steps[index].line and steps[index].line ~= line)
  if not steps[index] then
    return false
  end
  while index > 1 and steps[index - 1].line == steps[index].line do
    index = index - 1
  end
  self:go_to(index)
  return true
end

return Trace
