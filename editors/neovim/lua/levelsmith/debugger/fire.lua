-- Searches for the shortest play that fires a rule, in a window that shows the progress, and opens
-- the trace of what it finds.
local Float = require("levelsmith.float")
local play = require("levelsmith.play")
local progress = require("levelsmith.progress")
local rules = require("levelsmith.debugger.rules")
local sentence = require("levelsmith.sentence")
local server = require("levelsmith.server")

local M = {}

---@class levelsmith.FireAnswer
---@field version integer
---@field status "found"|"never"|"unknown"
---@field level? integer
---@field moves? string
---@field text string

---@param level levelsmith.LevelHandle
---@param line integer
---@param answer levelsmith.FireAnswer
local function open_trace(level, line, answer)
  local found, reason = level:sibling(answer.level)
  if not found then
    server.notify(reason, vim.log.levels.WARN)
    return
  end
  found:bring_into_view(vim.api.nvim_get_current_win())
  play.debug(found, { keys = answer.moves }, function(debugger)
    debugger:open_trace(nil, line)
    debugger.note = { answer.text, "LevelsmithWon" }
  end)
end

---@param level levelsmith.LevelHandle
---@param line integer
---@param is_any_level boolean
function M.start(level, line, is_any_level)
  local float, message, cancel, stop_progress
  local is_searching = true
  local function draw()
    local lines = Float.paragraph(rules.quote(level.buf, line), "LevelsmithNote")
    vim.list_extend(lines, Float.paragraph(message))
    lines[#lines + 1] = {}
    local legend = Float.legend({ { "q", is_searching and "cancel" or "close" } })
    float:show(vim.list_extend(lines, legend))
  end
  local function show(text)
    message = text
    draw()
  end
  float = Float.open(is_any_level and "any level" or level:title(), draw, function()
    stop_progress()
    cancel()
  end)
  stop_progress = progress.follow(level.client, "^Looking for a play", function(_, text)
    show("Searching… " .. (text or ""))
  end)
  ---@param answer? levelsmith.FireAnswer
  ---@param error_message? string
  local function on_answer(answer, error_message)
    is_searching = false
    stop_progress()
    if not answer then
      show(sentence(error_message or level.GONE))
    elseif not level:is_current(answer) then
      show("The file has changed. Close this window, and ask again.")
    elseif answer.status ~= "found" then
      show(sentence(answer.text))
    else
      float:close()
      open_trace(level, line, answer)
    end
  end
  cancel = level:request("fire", { line = line, anyLevel = is_any_level }, on_answer)
  show("Searching…")
end

return M
