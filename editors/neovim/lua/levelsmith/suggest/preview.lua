-- Lays out the transformer's results: their list, and the chosen one beside the current level.
local Float = require("levelsmith.float")
local render = require("levelsmith.render")
local sprite_colours = require("levelsmith.sprite_colours")

local M = {}

local GAP = 4
--- The minimum width of the left board, so that its heading "Now" fits.
local MIN_COLUMNS = 4
--- The width of the text. It is fixed, so that the window stays in place as results come and go.
local TEXT_COLUMNS = 74
local INDENT = (" "):rep(#"> 1  ")
--- The share of the rows that the list keeps beside a board that does not fit.
local LIST_SHARE = 1 / 3

---@class levelsmith.SuggestView
---@field results levelsmith.Suggestion[]
---@field chosen integer
---@field status string The search's progress, summary or error.

---@param board levelsmith.Board
---@return { x: integer, y: integer, group: string }[]
local function locked_cells(board)
  local cells = {}
  for _, overlay in ipairs(board.overlays) do
    for _, spot in ipairs(overlay.id == "locked" and overlay.spots or {}) do
      cells[#cells + 1] = { x = spot.x, y = spot.y, group = sprite_colours.filled(overlay.colour) }
    end
  end
  return cells
end

---@param board levelsmith.Board
---@param result levelsmith.Suggestion
---@return string
local function heading(board, result)
  local width, height = #result.cells[1], #result.cells
  local is_cropped = width ~= board.width or height ~= #board.cells
  return is_cropped and ("Suggested, cropped to %d×%d"):format(width, height) or "Suggested"
end

---@param board levelsmith.Board
---@param result levelsmith.Suggestion
---@param rows integer
---@return levelsmith.Line[]
local function side_by_side(board, result, rows)
  ---@type levelsmith.Viewport
  local viewport = {
    columns = math.floor((Float.max_size() - GAP) / 2),
    rows = rows - 1,
    centre = result.changed[1],
    marked = locked_cells(board),
  }
  local left = render.draw(board.cells, board, viewport)
  viewport.marked = result.changed
  local right = render.draw(result.cells, board, viewport)
  local columns = math.max(MIN_COLUMNS, Float.width(left[1])) + GAP
  table.insert(left, 1, { { "Now", "LevelsmithNote" } })
  table.insert(right, 1, { { heading(board, result), "LevelsmithNote" } })
  for row, line in ipairs(left) do
    line[#line + 1] = { (" "):rep(columns - Float.width(line)) }
    vim.list_extend(line, right[row] or {})
  end
  return left
end

--- Returns a result's lines in the list: its figures, what it changes, and any new findings.
---@param view levelsmith.SuggestView
---@param index integer
---@param columns integer
---@return levelsmith.Line[]
local function entry(view, index, columns)
  local result, is_chosen = view.results[index], index == view.chosen
  local title = ("%s %-2d %s"):format(is_chosen and ">" or " ", index, result.title)
  local lines = { { { title, is_chosen and "LevelsmithKey" or nil } } }
  local function add(text, group)
    for _, line in ipairs(Float.paragraph(text, group, columns - #INDENT)) do
      lines[#lines + 1] = { { INDENT }, unpack(line) }
    end
  end
  add(result.description, not is_chosen and "LevelsmithNote" or nil)
  if #result.brings > 0 then
    add("Brings " .. table.concat(result.brings, ", "), "LevelsmithLost")
  end
  return lines
end

--- Returns the list, or else the chosen result with as many of its neighbours as fit.
---@param view levelsmith.SuggestView
---@param columns integer
---@param rows integer
---@return levelsmith.Line[] lines
---@return integer chosen_row
local function list(view, columns, rows)
  local lines, chosen_row = entry(view, view.chosen, columns), 1
  local first, last = view.chosen, view.chosen
  repeat
    local count = #lines
    local above = first > 1 and entry(view, first - 1, columns)
    if above and #lines + #above <= rows then
      first, chosen_row = first - 1, chosen_row + #above
      lines = vim.list_extend(above, lines)
    end
    local below = last < #view.results and entry(view, last + 1, columns)
    if below and #lines + #below <= rows then
      last = last + 1
      vim.list_extend(lines, below)
    end
  until #lines == count
  local is_whole = first == 1 and last == #view.results
  local extent = ("%s%d to %d of %d"):format(INDENT, first, last, #view.results)
  lines[#lines + 1] = is_whole and {} or { { extent, "LevelsmithNote" } }
  return lines, chosen_row
end

--- Returns the lines that applying a result would add to the game's legend.
---@param result levelsmith.Suggestion
---@param columns integer
---@return levelsmith.Line[]
local function new_characters(result, columns)
  local entries = {}
  for character, meaning in vim.spairs(result.legend) do
    entries[#entries + 1] = character .. " = " .. meaning
  end
  local text = "New in the legend: " .. table.concat(entries, "; ")
  return #entries > 0 and Float.paragraph(text, nil, columns) or {}
end

---@param result? levelsmith.Suggestion
---@param is_searching boolean
---@return string[][]
local function keys(result, is_searching)
  local found = result and { { "jk", "choose" }, { "<CR>", "apply" } } or {}
  if result and (result.addEdit or result.newFile) then
    found[#found + 1] = { "a", "add as a new level" }
  end
  local searching = { { "s", "stop" }, { "q", "cancel" } }
  local idle = { { "r", "search again" }, { "q", "close" } }
  return vim.list_extend(found, is_searching and searching or idle)
end

---@param board levelsmith.Board
---@param view levelsmith.SuggestView
---@param is_searching boolean
---@return levelsmith.Line[] lines
---@return integer? chosen_row
function M.lines(board, view, is_searching)
  local max_columns, rows = Float.max_size()
  local columns, result = math.min(TEXT_COLUMNS, max_columns), view.results[view.chosen]
  local blank = { { (" "):rep(columns) } }
  local legend = Float.legend(keys(result, is_searching), columns)
  if not result then
    local lines = Float.paragraph(view.status, nil, columns)
    lines[#lines + 1] = blank
    return vim.list_extend(lines, legend)
  end
  local below = new_characters(result, columns)
  below[#below + 1] = blank
  vim.list_extend(below, Float.paragraph(view.status, "LevelsmithNote", columns))
  vim.list_extend(below, legend)
  rows = rows - #below
  -- The boards have a heading, and the list ends in a line of its own.
  local list_rows = math.max(rows - #board.cells - 2, math.floor(rows * LIST_SHARE))
  local lines, chosen_row = list(view, columns, list_rows)
  vim.list_extend(lines, side_by_side(board, result, rows - #lines))
  return vim.list_extend(lines, below), chosen_row
end

return M
