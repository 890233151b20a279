-- Recognises the PuzzleScript games that are saved under a name that other files have too.
local source = require("levelsmith.source")

local M = {}

local SECTIONS =
  { "objects", "legend", "sounds", "collisionlayers", "rules", "winconditions", "levels" }
--- With fewer, the server would pass the file over.
local MIN_SECTIONS = 4

--- Design notes can have "Objects", "Rules" and "Levels" too, so one header must be no word.
---@param lines string[]
---@return boolean
local function has_sections(lines)
  local found = {}
  for _, line in ipairs(lines) do
    local word = (line:match("^%s*(%a+)%s*$") or line:match("^%s*(%a+)%s*%(") or ""):lower()
    if word ~= "" and vim.list_contains(SECTIONS, word) then
      found[word] = true
    end
  end
  local has_distinctive_header = found.collisionlayers or found.winconditions or false
  return has_distinctive_header and vim.tbl_count(found) >= MIN_SECTIONS
end

--- For `vim.filetype.add`, which has no buffer to give when it is asked about a bare name.
---@param _ string
---@param buf integer?
---@return string?
function M.filetype_by_content(_, buf)
  local is_loaded = buf and vim.api.nvim_buf_is_loaded(buf)
  return buf and is_loaded and has_sections(source.in_buffer(buf)) and "puzzlescript" or nil
end

return M
