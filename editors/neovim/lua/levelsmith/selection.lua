-- Reads a command's range as a rectangle of text.
local M = {}

---@param line integer From 1.
---@param column integer In characters, from 0. It may lie past the line's end.
---@param encoding string
---@return lsp.Position
local function position(line, column, encoding)
  local before = vim.fn.strcharpart(vim.fn.getline(line), 0, column, 1)
  return { line = line - 1, character = vim.str_utfindex(before, encoding) }
end

--- Converts a command's line range to an LSP range. Neovim gives a command only lines, so the
--- columns come from the last Visual selection if it covers the same lines.
---@param first integer
---@param last integer
---@param encoding string
---@return lsp.Range
function M.range_of_lines(first, last, encoding)
  local from, to = vim.fn.getcharpos("'<"), vim.fn.getcharpos("'>")
  local left, right = 0, vim.v.maxcol
  if from[2] == first and to[2] == last and vim.fn.visualmode() ~= "V" then
    left, right = math.min(from[3], to[3]) - 1, math.max(from[3], to[3])
  end
  return { start = position(first, left, encoding), ["end"] = position(last, right, encoding) }
end

return M
