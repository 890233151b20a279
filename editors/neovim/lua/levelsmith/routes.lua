-- Picks one of a level's winning routes, and opens it in the play window.
local LevelHandle = require("levelsmith.level_handle")
local RouteStepper = require("levelsmith.route_stepper")
local play = require("levelsmith.play")
local server = require("levelsmith.server")
local spoilers = require("levelsmith.spoilers")

local M = {}

--- Returns the index of the route that shows a finding on the cursor's line, if there is one.
---@param board levelsmith.Board
---@return integer?
local function route_at_cursor(board)
  local line = vim.fn.line(".") - 1
  for _, finding in ipairs(board.findings) do
    for index, route in ipairs(finding.range.start.line == line and board.routes or {}) do
      if route.moves == finding.moves then
        return index
      end
    end
  end
end

---@param route levelsmith.Route
---@return string
local function describe(route)
  return ("%s · %d %s"):format(route.title, #route.moves, #route.moves == 1 and "move" or "moves")
end

function M.start()
  local level = spoilers.are_on_or_warn() and LevelHandle.find()
  if not level then
    return
  end
  local board = level.board
  if #board.routes == 0 then
    local reason = board.isSolving and "%s is still being solved." or "no route is known to win %s."
    return server.notify(reason:format(level:in_words()), vim.log.levels.WARN)
  end
  local function open(index)
    play.show_routes(level, RouteStepper.new(board.routes, index))
  end
  local at_cursor = route_at_cursor(board)
  if at_cursor then
    return open(at_cursor)
  end
  local prompt = ("Route for %s%s:"):format(
    level:in_words(),
    board.isAnalysing and " (more may follow)" or ""
  )
  vim.ui.select(board.routes, { prompt = prompt, format_item = describe }, function(_, index)
    if index then
      -- Defer opening, because the picker's window may still be closing and would take the cursor
      -- from ours.
      vim.schedule_wrap(open)(index)
    end
  end)
end

return M
