local Search = require("levelsmith.suggest.search")
local diagnostics = require("levelsmith.diagnostics")
local edits = require("levelsmith.edits")
local inlay_hints = require("levelsmith.inlay_hints")
local kitchen = require("levelsmith.kitchen")
local lenses = require("levelsmith.lenses")
local levels = require("levelsmith.levels")
local overlays = require("levelsmith.overlays")
local suggest = require("levelsmith.suggest")
local unnamed = require("levelsmith.unnamed")

---@type vim.lsp.Config
return {
  cmd = { "levelsmith", "lsp" },
  filetypes = levels.filetypes,
  -- Outside a project, the book's folder is the root, so that its other levels are checked too.
  root_markers = { "levelsmith.toml", ".git", unpack(kitchen.BOOK_NAMES) },
  -- Start the server only for levels, since most YAML files are not. Neovim launches nothing unless
  -- `start` is called.
  root_dir = function(buf, start)
    if levels.is_level(buf) then
      unnamed.add_placeholder(buf)
      start()
    end
  end,
  -- Shorten Neovim's 150 ms debounce. The server answers within a keystroke, so the debounce would
  -- be most of the wait.
  flags = { debounce_text_changes = 10 },
  capabilities = {
    -- Ask for `levelsmith/changed`.
    experimental = { levelsmithBoard = true },
    -- Ask for edits that carry the version of the text that they were made against.
    workspace = { workspaceEdit = { documentChanges = true } },
  },
  handlers = {
    ["levelsmith/changed"] = overlays.on_changed,
    ["levelsmith/suggested"] = Search.on_suggested,
    ["textDocument/inlayHint"] = inlay_hints.on_answer,
    ["textDocument/publishDiagnostics"] = diagnostics.on_publish,
    ["textDocument/rename"] = edits.on_rename,
    ["workspace/applyEdit"] = edits.on_apply_edit,
    ["workspace/codeLens/refresh"] = lenses.on_refresh,
  },
  commands = {
    -- Do nothing for a lens with no command, which is only a caption. 0.12 runs it anyway, and
    -- would report that the server does not support it.
    [""] = function() end,
    ["levelsmith.suggest"] = suggest.on_command,
  },
}
