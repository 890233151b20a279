-- One run of a level: its keys, and the turns and messages that they lead to, shown one by one. The
-- server replays the keys, so this has no game rules.
local LevelHandle = require("levelsmith.level_handle")
local breakpoints = require("levelsmith.debugger.breakpoints")
local render = require("levelsmith.render")

---@class levelsmith.Frame
---@field changes { x: integer, y: integer, sprites: integer[] }[]
---@field screen? levelsmith.Screen
---@field isAgain? boolean
---@field message? string
---@field isCheckpoint? boolean

---@class levelsmith.PlayState
---@field version integer
---@field status "playing"|"won"|"lost"
---@field cause? string
---@field moves string
---@field par? integer
---@field health? integer
---@field cells levelsmith.Cells
---@field screen? levelsmith.Screen
---@field frames? levelsmith.Frame[]
---@field outlook? { status: string, moves: string?, text: string }
---@field stoppedAt? { keys: integer, line: integer }

---@class levelsmith.RunListener
---@field on_change fun() There is something new to draw, or the run has become idle.
---@field on_breakpoint fun(line: integer, unplayed: integer) The last `unplayed` keys were dropped.
---@field on_checkpoint fun()
---@field on_error fun(message: string)

---@class levelsmith.Run
---@field level levelsmith.LevelHandle
---@field keys string The keys that the server has accepted.
---@field pending_keys? string The keys that the server has been sent and has yet to answer.
---@field state? levelsmith.PlayState The state after all the keys.
---@field cells levelsmith.Cells The board on show, which trails the state while turns are shown.
---@field screen? levelsmith.Screen
---@field centre? levelsmith.Point The cell that changed last.
---@field messages string[] The game's messages that are still to be dismissed. The first is on show.
---@field private listener levelsmith.RunListener
---@field private frames levelsmith.Frame[] The turns that are still to be shown.
---@field private frame_base? levelsmith.Cells What the next frame's changes apply to.
---@field private timer? uv.uv_timer_t Set while the next frame waits for its time.
---@field private is_waiting? boolean Whether a request is in flight.
---@field private is_stopped? boolean
local Run = {}
Run.__index = Run

--- Returns a board with some cells changed. It shares the rest with `cells`.
---@param cells levelsmith.Cells
---@param frame levelsmith.Frame
---@return levelsmith.Cells
local function with_changes(cells, frame)
  local changed = vim.tbl_map(vim.list_slice, cells)
  for _, change in ipairs(frame.changes) do
    changed[change.y + 1][change.x + 1] = change.sprites
  end
  return changed
end

--- Creates a run that shows the level's start. `play` or `jump_to` sets it going.
---@param level levelsmith.LevelHandle
---@param listener levelsmith.RunListener
---@return levelsmith.Run
function Run.new(level, listener)
  local self = setmetatable({ listener = listener, keys = "", messages = {}, frames = {} }, Run)
  self:show_start(level)
  return self
end

---@private
---@param level levelsmith.LevelHandle
function Run:show_start(level)
  self.level, self.state, self.frames = level, nil, {}
  self.cells, self.screen = (level.board.opening or level.board).cells, level.board.screen
end

--- Whether the run is ready for a key: no request is in flight, and no turn waits for its time.
---@return boolean
function Run:is_idle()
  return not self.is_waiting and not self.timer
end

--- Whether the board on show is the one after all the keys, with no message over it.
---@return boolean
function Run:is_settled()
  return self:is_idle() and #self.messages == 0 and self.state ~= nil
end

---@private
function Run:stop_timer()
  if self.timer then
    self.timer:close()
    self.timer = nil
  end
end

--- Ends the run. Its listener hears no more.
function Run:stop()
  self.is_stopped = true
  self:stop_timer()
end

---@private
---@param cells levelsmith.Cells
---@param screen? levelsmith.Screen
function Run:show(cells, screen)
  self.centre = render.changed_cell(self.cells, cells) or self.centre
  self.cells, self.screen = cells, screen
end

---@private
function Run:show_next_frame()
  local frame = table.remove(self.frames, 1)
  self.frame_base = with_changes(self.frame_base, frame)
  self:show(self.frame_base, frame.screen)
  self.messages = { frame.message }
  if frame.isCheckpoint then
    self.listener.on_checkpoint()
  end
end

--- Shows frames up to the next message, or the next `again` turn, which it schedules.
---@private
function Run:advance()
  while #self.messages == 0 and self.frames[1] and not self.frames[1].isAgain do
    self:show_next_frame()
  end
  if #self.messages == 0 and self.frames[1] then
    local timer = assert(vim.uv.new_timer())
    local function show_turn()
      if self.timer == timer then
        self:stop_timer()
        self:show_next_frame()
        self:advance()
      end
    end
    self.timer = timer
    timer:start(math.floor(self.level.board.againMs), 0, vim.schedule_wrap(show_turn))
  end
  self.listener.on_change()
end

--- Shows the `again` turns that are waiting at once, up to the next message.
function Run:skip_turns()
  if self.timer then
    self:stop_timer()
    while #self.messages == 0 and self.frames[1] do
      self:show_next_frame()
    end
  end
end

function Run:dismiss_message()
  table.remove(self.messages, 1)
  self:advance()
end

--- Fetches the level again after an edit, and replays the keys in it. Cells index the sprites of
--- their own version of the text, so the old sprites no longer match.
---@param keys? string Nil for the keys so far.
---@param break_from? integer
function Run:reload(keys, break_from)
  self.is_waiting = true
  LevelHandle.fetch_in_view(self.level.client, self.level.buf, function(level, error_message)
    self.is_waiting = false
    if self.is_stopped then
      return
    elseif not level then
      return self.listener.on_error(error_message or "The level's grid is broken.")
    end
    self:show_start(level)
    self:request(keys or self.keys, nil, break_from)
  end)
end

---@private
---@param keys string
---@param frames_from? integer How many of the keys have been shown. Nil to show only where they end.
---@param break_from? integer How many of the keys no breakpoint stops. Nil for all.
function Run:request(keys, frames_from, break_from)
  self.is_waiting, self.pending_keys = true, keys
  local params = { keys = keys, framesFrom = frames_from }
  if break_from then
    params.breakpoints, params.breakFrom = breakpoints.lines(self.level.buf), break_from
  end
  self.level:request("play", params, function(state, error_message)
    self.is_waiting, self.pending_keys = false, nil
    if self.is_stopped then
      return
    elseif not state then
      return self.listener.on_error(error_message or LevelHandle.GONE)
    elseif state.version ~= self.level.board.version then
      return self:reload(keys, break_from)
    end
    local stop = state.stoppedAt
    self.keys, self.state = keys:sub(1, stop and stop.keys), state
    if stop then
      self.listener.on_breakpoint(stop.line, #keys - stop.keys)
    end
    self.frames, self.frame_base = state.frames or {}, state.cells
    if #self.frames == 0 then
      self:show(state.cells, state.screen)
    end
    self:advance()
  end)
end

--- Plays more keys, and shows their turns. At the start, no keys show the opening turns.
---@param keys string
function Run:play(keys)
  self:request(self.keys .. keys, #self.keys, #self.keys)
end

--- Shows where `keys` lead from the start, without the turns and messages on the way.
---@param keys string
---@param break_from? integer How many of the keys no breakpoint stops. Nil for all.
function Run:jump_to(keys, break_from)
  self.messages = {}
  self:request(keys, nil, break_from)
end

return Run
