-- Keeps marks, cursors and the Visual selection on their text through an edit. Neovim drops or
-- shifts those that lie in the replaced text.
local M = {}

--- A line from 1, and a byte from 0.
---@alias levelsmith.Position { row: integer, column: integer }

--- An edit that replaces the text from `start` to `old_end` by text that ends at `new_end`.
---@class levelsmith.Replacement
---@field start levelsmith.Position
---@field old_end levelsmith.Position
---@field new_end levelsmith.Position
---@field index integer

--- The column of a mark that stands for a whole line, as the end of a linewise selection does.
local WHOLE_LINE = vim.v.maxcol - 1

---@param one levelsmith.Position
---@param other levelsmith.Position
---@return boolean
local function is_before(one, other)
  return one.row < other.row or (one.row == other.row and one.column < other.column)
end

--- Returns the replacements in the order that they are applied: the last in the text first.
---@param lines string[]
---@param edits lsp.TextEdit[]
---@param encoding string
---@return levelsmith.Replacement[]
local function replacements_of(lines, edits, encoding)
  local function convert(position)
    local line = lines[position.line + 1] or ""
    local column = vim.str_byteindex(line, encoding, position.character, false)
    return { row = position.line + 1, column = column }
  end
  local replacements = {}
  for index, edit in ipairs(edits) do
    local start, text = convert(edit.range.start), vim.split(edit.newText, "\n")
    replacements[index] = {
      start = start,
      old_end = convert(edit.range["end"]),
      new_end = {
        row = start.row + #text - 1,
        column = #text[#text] + (#text == 1 and start.column or 0),
      },
      index = index,
    }
  end
  table.sort(replacements, function(one, other)
    return is_before(other.start, one.start)
      or (not is_before(one.start, other.start) and one.index > other.index)
  end)
  return replacements
end

--- Returns where a position is after a replacement. One in the replaced text keeps its line and
--- column, as far as the new text reaches.
---@param position levelsmith.Position
---@param replacement levelsmith.Replacement
---@return levelsmith.Position
local function shifted(position, replacement)
  local old_end, new_end = replacement.old_end, replacement.new_end
  if is_before(position, old_end) then
    return { row = math.min(position.row, new_end.row), column = position.column }
  end
  local shifts_column = position.row == old_end.row and position.column < WHOLE_LINE
  return {
    row = position.row + new_end.row - old_end.row,
    column = position.column + (shifts_column and new_end.column - old_end.column or 0),
  }
end

--- A position that the user has set, and how to set it again.
---@alias levelsmith.SavedPosition { position: levelsmith.Position, set: fun(row: integer, column: integer) }

---@param buf integer
---@return levelsmith.SavedPosition[]
local function saved_positions(buf)
  local saved = {}
  local function add(row, column, set)
    saved[#saved + 1] = { position = { row = row, column = column }, set = set }
  end
  for _, mark in ipairs(vim.list_extend(vim.fn.getmarklist(buf), vim.fn.getmarklist())) do
    if mark.pos[1] == buf and mark.mark:find("^'[%a<>]$") then
      add(mark.pos[2], mark.pos[3] - 1, function(row, column)
        vim.fn.setpos(mark.mark, { buf, row, column + 1, 0 })
      end)
    end
  end
  if buf == vim.api.nvim_get_current_buf() and vim.fn.mode():find("^[vV\22]") then
    add(vim.fn.line("v"), vim.fn.col("v") - 1, function(row, column)
      vim.cmd("normal! o")
      vim.api.nvim_win_set_cursor(0, { row, column })
      vim.cmd("normal! o")
    end)
  end
  for _, win in ipairs(vim.fn.win_findbuf(buf)) do
    local cursor = vim.api.nvim_win_get_cursor(win)
    add(cursor[1], cursor[2], function(row, column)
      -- Leave a cursor that is right, which keeps the column that `j` and `k` aim for.
      if not vim.deep_equal(vim.api.nvim_win_get_cursor(win), { row, column }) then
        vim.api.nvim_win_set_cursor(win, { row, column })
      end
    end)
  end
  return saved
end

--- Notes a buffer's positions before `edits` are applied.
---@param buf integer
---@param edits lsp.TextEdit[]
---@param encoding string
---@return fun() restore Puts them back on their text. Call it after the edits.
function M.save(buf, edits, encoding)
  local old, saved = vim.api.nvim_buf_get_lines(buf, 0, -1, true), saved_positions(buf)
  local replacements = replacements_of(old, edits, encoding)
  return function()
    local last_row = vim.api.nvim_buf_line_count(buf)
    for _, entry in ipairs(saved) do
      local position = vim.iter(replacements):fold(entry.position, shifted)
      entry.set(math.min(position.row, last_row), position.column)
    end
  end
end

return M
