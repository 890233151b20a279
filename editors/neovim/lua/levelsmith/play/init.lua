-- Opens the floating window in which a game is played.
local DebuggerWindow = require("levelsmith.debugger.window")
local Float = require("levelsmith.float")
local LevelHandle = require("levelsmith.level_handle")
local Session = require("levelsmith.play.session")
local keys = require("levelsmith.play.keys")
local last_run = require("levelsmith.play.last_run")
local overlays = require("levelsmith.overlays")
local server = require("levelsmith.server")
local view = require("levelsmith.play.view")

local M = {}

--- The window that is open. There is at most one, since it closes when the cursor leaves it.
---@type { float: levelsmith.Float, session: levelsmith.Session }?
local opened

--- Replays the run whenever its text changes, and closes the window when its buffer goes.
---@param buf integer
---@param float levelsmith.Float
---@param session levelsmith.Session
local function follow_text(buf, float, session)
  local function on_change()
    vim.schedule(function()
      session:on_text_changed()
    end)
    return not float:is_open()
  end
  vim.api.nvim_buf_attach(buf, false, {
    on_lines = on_change,
    on_reload = on_change,
    on_detach = vim.schedule_wrap(function()
      float:close()
    end),
  })
end

--- Opens the window. The caller sets its session going.
---@param level levelsmith.LevelHandle
---@param stepper? levelsmith.RouteStepper
---@return levelsmith.Session
local function open(level, stepper)
  M.close()
  local float, session, debugger_window
  local function draw()
    if not float:is_open() then
      return
    end
    float:set_title(session.run.level:title())
    if session.debugger:is_open() then
      debugger_window:show()
    else
      debugger_window:hide()
      float:show(view.lines(session))
    end
  end
  session = Session.new(draw, stepper)
  float = Float.open(level:title(), draw, function()
    opened = nil
    last_run.remember(session)
    session:close()
    debugger_window:hide()
  end)
  opened = { float = float, session = session }
  debugger_window = DebuggerWindow.new(float, session, level.buf)
  keys.map(float, session)
  follow_text(level.buf, float, session)
  return session
end

function M.close()
  if opened then
    opened.float:close()
  end
end

--- Returns the session of the window, if that has the cursor.
---@return levelsmith.Session?
function M.current()
  return opened and opened.float:has_cursor() and opened.session or nil
end

---@param level levelsmith.LevelHandle
---@param stepper levelsmith.RouteStepper
function M.show_routes(level, stepper)
  open(level, stepper):start(level)
end

--- Opens the window at a place in a run, and then its debugger.
---@param level levelsmith.LevelHandle
---@param place levelsmith.Place
---@param start fun(debugger: levelsmith.Debugger) Called once the run has been replayed.
function M.debug(level, place, start)
  overlays.refresh(level.buf)
  local session = open(level, place.stepper)
  session:resume(level, place.keys)
  session:enqueue(function()
    start(session.debugger)
  end)
end

--- Plays the level in view, from where its last run ended.
---@param number? string The number of a level to play instead, from its start.
function M.start(number)
  local level = LevelHandle.find(number and { level = tonumber(number) })
  if not level then
    return
  end
  overlays.refresh(level.buf)
  if not level.board.isPlayable then
    local reason = "%s cannot be played. Ice and PuzzleScript levels without errors can."
    server.notify(reason:format(level:in_words()), vim.log.levels.WARN)
    return
  end
  local last_keys, session = not number and last_run.keys_to_resume(level), open(level)
  if last_keys then
    session:resume(level, last_keys)
    local note = "Your last run is replayed. :Levelsmith play %d starts afresh."
    session:show_note(note:format(level.board.level), "LevelsmithNote")
  else
    session:start(level)
  end
end

return M
