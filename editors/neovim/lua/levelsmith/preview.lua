-- Lays out the transformer's results: their list, and the chosen one beside the current level.
local Float = require("levelsmith.float")
local render = require("levelsmith.render")

local M = {}

local GAP = 4
--- The minimum width of the left board, so that its heading "Now" fits.
local MIN_COLUMNS = 4
local LEGEND =
  { { "jk", "choose" }, { "<CR>", "apply" }, { "r", "search again" }, { "q", "close" } }

---@class levelsmith.Suggestion
---@field title string
---@field cells levelsmith.Cells
---@field changed levelsmith.Point[]
---@field edit lsp.WorkspaceEdit

---@class levelsmith.SuggestResponse
---@field version integer
---@field summary string
---@field results levelsmith.Suggestion[]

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
  }
  local left = render.draw(board.cells, board, viewport)
  viewport.marked = result.changed
  local right = render.draw(result.cells, board, viewport)
  local columns = math.max(MIN_COLUMNS, Float.width(left[1])) + GAP
  table.insert(left, 1, { { "Now", "LevelsmithNote" } })
  table.insert(right, 1, { { "Suggested", "LevelsmithNote" } })
  for row, line in ipairs(left) do
    line[#line + 1] = { (" "):rep(columns - Float.width(line)) }
    vim.list_extend(line, right[row])
  end
  return left
end

--- Returns the window's lines. The result at index N is on line N.
---@param board levelsmith.Board
---@param response levelsmith.SuggestResponse
---@param chosen integer
---@return levelsmith.Line[]
function M.lines(board, response, chosen)
  local lines = {}
  for index, result in ipairs(response.results) do
    local text = ("%s %d  %s"):format(index == chosen and ">" or " ", index, result.title)
    lines[index] = { { text, index == chosen and "LevelsmithKey" or nil } }
  end
  local below = { {} }
  vim.list_extend(below, Float.paragraph(response.summary, "LevelsmithNote"))
  vim.list_extend(below, Float.legend(LEGEND))
  lines[#lines + 1] = {}
  local _, rows = Float.max_size()
  vim.list_extend(lines, side_by_side(board, response.results[chosen], rows - #lines - #below))
  return vim.list_extend(lines, below)
end

return M
