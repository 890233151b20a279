-- These functions are the whole public API. The other modules are internal.
local M = {}

---@class levelsmith.Options
---@field lenses? boolean Show the verdict and its actions at the grid. Default: true.
---@field inline_messages? boolean Show findings in the text, while typing too. Default: true.
---@field path? boolean Draw the solution over the grid, until it is toggled. Default: true.
---@field inlay_hints? boolean Show moves, station ids and the marks beside rules. Default: true.
---@field completion? boolean Open Neovim's completion menu while typing. Default: true.
---@field highlights? boolean Mark the cells that belong with the cursor's. Default: true.
---@field spoilers? boolean Allow the path, overlays and routes, until it is toggled. Default: true.

---@type levelsmith.Options
local DEFAULTS = {
  lenses = true,
  inline_messages = true,
  path = true,
  inlay_hints = true,
  completion = true,
  highlights = true,
  spoilers = true,
}

---@param options levelsmith.Options
---@return levelsmith.Options
local function with_defaults(options)
  for name, value in pairs(options) do
    if DEFAULTS[name] == nil then
      local message = "levelsmith: setup() has no option `%s` (:help levelsmith.setup()). "
        .. "`cmd` and `settings` go to vim.lsp.config('levelsmith', {...})."
      error(message:format(name), 0)
    end
    vim.validate(name, value, type(DEFAULTS[name]))
  end
  return vim.tbl_extend("keep", options, DEFAULTS)
end

--- Turns levelsmith on for every level, open now or later.
---@param options? levelsmith.Options
function M.setup(options)
  if vim.fn.has("nvim-0.11") == 0 then
    vim.notify("levelsmith needs Neovim 0.11 or later.", vim.log.levels.ERROR)
    return
  end
  vim.validate("options", options, "table", true)
  require("levelsmith.attach").enable(with_defaults(options or {}))
  require("levelsmith.command").create()
end

--- Shows or hides the design overlays, as `:Levelsmith overlays` does.
---@param name? "locked"|"idle"|"deadEnds"|"untouched"|"unreachable"|"spare" The only one to show.
function M.overlays(name)
  vim.validate("name", name, "string", true)
  require("levelsmith.overlays").toggle(name)
end

--- Picks a route of the level in view to step through, as `:Levelsmith routes` does.
function M.routes()
  require("levelsmith.routes").start()
end

return M
