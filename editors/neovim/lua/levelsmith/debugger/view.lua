-- Lays out the play window while the debugger is open, and leaves some rows of the text in sight.
local Float = require("levelsmith.float")
local keys = require("levelsmith.debugger.keys")
local panel = require("levelsmith.debugger.panel")
local picture = require("levelsmith.debugger.picture")
local play_view = require("levelsmith.play.view")
local render = require("levelsmith.render")

local M = {}

--- The text width of a trace, whose sentences are longer than a game's notes.
local TRACE_COLUMNS = 76
--- The rows that a tall board leaves for the text below it, by what is open.
local PANEL_ROWS = { explanation = 6, trace = 4, pointer = 2 }
--- The rows that a trace's text has where there is room.
local ROOMY_PANEL_ROWS = 7
--- With fewer rows than this, the window has no empty lines, and only the first line of its keys.
local COMPACT_ROWS = 14

local WHY, WHO = unpack(play_view.QUESTIONS)
local LEGENDS = {
  play = { { "<Esc>", "back" }, { "i", "move the pointer" }, { "t", "trace" } },
  trace = {
    { "jk", "step" },
    { "c", "continue" },
    { "t", "leave" },
    { "JK", "rule" },
    { "gg G", "first, last" },
    { "n p", "move" },
    { "b", "breakpoint" },
    WHY,
    WHO,
    play_view.QUIT,
  },
  explanation = {
    { "jk", "reason" },
    { "t", "trace" },
    { "c", "play" },
    { "n p", "move" },
    { "y", "other rule" },
    { "i", "who?" },
    play_view.QUIT,
  },
  pointer = { { "hjkl", "point at a cell" }, { "i", "back" }, play_view.QUIT },
}

--- Returns the line that says which move, step and reason are on show.
---@param debugger levelsmith.Debugger
---@return levelsmith.Line
local function place_line(debugger)
  local trace, explanation = debugger.trace, debugger.explanation
  if not trace then
    return {}
  end
  local parts = { trace.title, ("step %d of %d"):format(trace.index, #trace.steps) }
  local turns = trace.steps[#trace.steps].turn + 1
  parts[#parts + 1] = turns > 1 and ("turn %d of %d"):format(trace:step().turn + 1, turns) or nil
  local reasons = explanation and explanation.answer and #explanation.answer.reasons or 0
  if explanation and reasons > 1 then
    parts[#parts + 1] = ("reason %d of %d"):format(explanation.chosen, reasons)
  end
  return { { table.concat(parts, " · ") } }
end

--- Returns `rows` of the lines, from where the user has scrolled to, and marks that there are more.
---@param lines levelsmith.Line[]
---@param rows integer
---@param debugger levelsmith.Debugger
---@return levelsmith.Line[]
local function scrolled(lines, rows, debugger)
  debugger.scroll = math.max(0, math.min(debugger.scroll, #lines - rows))
  local shown = vim.list_slice(lines, debugger.scroll + 1, debugger.scroll + rows)
  if debugger.scroll + rows < #lines and rows > 1 then
    shown[rows] = Float.legend({ { "<C-d>", "more" }, { "<C-u>", "back" } })[1]
  end
  return shown
end

---@param debugger levelsmith.Debugger
---@return levelsmith.Line[]
function M.lines(debugger)
  local most_columns, most_rows = Float.max_size_beside_text()
  local columns = debugger.move and math.min(TRACE_COLUMNS, most_columns) or Float.min_columns()
  local is_compact = most_rows < COMPACT_ROWS
  local gap = is_compact and {} or { {} }
  local lines = debugger.move and { place_line(debugger) } or play_view.header(debugger.session)
  local legend = Float.legend(LEGENDS[keys.mode(debugger)], columns)
  legend = is_compact and { legend[1] } or legend
  local spare = most_rows - #lines - #gap - #legend

  -- The board's size does not depend on the step, so that it keeps still.
  local least_rows =
    PANEL_ROWS[debugger.explanation and "explanation" or debugger.move and "trace" or "pointer"]
  local cells, board, viewport = picture.of(debugger)
  viewport.columns, viewport.rows =
    most_columns, math.max(spare - least_rows, math.floor(spare / 2))
  local board_lines = render.draw(cells, board, viewport)
  vim.list_extend(lines, play_view.centred(board_lines, board, columns))
  vim.list_extend(lines, gap)

  local room = math.max(1, spare - #board_lines)
  local rows = math.min(debugger.move and ROOMY_PANEL_ROWS or least_rows, room)
  local text = scrolled(panel.lines(debugger, columns, rows, room), room, debugger)
  for row = 1, math.max(rows, #text) do
    lines[#lines + 1] = text[row] or {}
  end
  return vim.list_extend(lines, legend)
end

return M
