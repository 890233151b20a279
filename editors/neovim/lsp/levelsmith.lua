local diagnostics = require("levelsmith.diagnostics")
local kitchen = require("levelsmith.kitchen")
local lenses = require("levelsmith.lenses")
local levels = require("levelsmith.levels")
local suggest = require("levelsmith.suggest")

---@type vim.lsp.Config
return {
  cmd = { "levelsmith", "lsp" },
  filetypes = levels.filetypes,
  -- Outside a project, the book's folder is the root, so that its other levels are checked too.
  root_markers = { "levelsmith.toml", ".git", unpack(kitchen.BOOK_NAMES) },
  -- Most YAML is no level. Without a call to `start`, Neovim launches nothing.
  root_dir = function(buf, start)
    if levels.is_level(buf) then
      start()
    end
  end,
  -- The server answers within a keystroke, so Neovim's 150 ms would be most of the wait.
  flags = { debounce_text_changes = 10 },
  handlers = {
    ["textDocument/publishDiagnostics"] = diagnostics.on_publish,
    ["workspace/codeLens/refresh"] = lenses.on_refresh,
  },
  commands = {
    -- A lens with no command is a caption. 0.12 runs it anyway, and would blame the server.
    [""] = function() end,
    ["levelsmith.suggest"] = suggest.on_command,
  },
}
