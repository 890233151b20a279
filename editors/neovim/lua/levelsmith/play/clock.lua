-- The clock of a real-time game. Ticks that the game is too busy for count as one, so that a slow
-- game slows down and builds up no queue.
---@class levelsmith.Clock
---@field is_paused boolean
---@field private on_tick fun()
---@field private timer uv.uv_timer_t
---@field private interval_ms? number Set while the clock runs.
---@field private is_due? boolean
local Clock = {}
Clock.__index = Clock

---@param on_tick fun() Called when a tick becomes due.
---@return levelsmith.Clock
function Clock.new(on_tick)
  return setmetatable({ on_tick = on_tick, timer = vim.uv.new_timer(), is_paused = false }, Clock)
end

--- Runs the clock, unless it is paused.
---@param interval_ms? number Nil to stop it.
function Clock:set_interval(interval_ms)
  interval_ms = not self.is_paused and interval_ms or nil
  if interval_ms == self.interval_ms then
    return
  end
  self.interval_ms, self.is_due = interval_ms, false
  self.timer:stop()
  if interval_ms then
    local whole_ms = math.max(1, math.floor(interval_ms))
    self.timer:start(whole_ms, whole_ms, function()
      if not self.is_due then
        self.is_due = true
        vim.schedule(self.on_tick)
      end
    end)
  end
end

--- Returns whether a tick is due, which it then no longer is.
---@return boolean
function Clock:take_tick()
  local is_due = self.is_due == true
  self.is_due = false
  return is_due
end

function Clock:close()
  self.timer:close()
end

return Clock
