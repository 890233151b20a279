-- A floating window of coloured text with its own key mappings. It closes when the cursor leaves
-- it.
local NAMESPACE = vim.api.nvim_create_namespace("levelsmith.float")

--- The columns that the border and a margin take on both sides, and the rows of the border.
local FRAME_COLUMNS, FRAME_ROWS = 4, 2
--- The default text width. It fits most messages, so that the window keeps its size as they change.
local DEFAULT_COLUMNS = 58
--- The rows of the level's text that a window leaves in sight, if it points at a line there.
local TEXT_ROWS = 3

--- Text with an optional highlight group, and the cell of a board that it draws.
---@alias levelsmith.Chunk { [1]: string, [2]: string?, [3]: levelsmith.Point? }

---@alias levelsmith.Line levelsmith.Chunk[]

--- Rows of a window, counted from 1 as `winline()` does.
---@alias levelsmith.Rows { first: integer, last: integer }

---@class levelsmith.Float
---@field private buf integer
---@field private win integer
---@field private lines levelsmith.Line[]
---@field package top? integer
---@field package has_menu? boolean Whether the cursor is away only to pick from a menu.
local Float = {}
Float.__index = Float

--- Returns the size of the largest text that fits on the screen.
---@return integer columns
---@return integer rows
function Float.max_size()
  return math.max(1, vim.o.columns - FRAME_COLUMNS),
    math.max(1, vim.o.lines - vim.o.cmdheight - 1 - FRAME_ROWS)
end

--- Returns the size of the largest text that lets `uncover` keep some rows of a window in sight.
---@return integer columns
---@return integer rows
function Float.max_size_beside_text()
  local columns, rows = Float.max_size()
  local has_tab_line = vim.fn.win_screenpos(1)[1] > 1
  return columns, rows - math.min(TEXT_ROWS, math.floor(rows / 5)) - (has_tab_line and 1 or 0)
end

--- Returns the width that the window's text has at least.
---@return integer
function Float.min_columns()
  return math.min(DEFAULT_COLUMNS, (Float.max_size()))
end

---@param line levelsmith.Line
---@return integer
function Float.width(line)
  local texts = {}
  for index, chunk in ipairs(line) do
    texts[index] = chunk[1]
  end
  return vim.fn.strdisplaywidth(table.concat(texts))
end

--- Breaks text at its spaces, to fit the window. Empty text is one empty line.
---@param text string
---@param group? string
---@param columns? integer
---@return levelsmith.Line[]
function Float.paragraph(text, group, columns)
  columns = columns or Float.min_columns()
  local rows = { "" }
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
---@param columns? integer
---@return levelsmith.Line[]
function Float.legend(keys, columns)
  columns = columns or Float.min_columns()
  local lines = { {} }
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
  local self = setmetatable({ buf = buf, win = win, lines = {} }, Float)
  self:set_title(title)
  local function close()
    self:close()
  end
  local function on(event, callback)
    vim.api.nvim_create_autocmd(event, { buffer = buf, callback = callback })
  end
  on("WinLeave", function()
    if not self.has_menu then
      vim.schedule(close)
    end
  end)
  -- Some menus do not call back when they are dismissed.
  on("WinEnter", function()
    self.has_menu = false
  end)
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

--- Calls back with the chunk of text that is clicked.
---@param description string
---@param action fun(chunk: levelsmith.Chunk)
function Float:on_click(description, action)
  -- Act on the release, so that a press in another window still goes there.
  self:map({ "<LeftRelease>", "<2-LeftRelease>" }, description, function()
    local mouse = vim.fn.getmousepos()
    -- The first byte of a line is its margin.
    local bytes = mouse.column - 1
    for _, chunk in ipairs(mouse.winid == self.win and bytes > 0 and self.lines[mouse.line] or {}) do
      bytes = bytes - #chunk[1]
      if bytes <= 0 then
        return action(chunk)
      end
    end
  end)
  -- These would start Visual mode, in which the window's keys do not work.
  local selecting = { "<LeftDrag>", "<2-LeftMouse>", "<3-LeftMouse>", "<4-LeftMouse>" }
  self:map(selecting, "Select nothing", function() end)
end

--- Shows a menu with `vim.ui.select`, and stays open even if that has a window of its own.
---@generic T
---@param items T[]
---@param options { prompt: string, format_item: fun(item: T): string }
---@param on_choice fun(item: T)
function Float:select(items, options, on_choice)
  self.has_menu = true
  -- Defer the return, because the menu's window may still be closing and would take the cursor.
  local finish = vim.schedule_wrap(function(item)
    self.has_menu = false
    if self:is_open() then
      vim.api.nvim_set_current_win(self.win)
      if item then
        on_choice(item)
      end
    end
  end)
  vim.ui.select(items, options, finish)
end

---@return boolean
function Float:has_cursor()
  return vim.api.nvim_get_current_win() == self.win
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

--- Moves to the top or the bottom of the screen, if that is needed to keep some of a window in
--- sight. Returns the window's rows above and below this one, the more of them first.
---@param win integer
---@return levelsmith.Rows[]
function Float:uncover(win)
  local info, height = vim.fn.getwininfo(win)[1], vim.api.nvim_win_get_height(self.win)
  local offset = info.winrow + info.winbar - 1
  local function count(rows)
    return rows.last - rows.first + 1
  end
  local function free_rows(top)
    local above = { first = 1, last = math.min(info.height, top - offset) }
    local below =
      { first = math.max(1, top + height + FRAME_ROWS + 1 - offset), last = info.height }
    return count(above) >= count(below) and { above, below } or { below, above }
  end
  local _, rows = Float.max_size()
  if count(free_rows(self.top)[1]) < TEXT_ROWS then
    -- The bottom wins a tie, since a wrapped line can start on a window's first row but not its last.
    local bottom = rows - height
    self.top = count(free_rows(bottom)[1]) >= count(free_rows(0)[1]) and bottom or 0
    self:fit(self.lines)
  end
  return vim.tbl_filter(function(free)
    return count(free) > 0
  end, free_rows(self.top))
end

---@param lines levelsmith.Line[]
---@param cursor_row? integer
function Float:show(lines, cursor_row)
  if not self:is_open() then
    return
  end
  self.lines = lines
  local texts, marks = {}, {}
  for row, line in ipairs(lines) do
    local parts, bytes, style = { " " }, 1, nil
    for index, chunk in ipairs(line) do
      -- Give neighbours of one colour a single extmark, which makes a large board much quicker.
      if not style or style.hl_group ~= chunk[2] then
        style = { hl_group = chunk[2] }
        marks[#marks + 1] = { row - 1, bytes, style }
      end
      parts[index + 1], bytes = chunk[1], bytes + #chunk[1]
      style.end_col = bytes
    end
    texts[row] = table.concat(parts)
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
