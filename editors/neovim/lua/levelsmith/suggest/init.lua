-- Works out what the transformer is to run on which level, and opens its window.
local LevelHandle = require("levelsmith.level_handle")
local SuggestWindow = require("levelsmith.suggest.window")
local arguments = require("levelsmith.suggest.arguments")
local selection = require("levelsmith.selection")
local server = require("levelsmith.server")

local M = {}

--- The script that takes a finding.
local MEND = "mend"

---@param script levelsmith.Script
---@return string
local function describe(script)
  if script.reason then
    return ("%s (unavailable): %s"):format(script.name, script.reason)
  end
  return ("%s: %s"):format(script.name, script.purpose)
end

--- Returns the mendable finding under the cursor, or else one on the cursor's line.
---@param level levelsmith.LevelHandle
---@param rule? string The rule that it must have.
---@return levelsmith.FindingKey?
local function finding_at_cursor(level, rule)
  local cursor = server.cursor(level.client, 0)
  local function is_cursor_cell(cell)
    return vim.deep_equal(cell, level.board.cursor)
  end
  local on_line
  for _, finding in ipairs(level.board.findings) do
    if finding.canMend and finding.rule == (rule or finding.rule) then
      local range = finding.range
      local key = { rule = finding.rule, range = range }
      if selection.contains(range, cursor) or vim.iter(finding.cells):any(is_cursor_cell) then
        return key
      elseif range.start.line == cursor.line then
        on_line = on_line or key
      end
    end
  end
  return on_line
end

--- Calls back with the name of the script to run. Tells the user why, if the level has none.
---@param level levelsmith.LevelHandle
---@param script? string If nil, the user picks one from a menu.
---@param callback fun(script: string)
local function pick_script(level, script, callback)
  local board = level.board
  if board.noScriptsReason then
    server.notify(board.noScriptsReason, vim.log.levels.WARN)
    return
  elseif script then
    callback(script)
    return
  end
  local scripts = vim.list_extend(vim.list_slice(board.scripts), board.unavailable)
  local prompt = ("Suggest for %s:"):format(level:in_words())
  vim.ui.select(scripts, { prompt = prompt, format_item = describe }, function(item)
    if item then
      -- Defer, because the picker's window may still be closing and would take the cursor from ours.
      vim.schedule_wrap(callback)(item.name)
    end
  end)
end

--- Runs `:Levelsmith suggest`.
---@param words string[] The script and the options.
---@param lines? integer[] The first and last lines that may change, counted from 1.
function M.start(words, lines)
  local params, problem = arguments.parse(words)
  if not params then
    server.notify(problem --[[@as string]], vim.log.levels.WARN)
    return
  end
  local level, range = selection.find(lines)
  if not level then
    return
  end
  local rule = params.finding and params.finding.rule
  local at_cursor = not range and finding_at_cursor(level, rule) or nil
  pick_script(level, params.script or (rule and MEND), function(script)
    params.script, params.range = script, range
    params.finding = script == MEND and at_cursor or params.finding
    SuggestWindow.open(level, params)
  end)
end

--- Handles the suggest command of lenses and code actions here, because the server's own dialogue
--- shows no boards.
---@param command lsp.Command
function M.on_command(command)
  local argument = command.arguments[1] --[[@as table]]
  local level = LevelHandle.find({ level = argument.level, position = argument.position })
  if level then
    pick_script(level, argument.script, function(script)
      local params = { script = script, range = argument.range, finding = argument.finding }
      SuggestWindow.open(level, params)
    end)
  end
end

return M
