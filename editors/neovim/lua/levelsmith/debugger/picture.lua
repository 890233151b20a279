-- Decides which board the debugger shows, and what is marked on it.
local M = {}

local ARROWS = { up = "↑", down = "↓", left = "←", right = "→", action = "•" }
--- Stands for movements in different directions in one cell.
local SEVERAL = "+"

---@param trace levelsmith.Trace
---@return levelsmith.Badge[]
local function arrows(trace)
  local badges = {}
  local function add(point, text, group)
    badges[#badges + 1] = { x = point.x, y = point.y, text = text, group = group }
  end
  for _, cell in pairs(trace.moving) do
    local first = cell.movements[1]
    local is_one_way = vim.iter(cell.movements):all(function(movement)
      return movement == first
    end)
    add(cell, is_one_way and ARROWS[first] or SEVERAL, "LevelsmithMovement")
  end
  -- What was blocked comes last, so that it shows where another object did leave the same cell.
  for _, is_blocked in ipairs({ false, true }) do
    for _, move in ipairs(trace:step().moves or {}) do
      if move.isBlocked == is_blocked then
        add(move, ARROWS[move.direction], is_blocked and "LevelsmithFailed" or "LevelsmithMovement")
      end
    end
  end
  return badges
end

--- Returns the cell that a step is most about.
---@param step levelsmith.Step
---@return levelsmith.Point?
local function centre_of(step)
  return step.cells[1] or (step.moves or {})[1] or step.changes[1]
end

--- Returns the cells to draw, the board whose sprites they have, and how to draw them. The
--- viewport's size is left for the caller to set.
---@param debugger levelsmith.Debugger
---@return levelsmith.Cells
---@return levelsmith.Board
---@return levelsmith.Viewport
function M.of(debugger)
  local run, trace, pointer = debugger.session.run, debugger.trace, debugger.pointer
  local reason = debugger.explanation and debugger.explanation:reason()
  local viewport = { columns = 0, rows = 0, screen = run.screen, centre = run.centre, marked = {} }
  local function mark(point, group)
    table.insert(viewport.marked, { x = point.x, y = point.y, group = group })
  end
  if trace then
    local step = trace:step()
    viewport.screen, viewport.badges = step.screen, arrows(trace)
    viewport.centre = reason and (reason.culprit or reason.cells[1])
      or centre_of(step)
      or run.centre
    viewport.marked = vim.list_slice((reason or step).cells)
  end
  if trace and reason and reason.culprit then
    mark(reason.culprit, "LevelsmithFailed")
  end
  if pointer then
    mark(pointer.cell, "LevelsmithPointer")
    -- After a click the board stays still, so that it does not slide away under the mouse.
    viewport.centre = pointer.has_keys and pointer.cell or viewport.centre
  end
  return (trace or run).cells, (trace or run.level).board, viewport
end

return M
