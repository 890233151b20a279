-- Recognises kitchen levels and recipe books, which cannot be identified by file name alone.
local yaml = require("levelsmith.yaml")

local M = {}

M.BOOK_NAMES = { "recipes.yaml", "recipes.yml" }

---@param entries levelsmith.Entries
---@return boolean
local function is_level(entries)
  return (entries.grid and (entries.spawns or entries.orders or entries.target_score)) ~= nil
end

---@param entries levelsmith.Entries
---@return boolean
local function has_recipes(entries)
  local recipes = entries.recipes or ""
  local function has_key(key)
    return recipes:find("%f[%w_]" .. key .. [=[["']?%s*:]=]) ~= nil
  end
  local is_list = recipes:find("^[-[]") ~= nil
  return not is_list and (has_key("steps") or has_key("base_score"))
end

---@param folder string
---@return boolean
local function contains_level(folder)
  for name in vim.fs.dir(folder) do
    if name:lower():find("%.ya?ml$") and is_level(yaml.in_file(vim.fs.joinpath(folder, name))) then
      return true
    end
  end
  return false
end

---@param path string
---@param entries levelsmith.Entries
---@return boolean
local function is_book(path, entries)
  return has_recipes(entries) or contains_level(vim.fs.dirname(path))
end

---@param path string
---@param entries levelsmith.Entries
---@return boolean
local function is_below_book(path, entries)
  for folder in vim.fs.parents(path) do
    local is_repository = vim.uv.fs_stat(vim.fs.joinpath(folder, ".git")) ~= nil
    for _, name in ipairs(M.BOOK_NAMES) do
      local book = vim.fs.joinpath(folder, name)
      if vim.uv.fs_stat(book) then
        -- Require a `grid` if the book is at a repository's root, because unrelated YAML such as
        -- workflows and settings is below it too.
        return (entries.grid ~= nil or not is_repository) and is_book(book, yaml.in_file(book))
      end
    end
    if is_repository then
      break
    end
  end
  return false
end

---@param path string Empty for a buffer that has no name.
---@param entries levelsmith.Entries
---@return boolean
function M.is_kitchen_file(path, entries)
  if vim.list_contains(M.BOOK_NAMES, vim.fs.basename(path)) then
    return is_book(path, entries)
  end
  return is_level(entries) or (path ~= "" and is_below_book(path, entries))
end

return M
