-- Highlights a rule's line in the text, and scrolls it to where the floating window leaves it in
-- sight. The cursor goes to the rule, since scrolling could otherwise drag it into another level,
-- and so change the level in view.
local NAMESPACE = vim.api.nvim_create_namespace("levelsmith.rule_highlight")

---@class levelsmith.RuleHighlight
---@field private buf integer
---@field private win integer The window that shows the text.
---@field private scrolloff? integer The window's own 'scrolloff', while it is turned off.
local RuleHighlight = {}
RuleHighlight.__index = RuleHighlight

--- Scrolls the current window until the cursor's line is in the middle of some rows, or as near as
--- the start of the file allows.
---@param rows levelsmith.Rows
---@param height integer The rows that the line takes.
local function scroll_to(rows, height)
  local target = math.max(rows.first, math.floor((rows.first + rows.last + 1 - height) / 2))
  local top = vim.fn.line(".")
  repeat
    top = top - 1
    vim.fn.winrestview({ topline = math.max(1, top), topfill = 0, skipcol = 0 })
  until top < 1 or vim.fn.winline() > target or vim.fn.line("w0") > top
  vim.fn.winrestview({ topline = top + 1, topfill = 0 })
end

--- Puts the current window's cursor on a line, and shows it in the first of `choices` that it can.
---@param line integer
---@param choices levelsmith.Rows[]
local function reveal(line, choices)
  vim.fn.winrestview({ lnum = line, col = 0, curswant = 0, leftcol = 0 })
  if vim.fn.foldclosed(line) ~= -1 then
    vim.cmd("normal! zv")
  end
  local size = vim.api.nvim_win_text_height(0, { start_row = line - 1, end_row = line - 1 })
  local height = size.all - size.fill
  local function is_within(rows)
    local row = vim.fn.winline()
    return row >= rows.first and row <= math.max(rows.first, rows.last + 1 - height)
  end
  if vim.iter(choices):any(is_within) then
    return
  end
  for _, rows in ipairs(choices) do
    scroll_to(rows, height)
    if is_within(rows) then
      return
    end
  end
end

---@param buf integer
---@param win integer
---@return levelsmith.RuleHighlight
function RuleHighlight.new(buf, win)
  return setmetatable({ buf = buf, win = win }, RuleHighlight)
end

---@private
function RuleHighlight:clear()
  if vim.api.nvim_buf_is_valid(self.buf) then
    vim.api.nvim_buf_clear_namespace(self.buf, NAMESPACE, 0, -1)
  end
end

---@private
---@return boolean
function RuleHighlight:has_window()
  return vim.list_contains(vim.fn.win_findbuf(self.buf), self.win)
end

---@param line? integer Nil for no line, while the window still keeps clear of the text.
---@param float levelsmith.Float
function RuleHighlight:show(line, float)
  self:clear()
  local choices = self:has_window() and float:uncover(self.win)
  if not line then
    return
  end
  local style = { line_hl_group = "LevelsmithRuleLine" }
  vim.api.nvim_buf_set_extmark(self.buf, NAMESPACE, line - 1, 0, style)
  if not choices then
    return
  end
  vim.api.nvim_win_call(self.win, function()
    if not self.scrolloff then
      self.scrolloff = vim.api.nvim_get_option_value("scrolloff", { scope = "local" })
      vim.api.nvim_set_option_value("scrolloff", 0, { scope = "local" })
      -- Add to the jump list, so that CTRL-O returns to where the cursor was.
      vim.cmd("normal! m'")
    end
    reveal(line, choices)
  end)
end

function RuleHighlight:hide()
  self:clear()
  if self.scrolloff and vim.api.nvim_win_is_valid(self.win) then
    vim.api.nvim_set_option_value("scrolloff", self.scrolloff, { scope = "local", win = self.win })
  end
  self.scrolloff = nil
end

return RuleHighlight
