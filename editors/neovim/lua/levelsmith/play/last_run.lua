-- Remembers what each buffer's play window was closed on.
local M = {}

--- The player's own last run, as `b:levelsmith_run` keeps it.
---@class levelsmith.LastRun
---@field glyphs string[] The level's grid, which identifies it though its number may change.
---@field keys string
---@field version integer
---@field is_over boolean

--- A place in a run or a route.
---@class levelsmith.Place
---@field keys string
---@field move? integer How many of the keys lead to the move whose trace was open.
---@field stepper? levelsmith.RouteStepper

--- Where each buffer's window was, be it in a route, or after a move that did nothing.
---@type table<integer, { glyphs: string[], place: levelsmith.Place }>
local places = {}

---@param session levelsmith.Session
function M.remember(session)
  local run, level = session.run, session.run.level
  if not vim.api.nvim_buf_is_loaded(level.buf) then
    return
  end
  local place = { keys = run.keys, move = session.debugger.move, stepper = session.stepper }
  places[level.buf] = run.keys ~= "" and { glyphs = level.board.glyphs, place = place } or nil
  if session.stepper then
    return
  end
  local has_moves = run.keys ~= "" and not (run.state and run.state.moves == "")
  ---@type levelsmith.LastRun?
  vim.b[level.buf].levelsmith_run = has_moves
      and {
        glyphs = level.board.glyphs,
        keys = run.keys,
        version = level.board.version,
        is_over = run.state ~= nil and run.state.status ~= "playing",
      }
    or nil
end

--- Returns the keys of the last run, if it was of this level. A run that is over is worth seeing
--- again only after an edit.
---@param level levelsmith.LevelHandle
---@return string?
function M.keys_to_resume(level)
  ---@type levelsmith.LastRun?
  local last = vim.b[level.buf].levelsmith_run
  if last and vim.deep_equal(last.glyphs, level.board.glyphs) then
    return not (last.is_over and level:is_current(last)) and last.keys or nil
  end
end

--- Returns where the window was closed, if that was after a move in this level.
---@param level levelsmith.LevelHandle
---@return levelsmith.Place?
function M.place(level)
  local last = places[level.buf]
  return last and vim.deep_equal(last.glyphs, level.board.glyphs) and last.place or nil
end

return M
