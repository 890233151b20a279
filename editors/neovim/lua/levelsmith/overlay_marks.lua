-- Draws a board's design overlays over its level's text, with a key and the notes below it.
local Float = require("levelsmith.float")
local layer = require("levelsmith.extmark_layer").new("overlays")
local sprite_colours = require("levelsmith.sprite_colours")

local M = {}

--- Above the cursor's highlights, which cover every cell that has the same character.
local PRIORITY = vim.hl.priorities.user + 10

--- Returns the range of a cell's character. Nil if its row has escapes, because the cell's column
--- is then unknown.
---@param level levelsmith.LevelHandle
---@param point levelsmith.Point
---@return lsp.Range?
local function range_of(level, point)
  local row, encoding = level.board.rowRanges[point.y + 1], level.client.offset_encoding
  local line = vim.fn.getbufoneline(level.buf, row.start.line + 1)
  local function convert(index, from, to)
    return vim.str_utfindex(line, to, vim.str_byteindex(line, from, index, false), false)
  end
  local function position(index)
    return { line = row.start.line, character = convert(index, "utf-32", encoding) }
  end
  local first = convert(row.start.character, encoding, "utf-32")
  if convert(row["end"].character, encoding, "utf-32") - first == level.board.width then
    return { start = position(first + point.x), ["end"] = position(first + point.x + 1) }
  end
end

--- Colours an overlay's cells. Their labels go after the row, from left to right, because a label
--- would hide its tile and may be wider than it.
---@param level levelsmith.LevelHandle
---@param overlay levelsmith.Overlay
---@param priority integer
local function draw_spots(level, overlay, priority)
  local group, labels = sprite_colours.filled(overlay.colour), vim.defaulttable()
  local spots = vim.list_slice(overlay.spots)
  table.sort(spots, function(one, other)
    return one.x < other.x
  end)
  for _, spot in ipairs(spots) do
    local range = range_of(level, spot)
    if range then
      layer:add(level.client, level.buf, range, { hl_group = group, priority = priority })
    end
    if spot.label ~= "" then
      vim.list_extend(labels[spot.y + 1], { { spot.label, group }, { " " } })
    end
  end
  for row, chunks in pairs(labels) do
    -- The lowest priority is drawn first, so that no lens comes between a row and its numbers.
    local mark = { virt_text = chunks, priority = 0 }
    layer:add(level.client, level.buf, level.board.rowRanges[row], mark)
  end
end

--- Returns the level's number and the key to the overlays' colours, followed by the notes.
---@param level levelsmith.LevelHandle
---@param overlays levelsmith.Overlay[]
---@return levelsmith.Line[]
local function key_and_notes(level, overlays)
  local board, ordinal = level.board, level:ordinal()
  local entries = vim.tbl_map(function(overlay)
    return { "  ", overlay.title, sprite_colours.filled(overlay.colour) }
  end, overlays)
  local lines = #entries > 0 and Float.legend(entries) or {}
  if ordinal then
    table.insert(lines, 1, { { "Design of " .. ordinal, "LevelsmithNote" } })
  end
  local notes = vim.list_slice(board.notes)
  if board.isAnalysing then
    notes[#notes + 1] = "Analysing…"
  elseif #overlays == 0 then
    table.insert(notes, 1, "No cell to mark.")
  end
  for _, note in ipairs(notes) do
    vim.list_extend(lines, Float.paragraph(note, "LevelsmithNote"))
  end
  return lines
end

---@param buf integer
function M.clear(buf)
  layer:clear(buf)
end

--- Draws the locked cells alone. They get no key, because its line would move the text each time
--- that the cursor goes to another level.
---@param level levelsmith.LevelHandle
function M.draw_locked(level)
  layer:clear(level.buf)
  for _, overlay in ipairs(level.board.overlays) do
    if overlay.id == "locked" then
      draw_spots(level, overlay, PRIORITY)
    end
  end
end

---@param level levelsmith.LevelHandle
---@param ids string[] The overlays to draw. A cell that has several gets the first one's colour.
function M.draw(level, ids)
  local board, overlays = level.board, {}
  layer:clear(level.buf)
  for rank, id in ipairs(ids) do
    for _, overlay in ipairs(board.overlays) do
      if overlay.id == id then
        overlays[#overlays + 1] = overlay
        draw_spots(level, overlay, PRIORITY - rank)
      end
    end
  end
  local below = { virt_lines = key_and_notes(level, overlays) }
  layer:add(level.client, level.buf, board.rowRanges[#board.rowRanges], below)
end

return M
