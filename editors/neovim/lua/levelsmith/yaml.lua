-- Just enough reading of YAML to tell whether a file is worth starting the server for.
local source = require("levelsmith.source")

local M = {}

--- Each top-level key, with all the text between its colon and the next key. In lower case.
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

--- Has no entries where the file cannot be read.
---@param path string
---@return levelsmith.Entries
function M.in_file(path)
  return entries_of(source.in_file(path))
end

return M
