-- Opens the floating window in which a game is played, and maps its keys.
local Float = require("levelsmith.float")
local LevelHandle = require("levelsmith.level_handle")
local RouteStepper = require("levelsmith.route_stepper")
local Session = require("levelsmith.play.session")
local inputs = require("levelsmith.play.inputs")
local overlays = require("levelsmith.overlays")
local server = require("levelsmith.server")
local view = require("levelsmith.play.view")

local M = {}

--- The run that a buffer's window was closed on, as `b:levelsmith_run` keeps it.
---@class levelsmith.LastRun
---@field glyphs string[] The level's grid, which identifies it though its number may change.
---@field keys string
---@field version integer
---@field is_over boolean

---@param session levelsmith.Session
local function remember_run(session)
  local run, level = session.run, session.run.level
  if session.stepper or not vim.api.nvim_buf_is_loaded(level.buf) then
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
local function keys_to_resume(level)
  ---@type levelsmith.LastRun?
  local last = vim.b[level.buf].levelsmith_run
  if last and vim.deep_equal(last.glyphs, level.board.glyphs) then
    return not (last.is_over and level:is_current(last)) and last.keys or nil
  end
end

---@param float levelsmith.Float
---@param session levelsmith.Session
local function map_keys(float, session)
  ---@param keys string[]
  ---@param description string
  ---@param input levelsmith.PlayInput
  local function map(keys, description, input)
    float:map(keys, description, function()
      session:press(input)
    end)
  end
  ---@param key string
  ---@param description string
  ---@param change fun(stepper: levelsmith.RouteStepper, count: integer)
  ---@param direction integer
  local function map_route_key(key, description, change, direction)
    float:map({ key }, description, function()
      local count = direction * vim.v.count1
      session:press(function()
        change(session.stepper, count)
        session:follow_stepper()
      end)
    end)
  end

  for letter, input in pairs(inputs.ALL) do
    map(input.keys, input.name, letter)
  end
  map({ "w" }, "Say after each move whether the level can be won", Session.toggle_checks)
  map({ "?" }, "Show the next move of a solution", Session.hint)
  map({ "s" }, "Save a win as the solution", Session.save)
  if session.stepper then
    map_route_key("n", "Make the route's next move", RouteStepper.step, 1)
    map_route_key("p", "Take the route's last move back", RouteStepper.step, -1)
    map_route_key("]", "Show the next route", RouteStepper.switch, 1)
    map_route_key("[", "Show the previous route", RouteStepper.switch, -1)
  else
    map({ "p" }, "Pause or resume a real-time game", Session.toggle_pause)
  end
end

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

---@param level levelsmith.LevelHandle
---@param stepper? levelsmith.RouteStepper
---@param keys? string The keys of a run to resume.
local function open(level, stepper, keys)
  local float, session
  local function draw()
    if float:is_open() then
      float:set_title(session.run.level:title())
      float:show(view.lines(session))
    end
  end
  session = Session.new(draw, stepper)
  float = Float.open(level:title(), draw, function()
    session:close()
    remember_run(session)
  end)
  map_keys(float, session)
  follow_text(level.buf, float, session)
  if keys then
    session:resume(level, keys)
  else
    session:start(level)
  end
  draw()
end

---@param level levelsmith.LevelHandle
---@param stepper levelsmith.RouteStepper
function M.show_routes(level, stepper)
  open(level, stepper)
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
  open(level, nil, not number and keys_to_resume(level) or nil)
end

return M
