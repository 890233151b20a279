-- Reads a command's range as a box of a level's cells.
local LevelHandle = require("levelsmith.level_handle")
local server = require("levelsmith.server")

local M = {}

---@param range lsp.Range
---@param position lsp.Position
---@return boolean
function M.contains(range, position)
  local function is_before(bound)
    return position.line < bound.line
      or (position.line == bound.line and position.character < bound.character)
  end
  return not is_before(range.start) and is_before(range["end"])
end

--- Returns the columns of a command's range, in characters from 0 and without the right one. Neovim
--- gives a command only lines, so they come from the last Visual selection if it has the same lines.
---@param lines integer[]
---@return integer left
---@return integer right
local function columns_of(lines)
  local from, to = vim.fn.getcharpos("'<"), vim.fn.getcharpos("'>")
  if from[2] == lines[1] and to[2] == lines[2] and vim.fn.visualmode() ~= "V" then
    return math.min(from[3], to[3]) - 1, math.max(from[3], to[3])
  end
  return 0, vim.v.maxcol
end

--- Returns the part of a row that lies between two columns, if there is any.
---@param row lsp.Range
---@param left integer
---@param right integer
---@param encoding string
---@return lsp.Range?
local function clip(row, left, right, encoding)
  local line = row.start.line
  local function offset(column)
    return vim.str_utfindex(vim.fn.strcharpart(vim.fn.getline(line + 1), 0, column, 1), encoding)
  end
  local start = { line = line, character = math.max(row.start.character, offset(left)) }
  local finish = { line = line, character = math.min(row["end"].character, offset(right)) }
  return start.character < finish.character and { start = start, ["end"] = finish } or nil
end

--- Returns the range from the first selected cell of a level to the last.
---@param level levelsmith.LevelHandle
---@param lines integer[]
---@return lsp.Range?
local function selected_range(level, lines)
  local left, right = columns_of(lines)
  local range
  for _, row in ipairs(level.board.rowRanges) do
    local is_selected = lines[1] <= row.start.line + 1 and row.start.line + 1 <= lines[2]
    local part = is_selected and clip(row, left, right, level.client.offset_encoding)
    if part then
      range = { start = (range or part).start, ["end"] = part["end"] }
    end
  end
  return range
end

--- Finds the level that a command means, and the range whose ends are the corners of the selected
--- box. If there is no level, or none of its cells is selected, tells the user why.
---@param lines? integer[] The command's first and last lines, counted from 1.
---@return levelsmith.LevelHandle?
---@return lsp.Range? range Nil if the command has none.
function M.find(lines)
  local level = LevelHandle.find(lines and { position = { line = lines[1] - 1, character = 0 } })
  if not (level and lines) then
    return level
  end
  local range = selected_range(level, lines)
  if range then
    return level, range
  end
  local problem = ("the selection holds no cell of %s."):format(level:in_words())
  server.notify(problem, vim.log.levels.WARN)
end

--- Returns the cells in the box between a range's ends. The server finds the corners, since a cell
--- may be written as an escape.
---@param level levelsmith.LevelHandle
---@param range lsp.Range One that `find` returned.
---@return levelsmith.Point[]
function M.cells(level, range)
  local encoding, finish = level.client.offset_encoding, range["end"]
  local line = vim.fn.getline(finish.line + 1)
  local last_byte = vim.str_byteindex(line, encoding, finish.character)
  local character =
    vim.str_utfindex(line, encoding, last_byte - 1 + vim.str_utf_start(line, last_byte))
  local first = level:cell_at(range.start)
  local last = level:cell_at({ line = finish.line, character = character })
  local cells = {}
  if first and last then
    for y = first.y, last.y do
      for x = math.min(first.x, last.x), math.max(first.x, last.x) do
        cells[#cells + 1] = { x = x, y = y }
      end
    end
  end
  return cells
end

return M
