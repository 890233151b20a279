-- Lays out the transformer's results: their list, and the chosen one beside the level as it is.
local Float = require("levelsmith.float")
local picture = require("levelsmith.picture")

local M = {}

local GAP = 4
--- Room for "Now" above the narrowest board.
local MIN_COLUMNS = 4
local LEGEND =
  { { "jk", "choose" }, { "<CR>", "apply" }, { "r", "search again" }, { "q", "close" } }

---@class levelsmith.Suggestion
---@field title string
---@field cells levelsmith.Cells
---@field changed levelsmith.Point[]
---@field edit lsp.WorkspaceEdit

---@class levelsmith.Harvest
---@field version integer
---@field summary string
---@field results levelsmith.Suggestion[]

---@param board levelsmith.Board
---@param result levelsmith.Suggestion
---@param rows integer
---@return levelsmith.Line[]
local function compare(board, result, rows)
  ---@type levelsmith.View
  local view = {
    columns = math.floor((Float.room() - GAP) / 2),
    rows = rows - 1,
    centre = result.changed[1],
  }
  local left = picture.draw(board.cells, board.sprites, view)
  view.marked = result.changed
  local right = picture.draw(result.cells, board.sprites, view)
  local columns = math.max(MIN_COLUMNS, Float.width(left[1])) + GAP
  table.insert(left, 1, { { "Now", "LevelsmithNote" } })
  table.insert(right, 1, { { "Suggested", "LevelsmithNote" } })
  for row, line in ipairs(left) do
    line[#line + 1] = { (" "):rep(columns - Float.width(line)) }
    vim.list_extend(line, right[row])
  end
  return left
end

--- The result at index N is on line N.
---@param board levelsmith.Board
---@param harvest levelsmith.Harvest
---@param chosen integer
---@return levelsmith.Line[]
function M.lines(board, harvest, chosen)
  local lines = {}
  for index, result in ipairs(harvest.results) do
    local text = ("%s %d  %s"):format(index == chosen and ">" or " ", index, result.title)
    lines[index] = { { text, index == chosen and "LevelsmithKey" or nil } }
  end
  local below = { {} }
  vim.list_extend(below, Float.paragraph(harvest.summary, "LevelsmithNote"))
  vim.list_extend(below, Float.legend(LEGEND))
  lines[#lines + 1] = {}
  local _, rows = Float.room()
  vim.list_extend(lines, compare(board, harvest.results[chosen], rows - #lines - #below))
  return vim.list_extend(lines, below)
end

return M
