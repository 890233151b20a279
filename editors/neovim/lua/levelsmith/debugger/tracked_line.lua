-- Follows a line of a buffer through edits. An extmark alone loses a line that is cut and pasted,
-- or that an edit writes anew, so the texts before and after are compared too.
local NAMESPACE = vim.api.nvim_create_namespace("levelsmith.tracked_line")

---@diagnostic disable-next-line: deprecated
local diff = vim.text.diff or vim.diff

---@class levelsmith.TrackedLine
---@field private buf integer
---@field private style vim.api.keyset.set_extmark
---@field private id? integer The extmark.
---@field private last_line? integer Nil while the line is deleted.
---@field private text string
---@field private lines string[] The buffer's lines when the line was last looked for.
---@field private tick integer The buffer's `b:changedtick` at that time.
local TrackedLine = {}
TrackedLine.__index = TrackedLine

--- What an edit did, as seen from one line.
---@class levelsmith.LineChanges
---@field kept? integer Where the line is now, if the edit left it alone.
---@field replacement? integer The line in its place, if the edit replaced lines one for one.
---@field added table<string, integer|false> The line of each added text, or false if it has several.
---@field removed table<string, true>

---@param old string[]
---@param new string[]
---@param line? integer
---@return levelsmith.LineChanges
local function compare(old, new, line)
  local changes = { kept = line, added = {}, removed = {} }
  local old_text, new_text = table.concat(old, "\n") .. "\n", table.concat(new, "\n") .. "\n"
  local hunks = diff(old_text, new_text, { result_type = "indices" }) --[[@as integer[][] ]]
  for _, hunk in ipairs(hunks) do
    local old_start, old_count, new_start, new_count = unpack(hunk)
    for row = old_start, old_start + old_count - 1 do
      changes.removed[old[row]] = true
    end
    for row = new_start, new_start + new_count - 1 do
      changes.added[new[row]] = changes.added[new[row]] == nil and row
    end
    -- A hunk that only adds lines starts at the line above them.
    if line and line >= old_start + math.max(1, old_count) then
      changes.kept = changes.kept + new_count - old_count
    elseif line and line >= old_start and old_count > 0 then
      changes.replacement = old_count == new_count and new_start + line - old_start or nil
      changes.kept, line = nil, nil
    end
  end
  return changes
end

---@param buf integer
---@param line integer From 1, as are all lines here.
---@param style? vim.api.keyset.set_extmark How to mark the line.
---@return levelsmith.TrackedLine
function TrackedLine.new(buf, line, style)
  style = vim.tbl_extend("error", style or {}, { invalidate = true })
  local self = setmetatable({ buf = buf, style = style }, TrackedLine)
  self:place(line, vim.api.nvim_buf_get_lines(buf, 0, -1, true))
  return self
end

--- Removes the mark.
function TrackedLine:remove()
  if self.id and vim.api.nvim_buf_is_valid(self.buf) then
    vim.api.nvim_buf_del_extmark(self.buf, NAMESPACE, self.id)
  end
  self.id = nil
end

---@private
---@param line? integer
---@param lines string[]
function TrackedLine:place(line, lines)
  self:remove()
  self.last_line, self.lines = line, lines
  self.tick = vim.api.nvim_buf_get_changedtick(self.buf)
  if line then
    self.text = lines[line]
    self.id = vim.api.nvim_buf_set_extmark(self.buf, NAMESPACE, line - 1, 0, self.style)
  end
end

---@private
---@param lines string[]
---@return integer?
function TrackedLine:find(lines)
  local mark = self.id
    and vim.api.nvim_buf_get_extmark_by_id(self.buf, NAMESPACE, self.id, { details = true })
  local marked = mark and mark[3] and not mark[3].invalid and mark[1] + 1 or nil
  if marked and lines[marked] == self.text then
    return marked
  end
  local changes = compare(self.lines, lines, self.last_line)
  local unchanged = changes.kept or (self.text:find("%S") and changes.added[self.text])
  if unchanged then
    return unchanged
  end
  -- The line was edited if the text in its place is new, and did not come from another line.
  local edited = changes.replacement or marked
  local text = lines[edited]
  return changes.added[text] ~= nil and not changes.removed[text] and edited or nil
end

--- Returns where the line is now, and moves its mark there. Nil if it has been deleted, until its
--- text is put back.
---@return integer?
function TrackedLine:line()
  if not vim.api.nvim_buf_is_loaded(self.buf) then
    return nil
  elseif self.tick ~= vim.api.nvim_buf_get_changedtick(self.buf) then
    local lines = vim.api.nvim_buf_get_lines(self.buf, 0, -1, true)
    self:place(self:find(lines), lines)
  end
  return self.last_line
end

return TrackedLine
