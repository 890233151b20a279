-- Keeps each buffer's breakpoints, as signs that follow their rules.
local TrackedLine = require("levelsmith.debugger.tracked_line")

local M = {}

--- Its priority is above that of diagnostics, since a rule that is debugged often has a finding.
local SIGN = { sign_text = "●", sign_hl_group = "LevelsmithBreakpoint", priority = 30 }

---@type table<integer, levelsmith.TrackedLine[]>
local by_buffer = {}

---@param buf integer
---@return integer[] lines From 1.
function M.lines(buf)
  return vim.iter(by_buffer[buf] or {}):map(TrackedLine.line):totable()
end

--- Moves the signs after each change. They are kept through `:edit`, which unloads the buffer.
---@param buf integer
local function follow_edits(buf)
  local update = vim.schedule_wrap(function()
    M.lines(buf)
  end)
  local function on_change()
    update()
  end
  local function attach()
    vim.api.nvim_buf_attach(buf, false, { on_lines = on_change, on_reload = on_change })
    update()
  end
  attach()
  vim.api.nvim_create_autocmd("BufUnload", {
    buffer = buf,
    callback = function()
      vim.api.nvim_create_autocmd("BufReadPost", { buffer = buf, once = true, callback = attach })
    end,
  })
  vim.api.nvim_create_autocmd("BufWipeout", {
    buffer = buf,
    callback = function()
      by_buffer[buf] = nil
    end,
  })
end

---@param buf integer
---@param line integer
function M.add(buf, line)
  if not by_buffer[buf] then
    by_buffer[buf] = {}
    follow_edits(buf)
  end
  table.insert(by_buffer[buf], TrackedLine.new(buf, line, SIGN))
end

--- Removes the breakpoint on a line, and returns whether there was one.
---@param buf integer
---@param line? integer Nil for every line.
---@return boolean
function M.remove(buf, line)
  local breakpoints, was_set = by_buffer[buf] or {}, false
  for index = #breakpoints, 1, -1 do
    if not line or breakpoints[index]:line() == line then
      table.remove(breakpoints, index):remove()
      was_set = true
    end
  end
  return was_set
end

return M
