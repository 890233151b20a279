-- Turns the server's cells into lines of coloured text.
local sprite_colours = require("levelsmith.sprite_colours")

local M = {}

--- A cell's width in characters. Two side by side are about square.
M.CELL_WIDTH = 2

---@class levelsmith.Point
---@field x integer From 0.
---@field y integer From 0.

---@class levelsmith.Sprite
---@field glyph string
---@field colour string
---@field shapes { colour: string }[]

---@class levelsmith.Overlay
---@field id string
---@field title string
---@field colour string
---@field isUsual boolean
---@field isSpoiler boolean
---@field spots { x: integer, y: integer, label: string }[]

--- Rows of cells. A cell is a list of 0-based sprite indices, from bottom to top.
---@alias levelsmith.Cells integer[][][]

--- The cells that a game shows of a larger level.
---@alias levelsmith.Screen { x: integer, y: integer, width: integer, height: integer }

---@class levelsmith.Finding
---@field rule string
---@field range lsp.Range
---@field cells levelsmith.Point[]
---@field moves? string
---@field canMend boolean

--- A script of the transformer. One that cannot be run has a reason.
---@alias levelsmith.Script { name: string, purpose: string, reason: string? }

---@class levelsmith.Board
---@field version integer
---@field name string
---@field level integer
---@field levels integer
---@field width integer
---@field cells levelsmith.Cells
---@field glyphs string[]
---@field opening? { cells: levelsmith.Cells }
---@field screen? levelsmith.Screen
---@field background? string
---@field textColour? string
---@field messagesBefore string[]
---@field messagesAfter string[]
---@field controls { action: boolean, wait: boolean, undo: boolean, restart: boolean }
---@field tickMs? number
---@field againMs number
---@field rowRanges lsp.Range[]
---@field sprites levelsmith.Sprite[]
---@field overlays levelsmith.Overlay[]
---@field findings levelsmith.Finding[]
---@field routes levelsmith.Route[]
---@field notes string[]
---@field isSolving boolean
---@field isAnalysing boolean
---@field isPlayable boolean
---@field ruleLines? integer[]
---@field scripts levelsmith.Script[]
---@field unavailable levelsmith.Script[]
---@field noScriptsReason? string
---@field goalNames string[]
---@field cursor? levelsmith.Point

--- A character to draw in the right half of a cell.
---@alias levelsmith.Badge { x: integer, y: integer, text: string, group: string }

--- The part of a board that is drawn.
---@class levelsmith.Viewport
---@field columns integer The available width, in characters.
---@field rows integer
---@field screen? levelsmith.Screen Nil for the whole board.
---@field centre? levelsmith.Point The cell to keep visible if the board does not fit.
---@field marked? { x: integer, y: integer, group: string? }[] Cells to fill with a colour.
---@field badges? levelsmith.Badge[]
---@field labels? table<string, string>

---@param point levelsmith.Point
---@return string
local function key_of(point)
  return point.x .. "," .. point.y
end

---@param points? levelsmith.Point[]
---@return table<string, table> by_cell The last of the points in each cell.
local function by_cell(points)
  local found = {}
  for _, point in ipairs(points or {}) do
    found[key_of(point)] = point
  end
  return found
end

--- Returns the labels that tell identical tiles apart, such as a warp's number, keyed by cell.
---@param board levelsmith.Board
---@return table<string, string>
function M.labels(board)
  local labels = {}
  for _, overlay in ipairs(board.overlays) do
    for _, spot in ipairs(overlay.isUsual and not overlay.isSpoiler and overlay.spots or {}) do
      if spot.label ~= "" then
        labels[key_of(spot)] = spot.label
      end
    end
  end
  return labels
end

--- Returns text that is exactly one column wide. A wide character or a control code becomes `?`,
--- because it would shift the rest of its row.
---@param text? string
---@return string
local function one_column(text)
  if not text or text == "" then
    return " "
  end
  local is_plain = text:find("^[ -~]$")
  return (is_plain or vim.fn.strdisplaywidth(text) == 1) and text or "?"
end

