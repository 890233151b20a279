-- Finds and names a game's rules, by the lines that the server lists.
local M = {}

M.NO_DEBUGGER = "only a PuzzleScript game without errors has rules to debug."

--- Returns why a line cannot be debugged, if it cannot.
---@param level levelsmith.LevelHandle
---@param line integer
---@return string?
function M.obstacle(level, line)
  if not level.board.ruleLines then
    return M.NO_DEBUGGER
  elseif not vim.list_contains(level.board.ruleLines, line) then
    return ("line %d has no rule. Put the cursor on one."):format(line)
  end
end

--- Returns a line's number and its text.
---@param buf integer
---@param line integer
---@return string
function M.quote(buf, line)
  local text = vim.api.nvim_buf_get_lines(buf, line - 1, line, false)[1] or ""
  return ("%d: %s"):format(line, vim.trim((text:gsub("%s+", " "))))
end

return M
