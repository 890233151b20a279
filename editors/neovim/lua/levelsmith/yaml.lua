-- Parses just enough YAML to decide whether to start the server for a file.
local source = require("levelsmith.source")

local M = {}

--- Maps each top-level key to all the text between its colon and the next key. Both are in lower
--- case.
---@alias levelsmith.Entries table<string, string>

---@param lines string[]
---@return levelsmith.Entries
local function entries_of(lines)
  local values, current = {}, {}
  for _, line in ipairs(lines) do
    local key, rest = line:match([=[^["']?([%w_]+)["']?%s*:(.*)]=])
    if key then
      current = {}
      values[key:lower()] = current
    end
    current[#current + 1] = (" " .. (rest or line)):gsub("%s#.*", "")
  end
  return vim.tbl_map(function(value)
    return vim.trim(table.concat(value, "\n")):lower()
  end, values)
end

---@param buf integer
---@return levelsmith.Entries
function M.in_buffer(buf)
  return entries_of(source.in_buffer(buf))
end

--- Returns a file's entries, or none if it cannot be read.
---@param path string
---@return levelsmith.Entries
function M.in_file(path)
  return entries_of(source.in_file(path))
end

return M
