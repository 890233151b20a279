-- Lays out the text below the debugger's board: the steps, an explanation, or a cell's history.
local Float = require("levelsmith.float")
local rules = require("levelsmith.debugger.rules")
local sentence = require("levelsmith.sentence")

local M = {}

--- Returns a paragraph with a prefix on its first line, and its other lines indented as far.
---@param prefix string
---@param text string
---@param group? string
---@param columns integer
---@return levelsmith.Line[]
local function item(prefix, text, group, columns)
  local indent = vim.fn.strdisplaywidth(prefix)
  local lines = Float.paragraph(text, group, columns - indent)
  for row, line in ipairs(lines) do
    table.insert(line, 1, { row == 1 and prefix or (" "):rep(indent), "LevelsmithKey" })
  end
  return lines
end

--- Returns as much of a text as fits on one dimmed line.
---@param indent integer
---@param text string
---@param columns integer
---@return levelsmith.Line
local function one_line(indent, text, columns)
  local lines = item((" "):rep(indent), text, "LevelsmithNote", columns - 1)
  return vim.list_extend(lines[1], { lines[2] and { "…", "LevelsmithNote" } })
end

--- Returns the current step in full, and as many of the steps around it as there is room for.
---@param trace levelsmith.Trace
---@param columns integer
---@param rows integer
---@return levelsmith.Line[]
local function step_lines(trace, columns, rows)
  local lines = item("> ", trace:step().text, nil, columns)
  for _, detail in ipairs(trace:step().details) do
    vim.list_extend(lines, item("    ", detail, nil, columns))
  end
  for distance = 1, rows do
    local before, after = trace.steps[trace.index - distance], trace.steps[trace.index + distance]
    if before and #lines < rows then
      table.insert(lines, 1, one_line(2, before.text, columns))
    end
    if after and #lines < rows then
      table.insert(lines, one_line(2, after.text, columns))
    end
  end
  return lines
end

--- Returns the summary, the reasons and the fixes. Short of room, it has only the chosen reason.
---@param explanation levelsmith.Explanation
---@param buf integer
---@param columns integer
---@param rows integer
---@return levelsmith.Line[]
local function explanation_lines(explanation, buf, columns, rows)
  local answer = explanation.answer --[[@as levelsmith.WhyAnswer]]
  local function layout(has_all_reasons)
    local group = answer.fired and "LevelsmithWon" or "LevelsmithLost"
    local lines = Float.paragraph(answer.summary, group, columns)
    for index, reason in ipairs(answer.reasons) do
      if index == explanation.chosen then
        vim.list_extend(lines, item("> ", reason.text, nil, columns))
        lines[#lines + 1] = reason.line and one_line(4, rules.quote(buf, reason.line), columns)
      elseif has_all_reasons then
        lines[#lines + 1] = one_line(2, reason.text, columns)
      end
    end
    for number, fix in ipairs(answer.fixes) do
      local key = number == 1 and "f" or number .. "f"
      vim.list_extend(lines, item(key .. " ", "Fix: " .. fix.title, "LevelsmithWon", columns))
    end
    return lines
  end
  local lines = layout(true)
  return #lines <= rows and lines or layout(false)
end

--- Returns the panel's lines. There are more than `rows` if the main text needs them.
---@param debugger levelsmith.Debugger
---@param columns integer
---@param rows integer
---@param most_rows integer How far an explanation may grow to list all of its reasons.
---@return levelsmith.Line[]
function M.lines(debugger, columns, rows, most_rows)
  local note, pointer, explanation = debugger.note, debugger.pointer, debugger.explanation
  local lines = note and Float.paragraph(sentence(note[1]), note[2], columns) or {}
  local body
  if pointer then
    body = Float.paragraph(pointer.answer and sentence(pointer.answer.text) or "…", nil, columns)
  elseif debugger.problem then
    body = Float.paragraph(sentence(debugger.problem), "LevelsmithLost", columns)
  elseif explanation and explanation.answer then
    local buf = debugger.session.run.level.buf
    body = explanation_lines(explanation, buf, columns, most_rows - #lines)
  elseif debugger.trace and not explanation then
    body = step_lines(debugger.trace, columns, rows - #lines)
  else
    body = Float.paragraph("Tracing…", "LevelsmithNote")
  end
  return vim.list_extend(lines, body)
end

return M
