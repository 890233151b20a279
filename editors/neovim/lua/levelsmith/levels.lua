-- Decides which buffers to start the server for. The server makes the final decision on what is a
-- level.
local kitchen = require("levelsmith.kitchen")
local puzzlescript = require("levelsmith.puzzlescript")
local yaml = require("levelsmith.yaml")

local M = {}

---@param path string
---@param entries levelsmith.Entries
---@return boolean
local function is_ice(path, entries)
  local declares_ice = (entries.game or ""):find([=[^["']?ice["']?$]=])
  return (declares_ice or path:lower():find("%.ice%.ya?ml$")) ~= nil
end

---@param buf integer
---@return boolean
local function is_yaml_level(buf)
  local path, entries = vim.api.nvim_buf_get_name(buf), yaml.in_buffer(buf)
  return is_ice(path, entries) or kitchen.is_kitchen_file(path, entries)
end

--- The filetypes that this plugin adds. The server attaches to every buffer that has one.
local OWN_FILETYPES = { "puzzlescript", "transform" }
--- The filetypes that Neovim gives those files without this plugin.
local GENERIC_FILETYPES = { "", "text", "postscr" }

M.filetypes = { "yaml", unpack(OWN_FILETYPES) }

--- Whether the server handles this buffer. Recipe books, whole games and transform rules count as
--- levels here.
---@param buf integer
---@return boolean
function M.is_level(buf)
  local filetype = vim.bo[buf].filetype
  return vim.list_contains(OWN_FILETYPES, filetype) or (filetype == "yaml" and is_yaml_level(buf))
end

--- Gives a filetype to the level files that Neovim does not know, such as `LAKE.ICE.YAML`.
function M.add_filetypes()
  vim.filetype.add({
    extension = {
      puzzlescript = "puzzlescript",
      pz = "puzzlescript",
      pzl = "puzzlescript",
      transform = "transform",
    },
    -- Where a pattern's function returns nothing, Neovim goes on to its own rules.
    pattern = {
      [".*%.[iI][cC][eE]%.[yY][aA]?[mM][lL]"] = "yaml",
      [".*%.[tT][xX][tT]"] = puzzlescript.filetype_by_content,
      [".*%.[pP][sS]"] = puzzlescript.filetype_by_content,
    },
  })
end

--- Detects the filetype again, for a buffer that was opened before `setup` or before a game was
--- pasted into it. A buffer that has had our filetype is left alone, so that the user can change
--- it.
---@param buf integer
function M.detect_filetype(buf)
  local filetype = vim.bo[buf].filetype
  if vim.list_contains(OWN_FILETYPES, filetype) then
    vim.b[buf].levelsmith_detected = true
  elseif vim.list_contains(GENERIC_FILETYPES, filetype) and not vim.b[buf].levelsmith_detected then
    local found = vim.filetype.match({ buf = buf })
    if found and vim.list_contains(OWN_FILETYPES, found) then
      vim.b[buf].levelsmith_detected = true
      vim.bo[buf].filetype = found
    end
  end
end

return M
