-- Recognises PuzzleScript games that are saved with a generic extension: `.txt` or `.ps`.
local source = require("levelsmith.source")

local M = {}

local SECTIONS =
  { "objects", "legend", "sounds", "collisionlayers", "rules", "winconditions", "levels" }
--- The fewest section headers that a game can have. The server ignores a file with fewer.
local MIN_SECTIONS = 4

--- Whether the lines have a game's section headers. One must be COLLISIONLAYERS or WINCONDITIONS,
--- because design notes can have ordinary words such as "Objects", "Rules" and "Levels" as headers
--- too.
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

--- Detects a game for `vim.filetype.add`. `buf` is nil when Neovim is asked about a file name
--- alone.
---@param _ string
---@param buf integer?
---@return string?
function M.filetype_by_content(_, buf)
  local is_loaded = buf and vim.api.nvim_buf_is_loaded(buf)
  return buf and is_loaded and has_sections(source.in_buffer(buf)) and "puzzlescript" or nil
end

return M
