-- A floating window of coloured text with its own key mappings. It closes when the cursor leaves
-- it.
local NAMESPACE = vim.api.nvim_create_namespace("levelsmith.float")

--- The columns that the border and a margin take on both sides, and the rows of the border.
local FRAME_COLUMNS, FRAME_ROWS = 4, 2
--- The default text width. It fits most messages, so that the window keeps its size as they change.
local DEFAULT_COLUMNS = 58

--- A line as chunks of text, each with an optional highlight group.
---@alias levelsmith.Line { [1]: string, [2]: string? }[]

---@class levelsmith.Float
---@field private buf integer
---@field private win integer
---@field package top? integer
local Float = {}
Float.__index = Float

--- Returns the size of the largest text that fits on the screen.
---@return integer columns
---@return integer rows
function Float.max_size()
  return math.max(1, vim.o.columns - FRAME_COLUMNS),
    math.max(1, vim.o.lines - vim.o.cmdheight - 1 - FRAME_ROWS)
end

--- Returns the width that the window's text has at least.
---@return integer
function Float.min_columns()
  return math.min(DEFAULT_COLUMNS, (Float.max_size()))
end

---@param line levelsmith.Line
---@return integer
function Float.width(line)
  return vim.iter(line):fold(0, function(sum, chunk)
    return sum + vim.fn.strdisplaywidth(chunk[1])
  end)
end

--- Breaks text at its spaces, to fit the window. Empty text is one empty line.
---@param text string
---@param group? string
---@return levelsmith.Line[]
function Float.paragraph(text, group)
  local columns, rows = Float.min_columns(), { "" }
  for word in text:gmatch("%S+") do
    local longer = rows[#rows] == "" and word or rows[#rows] .. " " .. word
    if rows[#rows] == "" or vim.fn.strdisplaywidth(longer) <= columns then
      rows[#rows] = longer
    else
      rows[#rows + 1] = word
    end
  end
  return vim.tbl_map(function(row)
    return { { row, group } }
  end, rows)
end

--- Lays out a list of keys, each with what it does, and optionally its own highlight group.
---@param keys string[][]
---@return levelsmith.Line[]
function Float.legend(keys)
  local columns, lines = Float.min_columns(), { {} }
  for _, key in ipairs(keys) do
    local entry =
      { { key[1], key[3] or "LevelsmithKey" }, { " " .. key[2] .. "  ", "LevelsmithNote" } }
    if Float.width(lines[#lines]) + Float.width(entry) > columns then
      lines[#lines + 1] = {}
    end
    vim.list_extend(lines[#lines], entry)
  end
  return lines
end

---@param title string
---@param on_resize fun()
---@param on_close fun()
---@return levelsmith.Float
function Float.open(title, on_resize, on_close)
  local buf = vim.api.nvim_create_buf(false, true)
  vim.bo[buf].bufhidden, vim.bo[buf].undolevels = "wipe", -1
  local win = vim.api.nvim_open_win(buf, true, {
    relative = "editor",
    row = 0,
    col = 0,
    width = 1,
    height = 1,
    style = "minimal",
    -- Force a border if 'winborder' gives none, because the title is drawn in it.
    border = vim.list_contains({ "", "none" }, vim.o.winborder) and "rounded" or nil,
  })
  vim.wo[win].wrap, vim.wo[win].winfixbuf = false, true
  vim.bo[buf].filetype = "levelsmith"
  local self = setmetatable({ buf = buf, win = win }, Float)
  self:set_title(title)
  local function close()
    self:close()
  end
  local function on(event, callback)
    vim.api.nvim_create_autocmd(event, { buffer = buf, callback = callback })
  end
  on("WinLeave", vim.schedule_wrap(close))
  on("BufWipeout", on_close)
  on("VimResized", function()
    self.top = nil
    on_resize()
  end)
  self:map({ "q", "<Esc>", "<C-c>" }, "Close", close)
  return self
end

---@param title string
function Float:set_title(title)
  if self:is_open() then
    local text = " " .. title:gsub("%c", " ") .. " "
    vim.api.nvim_win_set_config(self.win, { title = text, title_pos = "center" })
  end
end

---@param keys string[]
---@param description string
---@param action fun()
function Float:map(keys, description, action)
  for _, key in ipairs(keys) do
    vim.keymap.set("n", key, action, { buffer = self.buf, nowait = true, desc = description })
  end
end

---@return boolean
function Float:is_open()
  return vim.api.nvim_win_is_valid(self.win)
end

function Float:close()
  if self:is_open() then
    vim.api.nvim_win_close(self.win, true)
  end
end

--- Sizes and places the window to fit `lines`. The top edge stays put where it can, so that a
--- longer message does not move the board.
---@private
---@param lines levelsmith.Line[]
function Float:fit(lines)
  local columns, rows = Float.max_size()
  local width =
    math.min(columns, math.max(DEFAULT_COLUMNS, unpack(vim.tbl_map(Float.width, lines))))
  local height = math.min(rows, #lines)
  local fits = self.top and self.top + height <= rows
  self.top = fits and self.top or math.floor((rows - height) / 3)
  vim.api.nvim_win_set_config(self.win, {
    relative = "editor",
    row = self.top,
    col = math.floor((columns - width) / 2),
    width = width + 2,
    height = height,
  })
end

---@param lines levelsmith.Line[]
---@param cursor_row? integer
function Float:show(lines, cursor_row)
  if not self:is_open() then
    return
  end
  local texts, marks = {}, {}
  for row, line in ipairs(lines) do
    local text = " "
    for _, chunk in ipairs(line) do
      local start = #text
      text = text .. chunk[1]
      marks[#marks + 1] = { row - 1, start, { end_col = #text, hl_group = chunk[2] } }
    end
    texts[row] = text
  end
  vim.bo[self.buf].modifiable = true
  vim.api.nvim_buf_clear_namespace(self.buf, NAMESPACE, 0, -1)
  vim.api.nvim_buf_set_lines(self.buf, 0, -1, true, texts)
  vim.bo[self.buf].modifiable = false
  for _, mark in ipairs(marks) do
    vim.api.nvim_buf_set_extmark(self.buf, NAMESPACE, unpack(mark))
  end
  self:fit(lines)
  vim.api.nvim_win_set_cursor(self.win, { cursor_row or 1, 0 })
end

return Float