---@param sprites levelsmith.Sprite[]
---@param cell integer[]
---@return levelsmith.Sprite[]
local function visible_sprites(sprites, cell)
  local stack = {}
  for _, index in ipairs(cell) do
    if not sprites[index + 1].colour:find("^#%x%x%x%x%x%x00$") then
      stack[#stack + 1] = sprites[index + 1]
    end
  end
  return stack
end

--- Draws a cell as two characters: the top sprite, then the sprite that it covers (such as a target
--- under a crate) or else the label. The bottom layer does not count as covered.
---@param stack levelsmith.Sprite[]
---@param label? string
---@param group_of levelsmith.GroupFactory
---@return levelsmith.Line
local function draw_cell(stack, label, group_of)
  local top, hidden = stack[#stack], #stack > 2 and stack[#stack - 1] or nil
  if not top then
    return { { (" "):rep(M.CELL_WIDTH), group_of("#000000") } }
  end
  return {
    { one_column(top.glyph), group_of(top.colour, top) },
    { one_column(hidden and hidden.glyph or label), group_of((hidden or top).colour, top) },
  }
end

--- Returns the part of a span of cells that fits, as near to centred on a cell as can be.
---@param start integer From 0.
---@param length integer
---@param capacity integer
---@param centre integer
---@return integer first
---@return integer last
local function visible_span(start, length, capacity, centre)
  capacity = math.max(1, math.min(capacity, length))
  local last_start = start + length - capacity
  local first = math.max(start, math.min(centre - math.floor(capacity / 2), last_start))
  return first, first + capacity - 1
end

---@param screen levelsmith.Screen
---@param point levelsmith.Point
---@return boolean
function M.is_on(screen, point)
  local x, y = point.x - screen.x, point.y - screen.y
  return x >= 0 and x < screen.width and y >= 0 and y < screen.height
end

--- Returns the cells that the game shows.
---@param cells levelsmith.Cells
---@param viewport levelsmith.Viewport
---@return levelsmith.Screen
function M.screen(cells, viewport)
  return viewport.screen or { x = 0, y = 0, width = #cells[1], height = #cells }
end

---@param cells levelsmith.Cells
---@param board levelsmith.Board The board whose sprites and background the cells have.
---@param viewport levelsmith.Viewport
---@return levelsmith.Line[]
function M.draw(cells, board, viewport)
  local group_of = sprite_colours.new(board.background)
  local centre, screen = viewport.centre or { x = 0, y = 0 }, M.screen(cells, viewport)
  local marks, badges = by_cell(viewport.marked), by_cell(viewport.badges)
  local columns = math.floor(viewport.columns / M.CELL_WIDTH)
  local left, right = visible_span(screen.x, screen.width, columns, centre.x)
  local top, bottom = visible_span(screen.y, screen.height, viewport.rows, centre.y)
  local lines = {}
  for y = top, bottom do
    local line = {}
    for x = left, right do
      local cell = { x = x, y = y }
      local key = key_of(cell)
      local stack = visible_sprites(board.sprites, vim.tbl_get(cells, y + 1, x + 1) or {})
      local halves = draw_cell(stack, (viewport.labels or {})[key], group_of)
      if badges[key] then
        halves[2] = { one_column(badges[key].text), badges[key].group }
      end
      local fill = marks[key] and (marks[key].group or "LevelsmithChanged")
      for _, chunk in ipairs(halves) do
        line[#line + 1] = { chunk[1], fill or chunk[2], cell }
      end
    end
    lines[#lines + 1] = line
  end
  return lines
end

--- Returns the changed cell to centre on: one that gained a sprite, as when the player arrives, or
--- else any. Nil if none changed.
---@param before levelsmith.Cells
---@param after levelsmith.Cells
---@return levelsmith.Point?
function M.changed_cell(before, after)
  local point, most_growth = nil, -math.huge
  for y, row in ipairs(after) do
    for x, cell in ipairs(row) do
      local old = vim.tbl_get(before, y, x) or {}
      if #cell - #old > most_growth and cell ~= old and not vim.deep_equal(cell, old) then
        point, most_growth = { x = x - 1, y = y - 1 }, #cell - #old
      end
    end
  end
  return point
end

return M
