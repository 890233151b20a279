-- The subcommands about the rule at the cursor. In the play window, that is the text's cursor.
local LevelHandle = require("levelsmith.level_handle")
local breakpoints = require("levelsmith.debugger.breakpoints")
local fire = require("levelsmith.debugger.fire")
local last_run = require("levelsmith.play.last_run")
local play = require("levelsmith.play")
local rules = require("levelsmith.debugger.rules")
local server = require("levelsmith.server")

local M = {}

local NO_RUN = "No move has been played, so this is the opening turn. Type c, a move, then y."

---@return integer buf
---@return integer line
local function cursor()
  local session = play.current()
  local win = session and session.source_win or 0
  return vim.api.nvim_win_get_buf(win), vim.api.nvim_win_get_cursor(win)[1]
end

--- Returns the level in view and the cursor's line, if that has a rule. If not, tells the user why.
---@return levelsmith.LevelHandle? level
---@return integer line
local function rule_at_cursor()
  local session = play.current()
  local _, line = cursor()
  local level = session and session.run.level or LevelHandle.find()
  local obstacle = level and rules.obstacle(level, line)
  if obstacle then
    server.notify(obstacle, vim.log.levels.WARN)
    return nil, line
  end
  return level, line
end

---@param argument? "clear"
function M.breakpoint(argument)
  local buf, line = cursor()
  if argument then
    local had_any = breakpoints.remove(buf)
    local message = had_any and "the breakpoints are cleared." or "this buffer has no breakpoints."
    server.notify(message, vim.log.levels.INFO)
  elseif not breakpoints.remove(buf, line) and rule_at_cursor() then
    breakpoints.add(buf, line)
  end
end

function M.why()
  local session, level, line = play.current(), rule_at_cursor()
  if not level then
    return
  elseif session then
    return session:enqueue(function()
      session.debugger:explain(line)
    end)
  end
  play.close()
  local place = last_run.place(level)
  play.debug(level, place or { keys = "" }, function(debugger)
    debugger:open_trace(place and place.move)
    debugger:explain(line)
    debugger.note = not place and { NO_RUN, "LevelsmithNote" } or nil
  end)
end

---@param argument? "any"
function M.fire(argument)
  local level, line = rule_at_cursor()
  if level then
    play.close()
    fire.start(level, line, argument ~= nil)
  end
end

return M
